package arena

import (
	"context"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var readerOptions = []games.Option{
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
const targets = int(kinds) + 1

// sighting is a rival's move, with its probability under each target.
type sighting struct {
	label      string
	head       scene.Point // the rival's, after the move
	likelihood [targets]float64
}

// reading keeps the rival in view on a board that scrolls.
func (s sighting) reading() lens.Reading {
	return lens.Reading{Label: s.label, Mark: func(board *scene.Scene) { board.Focus = s.head }}
}

// intentModel is a rival that keeps to a target, and thinks again when any bonus is taken.
type intentModel struct {
	steady, stirred [targets][]belief.Transition
	taken           bool // a bonus was taken just before the moves being weighed
}

// intentPrior favours the bonuses that pay.
var intentPrior = []float64{0.3, 0.3, 0.3, 0.02, 0.08}

func newIntentModel(stay float64) *intentModel {
	row := func(from int, stay float64) (row []belief.Transition) {
		for to, p := range intentPrior {
			row = append(row, belief.Transition{To: to, P: (1 - stay) * p})
		}
		row[from].P += stay
		return row
	}
	m := &intentModel{}
	for from := range targets {
		m.steady[from], m.stirred[from] = row(from, stay), row(from, stay/2)
	}
	return m
}

func (m *intentModel) Prior() []float64                          { return intentPrior }
func (m *intentModel) Likelihood(s sighting, target int) float64 { return s.likelihood[target] }

func (m *intentModel) Transitions(from int) []belief.Transition {
	if m.taken {
		return m.stirred[from]
	}
	return m.steady[from]
}

// reader keeps a belief about each rival's target. It forages as astar does, but values
// a bonus by the probability that no nearer rival is after it.
type reader struct {
	forager forager
	model   *intentModel
	slip    float64
	rivals  []int // their seats, by subject
	tracker *beliefagent.Tracker[sighting]

	before  outlook // the position of the last tick; its State is nil at first
	toBonus [kinds][cells]int16
}

func newReader(seat games.Seat, seats int) *reader {
	r := &reader{
		forager: forager{options: search.Options{Algorithm: search.AStar, Ties: search.LowestH}},
		model:   newIntentModel(seat.Options.Float("stay")), slip: seat.Options.Float("slip"),
	}
	adapter := lens.BeliefAdapter{Noun: "target", Label: func(target int) string { return Kind(target).String() }}
	for rival := range seats {
		if rival != seat.Index {
			r.rivals, adapter.Subjects = append(r.rivals, rival), append(adapter.Subjects, snakeName(rival))
		}
	}
	r.tracker = beliefagent.New(seat, r.model, adapter, sighting.reading)
	return r
}

func (r *reader) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(View)
	var sightings []sighting
	if r.before.State != nil {
		for _, rival := range r.rivals {
			s := r.sight(rival, view.snakes[rival].direction, view.snakes[rival].crashes)
			s.head = view.snakes[rival].head().point()
			sightings = append(sightings, s)
		}
	}
	r.tracker.Update(ctx, turn, sightings, func() scene.Scene { return view.scene(r.firstRival(view.Seat)) })
	r.remember(view.State)

	turn.Effort.Conventions = "targets predicted from, and the nodes of its searches"
	best, err := r.forager.choose(ctx, turn, r.odds)
	if err != nil {
		return nil, err
	}
	turn.Watch.Decide(func() lens.Verdict {
		if best.target == kinds {
			return lens.Verdict{Say: fmt.Sprintf("With no bonus in reach, it plays %v.", best.move)}
		}
		return lens.Verdict{Say: fmt.Sprintf("Reader goes for the %v, %s away, with P(first) = %s.",
			best.target, lens.Plural(best.steps, "step"), lens.Probability(r.odds(best.target, best.steps)))}
	})
	return best.aimed, nil
}

// firstRival returns the seat whose prior is shown first or, in a game alone, the reader's own.
func (r *reader) firstRival(own int) int {
	if len(r.rivals) == 0 {
		return own
	}
	return r.rivals[0]
}

// remember keeps a position, with the steps from each cell to each bonus.
func (r *reader) remember(s *State) {
	r.model.taken = false
	for kind := range kinds {
		r.model.taken = r.model.taken || r.before.State != nil && r.before.bonuses[kind].at != s.bonuses[kind].at
	}
	r.before.load(s.Clone())
	for kind := range kinds {
		r.before.stepsTo(s.bonuses[kind].at, &r.toBonus[kind])
	}
}

// sight weighs a rival's move in the position before it. A rival with a target picks
// evenly among the open moves that come nearest to it, unless it slips.
func (r *reader) sight(rival int, move Direction, crashes int) sighting {
	was := &r.before.snakes[rival]
	ways := r.before.next[was.head()]
	if crashes != was.crashes || r.before.opens[ways[move]] > 1 {
		return sighting{label: "a crash", likelihood: [targets]float64{1, 1, 1, 1, 1}} // which says nothing
	}
	s := sighting{label: move.String()}
	for target := range targets {
		open, best, least := 0.0, 0.0, int16(math.MaxInt16)
		steps := func(to spot) int16 {
			if target == int(kinds) {
				return 0
			}
			return r.toBonus[target][to]
		}
		for _, to := range ways {
			if r.before.opens[to] > 1 {
				continue
			}
			if open++; steps(to) < least {
				best, least = 0, steps(to)
			}
			if steps(to) == least {
				best++
			}
		}
		if s.likelihood[target] = r.slip / open; steps(ways[move]) == least {
			s.likelihood[target] += (1 - r.slip) / best
		}
	}
	return s
}

// odds returns the probability that no rival who is as near to a bonus is after it. It is
// never quite 0, so that of lost races the best is still run.
func (r *reader) odds(kind Kind, steps int) float64 {
	const hope = 0.001
	odds := 1.0
	for subject, rival := range r.rivals {
		if int(r.toBonus[kind][r.before.snakes[rival].head()]) <= steps {
			odds *= 1 - r.tracker.Filters[subject].Belief()[kind]
		}
	}
	return max(odds, hope)
}

// stepsTo finds the steps from each cell to a goal, through the cells that are empty now.
// A cell that is not has its steps too, but leads nowhere.
func (o *outlook) stepsTo(goal spot, steps *[cells]int16) {
	for at := range steps {
		steps[at] = never
	}
	steps[goal] = 0
	queue := append(o.queue[:0], goal)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, from := range o.previous[at] {
			if steps[from] == never {
				if steps[from] = steps[at] + 1; o.opens[from] <= 1 {
					queue = append(queue, from)
				}
			}
		}
	}
}
