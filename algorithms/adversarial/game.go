// Package adversarial chooses a move in a game tree of MAX, MIN and chance nodes,
// by the algorithms of chapter 5 of Russell and Norvig's Artificial Intelligence: A
// Modern Approach.
//
// Minimax, alpha-beta, their cut-off form and expectimax are one recursion, [Search],
// under different [Options]. It is in alphabeta.go. [MCTS] is Monte Carlo tree search. Both take an optional
// [Observer], and without one record nothing.
package adversarial

import "github.com/frontier/frontier/algorithms/trace"

// Player says who moves in a position. Values are always MAX's.
type Player uint8

// The players.
const (
	Max Player = iota
	Min
	Chance
	Nobody // the game is over
)

// Game is a game over positions S. Players need not alternate. Two positions with
// one key K must have the same future.
type Game[S any, K comparable] interface {
	ToMove(state S) Player
	// Successors appends the moves of an unfinished position to into, always in the
	// same order, and returns the result. There must be at least one.
	Successors(state S, into []Step[S]) []Step[S]
	// Value returns what a finished position is worth. For any other it is the
	// evaluation function: an estimate on the same scale.
	Value(state S) float64
	Key(state S) K
}

// Endless is a Game in which play can go on for ever, which is worth minus infinity.
type Endless[S any] interface {
	// UpperBound returns a value that no play from an unfinished position can exceed.
	// It must fall without limit along any endless line.
	UpperBound(state S) float64
}

// Scored is a Game whose values include points gathered on the way, which are no
// part of the key. The transposition table then keeps only what is still to come.
type Scored[S any] interface {
	Points(state S) float64
}

// Step is a move and the position that it leads to.
type Step[S any] struct {
	State       S
	Action      int32   // the game's own number for the move
	Probability float64 // of a chance move
}

// Observer is told of everything that a search does. The state is that of the new
// node on a Child, and the zero S otherwise.
type Observer[S any] func(event trace.Event, state S)

// Status says how a search ended.
type Status uint8

// The ways a search can end.
const (
	Decided    Status = iota
	OutOfNodes        // the budget ran out with no move chosen
	Cancelled         // the context was done
)

// Result is the move chosen and what choosing it took.
type Result[S any] struct {
	Status Status
	// Move is the first of the best moves. It is the zero Step if the root is
	// finished or is a chance node.
	Move  Step[S]
	Value float64
	Depth int // of the deepest node looked at, in single moves

	Expanded  int // calls of Successors
	Generated int // the moves that they returned
	Leaves    int // positions valued without being expanded
	Cuts      int
	Hits      int // in the transposition table
}
