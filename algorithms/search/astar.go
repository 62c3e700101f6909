package search

import (
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// greedyBestFirst expands the node that looks nearest to a goal (section 3.5.1 of the book).
var greedyBestFirst = strategy{
	priority: func(_ *Options, _, h float64, _ int) float64 { return h },
	informed: true,
}

// aStar expands the node with the lowest f = g + h (section 3.5.2).
var aStar = strategy{
	priority: func(o *Options, g, h float64, _ int) float64 { return o.F(g, h) },
	replaces: func(o *Options, fresh, old path, oldIsWaiting bool) bool {
		return fresh.g < old.g && (oldIsWaiting || !o.NoReopen)
	},
	informed: true,
}

func (s *searcher[S, K]) estimate(state S) float64 {
	if s.heuristic == nil {
		return 0
	}
	return s.heuristic.Estimate(state)
}

// prunes reports whether a successor stays out of the frontier for its h: because
// that is infinite, or because f is beyond the limit of this round.
func (s *searcher[S, K]) prunes(parent int32, step *Step[S], g, h float64) bool {
	return s.strategy.informed && s.prunesInformed(parent, step, g, h)
}

func (s *searcher[S, K]) prunesInformed(parent int32, step *Step[S], g, h float64) bool {
	var why trace.Reason
	switch {
	case math.IsInf(h, 1):
		why = trace.DeadEnd
	case s.overCostLimit(g, h):
		why = trace.OverBound
	default:
		return false
	}
	if s.observe != nil {
		s.tellNew(trace.Event{Kind: trace.Prune, Why: why, Action: step.Action, A: g, B: h}, parent, step.State)
	}
	return true
}
