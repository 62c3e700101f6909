package lens

import (
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// BeliefAdapter says how a game's hypotheses look. They are a filter's states or
// bins, numbered from 0. Label and Place are called from another goroutine at any
// later time, so their answers must never change.
type BeliefAdapter struct {
	// Subjects names each hidden thing, as in "ghost 2" or "the weather". Each has
	// a belief of its own.
	Subjects []string
	// Noun says what a hypothesis is, as in "cell" or "style". It takes "s".
	Noun string
	// Label names a hypothesis in a few words. No two may be the same.
	Label func(hypothesis int) string
	// Place says where a hypothesis is on the board. If it is nil there are only bars.
	Place func(hypothesis int) scene.Point
	// Cloud, which may be nil, returns where a subject's particles are right now.
	// The board then shows them in place of the hypotheses.
	Cloud func(subject int) []scene.Point
}

// ranks reports whether a belief is over too many places to list them all.
func (a BeliefAdapter) ranks(belief []float64) bool { return a.Place != nil && len(belief) > fewPlaces }

// Reading is how one reading of a sensor looks.
type Reading struct {
	Label string             // such as "(4,7)" or "umbrella"
	Mark  func(*scene.Scene) // appends it to a board, and may move the Focus; it may be nil
}

// Truth is what one subject really is.
type Truth struct {
	Label string       // that of the true hypothesis
	Piece *scene.Piece // how it looks on the board, if it is there
}

const (
	// longestHistory is how many updates back a subject's entropy is remembered.
	longestHistory = 512
	// numbersPerEvent is how many probabilities take the memory of one event.
	numbersPerEvent = 4
	// fewPlaces is how many places can be taken in as a list in their own order.
	fewPlaces = 12
)

// BeliefRecorder records an agent's filters, turn after turn. It is for the
// agent's goroutine.
type BeliefRecorder struct {
	// Title and Conventions are those of its reels.
	Title, Conventions string
	Adapter            BeliefAdapter
	// Particles is the size of a particle filter, and 0 for an exact one.
	Particles int

	latest []*stage // by subject; nil until a turn has been watched
}

// stage is one subject's belief after one event. It never changes.
type stage struct {
	kind      trace.Kind
	restarted bool // this update has gone back to the prior
	reading   Reading
	coming    Reading // of a prediction: the reading that is to follow

	before, prior, likelihood, posterior, belief []float64 // all but the last may be nil
	normaliser                                   float64
	survivors                                    int
	cloud                                        []scene.Point
	history                                      []float64 // the entropy at first, and after each whole update
}

// BeliefReel is the recorded updates of one turn. Each step is one stage of the
// update of one subject. Before a subject's first update, step 0 shows its prior.
type BeliefReel struct {
	tape
	recorder  *BeliefRecorder
	adapter   BeliefAdapter
	particles int
	board     scene.Scene

	opening []*stage // by subject, as the turn found them
	stages  []*stage // by event
	numbers int      // how many probabilities they hold
	rival   string
	rivals  map[int][]float64 // by subject

	// The last Line is kept, as a screen asks for it on every frame and it names every hypothesis.
	told   Line
	toldAt int
}

// Watch starts the reel of a turn, or returns nil if w is nil. The board is what
// the agent knows, and may be empty. The beliefs are each subject's before the
// turn's updates: one that is not where the last reel left it has been reset.
func (rec *BeliefRecorder) Watch(w *Watch, board scene.Scene, beliefs [][]float64) *BeliefReel {
	if w == nil {
		return nil
	}
	r := &BeliefReel{recorder: rec, adapter: rec.Adapter, particles: rec.Particles, board: board, rivals: map[int][]float64{}}
	r.init(w, rec.Title, rec.Conventions)
	first := rec.latest == nil
	if first {
		rec.latest = make([]*stage, len(beliefs))
	}
	for subject, b := range beliefs {
		if old := rec.latest[subject]; old == nil || !slices.Equal(old.belief, b) {
			rec.latest[subject] = &stage{kind: trace.Round, belief: slices.Clone(b), cloud: r.cloud(subject), history: []float64{belief.Entropy(b)}}
		}
	}
	r.opening = slices.Clone(rec.latest)
	if first && len(beliefs) > 0 {
		r.add(trace.Event{Kind: trace.Round, Parent: trace.None}, r.opening[0])
	}
	return r
}

// Observer returns what records one update of a subject, or nil if r is nil.
func (r *BeliefReel) Observer(subject int, reading Reading) belief.Observer {
	if r == nil {
		return nil
	}
	return func(e trace.Event, b, likelihood []float64) {
		s := *r.recorder.latest[subject]
		if e.Kind != trace.Observe {
			s.belief, s.cloud = slices.Clone(b), r.cloud(subject)
		}
		switch e.Kind {
		case trace.Predict:
			s = stage{before: r.recorder.latest[subject].belief, prior: s.belief, belief: s.belief, cloud: s.cloud, history: s.history, coming: reading}
		case trace.Observe:
			s.reading, s.likelihood = reading, slices.Clone(likelihood)
		case trace.Round:
			s.restarted, s.prior, s.likelihood = true, s.belief, slices.Clone(likelihood)
		case trace.Correct:
			s.posterior, s.normaliser = s.belief, e.A
			s.history = append(s.history[max(0, len(s.history)+1-longestHistory):], belief.Entropy(b))
		case trace.Resample:
			s.survivors = int(e.A)
		}
		s.kind, e.Node = e.Kind, int32(subject)
		r.recorder.latest[subject] = &s
		r.add(e, &s)
	}
}

// Compare sets another belief about a subject, for the same readings, beside the
// corrected one: the exact filter's beside an estimate, say. It does nothing if r is nil.
func (r *BeliefReel) Compare(subject int, name string, other []float64) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.truncated {
		r.rival, r.rivals[subject] = name, slices.Clone(other)
		r.numbers += len(other)
	}
}

// Weight is as for [Reel].
func (r *BeliefReel) Weight() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	const perStage, perPiece = 8, 2
	return perStage*len(r.stages) + perPiece*len(r.board.Pieces) + r.numbers/numbersPerEvent
}

func (r *BeliefReel) cloud(subject int) []scene.Point {
	if r.adapter.Cloud == nil {
		return nil
	}
	return slices.Clone(r.adapter.Cloud(subject))
}

func (r *BeliefReel) add(e trace.Event, s *stage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.numbers/numbersPerEvent > MaxEvents && !r.truncated {
		if r.truncated = true; r.watch.Full != nil {
			r.watch.Full()
		}
	}
	if !r.record(e) {
		return
	}
	r.stages, r.numbers = append(r.stages, s), r.numbers+len(s.belief)+2*len(s.cloud)
	if len(r.stages) == 1 {
		r.watch.attach(r) // from here on there is something to show
	}
}

// stageAt returns how a subject stands at a position, and whether that is this turn's doing.
func (r *BeliefReel) stageAt(position, subject int) (s *stage, fresh bool) {
	for i := position - 1; i >= 0; i-- {
		if int(r.log.At(i).Node) == subject {
			return r.stages[i], true
		}
	}
	return r.opening[subject], false
}
