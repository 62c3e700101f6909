package agents

import (
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestStrikerIsNeverBanned(t *testing.T) {
	for seed := range uint64(30) {
		random := seeded(seed)
		rival := []func(*rules.State, []rules.Decision) []rules.Decision{chase, strikerStyle.decide, (&randomPlayers{random: random}).decide}[seed%3]
		s, r := rules.Start(), rules.Engine{Chance: &rules.RandomChance{Random: random, Varied: true}}
		for range rules.StandardCycles {
			mirrored := s.Mirror()
			r.Play(&s, strikerStyle.decide(&s, nil), rival(&mirrored, nil))
			for _, b := range r.Bans {
				if b.Side == rules.Red {
					t.Fatalf("seed %d, cycle %d: %+v", seed, s.Cycle, b)
				}
			}
		}
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
