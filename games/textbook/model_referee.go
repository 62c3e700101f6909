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

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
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
	return games.Traits{Scoring: scoring}
}

func (r *modelRules) Start(*rand.Rand) games.State {
	return &modelRefereeState{rules: r, belief: r.model.prior, exact: r.model.prior}
}

func (r *modelRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &modelFrame{})
}

func (r *modelRules) Agent(seat games.Seat) (games.Agent, error) {
	if !beliefagent.Asked(seat) {
		return nil, errWrongLens(seat, lens.Belief)
	}
	m := r.model
	adapter := lens.BeliefAdapter{Subjects: []string{"the world"}, Noun: "state", Label: func(state int) string { return m.states[state] }, Place: m.place}
	adapter.Sensor = &lens.SensorTable{Readings: m.readings, P: m.sensor}
	tracker := beliefagent.New(seat, r, adapter, func(reading int) lens.Reading { return lens.Reading{Label: m.readings[reading]} })
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		now := turn.View.(int)
		tracker.Update(ctx, turn, m.evidence[now:now+1], func() scene.Scene { return m.diagram(m.prior, now) })
		return tracker.Beliefs()[0], nil
	}), nil
}

// modelRefereeState is a model part of the way through its evidence. Its view is the next
// reading's place in that, and its action a belief. Its lists are never changed in place.
type modelRefereeState struct {
	rules             *modelRules
	belief, exact     []float64 // the agent's belief, and the right one
	entropy, distance []float64 // of the agent's, after each reading
}

var (
	_ games.Answerer = (*modelRefereeState)(nil)
	_ games.Measurer = (*modelRefereeState)(nil)
	_ games.Revealer = (*modelRefereeState)(nil)
)

type modelFrame struct {
	Belief []float64 `json:"belief"`
}

func (s *modelRefereeState) seen() int  { return len(s.distance) }
func (s *modelRefereeState) Over() bool { return s.seen() == len(s.rules.model.evidence) }
func (s *modelRefereeState) Frame() any { return modelFrame{s.belief} }

// next is the place of the coming reading, or at the end that of the last.
func (s *modelRefereeState) next() int    { return min(s.seen(), len(s.rules.model.evidence)-1) }
func (s *modelRefereeState) View(int) any { return s.next() }

func (s *modelRefereeState) Clone() games.State {
	clone := *s
	clone.entropy = slices.Clip(s.entropy)
	clone.distance = slices.Clip(s.distance)
	return &clone
}

func (s *modelRefereeState) Standing(int) (float64, games.Outcome) {
	mean := xslices.Sum(s.distance, func(d float64) float64 { return d / float64(s.seen()) })
	if s.Over() {
		return mean, games.Win
	}
	return mean, ""
}

func (s *modelRefereeState) isBelief(b []float64) bool {
	return len(b) == len(s.belief) && slices.Min(b) >= 0 && math.Abs(floats.Sum(b)-1) < 1e-6
}

// Play takes the belief after the next reading. In place of anything else the old belief stands.
func (s *modelRefereeState) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	if b, _ := actions[0].([]float64); s.isBelief(b) {
		s.belief = slices.Clone(b)
	} else if actions[0] != nil {
		remarks = games.Remarks(0, games.Junk, "That is no probability for each state; the old belief stands.")
	}
	filter := belief.NewExact(s.rules)
	reading := s.rules.model.evidence[s.next()]
	filter.Set(s.exact)
	if filter.Update(reading, nil).Evidence == 0 {
		text := fmt.Sprintf("The reading %s is impossible under the model, so the filter starts again from the prior.", s.rules.model.readings[reading])
		remarks = append(remarks, games.Remark{Kind: games.Notice, Text: text})
	}
	s.exact = filter.Belief()
	s.entropy = append(s.entropy, belief.Entropy(s.belief))
	s.distance = append(s.distance, floats.Distance(s.belief, s.exact, 1)/2) // the total variation distance
	return remarks
}

func (s *modelRefereeState) Redo(data json.RawMessage) error {
	var f modelFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if s.Over() || !s.isBelief(f.Belief) {
		return errors.New("this is no belief about the next reading")
	}
	s.Play([]games.Action{f.Belief}, nil)
	return nil
}

func (s *modelRefereeState) Scene() scene.Scene {
	m := s.rules.model
	board := m.diagram(s.belief, s.seen()-1)
	board.Facts = []scene.Fact{{Name: "readings", Value: text.Count(s.seen()) + " of " + text.Count(len(m.evidence))}}
	return board
}

// Truth is the state behind the next reading, if the layout gives it.
func (s *modelRefereeState) Truth() []lens.Truth {
	m := s.rules.model
	if m.truth == nil {
		return nil
	}
	return []lens.Truth{{Label: m.states[m.truth[s.next()]]}}
}

func (s *modelRefereeState) Measures(int) ([]games.Curve, []games.HeatMap) {
	return []games.Curve{
		{Name: "entropy", Unit: "bits", Every: 1, Values: slices.Clip(s.entropy)},
		{Name: "error", Unit: "total variation", Every: 1, Values: slices.Clip(s.distance)},
	}, nil
}

// Answer is the belief after the latest reading.
func (s *modelRefereeState) Answer(int) string {
	parts := make([]string, len(s.belief))
	for state, p := range s.belief {
		parts[state] = s.rules.model.states[state] + " " + lens.Probability(p)
	}
	return fmt.Sprintf("After %s the belief is %s.", text.Plural(s.seen(), "reading"), strings.Join(parts, ", "))
}
