package soccer

import (
	"testing"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestStrikerIsNeverBanned(t *testing.T) {
	for seed := range uint64(30) {
		random := seeded(seed)
		rival := []func(*State, []Decision) []Decision{chase, strikerStyle.decide, (&randomPlayers{random: random}).decide}[seed%3]
		s, r := Start(), rules.Engine{Chance: &rules.Dice{Random: random, Varied: true}}
		for range rules.StandardCycles {
			mirrored := s.Mirror()
			r.Play(&s, strikerStyle.decide(&s, nil), rival(&mirrored, nil))
			for _, b := range r.Bans {
				if b.Side == Red {
					t.Fatalf("seed %d, cycle %d: %+v", seed, s.Cycle, b)
				}
			}
		}
	}
}
