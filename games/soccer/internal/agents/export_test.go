package agents

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// For the tests that play whole matches, and so import the game.
var (
	Chase  = chase
	Seeded = seeded
)

const SightingSlack = sightingSlack

// VariedStriker returns a striker with other distances.
func VariedStriker(random *rand.Rand, spread float64) games.Agent {
	style := strikerStyle.varied(random, spread)
	return &teamAgent{team: byRules(style.decide)}
}

// Guess returns where the particle team believes the ball to be.
func Guess(agent games.Agent) rules.Ball { return agent.(*beliefAgent).guess() }
