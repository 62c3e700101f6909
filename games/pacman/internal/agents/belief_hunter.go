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

// DistanceTracker keeps a belief about each ghost that is left.
type DistanceTracker struct {
	*beliefagent.Tracker[int]
	Model *DistanceModel
}

// NewDistanceTracker returns the filter that a seat asks for, over so many ghosts.
func NewDistanceTracker(seat games.Seat, model *DistanceModel, ghosts int) DistanceTracker {
	space := model.CellSpace
	look := func(reading int) lens.Reading {
		pacman := model.Pacman // the mark is drawn later, when he has moved on
		return lens.Reading{
			Label: fmt.Sprintf("distance %d", reading),
			Mark:  func(s *scene.Scene) { markDistance(space.Maze, pacman, reading, s) },
		}
	}
	return DistanceTracker{beliefagent.New(seat, model, space.adapter(ghosts), look), model}
}

// Follow takes in a turn's readings. It returns a sentence on each ghost that has just
// been eaten, and the ghosts whose readings were impossible.
func (t DistanceTracker) Follow(ctx context.Context, turn *games.Turn, view rules.Distances) (news []string, restarted []int) {
	t.Model.Pacman = view.Known.Pacman()
	for ghost, eaten := range view.Eaten {
		if eaten && !t.Dropped(ghost) {
			t.Drop(ghost)
			news = append(news, fmt.Sprintf("Ghost %d has been eaten.", ghost+1))
		}
	}
	return news, t.Update(ctx, turn, view.Readings, view.Scene)
}

// OfGhostsLeft leaves the eaten ghosts out of a list of beliefs.
func OfGhostsLeft(beliefs [][]float64, eaten []bool) (left [][]float64) {
	for ghost, b := range beliefs {
		if !eaten[ghost] {
			left = append(left, b)
		}
	}
	return left
}

// hunter follows the ghosts by the distance sensor, and goes where it thinks they are.
type hunter struct{ DistanceTracker }

// NewHunter returns the filter that a seat asks for in the filter project.
func NewHunter(r *DistanceModels, seat games.Seat) games.Agent {
	ghosts, m := len(r.Initial.GhostStates), r.Initial.Maze()
	if seat.Options.Bool(rules.WallsOption.Name) {
		return hunter{NewDistanceTracker(seat, r.Model(ExactModel), ghosts)}
	}
	h := hunter{NewDistanceTracker(seat, r.ModelOver(NewCellSpace(m, m.Outside), m.Outside, ExactModel), ghosts)}
	h.Recorder.Title += ", blind to walls"
	return h
}

func (h hunter) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.Distances)
	news, restarted := h.Follow(ctx, turn, view)
	e := BeliefAction{Model: h.Model.CellSpace, Beliefs: OfGhostsLeft(h.Beliefs(), view.Eaten), Restarted: restarted}
	var chance float64
	e.Move, chance = h.choose(view.Known, e.Beliefs)
	turn.Watch.Decide(func() lens.Verdict {
		choice := fmt.Sprintf("Pacman plays %v, with a chance of %s to eat a ghost this turn.", e.Move, lens.Probability(chance))
		return lens.Verdict{Sentence: strings.Join(append(news, choice), " ")}
	})
	return FilterAction{BeliefAction: e}, nil
}

// choose returns the move after which, and after the ghosts' replies, Pacman expects to be
// nearest to the ghosts, and the chance that he eats one in that turn. A ghost d steps away
// through the maze counts 1/(1+d), so he goes for a near one and does not wait between two.
func (h hunter) choose(s rules.State, beliefs [][]float64) (best rules.Move, chance float64) {
	m := s.Maze()
	after := *h.Model
	after.Moves = nil
	most := math.Inf(-1)
	for move := range s.LegalSet(0).All() {
		after.Pacman = s.Pacman().After(move)
		steps := m.DistancesFrom(m.Spot(after.Pacman))
		nearness := 0.0
		escape := 1.0
		for _, b := range beliefs {
			met := 0.0
			for from, p := range b {
				if p == 0 {
					continue
				}
				for _, t := range after.Transitions(from) {
					d := steps[m.Spot(after.Cells[t.To])]
					if d != rules.Unreached {
						nearness += p * t.P / float64(1+d)
					}
					if d == 0 {
						met += p * t.P
					}
				}
			}
			escape *= 1 - met
		}
		if nearness > most {
			best = move
			most = nearness
			chance = 1 - escape
		}
	}
	return best, min(1, max(0, chance))
}

// FilterAction is the action of an agent that keeps beliefs.
type FilterAction struct {
	BeliefAction          // its beliefs are those about the ghosts that are left
	Answer       string   // what a program gave in place of a move, if it gave none
	Notices      []string // sentences for the referee to pass on
}
