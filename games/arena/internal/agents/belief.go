package agents

import (
	"context"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// BeliefOptions are the belief agent's options.
var BeliefOptions = []games.Option{
	{
		Name: "stay", Type: games.Number, Default: "0.95", Max: 1, Choices: []string{"0.5", "0.8", "0.95", "1"},
		Help: "the probability that a rival keeps its target for another tick, while no bonus is taken",
	},
	{
		Name: "slip", Type: games.Number, Default: "0.1", Max: 1, Choices: []string{"0.01", "0.1", "0.3", "0.6"},
		Help: "the probability that a rival makes any move, not one of those nearest its target",
	},
}

// targets is how many things a rival may be after: a bonus or, as the last, nothing.
const targets = int(rules.KindCount) + 1

// observation is a rival's move, with its probability under each target.
type observation struct {
	label      string
	head       scene.Point // the rival's, after the move
	likelihood [targets]float64
}

// reading keeps the rival in view on a board that scrolls.
func (s observation) reading() lens.Reading {
	return lens.Reading{Label: s.label, Mark: func(board *scene.Scene) { board.Focus = s.head }}
}

// targetModel is a rival that keeps to a target, and is likelier to change it when any bonus is taken.
type targetModel struct {
	usual, afterBonus [targets][]belief.Transition
	taken             bool // a bonus was taken just before the moves being weighed
}

// targetPrior favours the bonuses that pay.
var targetPrior = []float64{0.3, 0.3, 0.3, 0.02, 0.08}

func newTargetModel(stay float64) *targetModel {
	row := func(from int, stay float64) (row []belief.Transition) {
		for to, p := range targetPrior {
			row = append(row, belief.Transition{To: to, P: (1 - stay) * p})
		}
		row[from].P += stay
		return row
	}
	m := &targetModel{}
	for from := range targets {
		m.usual[from], m.afterBonus[from] = row(from, stay), row(from, stay/2)
	}
	return m
}

func (m *targetModel) Prior() []float64                             { return targetPrior }
func (m *targetModel) Likelihood(s observation, target int) float64 { return s.likelihood[target] }

func (m *targetModel) Transitions(from int) []belief.Transition {
	if m.taken {
		return m.afterBonus[from]
	}
	return m.usual[from]
}

// beliefAgent keeps a belief about each rival's target. It searches as astar does, but values
// a bonus by the probability that no nearer rival is after it.
type beliefAgent struct {
	search  searchAgent
	model   *targetModel
	slip    float64
	rivals  []int // their seats, by subject
	tracker *beliefagent.Tracker[observation]

	before  occupancy // the position of the last tick; its State is nil at first
	toBonus [rules.KindCount][rules.CellCount]int16
}

// NewBelief returns the agent that infers the targets of the others among the seats.
func NewBelief(seat games.Seat, seats int) games.Agent { return newBeliefAgent(seat, seats) }

func newBeliefAgent(seat games.Seat, seats int) *beliefAgent {
	a := &beliefAgent{
		search: searchAgent{options: search.Options{Algorithm: search.AStar, Ties: search.LowestH}},
		model:  newTargetModel(seat.Options.Float("stay")), slip: seat.Options.Float("slip"),
	}
	adapter := lens.BeliefAdapter{Noun: "target", Label: func(target int) string { return rules.Kind(target).String() }}
	for rival := range seats {
		if rival != seat.Index {
			a.rivals = append(a.rivals, rival)
			adapter.Subjects = append(adapter.Subjects, rules.SnakeName(rival))
		}
	}
	a.tracker = beliefagent.New(seat, a.model, adapter, observation.reading)
	return a
}

func (a *beliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.View)
	var observations []observation
	if a.before.State != nil {
		for _, rival := range a.rivals {
			s := a.observe(rival, view.Snakes[rival].Direction, view.Snakes[rival].Crashes)
			s.head = view.Snakes[rival].Head().Point()
			observations = append(observations, s)
		}
	}
	focus := view.Seat // in a game alone
	if len(a.rivals) > 0 {
		focus = a.rivals[0] // whose prior is shown first
	}
	a.tracker.Update(ctx, turn, observations, func() scene.Scene { return view.Scene(focus) })
	a.remember(view.State)

	turn.Effort.Conventions = "targets predicted from, and the nodes of its searches"
	best, err := a.search.choose(ctx, turn, a.chanceOfFirst)
	if err != nil {
		return nil, err
	}
	turn.Watch.Decide(func() lens.Verdict {
		if best.Target == rules.NoBonus {
			return lens.Verdict{Sentence: fmt.Sprintf("With no bonus in reach, it plays %v.", best.Move)}
		}
		return lens.Verdict{Sentence: fmt.Sprintf("Reader goes for the %v, %s away, with P(first) = %s.",
			best.Target, text.Plural(best.steps, "step"), lens.Probability(a.chanceOfFirst(best.Target, best.steps)))}
	})
	return best.AimedMove, nil
}

// remember keeps a position, with the steps from each cell to each bonus.
func (a *beliefAgent) remember(s *rules.State) {
	a.model.taken = false
	for kind := range rules.KindCount {
		a.model.taken = a.model.taken || a.before.State != nil && a.before.Bonuses[kind].At != s.Bonuses[kind].At
	}
	a.before.load(s.Clone())
	for kind := range rules.KindCount {
		a.before.stepsTo(s.Bonuses[kind].At, &a.toBonus[kind])
	}
}

// observe weighs a rival's move in the position before it. A rival with a target picks
// evenly among the open moves that come nearest to it, unless it slips.
func (a *beliefAgent) observe(rival int, move rules.Direction, crashes int) observation {
	was := &a.before.Snakes[rival]
	ways := a.before.Next[was.Head()]
	if crashes != was.Crashes || a.before.opens[ways[move]] > 1 {
		return observation{label: "a crash", likelihood: [targets]float64{1, 1, 1, 1, 1}} // which says nothing
	}
	s := observation{label: move.String()}
	open := xslices.Filter(ways[:], func(to rules.Spot) bool { return a.before.opens[to] <= 1 })
	for target := range targets {
		steps := func(to rules.Spot) int16 {
			if target == int(rules.NoBonus) {
				return 0
			}
			return a.toBonus[target][to]
		}
		least := slices.Min(xslices.Map(open, steps))
		nearest := xslices.Count(open, func(to rules.Spot) bool { return steps(to) == least })
		s.likelihood[target] = a.slip / float64(len(open))
		if steps(ways[move]) == least {
			s.likelihood[target] += (1 - a.slip) / float64(nearest)
		}
	}
	return s
}

// chanceOfFirst returns the probability that no rival who is as near to a bonus is after it. It is
// never quite 0, so that of lost races the best is still run.
func (a *beliefAgent) chanceOfFirst(kind rules.Kind, steps int) float64 {
	const floor = 0.001
	odds := 1.0
	for subject, rival := range a.rivals {
		if int(a.toBonus[kind][a.before.Snakes[rival].Head()]) <= steps {
			odds *= 1 - a.tracker.Filters[subject].Belief()[kind]
		}
	}
	return max(odds, floor)
}
