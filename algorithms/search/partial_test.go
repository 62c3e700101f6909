package search

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// selectiveGraph leaves out every edge that it may.
type selectiveGraph struct{ *graph }

func (g selectiveGraph) SuccessorsWithin(n int, limit float64, into []Step[int]) ([]Step[int], float64) {
	g.calls = append(g.calls, n)
	next := math.Inf(1)
	for _, step := range g.edges[n] {
		if through := step.Cost + g.h[step.State]; through <= limit {
			into = append(into, step)
		} else {
			next = min(next, through)
		}
	}
	return into, next
}

func TestPartialExpansionFindsTheCheapestPath(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g, o := drawGraph(rt), drawOptions(rt)
		o.Algorithm, o.Partial, o.EarlyGoal, o.Weight = AStar, true, false, 1
		r, cheapest := Solve(t.Context(), selectiveGraph{g}, o, nil), g.toGoal(byCost)[0]
		if (r.Status == Exhausted) != math.IsInf(cheapest, 1) || r.Status == Found && r.Cost != cheapest || r.Expanded != len(g.calls) {
			rt.Fatalf("%+v gives %+v in %d calls, and the cheapest path costs %v", o, r, len(g.calls), cheapest)
		}
	})
}

func TestPartialExpansionLeavesDearSuccessorsUnmade(t *testing.T) {
	g := newGraph(5, 4, [3]int{0, 1, 9}, [3]int{0, 2, 9}, [3]int{0, 3, 9}, [3]int{0, 4, 2})
	g.h[0] = 2
	whole := Solve(t.Context(), selectiveGraph{g}, Options{Algorithm: AStar}, nil)
	partial := Solve(t.Context(), selectiveGraph{g}, Options{Algorithm: AStar, Partial: true}, nil)
	// The two are the goal, and the start queued again.
	if whole.Generated != 4 || partial.Generated != 2 || partial.Cost != 2 {
		t.Errorf("got %+v without partial expansion, and %+v with it", whole, partial)
	}
}
