package soccer

import (
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

func varied(seed int64, red, blue string) games.Setup {
	return games.Setup{Agents: []string{red, blue}, Seed: seed, Options: map[string]string{"starts": "varied"}}
}

func TestEveryTeamKeepsTheContract(t *testing.T) {
	for _, team := range teams() {
		if team.Name != games.Human {
			t.Run(team.Name, func(t *testing.T) {
				setup := varied(3, team.Name, strikerTeam)
				setup.MaxSteps = 90
				gametest.CheckContract(t, Game{}, setup)
			})
		}
	}
}

func TestStrikerRoutsTheSimpleTeams(t *testing.T) {
	for _, rival := range []string{idleTeam, randomTeam, chaserTeam} {
		var goals, against float64
		for seed := range int64(10) {
			players := gametest.Run(t, Game{}, varied(seed, strikerTeam, rival)).Players
			goals, against = goals+players[Red].Score, against+players[Blue].Score
		}
		if goals < 100 || against > 1 {
			t.Errorf("ten matches against %s ended %v to %v", rival, goals, against)
		}
	}
}

func TestStrikerIsNeverBanned(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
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
