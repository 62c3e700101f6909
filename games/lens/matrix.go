package lens

import (
	"maps"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// MatrixAdapter says how a simultaneous move looks. Its functions are called from
// another goroutine at any later time, so their answers must never change.
type MatrixAdapter struct {
	Players [2]string // the names of MAX, who picks a row, and MIN
	Scale   string    // what the payoffs mean, as in "100 is a win"; it may be ""
	// Action names a player's action in a few words.
	Action func(player adversarial.Player, action int32) string
	// Scene shows a pair of actions.
	Scene func(row, column int32) scene.Scene
}

// MatrixRecording is the recorded thinking of a search in which both players move at
// once: the root's payoff matrix, as it is filled in and solved. It belongs to the tree lens.
type MatrixRecording struct {
	baseRecording
	adapter  MatrixAdapter
	forecast map[int32]float64
	events   []adversarial.MatrixEvent
	decided  int   // the index of the event that repeats the deciding round's last, or 0
	chosen   int32 // the action drawn then

	inPlay    [2][]int // in the round being recorded
	stepEnded bool     // the last event has ended a step
}

// Lens is as for [Recording].
func (*MatrixRecording) Lens() Kind { return Tree }

// WatchMatrix starts the recording of a search on w, or returns nil if w is nil. The
// methods that record do nothing on a nil recording.
func WatchMatrix(w *Watch, title, conventions string, a MatrixAdapter) *MatrixRecording {
	if w == nil {
		return nil
	}
	r := &MatrixRecording{adapter: a}
	r.init(w, title, conventions)
	return r
}

// Secondary returns a second Watch, on which a search of a game tree may record the
// matrix of its root before it begins. It returns nil if w is nil.
func (w *Watch) Secondary() *Watch {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.matrix == nil {
		w.matrix = &Watch{}
	}
	return w.matrix
}

// Matrix returns the root's matrix if one was recorded aside, or else nil.
func (r *TreeRecording) Matrix() *MatrixRecording {
	matrix, _ := r.watch.Secondary().Recording().(*MatrixRecording)
	return matrix
}

// SetForecast notes the search's forecast of MIN's actions, before it begins.
func (r *MatrixRecording) SetForecast(forecast map[int32]float64) {
	if r != nil {
		r.forecast = maps.Clone(forecast)
	}
}

// Observer returns the observer that records the search.
func (r *MatrixRecording) Observer() func(adversarial.MatrixEvent) {
	if r == nil {
		return nil
	}
	return func(e adversarial.MatrixEvent) {
		r.mu.Lock()
		defer r.mu.Unlock()
		// The payoffs that a reply has to look at are fine steps of that reply.
		endsStep := e.Stage != adversarial.MatrixValued || slices.Contains(r.inPlay[0], e.Row) && slices.Contains(r.inPlay[1], e.Column)
		switch {
		case e.Stage == adversarial.MatrixBegun:
			r.inPlay = [2][]int{{0}, {0}}
		case e.Joins:
			r.inPlay[e.Player] = append(r.inPlay[e.Player], e.Row)
		}
		r.add(e)
		if len(r.events) == 1 {
			r.watch.attach(r)
		}
		r.stepEnded = endsStep
	}
}

func (r *MatrixRecording) add(e adversarial.MatrixEvent) bool {
	recorded := r.record(trace.Event{Kind: trace.Leaf, Opens: r.stepEnded})
	if recorded {
		r.events = append(r.events, e)
	}
	return recorded
}

// Decide records the action that MAX has drawn from the last finished round.
func (r *MatrixRecording) Decide(action int32) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range slices.Backward(r.events) {
		if e.Stage == adversarial.MatrixSettled {
			e.Expanded = r.events[len(r.events)-1].Expanded
			if r.add(e) {
				r.decided = len(r.events) - 1
				r.chosen = action
			}
			return
		}
	}
}

// Weight is as for [Recording].
func (r *MatrixRecording) Weight() int { return 6 * r.Len() }
