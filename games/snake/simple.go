package snake

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
)

// known returns the position in a view, with or without its food.
func known(view any) *State {
	if sensed, hidden := view.(Sensed); hidden {
		return sensed.Known
	}
	return view.(*State)
}

// wanderer makes any move that it survives.
type wanderer struct{ random *rand.Rand }

func (w wanderer) Act(_ context.Context, turn *games.Turn) (games.Action, error) {
	s := known(turn.View)
	choice, seen := s.heading, 0
	for _, d := range snakegrid.Directions {
		if s.safe(d) {
			if seen++; w.random.IntN(seen) == 0 {
				choice = d
			}
		}
	}
	return choice, nil
}

// cyclist walks a fixed Hamiltonian cycle, on which the course's start lies. On a
// layout's start that does not, it keeps alive until its way is clear.
type cyclist struct{ scout scout }

func (c *cyclist) Act(_ context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*State)
	if d := s.onCycle(s.Head()); s.safe(d) {
		return d, nil
	}
	return c.scout.roomiest(s), nil
}

// onCycle returns the way on: down and up the columns, and home along the top row.
func (b *board) onCycle(c Cell) Direction {
	switch down := c.X%2 == 0; {
	case c.Y == 0 && c.X > 0:
		return Left
	case down && c.Y < b.height-1:
		return Down
	case down, c.Y == 1 && c.X < b.width-1:
		return Right
	}
	return Up
}

// famine is how many frames for each cell of the board an agent may go without a meal.
const famine = 10

// hungry stops an agent that has fallen into a loop, which would otherwise think
// through millions of frames to no end.
type hungry struct {
	games.Agent
	score, fedAt int
}

func (h *hungry) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := known(turn.View)
	if s.Score() != h.score {
		h.score, h.fedAt = s.Score(), s.frame
	}
	if fast := s.frame - h.fedAt; fast >= famine*len(s.cells) {
		return nil, &games.Quit{Outcome: games.Limit, Reason: fmt.Sprintf("went round for %s without a meal", lens.Plural(fast, "frame"))}
	}
	return h.Agent.Act(ctx, turn)
}
