// Package belief follows something hidden from noisy readings of it, by the
// filters of chapter 14 of Russell and Norvig's Artificial Intelligence: A Modern
// Approach.
//
// A belief is a probability for each of the states 0 to n-1. [Exact] computes it,
// and [Particles] estimates it from samples of any type. An update takes an
// optional [Observer], allocates nothing without one unless it restarts, and never yields NaN.
package belief

import (
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// Filter keeps a belief up to date with readings of type R.
type Filter[R any] interface {
	// Update lets one step of time pass, and then takes in a reading. If no state
	// that the filter thinks possible could give the reading, it starts again from
	// the prior and weighs that instead. If the prior cannot explain the reading
	// either, the belief is the prior.
	Update(reading R, observe Observer) Result
	// Belief returns the probability of each state. The list is the filter's own,
	// and holds until the next Update or Reset.
	Belief() []float64
	// Reset goes back to the prior.
	Reset()
}

// Result is the result of one update.
type Result struct {
	// Evidence is the probability of the reading, given the earlier ones: the
	// normaliser. It is 0 if the reading was impossible and the filter restarted.
	Evidence float64
	Expanded int // states whose transitions were asked for, or particles moved
}

// Observer is told of each stage of an update, with the belief after it and, once
// there is a reading, its likelihood in each state. It may not keep the lists.
//
// The stages are Predict, Observe, Correct and, for particles, Resample. After an
// impossible reading a Round, which is the restart, comes before Correct.
type Observer func(event trace.Event, belief, likelihood []float64)

// Entropy returns the uncertainty of a belief, in bits.
func Entropy(belief []float64) (bits float64) {
	for _, p := range belief {
		if p > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return max(bits, 0)
}

// usable reports whether a normaliser can be divided by.
func usable(z float64) bool { return z > 0 && !math.IsInf(z, 1) }

func stageEvent(kind trace.Kind, a float64) trace.Event {
	return trace.Event{Kind: kind, Opens: true, Parent: trace.None, A: a}
}
