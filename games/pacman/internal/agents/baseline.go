package agents

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// NewRandomAgent returns an agent that plays any legal move, but Stop only if it is walled in.
func NewRandomAgent(random *rand.Rand) games.Agent {
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		s, _ := turn.View.(rules.State)
		if view, hunts := turn.View.(rules.Distances); hunts {
			s = view.Known
		}
		moves := s.Legal(0)
		return moves[random.IntN(max(1, len(moves)-1))], nil
	})
}
