package agents

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// NewRandom returns the agent that makes any move into a cell that will be empty.
func NewRandom(random *rand.Rand) games.Agent {
	var board occupancy
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		view := turn.View.(rules.View)
		board.load(view.State)
		me := &view.Snakes[view.Seat]
		empty := func(d rules.Direction) bool { return board.opens[view.Next[me.Head()][d]] <= 1 }
		return rules.AimedMove{Move: snakegrid.AnyDirection(random, me.Direction, empty), Target: rules.NoBonus}, nil
	})
}
