// Package lens turns what an algorithm did into what a student sees.
//
// An agent that is being watched records its thinking on the [Watch] of its turn.
// The result is a [Recording]: a log of events, with a game's own adapter to give labels
// and scenes for just the nodes that are asked about. A recording can be read while it
// is being recorded, and reading it never runs the agent again.
//
// Its names are exported to cross Frontier's own layers. Beyond what the manual and the
// examples show, they are unsupported for other programs, and may change in any release.
package lens

import (
	"math"
	"sync"

	"github.com/frontier/frontier/algorithms/trace"
)

// Kind names a lens.
type Kind string

// The lenses.
const (
	Search Kind = "search" // the frontier of a search; the recording is a *SearchRecording
	Tree   Kind = "tree"   // a game tree; the recording is a *TreeRecording or a *MatrixRecording
	Belief Kind = "belief" // a filter's belief; the recording is a *BeliefRecording
	Calls  Kind = "calls"  // the calls of a program's own functions; the recording is a CallsRecording
)

// MaxEvents is how many events of one decision are recorded. An algorithm that
// has more to do goes on unrecorded.
const MaxEvents = 8_000_000

// Recording is the recorded thinking of one decision. Each event is a fine step, and a position
// is a count of them, from 0 to Len. A step, such as one expansion, is several fine steps in a row.
type Recording interface {
	// Lens returns the lens that shows it.
	Lens() Kind
	// Observation returns nil unless it is of a program that was watched from outside.
	Observation() *Observation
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
	// Weight returns the memory that the recording holds, counted in events.
	Weight() int
	// Line tells what led to a position: its whole step so far, or the last fine step.
	Line(position int, fine bool) Line
}

// Line is one step in words and in numbers.
type Line struct {
	Kind     string // such as "expand"
	Sentence string // what happened and why
	Fields   []Field
}

// Field is a named value of a Line, fit for JSON.
type Field struct {
	Name  string
	Value any
}

// baseRecording is what every recording is built on: the log, and the lock that lets a screen
// read while an agent writes.
type baseRecording struct {
	title, conventions string
	watch              *Watch
	observation        *Observation

	mu        sync.Mutex
	log       *trace.Log
	steps     int
	truncated bool
}

func (t *baseRecording) init(w *Watch, title, conventions string) {
	t.watch = w
	t.title = title
	t.conventions = conventions
	t.log = trace.NewLog(MaxEvents)
}

// record appends an event, or returns false if the recording has ended. The
// caller holds the lock.
func (t *baseRecording) record(e trace.Event) bool {
	if t.truncated {
		return false
	}
	if e.Opens {
		t.steps++
	}
	limit := t.watch.MaxSteps
	if limit > 0 && t.steps > limit || !t.log.Append(e) {
		t.truncate()
	}
	return !t.truncated
}

// truncate ends the recording while the algorithm goes on. The caller holds the lock.
func (t *baseRecording) truncate() {
	t.truncated = true
	if t.watch.Full != nil {
		t.watch.Full()
	}
}

// stepEvents returns the events of the step that a position is in, up to it.
func (t *baseRecording) stepEvents(position int) []trace.Event {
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

// clamp limits a position to the range from 1 to Len.
func (t *baseRecording) clamp(position int) int { return min(max(position, 1), t.log.Len()) }

// shownPosition is clamp, but takes a round's first node along with its start.
func (t *baseRecording) shownPosition(position int) int {
	position = t.clamp(position)
	if t.log.At(position-1).Kind == trace.Round {
		return t.clamp(position + 1)
	}
	return position
}

func (t *baseRecording) Title() string       { return t.title }
func (t *baseRecording) Conventions() string { return t.conventions }

func (t *baseRecording) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Len()
}

func (t *baseRecording) Observation() *Observation { return t.observation }

func (t *baseRecording) Weight() int {
	if t.observation != nil {
		return t.observation.Weight
	}
	return t.Len()
}

func (t *baseRecording) StepAt(position int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Tally(max(position, 0)).Steps
}

func (t *baseRecording) End(step int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.End(step)
}

func (t *baseRecording) Truncated() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.truncated || t.observation != nil && t.observation.Truncated
}

// Finite returns x for a Field, or nil where JSON has no number for it.
func Finite(x float64) any {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return x
}
