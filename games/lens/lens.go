// Package lens turns what an algorithm did into what a student sees.
//
// An agent that is being watched records its thinking on the [Watch] of its turn.
// The result is a [Reel]: a log of events, with a game's own adapter to give labels
// and scenes for just the nodes that are asked about. A reel can be read while it
// is being recorded, and reading it never runs the agent again.
package lens

import (
	"sync"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// Kind names a lens.
type Kind string

// The lenses.
const (
	Search Kind = "search" // the frontier of a search; the reel is a *SearchReel
	Tree   Kind = "tree"   // a game tree; the reel is a *TreeReel or a *MatrixReel
	Belief Kind = "belief" // a filter's belief; the reel is a *BeliefReel
)

// MaxEvents is how many events of one decision are recorded. An algorithm that
// has more to do goes on unrecorded.
const MaxEvents = 8_000_000

// Watch receives the thinking of one decision. The zero Watch is ready to use.
type Watch struct {
	// MaxSteps, if positive, ends the recording after that many steps.
	MaxSteps int
	// Full, if set, is called once when the recording ends before the thinking.
	Full func()

	mu      sync.Mutex
	reel    Reel
	verdict Verdict
	aside   *Watch
}

// Verdict is what an agent says of the action it has chosen.
type Verdict struct {
	Say  string        // a sentence
	Plan []scene.Point // where it means to go, if it has a plan
}

// Decide records the verdict. It does nothing on a nil Watch, and calls verdict
// only otherwise.
func (w *Watch) Decide(verdict func() Verdict) {
	if w == nil {
		return
	}
	v := verdict()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.verdict = v
}

// Verdict returns what the agent said of its action, if it has yet.
func (w *Watch) Verdict() Verdict {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.verdict
}

// Reel returns the thinking recorded so far, or nil if there has been none.
func (w *Watch) Reel() Reel {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.reel
}

func (w *Watch) attach(r Reel) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reel = r
}

// Reel is the recorded thinking of one decision. A position in it counts fine
// steps, from 0 to Len; a step is a run of them.
type Reel interface {
	// Title names the algorithm, as in "A* (spanning tree)".
	Title() string
	// Conventions says what besides the algorithm decides the counts.
	Conventions() string
	// Len returns the number of fine steps so far.
	Len() int
	// StepAt returns the step that a position is in, or has just completed.
	StepAt(position int) int
	// End returns the position at which a step is complete. Step 0 is the set-up.
	End(step int) int
	// Truncated reports whether the algorithm went on after the recording ended.
	Truncated() bool
	// Weight returns the memory that the reel holds, counted in events.
	Weight() int
	// Line tells what led to a position: its whole step so far, or the last fine step.
	Line(position int, fine bool) Line
}

// Line is one step in words and in numbers.
type Line struct {
	Kind   string // such as "expand"
	Say    string // a sentence on what happened and why
	Fields []Field
}

// Field is a named value of a Line, fit for JSON.
type Field struct {
	Name  string
	Value any
}

// tape is what every reel is built on: the log, and the lock that lets a screen
// read while an agent writes.
type tape struct {
	title, conventions string
	watch              *Watch

	mu        sync.Mutex
	log       *trace.Log
	steps     int
	truncated bool
}

func (t *tape) init(w *Watch, title, conventions string) {
	t.watch, t.title, t.conventions, t.log = w, title, conventions, trace.NewLog(MaxEvents)
}

// record appends an event, or returns false if the recording has ended. The
// caller holds the lock.
func (t *tape) record(e trace.Event) bool {
	if t.truncated {
		return false
	}
	if e.Opens {
		t.steps++
	}
	if limit := t.watch.MaxSteps; limit > 0 && t.steps > limit || !t.log.Append(e) {
		t.truncated = true
		if t.watch.Full != nil {
			t.watch.Full()
		}
	}
	return !t.truncated
}

// stepEvents returns the events of the step that a position is in, up to it.
func (t *tape) stepEvents(position int) []trace.Event {
	first := position - 1
	for first > 0 && !t.log.At(first).Opens {
		first--
	}
	events := make([]trace.Event, position-first)
	for i := range events {
		events[i] = t.log.At(first + i)
	}
	return events
}

// clamp holds a position to those that follow an event.
func (t *tape) clamp(position int) int { return min(max(position, 1), t.log.Len()) }

func (t *tape) Title() string       { return t.title }
func (t *tape) Conventions() string { return t.conventions }

func (t *tape) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Len()
}

func (t *tape) Weight() int { return t.Len() }

func (t *tape) StepAt(position int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Tally(max(position, 0)).Steps
}

func (t *tape) End(step int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.End(step)
}

func (t *tape) Truncated() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.truncated
}
