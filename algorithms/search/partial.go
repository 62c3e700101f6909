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

// expandPartly offers the successors of a node that may keep its f, and then queues
// the node again, under the lowest f of the others. It reports whether the early goal
// test has ended the search.
func (s *searcher[S, K]) expandPartly(n int32, steps []Step[S]) ([]Step[S], bool) {
	from := s.nodes.at(n)
	steps, next := s.selective.SuccessorsWithin(from.state, s.estimates[n], steps[:0])
	if found := s.offerAll(n, from, steps); found || math.IsInf(next, 1) {
		return steps, found
	}
	s.result.Generated++
	again := s.push(from.parent, &Step[S]{State: from.state, Action: from.action}, from.g, next, from.depth)
	if s.options.Mode == Graph {
		s.reached.set(s.lookUp(s.problem.Key(from.state)), again)
	}
	if s.observe != nil {
		s.numbers = append(s.numbers[:again], s.made)
		s.tellNew(trace.Event{Kind: trace.Push, Why: trace.Deferred, Action: from.action, A: from.g, B: next}, from.parent, from.state)
	}
	return steps, false
}
