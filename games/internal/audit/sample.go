package audit

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/algorithms/search"
)

// Bounded is a problem with a heuristic that is known to be admissible, whichever it is searched by.
// It lets a sample have true costs farther from the goal.
type Bounded[S any] interface {
	LowerBound(state S) float64
}

// The budgets of a sample. Work is counted in successors, with some more for each expansion.
const (
	mostWalks     = 200
	sampleBudget  = 1_500_000
	searchBudget  = 60_000
	expansionWork = 16
	mostBranches  = 8 // edges kept of one state
)

// errand is a problem from another start, by another heuristic, and within a budget.
type errand[S any, K comparable] struct {
	search.Problem[S, K]
	from     S
	estimate func(S) float64
	work     int
}

func (e *errand[S, K]) Start() S                 { return e.from }
func (e *errand[S, K]) Estimate(state S) float64 { return e.estimate(state) }
func (e *errand[S, K]) spent() bool              { return e.work > searchBudget }

func (e *errand[S, K]) Successors(state S, into []search.Step[S]) []search.Step[S] {
	if e.spent() {
		return into
	}
	steps := e.Problem.Successors(state, into)
	e.work += len(steps) - len(into) + expansionWork
	return steps
}

type sampler[S any, K comparable] struct {
	*graph[S, K]
	random       *rand.Rand
	guide, bound func(S) float64
	work         int
}

// sample returns the states on many ways through a large space, and their neighbours. Each way
// begins at random and is finished greedily, which bounds its costs from above. They are
// exact as far back from the goal as an optimal search is quick.
func sample[S any, K comparable](ctx context.Context, p search.Problem[S, K], random *rand.Rand) *graph[S, K] {
	zero := func(S) float64 { return 0 }
	s := sampler[S, K]{graph: newGraph(p), random: random, guide: zero, bound: zero}
	if bounded, ok := p.(Bounded[S]); ok {
		s.guide, s.bound = bounded.LowerBound, bounded.LowerBound
	} else if informed, ok := p.(search.Informed[S]); ok {
		s.guide = informed.Estimate
	}
	for walk, longest := 0, 2; walk < mostWalks && s.work < sampleBudget && len(s.nodes) < mostStates && ctx.Err() == nil; walk++ {
		at := int32(0)
		for range random.IntN(longest + 1) {
			if edges := s.branch(at); len(edges) > 0 {
				at = edges[random.IntN(len(edges))].to
			}
		}
		way, found := s.follow(ctx, at, search.Greedy, s.guide)
		if longest = max(longest, 2*len(way)); !found {
			longest = min(2*longest, 10_000)
		}
		for back := 2; back < 2*len(way); back += 1 + back/2 {
			best, exact := s.follow(ctx, way[max(0, len(way)-back)], search.AStar, s.bound)
			if !exact {
				break
			}
			for _, n := range best {
				s.nodes[n].exact = true
			}
		}
	}
	s.settle()
	return s.graph
}

// branch adds some of the steps out of a node.
func (s *sampler[S, K]) branch(n int32) []edge {
	if len(s.nodes[n].edges) == 0 && !s.problem.IsGoal(s.nodes[n].state) {
		steps := s.problem.Successors(s.nodes[n].state, nil)
		s.random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		s.link(n, steps[:min(len(steps), mostBranches)]...)
		s.work += len(steps)
	}
	return s.nodes[n].edges
}

// follow searches from a node, and adds the way that it finds.
func (s *sampler[S, K]) follow(ctx context.Context, from int32, algorithm search.Algorithm, h func(S) float64) (way []int32, found bool) {
	e := &errand[S, K]{Problem: s.problem, from: s.nodes[from].state, estimate: h}
	r := search.Solve(ctx, e, search.Options{Algorithm: algorithm, Ties: search.LowestH}, nil)
	if s.work += e.work; r.Status != search.Found || e.spent() {
		return nil, false
	}
	way = []int32{from}
	for i, step := range r.Path {
		s.branch(way[i])
		s.link(way[i], step)
		way = append(way, s.number(step.State))
	}
	return way, true
}
