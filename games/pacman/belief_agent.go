package pacman

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// estimate is the action of a filter agent: its move, and its beliefs for the
// referee to measure.
type estimate struct {
	move      Move
	model     *cellSpace
	beliefs   [][]float64
	restarted []int  // the ghosts whose readings were impossible
	problem   string // what a program did in place of giving beliefs
}

// listener follows the ghosts by the sonar, and goes for the dots where it thinks they are not.
type listener struct {
	model   ghostModel
	tracker *beliefagent.Tracker[Cell]

	items  itemSet // what was left when toDot was worked out
	toDot  []int32 // by spot, the distance to the nearest dot
	hungry int     // turns since the last dot
}

func newListener(models *sonarModels, seat games.Seat) *listener {
	model, note := models.walled, ""
	if !seat.Options.Bool(wallsOption.Name) {
		model, note = models.open, ", blind to walls"
	}
	l := listen(models, seat, model())
	l.tracker.Recorder.Title += note
	return l
}

func listen(models *sonarModels, seat games.Seat, shared *ghostModel) *listener {
	l := &listener{model: *shared}
	adapter := lens.BeliefAdapter{Noun: "cell", Label: func(state int) string { return shared.cells[state].String() }, Place: shared.place}
	for i := range models.start.ghosts {
		adapter.Subjects = append(adapter.Subjects, fmt.Sprintf("ghost %d", i+1))
	}
	l.tracker = beliefagent.New(seat, &l.model, adapter, func(reading Cell) lens.Reading {
		return lens.Reading{Label: reading.String(), Mark: func(s *scene.Scene) { shared.mark(reading, s) }}
	})
	return l
}

func (l *listener) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(Sonar)
	l.model.slow = view.Scared
	var news []string
	for _, i := range view.Eaten {
		l.tracker.Reset(i)
		news = append(news, fmt.Sprintf("Ghost %d was eaten, so its belief began anew.", i+1))
	}
	e := estimate{move: Stop, model: l.model.cellSpace}
	e.restarted = l.tracker.Update(ctx, turn, view.Readings, view.Known.scene)
	e.beliefs = l.tracker.Beliefs()
	if s := view.Known; s.maze.exits[s.pacman] != 0 {
		var risk float64
		e.move, risk = l.choose(s, e.beliefs)
		turn.Watch.Decide(func() lens.Verdict {
			choice := fmt.Sprintf("Pacman plays %v, at a risk of %s.", e.move, lens.Probability(risk))
			return lens.Verdict{Say: strings.Join(append(news, choice), " ")}
		})
	}
	return e, nil
}

const (
	// foresight is how many moves ahead the listener looks. Each counts half as much
	// as the one before, as new readings will have come by then.
	foresight = 3
	// caution is how many steps of detour a certain meeting is worth. It has halved
	// after patience turns without a dot, so that a faint risk cannot block for ever.
	caution  = 1000
	patience = 25
)

// choose returns the move that best trades nearing a dot against meeting a ghost,
// and the expected number of ghosts that it meets.
func (l *listener) choose(s State, beliefs [][]float64) (Move, float64) {
	if l.hungry++; l.toDot == nil || l.items != s.items {
		l.items, l.toDot, l.hungry = s.items, s.dotDistances(), 0
	}
	var ghosts [foresight + 1][]float64 // expected in each cell, now and after each move
	ghosts[0] = l.model.sum(beliefs)
	for i := range foresight {
		ghosts[i+1] = make([]float64, len(ghosts[i]))
		for from, p := range ghosts[i] {
			for _, t := range l.model.Transitions(from) {
				ghosts[i+1][t.To] += p * t.P
			}
		}
	}
	// Pacman meets a ghost that is in a cell when he steps there, or that follows him in.
	risk := func(at spot, ahead int) float64 {
		state := l.model.states[at]
		return ghosts[ahead][state] + ghosts[ahead+1][state]
	}
	weight := caution / (1 + float64(l.hungry)/patience)
	var best func(from spot, ahead int, fed bool) (Move, float64)
	best = func(from spot, ahead int, fed bool) (move Move, least float64) {
		least = math.Inf(1)
		for m := range s.maze.exits[from].with(Stop).all() {
			at := from + s.maze.strides[m]
			cost := weight * risk(at, ahead)
			if !fed {
				cost += float64(l.toDot[at])
			}
			if ahead+1 < foresight {
				_, later := best(at, ahead+1, fed || l.toDot[at] == 0)
				cost += later / 2
			}
			if cost < least {
				move, least = m, cost
			}
		}
		return move, least
	}
	move, _ := best(s.pacman, 0, false)
	return move, min(1, risk(s.pacman+s.maze.strides[move], 0))
}

// dotDistances returns how far each cell is from the nearest dot, or unreached.
func (s State) dotDistances() []int32 {
	m := s.maze
	distance := make([]int32, len(m.wall))
	for i := range distance {
		distance[i] = unreached
	}
	var queue []spot
	for _, c := range s.Dots() {
		distance[m.spot(c)], queue = 0, append(queue, m.spot(c))
	}
	for i := 0; i < len(queue); i++ {
		for move := range m.exits[queue[i]].all() {
			if next := queue[i] + m.strides[move]; distance[next] == unreached {
				distance[next], queue = distance[queue[i]]+1, append(queue, next)
			}
		}
	}
	return distance
}
