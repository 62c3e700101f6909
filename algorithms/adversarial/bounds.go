package adversarial

import (
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// bounds is what a search has learnt of a node's value. With a fifth field it would not be kept in registers.
type bounds struct {
	value  float64
	lo, hi float64 // the value without cuts lies between these, and value is one of them
	floor  float64 // what MAX is sure of, if unfinished leaves are worth minus infinity
}

// What MAX and MIN begin with.
var (
	lowest  = exactly(math.Inf(-1))
	highest = exactly(math.Inf(1))
)

func exactly(v float64) bounds { return bounds{v, v, v, v} }

// unfinished is the value of a leaf from which play could reach a ceiling, or go on for ever.
func unfinished(ceiling float64) bounds { return bounds{ceiling, ceiling, ceiling, math.Inf(-1)} }

func (b bounds) max(c bounds) bounds {
	return bounds{max(b.value, c.value), max(b.lo, c.lo), max(b.hi, c.hi), max(b.floor, c.floor)}
}

func (b bounds) min(c bounds) bounds {
	return bounds{min(b.value, c.value), min(b.lo, c.lo), min(b.hi, c.hi), min(b.floor, c.floor)}
}

// orMore is the value of a MAX node whose remaining moves have been cut.
func (b bounds) orMore() bounds { return bounds{b.value, b.lo, math.Inf(1), b.floor} }

// orLess is the value of a MIN node whose remaining moves have been cut.
func (b bounds) orLess() bounds { return bounds{b.value, math.Inf(-1), b.hi, math.Inf(-1)} }

func (b bounds) plus(points float64) bounds {
	return bounds{b.value + points, b.lo + points, b.hi + points, b.floor + points}
}

// plusShare adds a move's share to the mean of a chance node.
func (b bounds) plusShare(probability float64, c bounds) bounds {
	if probability <= 0 { // its value may be infinite
		return b
	}
	sum := b.value + float64(probability*c.value) // the conversion prevents a fused multiply-add, which rounds differently
	return bounds{sum, sum, sum, b.floor + float64(probability*c.floor)}
}

// attained reports whether MAX gets the value whatever happens beyond the leaves.
func (b bounds) attained() bool { return b.floor >= b.value }

// kind says whether the value is exact, or which bound it is.
func (b bounds) kind() trace.Reason {
	switch {
	case b.lo == b.hi:
		return trace.Plain
	case b.value == b.hi:
		return trace.AtMost
	}
	return trace.AtLeast
}
