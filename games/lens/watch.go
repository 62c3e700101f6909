package lens

import (
	"slices"
	"sync"

	"github.com/frontier/frontier/games/scene"
)

// Watch receives the thinking of one decision. The zero Watch is ready to use.
type Watch struct {
	// MaxSteps, if positive, ends the recording after that many steps.
	MaxSteps int
	// Full, if set, is called once when the recording ends before the thinking.
	Full func()

	// These are for a Python program.
	Board      scene.Scene // the position, which the referee fills in
	Live       bool        // it is to be shown while it still runs
	Wanted     string      // the function or the container to show, if the user has named one
	Lines      int         // how many of the lines that it runs are recorded with their variables
	LinesAfter int         // where those begin; see [Execution]

	mu         sync.Mutex
	recording  Recording
	recordings []Recording
	chosen     string
	verdict    Verdict
	matrix     *Watch
}

// DefaultLines is the Lines of a decision that is stepped through. Each takes about 20 µs to record.
const DefaultLines = 30_000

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
	for _, r := range w.recordings {
		if r.Observation().Name == w.chosen {
			return r
		}
	}
	return w.recording
}

func (w *Watch) attach(r Recording) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recording = r
}

// Offer replaces the recordings of a program, each of which has an Observation. The first is shown unless another is chosen.
func (w *Watch) Offer(recordings []Recording) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recordings = recordings
	if len(recordings) > 0 {
		w.recording = recordings[0]
	}
}

// Recordings returns a program's searches and game trees, and its calls.
func (w *Watch) Recordings() []Recording {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.recordings)
}

// Choose makes Recording return the one with that [Observation.Name], whenever there is one.
func (w *Watch) Choose(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.chosen = name
}
