package search

import (
	"context"
	"math"
	"unsafe"
)

// The budgets are checked every checkEvery expansions, and at once after one with more than manySuccessors.
const (
	checkEvery     = 64
	manySuccessors = 256
)

// maxNodeIndex keeps a node's index within an int32.
const maxNodeIndex = math.MaxInt32 / 2

// overBudget reports whether there may be no further expansion. The result's Status then says why.
func (s *searcher[S, K]) overBudget(ctx context.Context) bool {
	return s.result.Expanded >= s.nextCheck && s.checkBudgets(ctx)
}

func (s *searcher[S, K]) checkBudgets(ctx context.Context) (over bool) {
	o := &s.options
	s.nextCheck += checkEvery
	if o.MaxNodes > 0 {
		s.nextCheck = min(s.nextCheck, o.MaxNodes)
	}
	switch {
	case o.MaxNodes > 0 && s.result.Expanded >= o.MaxNodes:
		s.result.Status = OutOfNodes
	case ctx.Err() != nil:
		s.result.Status = Cancelled
	case s.nodes.length > maxNodeIndex, o.MaxBytes > 0 && s.bytes() > o.MaxBytes:
		s.result.Status = OutOfMemory
	default:
		return false
	}
	return true
}

// bytes estimates the memory in use. The frontier counts double, for the room it grows into.
func (s *searcher[S, K]) bytes() int64 {
	total := int64(s.nodes.length) * int64(unsafe.Sizeof(node[S]{}))
	total += 2*s.frontier.bytes() + s.reached.bytes() + 16*int64(len(s.estimates))
	if sized, ok := s.problem.(Sized); ok {
		total += sized.Bytes()
	}
	return total
}
