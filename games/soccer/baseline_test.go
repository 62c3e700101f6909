package soccer

import (
	"testing"
)

func TestStrikerIsNeverBanned(t *testing.T) {
	for seed := range uint64(30) {
		random := seeded(seed)
		rival := []func(*State, []Decision) []Decision{chase, strikerStyle.decide, (&wanderers{random: random}).decide}[seed%3]
		s, r := Start(), referee{chance: &dice{random: random, varied: true}}
		for range standardCycles {
			mirrored := s.Mirror()
			r.play(&s, strikerStyle.decide(&s, nil), rival(&mirrored, nil))
			for _, b := range r.bans {
				if b.side == Red {
					t.Fatalf("seed %d, cycle %d: %+v", seed, s.Cycle, b)
				}
			}
		}
	}
}
