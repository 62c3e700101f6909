package lens

import (
	"cmp"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// ObservedBelief describes a program's filters, one for each subject.
type ObservedBelief struct {
	Observation
	Title, Conventions string
	Adapter            BeliefAdapter
	Particles          int // 0 for an exact filter
	Board              scene.Scene
	// Priors has each subject's step before its first update.
	Priors []BeliefStep
}

// BeliefStep is one stage of a program's update. Its lists are by hypothesis, and are kept.
type BeliefStep struct {
	Kind    trace.Kind // as for a [belief.Observer]
	Subject int
	Moment  int32
	Where   Where
	Pieces  []scene.Piece // that have moved since the Board was drawn

	Before, Belief []float64 // the belief that the update began with, and that after this stage
	Exact          []float64 // the exact step from Before, or nil
	Reading        string
	Likelihood     []float64
	Normaliser     float64

	Sentence  string // "" for that of a built-in filter
	Departure *Departure
}

// Departure says how a belief departs from the exact step.
type Departure struct {
	Hypothesis int // that shows it best
	Sentence   string
}

// ObserveBelief returns the recording of a program's updates, and gives the Observation their moments and anomalies.
func ObserveBelief(o *ObservedBelief, steps []BeliefStep) *BeliefRecording {
	r := &BeliefRecording{adapter: o.Adapter, particles: o.Particles, board: o.Board, referenceName: "exact"}
	r.init(&Watch{}, o.Title, o.Conventions)
	r.observation = &o.Observation
	for i, prior := range o.Priors {
		r.initial = append(r.initial, &beliefStage{kind: trace.Round, belief: prior.Belief, history: []float64{belief.Entropy(prior.Belief)}, observed: &o.Priors[i]})
	}
	r.addObserved(trace.Event{Kind: trace.Round, Parent: trace.None}, r.initial[0])
	latest := slices.Clone(r.initial)
	for i := range steps {
		step := &steps[i]
		latest[step.Subject] = latest[step.Subject].after(step)
		r.addObserved(trace.Event{Kind: step.Kind, Opens: true, Node: int32(step.Subject), Parent: trace.None, A: step.Normaliser}, latest[step.Subject])
	}
	return r
}

// after returns the stage to which a step leads.
func (s *beliefStage) after(step *BeliefStep) *beliefStage {
	next := &beliefStage{
		kind: step.Kind, restarted: step.Kind == trace.Round, reading: Reading{Label: step.Reading}, observed: step,
		before: step.Before, prior: step.Before, likelihood: step.Likelihood, belief: step.Belief, normaliser: step.Normaliser, history: s.history,
	}
	switch step.Kind {
	case trace.Predict:
		next.prior = step.Belief
	case trace.Resample:
		next.posterior = s.posterior
	case trace.Correct:
		next.posterior = step.Belief
		next.history = append(next.history[max(0, len(next.history)+1-maxHistory):], belief.Entropy(step.Belief))
	}
	return next
}

func (r *BeliefRecording) addObserved(e trace.Event, s *beliefStage) {
	r.add(e, s)
	if r.truncated {
		return
	}
	o := r.observation
	o.Moments = append(o.Moments, s.observed.Moment)
	if last := len(o.Moments) - 1; last > 0 { // the stages of a joint filter's subjects share their call
		o.Moments[last] = max(o.Moments[last], o.Moments[last-1])
	}
	if departure := s.observed.Departure; departure != nil {
		o.Anomalies = append(o.Anomalies, Anomaly{Kind: BeliefOff, Position: len(o.Moments), Where: s.observed.Where, Sentence: departure.Sentence})
	}
}

// annotate adds what only a program's step has to a built-in filter's line.
func (step *BeliefStep) annotate(line Line) Line {
	line.Sentence = cmp.Or(step.Sentence, line.Sentence)
	if step.Where.Path != "" {
		line.Fields = append(line.Fields, Field{"where", step.Where.String()})
	}
	if step.Departure != nil {
		line.Sentence += " " + step.Departure.Sentence
		line.Fields = append(line.Fields, Field{"anomaly", BeliefOff})
	}
	return line
}
