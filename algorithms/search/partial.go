package search

import (
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// Selective is an Informed problem that can make its promising successors without
// making the others. See Options.Partial.
type Selective[S any] interface {
	// SuccessorsWithin is Successors, but may leave out any step through which the
	// cost from the state to a goal must be above the limit. It also returns the least
	// that this cost can be through any that it left out, which is above the limit, or infinity.
	SuccessorsWithin(state S, limit float64, into []Step[S]) (steps []Step[S], next float64)
}

// requeueIfPartial queues a node again if its expansion has left successors out, under the lowest f of those.
func (s *searcher[S, K]) requeueIfPartial(n int32) {
	if s.selective != nil {
		s.requeue(n)
	}
}

func (s *searcher[S, K]) requeue(n int32) {
	if math.IsInf(s.leftOut, 1) {
		return
	}
	s.result.Generated++
	from := s.nodes.at(n)
	if s.observe != nil {
		s.uncountExpansion(n)
	}
	var reached *slot
	if s.options.Mode == Graph {
		reached = s.lookUp(s.problem.Key(from.state))
	}
	s.push(from.parent, &Step[S]{State: from.state, Action: from.action}, path{from.g, from.depth}, s.leftOut, reached, trace.Deferred)
}
