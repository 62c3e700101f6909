package agents

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
)

// randomAgent makes any move into a cell that will be empty.
type randomAgent struct {
	random    *rand.Rand
	occupancy occupancy
}

// NewRandom returns the agent that makes any move into a cell that will be empty.
func NewRandom(random *rand.Rand) games.Agent { return &randomAgent{random: random} }

func (a *randomAgent) Act(_ context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.View)
	a.occupancy.load(view.State)
	me := &view.Snakes[view.Seat]
	choice, seen := me.Direction, 0
	for d, to := range view.Next[me.Head()] {
		if a.occupancy.opens[to] <= 1 {
			seen++
			if a.random.IntN(seen) == 0 {
				choice = rules.Direction(d)
			}
		}
	}
	return rules.AimedMove{Move: choice, Target: rules.NoBonus}, nil
}
