package audit

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/algorithms/search"
)

// Bounded is a problem that has a heuristic known to be admissible, besides the one that is audited.
// It lets a sample have true costs farther from the goal.
type Bounded[S any] interface {
	LowerBound(state S) float64
}

// The budgets of a sample. Work is counted in successors, with some more for each expansion.
const (
	maxWalks      = 200
	sampleBudget  = 1_500_000
	searchBudget  = 60_000
	expansionWork = 16
	maxBranches   = 8 // edges kept of one state
)

// subproblem is a problem from another start, by another heuristic, and within a budget.
type subproblem[S any, K comparable] struct {
	search.Problem[S, K]
	from     S
	estimate func(S) float64
	work     int
}

func (e *subproblem[S, K]) Start() S                 { return e.from }
func (e *subproblem[S, K]) Estimate(state S) float64 { return e.estimate(state) }
func (e *subproblem[S, K]) overBudget() bool         { return e.work > searchBudget }

func (e *subproblem[S, K]) Successors(state S, into []search.Step[S]) []search.Step[S] {
	if e.overBudget() {
		return into
	}
	steps := e.Problem.Successors(state, into)
	e.work += len(steps) - len(into) + expansionWork
	return steps
}

type sampler[S any, K comparable] struct {
	*graph[S, K]
	random               *rand.Rand
	greedyH, admissibleH func(S) float64
	work                 int
}

// sample returns the states on many paths through a large space, and their neighbours. Each path
// begins at random and is finished greedily, which bounds its costs from above. They are
// exact as far back from the goal as an optimal search is quick.
func sample[S any, K comparable](ctx context.Context, p search.Problem[S, K], random *rand.Rand) *graph[S, K] {
	zero := func(S) float64 { return 0 }
	s := sampler[S, K]{graph: newGraph(p), random: random, greedyH: zero, admissibleH: zero}
	if bounded, ok := p.(Bounded[S]); ok {
		s.greedyH, s.admissibleH = bounded.LowerBound, bounded.LowerBound
	} else if informed, ok := p.(search.Informed[S]); ok {
		s.greedyH = informed.Estimate
	}
	for walk, longest := 0, 2; walk < maxWalks && s.work < sampleBudget && len(s.nodes) < maxStates && ctx.Err() == nil; walk++ {
		at := int32(0)
		for range random.IntN(longest + 1) {
			if edges := s.addSomeEdges(at); len(edges) > 0 {
				at = edges[random.IntN(len(edges))].to
			}
		}
		path, found := s.addPathToGoal(ctx, at, search.Greedy, s.greedyH)
		longest = max(longest, 2*len(path))
		if !found {
			longest = min(2*longest, 10_000)
		}
		for back := 2; back < 2*len(path); back += 1 + back/2 {
			best, exact := s.addPathToGoal(ctx, path[max(0, len(path)-back)], search.AStar, s.admissibleH)
			if !exact {
				break
			}
			for _, n := range best {
				s.nodes[n].exact = true
			}
		}
	}
	s.computeCosts()
	return s.graph
}

// addSomeEdges adds some of the steps out of a node.
func (s *sampler[S, K]) addSomeEdges(n int32) []edge {
	if len(s.nodes[n].edges) == 0 && !s.problem.IsGoal(s.nodes[n].state) {
		steps := s.problem.Successors(s.nodes[n].state, nil)
		s.random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		s.addEdges(n, steps[:min(len(steps), maxBranches)]...)
		s.work += len(steps)
	}
	return s.nodes[n].edges
}

// addPathToGoal searches from a node, and adds the path that it finds.
func (s *sampler[S, K]) addPathToGoal(ctx context.Context, from int32, algorithm search.Algorithm, h func(S) float64) (path []int32, found bool) {
	e := &subproblem[S, K]{Problem: s.problem, from: s.nodes[from].state, estimate: h}
	r := search.Solve(ctx, e, search.Options{Algorithm: algorithm, Ties: search.LowestH}, nil)
	s.work += e.work
	if r.Status != search.Found || e.overBudget() {
		return nil, false
	}
	path = []int32{from}
	for i, step := range r.Path {
		s.addSomeEdges(path[i])
		s.addEdges(path[i], step)
		path = append(path, s.number(step.State))
	}
	return path, true
}
