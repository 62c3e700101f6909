package search

import (
	"math/bits"
	"sync"
)

// The memory of a finished search is kept for the next, since a batch makes thousands of
// searches and an agent may make one a frame. The garbage collector frees what stays unused, and
// whatever a large search holds beyond these bounds.
const (
	maxSparePages = 256
	spareSlotBits = 18
)

var (
	sparePages sync.Pool
	spareSlots [spareSlotBits + 1]sync.Pool // by the logarithm of their number
)

// newPage returns a page of nodes, which may hold anything.
func newPage[S any]() *[pageSize]node[S] {
	if page, fits := sparePages.Get().(*[pageSize]node[S]); fits {
		return page
	}
	return new([pageSize]node[S])
}

// newSlots returns a power of two of free slots.
func newSlots(count int) []slot {
	if size := bits.TrailingZeros(uint(count)); size <= spareSlotBits {
		if slots, found := spareSlots[size].Get().(*[]slot); found {
			clear(*slots)
			return *slots
		}
	}
	slots := make([]slot, count)
	// A slot is read before it is written. On memory that is new from the system, that would
	// take two page faults where writing first takes one.
	clear(slots)
	return slots
}

func releaseSlots(slots []slot) {
	if size := bits.TrailingZeros(uint(len(slots))); size <= spareSlotBits {
		spareSlots[size].Put(&slots)
	}
}

// release gives up the memory of a search that is over.
func (s *searcher[S, K]) release() {
	releaseSlots(s.reached.slots)
	for _, page := range s.nodes.pages[:min(maxSparePages, len(s.nodes.pages))] {
		sparePages.Put(page)
	}
}
