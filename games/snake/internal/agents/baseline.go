package agents

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// knownState returns the position in a view, with or without its food.
func knownState(view any) *rules.State {
	if sensed, hidden := view.(rules.Sensed); hidden {
		return sensed.Known
	}
	return view.(*rules.State)
}

// NewRandom returns the agent that makes any move that it survives.
func NewRandom(random *rand.Rand) games.Agent {
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		s := knownState(turn.View)
		return snakegrid.AnyDirection(random, s.Heading(), s.Safe), nil
	})
}

// NewCycle returns the agent that walks a fixed Hamiltonian cycle, on which the course's start lies. On a
// layout's start that does not, it stays alive until its way is clear. The board's sides must be even.
func NewCycle() games.Agent {
	var flood floodFill
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		s := turn.View.(*rules.State)
		if d := OnCycle(s.Board, s.Head()); s.Safe(d) {
			return d, nil
		}
		return flood.roomiest(s), nil
	})
}

// OnCycle returns the cycle's move from a cell: down and up the columns, and back along the top row.
func OnCycle(b *rules.Board, c rules.Cell) rules.Direction {
	switch down := c.X%2 == 0; {
	case c.Y == 0 && c.X > 0:
		return rules.Left
	case down && c.Y < b.Height-1:
		return rules.Down
	case down, c.Y == 1 && c.X < b.Width-1:
		return rules.Right
	}
	return rules.Up
}
