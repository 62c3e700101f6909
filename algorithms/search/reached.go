package search

import (
	"hash/maphash"
	"unsafe"

	"github.com/frontier/frontier/algorithms/trace"
)

// findReached returns the node that a successor of parent repeats, or trace.None. In graph search
// it also returns the state's slot in the table, unless the old node can never be replaced.
func (s *searcher[S, K]) findReached(parent int32, key K) (int32, *slot) {
	switch {
	case s.expanding.grandparent != trace.None && key == s.expanding.grandparentKey:
		// In many problems one successor in two or three only undoes the last move.
		// That is never a better path, and needs no looking up.
		return s.expanding.grandparent, nil
	case s.options.Mode == Graph:
		slot := s.lookUp(key)
		return slot.node(), slot
	case s.options.Mode == Acyclic:
		return s.ancestor(parent, key), nil
	}
	return trace.None, nil
}

// ancestor returns the node with the given key on the path to n, or trace.None.
func (s *searcher[S, K]) ancestor(n int32, key K) int32 {
	for n != trace.None && s.problem.Key(s.nodes.at(n).state) != key {
		n = s.nodes.at(n).parent
	}
	return n
}

// replaces reports whether a new path takes the place of the node that findReached has returned.
func (s *searcher[S, K]) replaces(fresh path, old int32, slot *slot) bool {
	return s.strategy.replaces != nil && s.replacesNode(fresh, old, slot)
}

func (s *searcher[S, K]) replacesNode(fresh path, old int32, slot *slot) bool {
	node := s.nodes.at(old)
	return slot != nil && s.strategy.replaces(&s.options, fresh, path{node.g, node.depth}, node.waiting)
}

// table finds the node of each reached state. It stands in for a Go map because a
// search looks a key up and then stores it: here that is one probe rather than
// two. It keeps only a hash of each key, so it is small, and grows without hashing.
type table[K comparable] struct {
	slots []slot // a power of two of them, at most half in use
	shift uint8  // a hash shifted by this is its first slot
	used  int
	hash  func(K) uint64
}

type slot struct {
	hash  uint32
	entry int32 // the node's index plus 1; 0 in a free slot
}

// node returns the slot's node, or trace.None if it is free.
func (s *slot) node() int32 { return s.entry - 1 }

func newTable[K comparable]() table[K] {
	hash, isUint64 := any(mix).(func(K) uint64)
	if !isUint64 {
		seed := maphash.MakeSeed() // it places keys, and so has no effect on a result
		hash = func(key K) uint64 { return maphash.Comparable(seed, key) }
	}
	const bits = 6
	return table[K]{slots: newSlots(1 << bits), shift: 32 - bits, hash: hash}
}

// mix spreads every bit of a key over the upper half of its hash.
func mix(key uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	key *= odd
	return (key ^ key>>32) * odd
}

// lookUp returns the slot of a state's node, or a free one made ready for it.
func (s *searcher[S, K]) lookUp(key K) *slot {
	t := &s.reached
	hash, mask := uint32(t.hash(key)>>32), uint32(len(t.slots)-1)
	for i := hash >> (t.shift & 31); ; i = (i + 1) & mask {
		at := &t.slots[i]
		if at.entry == 0 {
			at.hash = hash
			return at
		}
		if at.hash == hash && s.problem.Key(s.nodes.at(at.node()).state) == key {
			return at
		}
	}
}

// set stores a node in the slot that lookUp has just returned.
func (t *table[K]) set(s *slot, node int32) {
	if s.entry == 0 {
		t.used++
	}
	s.entry = node + 1
	if 2*t.used > len(t.slots) {
		t.grow()
	}
}

func (t *table[K]) grow() {
	bits := uint8(1)
	if len(t.slots) < 1<<18 {
		bits = 2 // while the table is small, time matters more than room
	}
	old := t.slots
	t.slots, t.shift = newSlots(len(old)<<bits), t.shift-bits
	mask := uint32(len(t.slots) - 1)
	used := 0
	for _, s := range old { // gathers those in use, with no branch for the processor to guess
		old[used] = s
		used += int(uint32(-s.entry) >> 31)
	}
	for _, s := range old[:used] {
		i := s.hash >> (t.shift & 31)
		for t.slots[i].entry != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = s
	}
	releaseSlots(old)
}

func (t *table[K]) clear() {
	if t.used > 0 {
		clear(t.slots)
		t.used = 0
	}
}

func (t *table[K]) bytes() int64 { return int64(len(t.slots)) * int64(unsafe.Sizeof(slot{})) }
