package soccer

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func varied(seed int64, red, blue string) games.Setup {
	return games.Setup{Agents: []string{red, blue}, Seed: seed, Options: map[string]string{"starts": "varied"}}
}

func TestEveryTeamKeepsTheContract(t *testing.T) {
	for _, team := range agents.List() {
		if team.Name != games.Human {
			t.Run(team.Name, func(t *testing.T) {
				setup := varied(3, team.Name, agents.Striker)
				setup.MaxSteps = 90
				gametest.CheckContract(t, Game{}, setup)
			})
		}
	}
}

func TestStrikerRoutsTheSimpleTeams(t *testing.T) {
	for _, rival := range []string{agents.Idle, agents.Random, agents.Chaser} {
		var goals, against float64
		for seed := range int64(10) {
			players := gametest.Run(t, Game{}, varied(seed, agents.Striker, rival)).Players
			goals, against = goals+players[Red].Score, against+players[Blue].Score
		}
		if goals < 100 || against > 1 {
			t.Errorf("ten matches against %s ended %v to %v", rival, goals, against)
		}
	}
}

func TestChampionBeatsStrikerOnBothColoursWithoutABan(t *testing.T) {
	for seed := range int64(4) {
		side, names := Side(seed%2), []string{agents.Striker, agents.Striker}
		names[side] = agents.Champion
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
		for e := m.State().(*refereeState).log; e != nil; e = e.earlier {
			if e.Kind == rules.BanNote {
				t.Errorf("seed %d, cycle %d: %s", seed, e.cycle, e.Text)
			}
		}
	}
}

func TestASearchTeamHasAProblemOnlyAtTheBall(t *testing.T) {
	for layout, want := range map[string]bool{"standard": false, "wall-pass": true} {
		at := begin(t, games.Setup{Layout: layout})
		problem := seat(t, at, "astar", Red, 1).(games.Searcher).Problem(&games.Turn{View: at.view(Red)})
		if (problem != nil) != want {
			t.Errorf("on %s the problem is %v", layout, problem)
		}
	}
}
