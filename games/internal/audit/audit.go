// Package audit compares a heuristic with the true costs of any search problem.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// batchSize is how many states h is asked for at once.
const batchSize = 64

// Subject is what is audited.
type Subject[S any, K comparable] struct {
	Problem search.Problem[S, K]
	Adapter lens.SearchAdapter[S]
	// Estimates returns h for the first one or more of the states, with NaN where it has
	// none. If it is nil, the problem's own h is taken.
	Estimates func(states []S) ([]float64, error)
}

// Run fills in an audit.
func (s Subject[S, K]) Run(ctx context.Context, a *games.Audit) error {
	random := rand.New(rand.NewPCG(uint64(a.Seed), 0x6175646974))
	g := enumerate(ctx, s.Problem)
	a.Exhaustive = g != nil
	if !a.Exhaustive {
		g = sample(ctx, s.Problem, random)
	}
	if informed, ok := s.Problem.(search.Informed[S]); ok && s.Estimates == nil {
		g.informed = informed
	}
	complete, err := s.estimate(ctx, g, random, a.TimeLimit)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	a.Exhaustive = a.Exhaustive && complete
	a.Heuristic = cmp.Or(a.Heuristic, s.Adapter.Heuristic, "h")
	a.Points = g.points()
	a.Values = s.values(g)
	a.Findings = []games.Finding{s.admissibility(g, a), s.consistency(g, a)}
	return nil
}

// estimate computes h at every state, and reports whether there was time for all. It picks them
// at random, each with its successors, so that what it has is a fair sample whenever it stops.
func (s Subject[S, K]) estimate(ctx context.Context, g *graph[S, K], random *rand.Rand, timeLimit time.Duration) (complete bool, err error) {
	var order []int32
	listed := make([]bool, len(g.nodes))
	list := func(n int32) {
		if !listed[n] {
			listed[n] = true
			order = append(order, n)
		}
	}
	for _, n := range append([]int{0}, random.Perm(len(g.nodes))...) {
		list(int32(n))
		for _, e := range g.nodes[n].edges {
			list(e.to)
		}
	}
	if s.Estimates == nil {
		s.Estimates = s.ownEstimates
	}
	for began := time.Now(); len(order) > 0 && ctx.Err() == nil; {
		states := xslices.Map(order[:min(batchSize, len(order))], func(n int32) S { return g.nodes[n].state })
		values, err := s.Estimates(states)
		if err != nil {
			return false, err
		}
		for i, h := range values {
			g.nodes[order[i]].h = h
		}
		order = order[len(values):]
		if timeLimit > 0 && time.Since(began) > timeLimit {
			break
		}
	}
	return len(order) == 0, nil
}

func (s Subject[S, K]) ownEstimates(states []S) ([]float64, error) {
	values := make([]float64, len(states))
	if informed, ok := s.Problem.(search.Informed[S]); ok {
		for i, state := range states {
			values[i] = informed.Estimate(state)
		}
	}
	return values, nil
}

// above reports whether a exceeds b by more than rounding could explain.
func above(a, b float64) bool { return games.AuditPoint{H: a, Cost: b}.TooHigh() }

func (g *graph[S, K]) points() []games.AuditPoint {
	counts := map[[2]float64]int{}
	for _, n := range g.nodes {
		if n.exact && !math.IsInf(n.cost, 0) && !math.IsInf(n.h, 0) && !math.IsNaN(n.h) {
			counts[[2]float64{n.cost, n.h}]++
		}
	}
	points := []games.AuditPoint{}
	for _, at := range slices.SortedFunc(maps.Keys(counts), func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) }) {
		points = append(points, games.AuditPoint{Cost: at[0], H: at[1], States: counts[at]})
	}
	return points
}

