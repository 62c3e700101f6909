package search

import (
	"cmp"
	"math"
	"slices"
)

// Chooser breaks a search's ties, as a person does who works it on paper.
type Chooser interface {
	// Choose is asked before each node leaves the frontier, and returns an index in tied. That holds the
	// nodes of the best priority, the oldest first: by their numbers in the trace if the search is observed.
	Choose(tied []int32) int
}

// promoteChosen brings the node that the Chooser picks to the top of the heap.
func (s *searcher[S, K]) promoteChosen() {
	const roundingError = 1e-12 // so that 0.1 + 0.2 ties with 0.3
	heap := s.frontier.heap
	best := heap[0].priority
	var places []int
	for i, e := range heap {
		if s.nodes.at(e.node).waiting && e.priority <= best+roundingError*math.Abs(best) {
			places = append(places, i)
		}
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Compare(heap[a].node, heap[b].node) })
	tied := make([]int32, len(places))
	for i, place := range places {
		tied[i] = heap[place].node
		if s.observe != nil {
			tied[i] = s.number(tied[i])
		}
	}
	at := places[s.options.Chooser.Choose(tied)]
	chosen := heap[at]
	for ; at > 0; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[0] = chosen
}
