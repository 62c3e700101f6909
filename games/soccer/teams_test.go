package soccer

import (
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

func TestChampionBeatsStrikerOnBothColoursWithoutABan(t *testing.T) {
	for seed := range int64(4) {
		side, names := Side(seed%2), []string{strikerTeam, strikerTeam}
		names[side] = championTeam
		m, err := gametest.Prepare(t, Game{}, varied(seed, names[Red], names[Blue])).Start(games.Conduct{ChargeCPU: true})
		if err == nil {
			err = m.Finish(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		if p := m.Result().Players[side]; p.Outcome != games.Win || *p.Expanded == 0 {
			t.Errorf("seed %d: %+v", seed, m.Result().Players)
		}
		for e := m.State().(*table).log; e != nil; e = e.earlier {
			if e.Kind == sendOff {
				t.Errorf("seed %d, cycle %d: %s", seed, e.cycle, e.Text)
			}
		}
	}
}

func TestChampionKeepsToItsBudget(t *testing.T) {
	s := *begin(t, games.Setup{Layout: "break"}).rules.config.start
	for _, budget := range []int{1, 310, 600} {
		turn := games.Turn{MaxNodes: budget, Effort: &games.Effort{}}
		list, _ := newChampion(seeded(1)).decide(t.Context(), &turn, &s)
		if spent := int(turn.Effort.Expanded); spent > budget || (spent == 0) != (budget == 1) || len(list) < teamSize {
			t.Errorf("a budget of %d: %d cycles played for %v", budget, spent, list)
		}
	}
}
