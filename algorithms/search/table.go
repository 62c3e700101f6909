package search

import (
	"hash/maphash"
	"unsafe"
)

// table maps the key of each reached state to its node. It stands in for a Go map
// because a search looks a key up and then stores it: here that is one probe
// rather than two, and growing needs no hashing.
type table[K comparable] struct {
	slots []slot[K] // a power of two of them, at most half in use
	used  int
	hash  func(K) uint64
}

type slot[K comparable] struct {
	key   K
	hash  uint32
	entry int32 // the node's index plus 1; 0 in a free slot
}

// node returns the slot's node, or trace.None if it is free.
func (s *slot[K]) node() int32 { return s.entry - 1 }

func newTable[K comparable]() table[K] {
	hash, isUint64 := any(mix).(func(K) uint64)
	if !isUint64 {
		seed := maphash.MakeSeed() // it places keys, and so has no effect on a result
		hash = func(key K) uint64 { return maphash.Comparable(seed, key) }
	}
	return table[K]{slots: make([]slot[K], 32), hash: hash}
}

// mix spreads every bit of a key over the upper half of its hash.
func mix(key uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	key *= odd
	return (key ^ key>>32) * odd
}

// find returns the slot that holds key, or a free one made ready for it.
func (t *table[K]) find(key K) *slot[K] {
	hash, mask := uint32(t.hash(key)>>32), uint32(len(t.slots)-1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := &t.slots[i]
		if s.entry == 0 {
			s.key, s.hash = key, hash
			return s
		}
		if s.hash == hash && s.key == key {
			return s
		}
	}
}

// set stores a node in the slot that find has just returned.
func (t *table[K]) set(s *slot[K], node int32) {
	if s.entry == 0 {
		t.used++
	}
	s.entry = node + 1
	if 2*t.used > len(t.slots) {
		t.grow()
	}
}

func (t *table[K]) grow() {
	old := t.slots
	t.slots = make([]slot[K], 2*len(old))
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.entry == 0 {
			continue
		}
		i := s.hash & mask
		for t.slots[i].entry != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = s
	}
}

func (t *table[K]) clear() {
	if t.used > 0 {
		clear(t.slots)
		t.used = 0
	}
}

func (t *table[K]) bytes() int64 { return int64(len(t.slots)) * int64(unsafe.Sizeof(slot[K]{})) }