// admissibility shows, of the states where h is too high, the nearest to a goal: it is the easiest to check by hand.
func (s Subject[S, K]) admissibility(g *graph[S, K], a *games.Audit) games.Finding {
	simplest := -1
	var known, violations int
	var excess float64
	for i, n := range g.nodes {
		if math.IsNaN(n.h) {
			continue
		}
		a.States++
		if n.exact || !math.IsInf(n.cost, 1) {
			known++
		}
		if above(n.h, n.cost) {
			violations++
			excess = max(excess, n.h-n.cost)
			if (simplest < 0 || n.cost < g.nodes[simplest].cost) && g.walkable(n) {
				simplest = i
			}
		}
	}
	f := games.Finding{Check: "admissible", Verdict: games.Passed}
	switch {
	case known == 0:
		f.Verdict, f.Fact = games.Skipped, "No way to a goal was found from any state tried, so h has nothing to be held against."
	case simplest < 0 && a.Exhaustive:
		f.Fact = fmt.Sprintf("h is at most the true cost at all %s.", text.Plural(known, "state"))
	case simplest < 0:
		f.Fact = fmt.Sprintf("h is at most the cost of the best way found at %s. A sample is no proof.", text.Plural(known, "sampled state"))
	default:
		n, rest := g.nodes[simplest], "the rest costs"
		if !n.exact {
			rest += " at most"
		}
		f.Verdict = games.Faulty
		f.Scene = s.scene(g.pathToGoal(int32(simplest)), true)
		f.Fact = fmt.Sprintf("At %s, h is %s but %s %s%s. h is too high at %s of %s, by up to %s, so A* may miss the cheapest path.",
			s.Adapter.Label(n.state), text.Number(n.h), rest, text.Number(n.cost), s.moves(g, int32(simplest)),
			text.Count(violations), text.Plural(known, "state"), text.Number(excess))
	}
	return f
}

func (s Subject[S, K]) consistency(g *graph[S, K], a *games.Audit) games.Finding {
	from := -1
	var simplest edge
	violations := 0
	for i, n := range g.nodes {
		for _, e := range n.edges {
			next := g.nodes[e.to].h
			if math.IsNaN(n.h) || math.IsNaN(next) {
				continue
			}
			a.Edges++
			if above(n.h, e.cost+next) && !g.consistentWithoutMerging(n, e) {
				violations++
				if from < 0 || n.cost < g.nodes[from].cost {
					from, simplest = i, e
				}
			}
		}
	}
	f := games.Finding{Check: "consistent", Verdict: games.Passed}
	switch {
	case from < 0 && a.Exhaustive:
		f.Fact = fmt.Sprintf("h drops by at most the cost along all %s.", text.Plural(a.Edges, "edge"))
	case from < 0:
		f.Fact = fmt.Sprintf("h drops by at most the cost along %s. A sample is no proof.", text.Plural(a.Edges, "sampled edge"))
	default:
		n := g.nodes[from]
		next := g.nodes[simplest.to]
		by := ""
		if s.Adapter.Action != nil {
			by = " by " + s.Adapter.Action(n.state, simplest.action)
		}
		f.Verdict = games.Faulty
		f.Scene = s.scene([]S{n.state}, false)
		f.Fact = fmt.Sprintf("From %s%s to %s, h drops from %s to %s, but the step costs %s. That breaks on %s of %s, so A* may have to expand a state again.",
			s.Adapter.Label(n.state), by, s.Adapter.Label(next.state), text.Number(n.h), text.Number(next.h), text.Number(simplest.cost),
			text.Count(violations), text.Plural(a.Edges, "edge"))
	}
	return f
}

// scene shows the first state of a path and, if asked, the route from there.
func (s Subject[S, K]) scene(path []S, withRoute bool) *scene.Scene {
	if s.Adapter.Scene == nil {
		return nil
	}
	out := s.Adapter.Scene(path[:1])
	if withRoute {
		out.Paths = s.Adapter.Scene(path).Paths
	}
	return &out
}

// moves names the steps from a state to the goal in brackets, if they are few.
func (s Subject[S, K]) moves(g *graph[S, K], from int32) string {
	const maxNamed = 8
	var names []string
	for n := g.nodes[from]; n.toGoal.to != none && len(names) <= maxNamed; n = g.nodes[n.toGoal.to] {
		if s.Adapter.Action != nil {
			names = append(names, s.Adapter.Action(n.state, n.toGoal.action))
		} else {
			names = append(names, s.Adapter.Label(g.nodes[n.toGoal.to].state))
		}
	}
	if len(names) == 0 || len(names) > maxNamed {
		return ""
	}
	return " (" + strings.Join(names, ", then ") + ")"
}

var keySeed = maphash.MakeSeed()

// values returns h wherever it is known, under numbers that are the same in every audit of the problem.
func (s Subject[S, K]) values(g *graph[S, K]) map[uint64]games.AuditValue {
	identity := s.Adapter.Identity
	if identity == nil {
		identity = func(state S) uint64 { return maphash.Comparable(keySeed, s.Problem.Key(state)) }
	}
	values := map[uint64]games.AuditValue{}
	for i, n := range g.nodes {
		state := n.state
		if !math.IsNaN(n.h) {
			values[identity(state)] = games.AuditValue{H: n.h, Cost: n.cost, Order: i, Show: func() (string, *scene.Scene) {
				return s.Adapter.Label(state), s.scene([]S{state}, false)
			}}
		}
	}
	return values
}
