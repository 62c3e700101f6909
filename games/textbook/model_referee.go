package textbook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// modelRules hand out a reading a turn. The agent answers each with its belief,
// and scores the mean distance of those from the exact ones.
type modelRules struct {
	model       *model
	transitions [][]belief.Transition
}

func newModelRules(m *model) *modelRules {
	r := &modelRules{model: m}
	for from := range m.states {
		r.transitions = append(r.transitions, m.moves(from))
	}
	return r
}

func (r *modelRules) Prior() []float64                         { return r.model.prior }
func (r *modelRules) Transitions(from int) []belief.Transition { return r.transitions[from] }
func (r *modelRules) Likelihood(reading, state int) float64    { return r.model.sensor[state][reading] }

func (r *modelRules) Traits() games.Traits {
	scoring := games.Scoring{Name: "distance from the exact belief", LowerIsBetter: true}
	return games.Traits{Scoring: scoring, Warnings: r.model.doubts}
}

func (r *modelRules) Start(*rand.Rand) games.State {
	return &vigil{rules: r, held: r.model.prior, exact: r.model.prior}
}

func (r *modelRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &vigilFrame{})
}

func (r *modelRules) Agent(seat games.Seat) (games.Agent, error) {
	if !beliefagent.Asked(seat) {
		return nil, unsuited(seat, lens.Belief)
	}
	m := r.model
	adapter := lens.BeliefAdapter{Subjects: []string{"the world"}, Noun: "state", Label: func(state int) string { return m.states[state] }, Place: m.place}
	tracker := beliefagent.New(seat, r, adapter, func(reading int) lens.Reading { return lens.Reading{Label: m.readings[reading]} })
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		now := turn.View.(int)
		tracker.Update(ctx, turn, m.evidence[now:now+1], func() scene.Scene { return m.diagram(m.prior, now) })
		return tracker.Beliefs()[0], nil
	}), nil
}

// vigil is a model part of the way through its evidence. Its view is the next
// reading's place in that, and its action a belief. Its lists are never changed in place.
type vigil struct {
	rules             *modelRules
	held, exact       []float64 // the agent's belief, and the right one
	entropy, distance []float64 // of the agent's, after each reading
}

type vigilFrame struct {
	Belief []float64 `json:"belief"`
}

func (v *vigil) seen() int  { return len(v.distance) }
func (v *vigil) Over() bool { return v.seen() == len(v.rules.model.evidence) }
func (v *vigil) Frame() any { return vigilFrame{v.held} }

// next is the place of the coming reading, or at the end that of the last.
func (v *vigil) next() int    { return min(v.seen(), len(v.rules.model.evidence)-1) }
func (v *vigil) View(int) any { return v.next() }

func (v *vigil) Clone() games.State {
	clone := *v
	clone.entropy, clone.distance = slices.Clip(v.entropy), slices.Clip(v.distance)
	return &clone
}

func (v *vigil) Standing(int) (mean float64, outcome games.Outcome) {
	for _, d := range v.distance {
		mean += d / float64(v.seen())
	}
	if v.Over() {
		outcome = games.Win
	}
	return mean, outcome
}

func (v *vigil) isBelief(b []float64) bool {
	sum := 0.0
	for _, p := range b {
		sum += p
	}
	return len(b) == len(v.held) && slices.Min(b) >= 0 && math.Abs(sum-1) < 1e-6
}

// Play takes the belief after the next reading. In place of anything else the old belief stands.
func (v *vigil) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	if b, _ := actions[0].([]float64); v.isBelief(b) {
		v.held = slices.Clone(b)
	} else if actions[0] != nil {
		remarks = games.Remarks(0, games.Junk, "That is no probability for each state; the old belief stands.")
	}
	filter, reading := belief.NewExact(v.rules), v.rules.model.evidence[v.next()]
	filter.Set(v.exact)
	if filter.Update(reading, nil).Evidence == 0 {
		text := fmt.Sprintf("The reading %s is impossible under the model, so the filter starts again from the prior.", v.rules.model.readings[reading])
		remarks = append(remarks, games.Remark{Kind: games.Notice, Text: text})
	}
	v.exact = filter.Belief()
	apart := 0.0 // the total variation distance
	for state, p := range v.held {
		apart += math.Abs(p-v.exact[state]) / 2
	}
	v.entropy, v.distance = append(v.entropy, belief.Entropy(v.held)), append(v.distance, apart)
	return remarks
}

func (v *vigil) Redo(data json.RawMessage) error {
	var f vigilFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if v.Over() || !v.isBelief(f.Belief) {
		return errors.New("this is no belief about the next reading")
	}
	v.Play([]games.Action{f.Belief}, nil)
	return nil
}

func (v *vigil) Scene() scene.Scene {
	m := v.rules.model
	s := m.diagram(v.held, v.seen()-1)
	s.Facts = []scene.Fact{{Name: "readings", Value: lens.Count(v.seen()) + " of " + lens.Count(len(m.evidence))}}
	return s
}

// Truth is the state behind the next reading, if the layout gives it.
func (v *vigil) Truth() []lens.Truth {
	m := v.rules.model
	if m.truth == nil {
		return nil
	}
	return []lens.Truth{{Label: m.states[m.truth[v.next()]]}}
}

func (v *vigil) Measures(int) ([]games.Curve, []games.HeatMap) {
	return []games.Curve{
		{Name: "entropy", Unit: "bits", Every: 1, Values: slices.Clip(v.entropy)},
		{Name: "error", Unit: "total variation", Every: 1, Values: slices.Clip(v.distance)},
	}, nil
}

// Answer is the belief after the latest reading.
func (v *vigil) Answer(int) string {
	parts := make([]string, len(v.held))
	for state, p := range v.held {
		parts[state] = v.rules.model.states[state] + " " + lens.Probability(p)
	}
	return fmt.Sprintf("After %s the belief is %s.", lens.Plural(v.seen(), "reading"), strings.Join(parts, ", "))
}
