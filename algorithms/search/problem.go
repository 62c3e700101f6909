// Package search finds a path from a start to a goal, by the algorithms of
// chapter 3 of Russell and Norvig's Artificial Intelligence: A Modern Approach.
//
// They are all one loop, best-first search, which is in search.go. What sets each apart
// is in uninformed.go, astar.go and deepening.go. The stepper and a batch run the same loop:
// it takes an optional [Observer], and without one records nothing.
package search

import "github.com/frontier/frontier/algorithms/trace"

// Problem is a space of states S. Two states are the same to the search if their
// keys K are equal, so a state may be large, or carry what does not matter. A key
// of type uint64 is the fastest.
type Problem[S any, K comparable] interface {
	Start() S
	Key(state S) K
	IsGoal(state S) bool
	// Successors appends the steps out of a state to into, always in the same
	// order, and returns the result. No cost may be negative.
	Successors(state S, into []Step[S]) []Step[S]
}

// Informed is a Problem with a heuristic. Without one, h is 0 everywhere.
type Informed[S any] interface {
	// Estimate guesses the cost from a state to the nearest goal. An infinite
	// estimate says that there is none, and the state is pruned.
	Estimate(state S) float64
}

// Named is a Problem whose states have names. Without them, Alphabetical is Oldest.
type Named[S any] interface {
	// NameRank returns the place of a state's name in the alphabetical order of all.
	NameRank(state S) int
}

// Sized is a Problem whose states hold memory beyond the size of S.
type Sized interface {
	// Bytes returns that memory so far, which counts toward Options.MaxBytes.
	Bytes() int64
}

// Step is a move and the state that it leads to.
type Step[S any] struct {
	State  S
	Action int32 // the problem's own number for the move
	Cost   float64
}

// Observer is told of everything that a search does. The state is that of the new
// node on a Push or a Prune, and the zero S otherwise.
type Observer[S any] func(event trace.Event, state S)

// Status says how a search ended.
type Status uint8

// The ways a search can end.
const (
	Found       Status = iota
	Exhausted          // no goal can be reached
	OutOfNodes         // see Options.MaxNodes
	OutOfMemory        // see Options.MaxBytes
	Cancelled          // the context was done
)

// Result is what a search found and what that took. The counts of IDS and IDAStar
// cover all their rounds.
type Result[S any] struct {
	Status Status
	Path   []Step[S] // from the start, which is not listed, to the goal
	Cost   float64
	// Bound is the highest f that AStar took from its frontier. With an admissible h
	// and no weight, no path to a goal costs less, however the search ended.
	Bound float64

	Expanded     int // calls of Successors
	Generated    int // successors that were looked at, kept or not
	PeakFrontier int
	Depth        int // of the deepest node that joined the frontier
}
