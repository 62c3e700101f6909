package agents

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// BeliefAction is the action of a filter agent: its move, and its beliefs for the
// referee to measure.
type BeliefAction struct {
	Move      rules.Move
	Model     *CellSpace
	Beliefs   [][]float64
	Restarted []int  // the ghosts whose readings were impossible
	Problem   string // what a program did in place of giving beliefs
}

// BeliefAgent follows the ghosts by the sonar, and goes for the dots where it thinks they are not.
type BeliefAgent struct {
	Model   GhostModel
	Tracker *beliefagent.Tracker[rules.Cell]

	items         rules.ItemSet // what was left when toDot was worked out
	toDot         []int32       // by spot, the distance to the nearest dot
	turnsSinceDot int
}

// NewBeliefAgent returns the filter that a seat asks for in a game with the sonar.
func NewBeliefAgent(models *SonarModels, seat games.Seat) *BeliefAgent {
	if seat.Options.Bool(rules.WallsOption.Name) {
		return BeliefAgentWith(models, seat, models.Walled())
	}
	a := BeliefAgentWith(models, seat, models.Open())
	a.Tracker.Recorder.Title += ", blind to walls"
	return a
}

// BeliefAgentWith is NewBeliefAgent with a given model, of which the agent keeps a copy.
func BeliefAgentWith(models *SonarModels, seat games.Seat, shared *GhostModel) *BeliefAgent {
	a := &BeliefAgent{Model: *shared}
	adapter := shared.adapter(len(models.Initial.GhostStates))
	a.Tracker = beliefagent.New(seat, &a.Model, adapter, func(reading rules.Cell) lens.Reading {
		return lens.Reading{Label: reading.String(), Mark: func(s *scene.Scene) { shared.mark(reading, s) }}
	})
	return a
}

// Act updates the beliefs by the latest readings, and moves if Pacman can.
func (a *BeliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.Sonar)
	a.Model.Slow = view.Scared
	var news []string
	for _, i := range view.Eaten {
		a.Tracker.Reset(i)
		news = append(news, fmt.Sprintf("Ghost %d was eaten, so its belief began anew.", i+1))
	}
	action := BeliefAction{Move: rules.Stop, Model: a.Model.CellSpace}
	action.Restarted = a.Tracker.Update(ctx, turn, view.Readings, view.Known.Scene)
	action.Beliefs = a.Tracker.Beliefs()
	if s := view.Known; s.Maze().Exits[s.At] != 0 {
		var risk float64
		action.Move, risk = a.Choose(s, action.Beliefs)
		turn.Watch.Decide(func() lens.Verdict {
			choice := fmt.Sprintf("Pacman plays %v, at a risk of %s.", action.Move, lens.Probability(risk))
			return lens.Verdict{Sentence: strings.Join(append(news, choice), " ")}
		})
	}
	return action, nil
}

const (
	// lookahead is how many moves ahead the agent looks. Each counts half as much
	// as the one before, as new readings will have come by then.
	lookahead = 3
	// meetingCost is how many steps of detour a certain meeting is worth. It has halved
	// after halvingTurns turns without a dot, so that a faint risk cannot block for ever.
	meetingCost  = 1000
	halvingTurns = 25
)

// Choose returns the move that best trades nearing a dot against meeting a ghost,
// and the expected number of ghosts that it meets.
func (a *BeliefAgent) Choose(s rules.State, beliefs [][]float64) (rules.Move, float64) {
	a.turnsSinceDot++
	if a.toDot == nil || a.items != s.Items {
		a.items = s.Items
		a.toDot = s.DotDistances()
		a.turnsSinceDot = 0
	}
	var ghosts [lookahead + 1][]float64 // expected in each cell, now and after each move
	ghosts[0] = a.Model.Sum(beliefs)
	for i := range lookahead {
		ghosts[i+1] = make([]float64, len(ghosts[i]))
		for from, p := range ghosts[i] {
			for _, t := range a.Model.Transitions(from) {
				ghosts[i+1][t.To] += p * t.P
			}
		}
	}
	// Pacman meets a ghost that is in a cell when he steps there, or that follows him in.
	risk := func(at rules.Spot, ahead int) float64 {
		state := a.Model.States[at]
		return ghosts[ahead][state] + ghosts[ahead+1][state]
	}
	weight := meetingCost / (1 + float64(a.turnsSinceDot)/halvingTurns)
	var best func(from rules.Spot, ahead int, fed bool) (rules.Move, float64)
	best = func(from rules.Spot, ahead int, fed bool) (move rules.Move, least float64) {
		least = math.Inf(1)
		for m := range s.Maze().Exits[from].With(rules.Stop).All() {
			at := from + s.Maze().Strides[m]
			cost := weight * risk(at, ahead)
			if !fed {
				cost += float64(a.toDot[at])
			}
			if ahead+1 < lookahead {
				_, later := best(at, ahead+1, fed || a.toDot[at] == 0)
				cost += later / 2
			}
			if cost < least {
				move, least = m, cost
			}
		}
		return move, least
	}
	move, _ := best(s.At, 0, false)
	return move, min(1, risk(s.At+s.Maze().Strides[move], 0))
}
