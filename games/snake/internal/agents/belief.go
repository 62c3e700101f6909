package agents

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
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// foodModel is a food that lies still on a free cell, and a sensor on the head.
type foodModel struct {
	sensor rules.Sensor
	known  *rules.State // the present position
	stay   []belief.Transition
}

// Prior is even over the free cells, also where the rules place hostile food.
func (m *foodModel) Prior() []float64 {
	prior := make([]float64, len(m.stay))
	for _, at := range m.known.FreeSpots() {
		prior[at] = 1 / float64(len(m.known.FreeSpots()))
	}
	return prior
}

func (m *foodModel) Transitions(from int) []belief.Transition { return m.stay[from : from+1] }

// Likelihood is 0 under the head: food there would have been eaten.
func (m *foodModel) Likelihood(reading, state int) float64 {
	distance := m.known.Distance(m.known.HeadSpot(), rules.Spot(state))
	if distance == 0 {
		return 0
	}
	return m.sensor.Likelihood(reading, distance)
}

// beliefAgent filters the sensor's readings, and heads for the likeliest cell.
type beliefAgent struct {
	model   foodModel
	tracker *beliefagent.Tracker[int]
	flood   floodFill
	score   int
}

// NewBelief returns the agent that finds hidden food with the filter that its seat asks for.
func NewBelief(seat games.Seat, start *rules.State, noisy rules.Sensor) games.Agent {
	return &loopGuard{Agent: newBeliefAgent(seat, start, noisy)}
}

func newBeliefAgent(seat games.Seat, start *rules.State, noisy rules.Sensor) *beliefAgent {
	b := start.Board
	a := &beliefAgent{model: foodModel{sensor: noisy, known: start}, score: start.Score()}
	for at := range b.Cells {
		a.model.stay = append(a.model.stay, belief.Transition{To: at, P: 1})
	}
	a.tracker = beliefagent.New(seat, &a.model, lens.BeliefAdapter{
		Subjects: []string{"the food"}, Noun: "cell",
		Label: func(at int) string { return b.Cells[at].String() },
		Place: func(at int) scene.Point { return snakegrid.Point(b.Cells[at]) },
	}, func(reading int) lens.Reading { return lens.Reading{Label: "distance " + strconv.Itoa(reading)} })
	return a
}

func (a *beliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.Sensed)
	s := view.Known
	a.model.known = s
	if s.Score() != a.score {
		a.score = s.Score()
		a.tracker.Reset(0)
	}
	a.tracker.Update(ctx, turn, []int{view.Reading}, s.Scene)

	chances := a.tracker.Beliefs()[0]
	head := s.HeadSpot()
	goal := rules.Spot(0)
	for at, p := range chances {
		if p > chances[goal] || p == chances[goal] && s.Distance(head, rules.Spot(at)) < s.Distance(head, goal) {
			goal = rules.Spot(at)
		}
	}
	options := search.Options{Algorithm: search.AStar, Ties: search.LowestH}
	route := search.Solve(ctx, newRouteProblem(s, goal, options, false), options, nil).Path
	if len(route) == 0 || a.flood.cramped(s, route[0].State.at) {
		turn.Watch.Decide(func() lens.Verdict {
			return lens.Verdict{Sentence: fmt.Sprintf("There is no safe route to %v, so the snake makes for the most room.", s.Cells[goal])}
		})
		return a.flood.roomiest(s), nil
	}
	move := rules.Direction(route[0].Action)
	tied := slices.Index(chances, chances[goal]) < int(goal) || slices.Contains(chances[goal+1:], chances[goal])
	turn.Watch.Decide(func() lens.Verdict {
		toward := "toward"
		if tied {
			toward = "to the nearest such cell,"
		}
		return lens.Verdict{Sentence: fmt.Sprintf("The snake goes %v, %s %v.", move, toward, s.Cells[goal])}
	})
	return move, nil
}
