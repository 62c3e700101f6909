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
	// Samples, which may be nil, returns where a subject's particles are right now.
	// The board then shows them in place of the hypotheses.
	Samples func(subject int) []scene.Point
	// Sensor, which may be nil, is shown beside the belief.
	Sensor *SensorTable
}

// isRanked reports whether a belief is over too many places to list them all.
func (a BeliefAdapter) isRanked(belief []float64) bool {
	return a.Place != nil && len(belief) > fewPlaces
}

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
	// maxHistory is how many updates back a subject's entropy is remembered.
	maxHistory = 512
	// numbersPerEvent is how many probabilities take the memory of one event.
	numbersPerEvent = 4
	// fewPlaces is the most places that are listed in their own order, and not by probability.
	fewPlaces = 12
)

// BeliefRecorder records an agent's filters, turn after turn. It is for the
// agent's goroutine.
type BeliefRecorder struct {
	// Title and Conventions are those of its recordings.
	Title, Conventions string
	Adapter            BeliefAdapter
	// Particles is the size of a particle filter, and 0 for an exact one.
	Particles int
	// Transitions, if set, is that of an exact filter's model. Each prediction is then shown as its sum.
	Transitions func(from int) []belief.Transition

	latest []*beliefStage // by subject; nil until a turn has been watched
}

// beliefStage is one subject's belief after one event. It never changes.
type beliefStage struct {
	kind        trace.Kind
	restarted   bool // this update has gone back to the prior
	reading     Reading
	nextReading Reading // of a prediction: the reading that is to follow

	before, prior, likelihood, posterior, belief []float64 // all but the last may be nil
	normaliser                                   float64
	transitions                                  []transition // of the prediction
	survivors                                    int
	cloud                                        []scene.Point
	history                                      []float64 // the entropy at first, and after each whole update

	observed *BeliefStep // nil for a built-in filter
}

// BeliefRecording is the recorded updates of one turn. Each step is one stage of the
// update of one subject. Before a subject's first update, step 0 shows its prior.
type BeliefRecording struct {
	baseRecording
	recorder  *BeliefRecorder
	adapter   BeliefAdapter
	particles int
	board     scene.Scene

	initial       []*beliefStage // by subject, at the start of the turn
	stages        []*beliefStage // by event
	probabilities int            // how many probabilities they hold
	referenceName string
	references    map[int][]float64 // by subject

	// The last Line is kept, as a screen asks for it on every frame and it names every hypothesis.
	cachedLine Line
	cachedAt   int
}

// Lens is as for [Recording].
func (*BeliefRecording) Lens() Kind { return Belief }

// Watch starts the recording of a turn, or returns nil if w is nil. The board is what
// the agent knows, and may be empty. The beliefs are each subject's before the
// turn's updates: one that differs from the end of the last recording has been reset.
func (rec *BeliefRecorder) Watch(w *Watch, board scene.Scene, beliefs [][]float64) *BeliefRecording {
	if w == nil {
		return nil
	}
	r := &BeliefRecording{recorder: rec, adapter: rec.Adapter, particles: rec.Particles, board: board, references: map[int][]float64{}}
	r.init(w, rec.Title, rec.Conventions)
	first := rec.latest == nil
	if first {
		rec.latest = make([]*beliefStage, len(beliefs))
	}
	for subject, b := range beliefs {
		if old := rec.latest[subject]; old == nil || !slices.Equal(old.belief, b) {
			rec.latest[subject] = &beliefStage{kind: trace.Round, belief: slices.Clone(b), cloud: r.cloud(subject), history: []float64{belief.Entropy(b)}}
		}
	}
	r.initial = slices.Clone(rec.latest)
	if first && len(beliefs) > 0 {
		r.add(trace.Event{Kind: trace.Round, Parent: trace.None}, r.initial[0])
	}
	return r
}

// Observer returns the observer that records one update of a subject, or nil if r is nil.
func (r *BeliefRecording) Observer(subject int, reading Reading) belief.Observer {
	if r == nil {
		return nil
	}
	return func(e trace.Event, b, likelihood []float64) {
		s := *r.recorder.latest[subject]
		if e.Kind != trace.Observe {
			s.belief = slices.Clone(b)
			s.cloud = r.cloud(subject)
		}
		switch e.Kind {
		case trace.Predict:
			s = beliefStage{before: r.recorder.latest[subject].belief, prior: s.belief, belief: s.belief, cloud: s.cloud, history: s.history, nextReading: reading}
			s.transitions = r.recorder.transitionsFrom(s.before)
		case trace.Observe:
			s.reading = reading
			s.likelihood = slices.Clone(likelihood)
		case trace.Round:
			s.restarted = true
			s.prior = s.belief
			s.likelihood = slices.Clone(likelihood)
		case trace.Correct:
			s.posterior, s.normaliser = s.belief, e.A
			s.history = append(s.history[max(0, len(s.history)+1-maxHistory):], belief.Entropy(b))
		case trace.Resample:
			s.survivors = int(e.A)
		}
		s.kind = e.Kind
		e.Node = int32(subject)
		r.recorder.latest[subject] = &s
		r.add(e, &s)
	}
}

// Compare sets another belief about a subject, for the same readings, beside the
// corrected one: the exact filter's beside an estimate, say. It does nothing if r is nil.
func (r *BeliefRecording) Compare(subject int, name string, other []float64) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.truncated {
		r.referenceName = name
		r.references[subject] = slices.Clone(other)
		r.probabilities += len(other)
	}
}

// Weight is as for [Recording].
func (r *BeliefRecording) Weight() int {
	if r.observation != nil {
		return r.observation.Weight
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	const perStage, perPiece = 8, 2
	return perStage*len(r.stages) + perPiece*len(r.board.Pieces) + r.probabilities/numbersPerEvent
}

func (r *BeliefRecording) cloud(subject int) []scene.Point {
	if r.adapter.Samples == nil {
		return nil
	}
	return slices.Clone(r.adapter.Samples(subject))
}

func (r *BeliefRecording) add(e trace.Event, s *beliefStage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.probabilities/numbersPerEvent > MaxEvents && !r.truncated {
		r.truncate()
	}
	if !r.record(e) {
		return
	}
	r.stages = append(r.stages, s)
	r.probabilities += len(s.belief) + 2*len(s.cloud)
	if e.Kind == trace.Predict {
		r.probabilities += 2 * len(s.transitions)
	}
	if len(r.stages) == 1 {
		r.watch.attach(r) // from here on there is something to show
	}
}

// stageAt returns a subject's latest stage at a position, and whether that stage belongs to this turn.
func (r *BeliefRecording) stageAt(position, subject int) (s *beliefStage, fresh bool) {
	for i := position - 1; i >= 0; i-- {
		if int(r.log.At(i).Node) == subject {
			return r.stages[i], true
		}
	}
	return r.initial[subject], false
}
