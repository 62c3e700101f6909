package snake

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// foodModel is a food that lies still on a free cell, and a sensor on the head.
type foodModel struct {
	sensor sensor
	known  *State // the present position
	stay   []belief.Transition
}

// Prior is even over the free cells, also where the rules place food with hostile intent.
func (m *foodModel) Prior() []float64 {
	prior := make([]float64, len(m.stay))
	for _, at := range m.known.order[:m.known.vacant] {
		prior[at] = 1 / float64(m.known.vacant)
	}
	return prior
}

func (m *foodModel) Transitions(from int) []belief.Transition { return m.stay[from : from+1] }

// Likelihood is 0 under the head: food there would have been eaten.
func (m *foodModel) Likelihood(reading, state int) float64 {
	distance := m.known.distance(m.known.segment(0), spot(state))
	if distance == 0 {
		return 0
	}
	return m.sensor.likelihood(reading, distance)
}

// seeker filters the sensor's readings, and heads for the likeliest cell.
type seeker struct {
	model   foodModel
	tracker *beliefagent.Tracker[int]
	scout   scout
	score   int
}

func newSeeker(r *rules, seat games.Seat) *seeker {
	b := r.start.board
	k := &seeker{model: foodModel{sensor: *r.sensor, known: r.start}, score: r.start.Score()}
	for at := range b.cells {
		k.model.stay = append(k.model.stay, belief.Transition{To: at, P: 1})
	}
	k.tracker = beliefagent.New(seat, &k.model, lens.BeliefAdapter{
		Subjects: []string{"the food"}, Noun: "cell",
		Label: func(at int) string { return b.cells[at].String() },
		Place: func(at int) scene.Point { return snakegrid.Point(b.cells[at]) },
	}, func(reading int) lens.Reading { return lens.Reading{Label: "distance " + strconv.Itoa(reading)} })
	return k
}

func (k *seeker) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(Sensed)
	s := view.Known
	if k.model.known = s; s.Score() != k.score {
		k.score = s.Score()
		k.tracker.Reset(0)
	}
	k.tracker.Update(ctx, turn, []int{view.Reading}, s.scene)

	chances, head, goal := k.tracker.Beliefs()[0], s.segment(0), spot(0)
	for at, p := range chances {
		if p > chances[goal] || p == chances[goal] && s.distance(head, spot(at)) < s.distance(head, goal) {
			goal = spot(at)
		}
	}
	options := search.Options{Algorithm: search.AStar, Ties: search.LowestH}
	route := search.Solve(ctx, newRouteProblem(s, goal, options, false), options, nil).Path
	if len(route) == 0 || k.scout.cramped(s, route[0].State.at) {
		turn.Watch.Decide(func() lens.Verdict {
			return lens.Verdict{Say: fmt.Sprintf("There is no safe route to %v, so the snake makes for the most room.", s.cells[goal])}
		})
		return k.scout.roomiest(s), nil
	}
	move := Direction(route[0].Action)
	tied := slices.Index(chances, chances[goal]) < int(goal) || slices.Contains(chances[goal+1:], chances[goal])
	turn.Watch.Decide(func() lens.Verdict {
		toward := "toward"
		if tied {
			toward = "to the nearest such cell,"
		}
		return lens.Verdict{Say: fmt.Sprintf("The snake goes %v, %s %v.", move, toward, s.cells[goal])}
	})
	return move, nil
}
