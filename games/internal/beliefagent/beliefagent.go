// Package beliefagent is what the belief agents of all games share: their names and
// options, and the running of their filters for a turn.
package beliefagent

import (
	"context"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// The names of the agents.
const (
	Bayes    = "bayes"
	Particle = "particle"
)

var particles = games.Option{
	Name: "particles", Type: games.Whole, Default: "1000", Min: 1, Max: 100_000, Choices: []string{"10", "100", "1000", "10000"},
	Help: "how many samples stand for each belief",
}

// Agents describes bayes and particle, in that order. Both get the common options.
func Agents(common ...games.Option) []games.AgentInfo {
	return []games.AgentInfo{
		{Name: Bayes, Lens: lens.Belief, Options: common, Summary: "The exact filter: predicts by the model, then weighs by the reading"},
		{
			Name: Particle, Lens: lens.Belief, Options: slices.Concat([]games.Option{particles}, common),
			Summary: "The particle filter: moves random samples, weighs them by the reading and resamples them",
		},
	}
}

// Asked reports whether a seat asks for a filter.
func Asked(seat games.Seat) bool { return seat.Agent == Bayes || seat.Agent == Particle }

// Tracker keeps one belief for each subject of an adapter through a match.
type Tracker[R any] struct {
	// Recorder may be changed before the first update, as to add to its title.
	Recorder lens.BeliefRecorder
	// Filters holds each subject's filter. To start one afresh, Reset the Tracker.
	Filters []belief.Filter[R]

	exact   []belief.Filter[R] // shown beside particles, for as long as every turn is watched
	reading func(R) lens.Reading
	counted string // what is counted as expanded
	dropped []bool // by subject
}

// New returns the filters that a seat asks for, over a model with numbered states.
// The last argument says how a reading looks.
func New[R any](seat games.Seat, model belief.Model[R], a lens.BeliefAdapter, reading func(R) lens.Reading) *Tracker[R] {
	var exact []belief.Filter[R]
	for range a.Subjects {
		exact = append(exact, belief.NewExact(model))
	}
	if seat.Agent == Particle {
		t := NewParticles(seat, belief.Simulate(model), a, reading)
		t.exact = exact
		return t
	}
	return &Tracker[R]{Filters: exact, reading: reading, dropped: make([]bool, len(exact)), counted: "possible " + a.Noun + "s predicted from", Recorder: lens.BeliefRecorder{
		Title: "Bayes filter", Adapter: a, Transitions: model.Transitions,
	}}
}

// NewParticles returns particle filters over any kind of state. Each of its Filters
// is a *belief.Particles[S, R].
func NewParticles[S, R any](seat games.Seat, world belief.Simulator[S, R], a lens.BeliefAdapter, reading func(R) lens.Reading) *Tracker[R] {
	count := seat.Options.Int(particles.Name)
	t := &Tracker[R]{reading: reading, dropped: make([]bool, len(a.Subjects)), counted: "particles moved", Recorder: lens.BeliefRecorder{
		Title: fmt.Sprintf("Particle filter (%s)", text.Count(count)), Conventions: "systematic resampling", Adapter: a, Particles: count,
	}}
	for range a.Subjects {
		t.Filters = append(t.Filters, belief.NewParticles(world, count, seat.Random))
	}
	return t
}

// Beliefs returns each subject's belief. They hold until the next update.
func (t *Tracker[R]) Beliefs() [][]float64 {
	beliefs := make([][]float64, len(t.Filters))
	for i, f := range t.Filters {
		beliefs[i] = f.Belief()
		if t.dropped[i] {
			beliefs[i] = make([]float64, len(beliefs[i]))
		}
	}
	return beliefs
}

// Drop stops tracking a subject that is gone. Its belief is 0 everywhere from
// then on, and its readings are ignored.
func (t *Tracker[R]) Drop(subject int) { t.dropped[subject] = true }

// Dropped reports whether a subject has been dropped.
func (t *Tracker[R]) Dropped(subject int) bool { return t.dropped[subject] }

// Reset takes a subject back to the prior, as when the hidden thing is replaced.
func (t *Tracker[R]) Reset(subject int) {
	t.Filters[subject].Reset()
	if t.exact != nil {
		t.exact[subject].Reset()
	}
}

// Update takes in one reading for each subject, or none before the first has come,
// and adds the work to the turn's effort. If the turn is watched it is recorded over
// the scene that board returns; board may be nil. Update returns the subjects whose
// readings were impossible. It stops early if ctx is done.
func (t *Tracker[R]) Update(ctx context.Context, turn *games.Turn, readings []R, board func() scene.Scene) (restarted []int) {
	var recording *lens.BeliefRecording
	if turn.Watch == nil {
		t.exact = nil
	} else {
		var known scene.Scene
		if board != nil {
			known = board()
		}
		recording = t.Recorder.Watch(turn.Watch, known, t.Beliefs())
	}
	turn.Effort.Conventions = t.counted
	for subject, reading := range readings {
		if ctx.Err() != nil {
			break
		}
		if t.dropped[subject] {
			continue
		}
		var observe belief.Observer
		if recording != nil {
			observe = recording.Observer(subject, t.reading(reading))
		}
		if t.exact != nil {
			t.exact[subject].Update(reading, nil)
			recording.Compare(subject, "exact", t.exact[subject].Belief())
		}
		result := t.Filters[subject].Update(reading, observe)
		turn.Effort.Expanded += int64(result.Expanded)
		if result.Evidence == 0 {
			restarted = append(restarted, subject)
		}
	}
	return restarted
}
