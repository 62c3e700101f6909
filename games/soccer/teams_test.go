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
