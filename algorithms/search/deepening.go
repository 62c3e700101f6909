package search

import (
	"context"
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// iterativeDeepening is depth-first search under a rising depth limit (section 3.4.4 of the book).
var iterativeDeepening = strategy{
	priority:   deepestFirst,
	replaces:   func(_ *Options, fresh, old path, _ bool) bool { return fresh.depth < old.depth },
	bound:      onDepth,
	depthFirst: true,
}

// iterativeDeepeningAStar, or IDA*, is depth-first search under a rising limit on f (section 3.5.5).
var iterativeDeepeningAStar = strategy{
	priority:   deepestFirst,
	replaces:   ifCheaper,
	bound:      onF,
	informed:   true,
	depthFirst: true,
}

// bound says what the rounds of a search limit.
type bound uint8

const (
	unbounded bound = iota // one round is enough
	onDepth
	onF
)

// deepen searches in rounds. Each raises the limit to the lowest depth or f that exceeded the last one.
func (s *searcher[S, K]) deepen(ctx context.Context) Status {
	limit := s.firstLimit()
	for {
		s.beginRound(limit)
		status := s.bestFirst(ctx)
		limit = s.nextLimit
		if status != Exhausted || math.IsInf(limit, 1) {
			return status
		}
	}
}

func (s *searcher[S, K]) firstLimit() float64 {
	switch s.strategy.bound {
	case onDepth:
		return 0
	case onF:
		return s.options.F(0, s.estimate(s.problem.Start()))
	}
	return math.Inf(1)
}

func (s *searcher[S, K]) beginRound(limit float64) {
	s.limit, s.nextLimit = limit, math.Inf(1)
	s.nodes.length, s.waiting = 0, 0
	s.expanding = expansion[K]{path: path{depth: -1}, grandparent: trace.None} // so that the start gets depth 0
	s.frontier.clear()
	s.reached.clear()
	if s.observe != nil {
		s.treeExpansions = map[K]int32{}
		s.tell(trace.Event{Kind: trace.Round, Opens: s.nodeCount > 0, A: limit}, trace.None, trace.None)
	}
}

// atDepthLimit reports whether a node is too deep to be expanded in this round.
func (s *searcher[S, K]) atDepthLimit(n int32, node *node[S]) bool {
	return s.strategy.bound == onDepth && s.cutOff(n, node)
}

func (s *searcher[S, K]) cutOff(n int32, node *node[S]) bool {
	if float64(node.depth) < s.limit {
		return false
	}
	s.nextLimit = s.limit + 1
	s.note(trace.Cutoff, n)
	return true
}

// overCostLimit reports whether a successor's f is too high for this round.
func (s *searcher[S, K]) overCostLimit(g, h float64) bool {
	if s.strategy.bound != onF {
		return false
	}
	f := s.options.F(g, h)
	if f > s.limit {
		s.nextLimit = min(s.nextLimit, f)
	}
	return f > s.limit
}
