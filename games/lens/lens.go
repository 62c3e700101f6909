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
	"github.com/frontier/frontier/games/scene"
)

// Kind names a lens.
type Kind string

// The lenses.
const (
	Search Kind = "search" // the frontier of a search; the recording is a *SearchRecording
	Tree   Kind = "tree"   // a game tree; the recording is a *TreeRecording or a *MatrixRecording
	Belief Kind = "belief" // a filter's belief; the recording is a *BeliefRecording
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

	mu        sync.Mutex
	recording Recording
	verdict   Verdict
	matrix    *Watch
}

// Verdict is what an agent says of the action it has chosen.
type Verdict struct {
	Sentence string
	Plan     []scene.Point // where it means to go, if it has a plan
}

// Decide records the verdict. On a nil Watch it does nothing, and does not call verdict.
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

// Recording returns the thinking recorded so far, or nil if there has been none.
func (w *Watch) Recording() Recording {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.recording
}

func (w *Watch) attach(r Recording) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recording = r
}

// Recording is the recorded thinking of one decision. Each event is a fine step, and a position
// is a count of them, from 0 to Len. A step, such as one expansion, is several fine steps in a row.
type Recording interface {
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

func (t *baseRecording) Title() string       { return t.title }
func (t *baseRecording) Conventions() string { return t.conventions }

func (t *baseRecording) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Len()
}

func (t *baseRecording) Weight() int { return t.Len() }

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
	return t.truncated
}

// finite returns x for a Field, or nil where JSON has no number for it.
func finite(x float64) any {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return x
}
