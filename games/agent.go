package games

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/frontier/frontier/games/lens"
)

// Human is the name of the agent that is played by a person at the keyboard.
const Human = "human"

// Agent plays one seat for one match, and may remember earlier turns. If it is
// also an io.Closer, it is closed when the match ends.
type Agent interface {
	// Act chooses the seat's action. It should return soon after ctx is done.
	// An error loses this one decision, unless it is a *Quit.
	Act(ctx context.Context, turn *Turn) (Action, error)
}

// AgentFunc is an Agent that needs no more than a function.
type AgentFunc func(ctx context.Context, turn *Turn) (Action, error)

// Act calls f.
func (f AgentFunc) Act(ctx context.Context, turn *Turn) (Action, error) { return f(ctx, turn) }

// humanAgent plays what a person has chosen.
var humanAgent = AgentFunc(func(_ context.Context, turn *Turn) (Action, error) { return turn.Input, nil })

// Seat tells [Rules.Agent] which agent to build.
type Seat struct {
	Index   int // counted from 0
	Agent   string
	Options Values
	Random  *rand.Rand // the agent's own stream, apart from the world's
	// Process is set if the agent is a program of its own, for package external to run.
	Process *Process
}

// Turn is what an agent is given for one decision. It is valid during the call.
type Turn struct {
	View     any         // from State.View; not to be changed
	MaxNodes int         // the most nodes that this decision may expand
	Input    Action      // what a person chose, at a human's seat
	Watch    *lens.Watch // where to record the thinking; nil if the turn is not watched
	Effort   *Effort     // the match's totals so far, to be added to
}

// Effort counts an agent's work over a match. A figure that the agent does not count stays 0
// and is left out of the result.
type Effort struct {
	Expanded     int64  // calls of the successor function
	Generated    int64  // successors that those calls returned
	PeakFrontier int64  // the most nodes waiting at once
	Depth        int64  // of the deepest node reached
	Conventions  string // how the counts were made

	// These are for a Process, whose work the referee cannot see.
	Spent      time.Duration // the time that its decisions took
	Unobserved bool          // nothing is known of its expansions
	Uncounted  int64         // successors that it made by calls which its course does not count
	PeakMemory int64         // the most bytes that it has held in RAM
	NotCounted string        // why its expansions are not known, if they were asked for
}

// Quit is the error with which an agent ends the match, as when its search runs
// out of budget.
type Quit struct {
	Outcome Outcome
	Reason  string
	// Replacement, if not nil, lets the match go on: the seat plays it at every step from now.
	Replacement Action
	// Cause, which may be nil, is the error that led to it. See [KindOf].
	Cause error
}

func (q *Quit) Error() string { return q.Reason }
func (q *Quit) Unwrap() error { return q.Cause }
