package arena

import (
	"context"
	"slices"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// watch plays a game, and shows it to see after every tick.
func watch(t *testing.T, setup games.Setup, agents map[int]games.Agent, see func(*refereeState)) {
	t.Helper()
	match, err := gametest.Prepare(t, Game{}, setup).Start(games.Conduct{Agents: agents})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	for !match.Over() {
		if err := match.Step(t.Context(), games.StepInput{}); err != nil {
			t.Fatal(err)
		}
		see(match.State().(*refereeState))
	}
}

func TestBFSIsCareful(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		not  Direction
	}{
		"a dead end":      {[]string{"", ".....###", ">>>>@a.#", ".....###"}, Right},
		"a head-on crash": {[]string{"", ">>>>@a@<<<<"}, Right},
	} {
		watch(t, games.Setup{Layout: drawn(t, c.rows...), Agents: []string{"bfs"}, MaxSteps: 1}, nil, func(game *refereeState) {
			if game.moves[0] == c.not || game.state.Snakes[0].Crashes > 0 {
				t.Errorf("it went %v, into %s", game.moves[0], name)
			}
		})
	}
}

// The champion is measured against this opponent, so it must never become weaker.
func TestBFSKeepsItsStrength(t *testing.T) {
	const seeds = 5
	total := 0.0
	for seed := range int64(seeds) {
		total += gametest.Run(t, Game{}, games.Setup{Agents: []string{"bfs", "random"}, Seed: seed + 1}).Players[0].Score
	}
	if total/seeds < 20_000 {
		t.Errorf("bfs scores %.0f against random", total/seeds)
	}
}

func TestRacesThatAreLostAreDropped(t *testing.T) {
	rows := make([]string, 27)
	rows[5], rows[21], rows[26] = "......>>>>@..........a", ".c", "..............b.....d"
	rows[12] = ".....................@<<<<"
	for agent, drops := range map[string]bool{"bfs": false, "reader": true} {
		var aim byte
		watch(t, games.Setup{Layout: drawn(t, rows...), Agents: []string{agent}, MaxSteps: 5}, nil, func(game *refereeState) { aim = game.aims[0] })
		if drops != (aim != 'a') {
			t.Errorf("%s is after %c", agent, aim)
		}
	}
}

func TestChampionBeatsBFS(t *testing.T) {
	wins := 0
	for seed := range 4 {
		agents, seat := []string{"bfs", "bfs"}, seed%2
		agents[seat] = "champion"
		if gametest.Run(t, Game{}, games.Setup{Agents: agents, Seed: int64(seed)}).Players[seat].Outcome == games.Win {
			wins++
		}
	}
	if wins < 3 { // the preset has the measurement, and this only guards against a collapse
		t.Errorf("it won %d of 4", wins)
	}
}

func TestASearchPastItsBudgetEndsAsALimit(t *testing.T) {
	for _, agent := range []string{"astar", "reader"} {
		r := gametest.Run(t, Game{}, games.Setup{Agents: []string{agent, "random"}, MaxNodes: 1})
		if p := r.Players[0]; p.Outcome != games.Limit || p.Note != "no plan within the budget of 1 expansion; raise --max-nodes" {
			t.Errorf("%+v", p)
		}
	}
}

func TestACrashIsToldOfForTwoSeconds(t *testing.T) {
	moves := append([]Direction{Left}, slices.Repeat([]Direction{Right}, 2*pace)...) // into its neck, and straight on
	script := games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		return moves[1000-turn.View.(View).Timer], nil
	})
	setup := games.Setup{Layout: "open", Options: map[string]string{"snakes": "1"}, MaxSteps: len(moves)}
	watch(t, setup, map[int]games.Agent{0: script}, func(game *refereeState) {
		want := map[bool]string{true: "Snake A crashed, and kept a third of its score"}[game.played < len(moves)]
		if got := game.Narrate(); got != want {
			t.Errorf("tick %d: got %q, want %q", game.played, got, want)
		}
	})
}

func TestEveryHeuristicCanBeAudited(t *testing.T) {
	for heuristic, faulty := range map[string]bool{"portals": false, "edges": true, "manhattan": true} {
		var audit games.Audit
		fixture := gametest.Prepare(t, Game{}, games.Setup{Agents: []string{"astar:heuristic=" + heuristic}, Layout: "rooms"})
		if err := fixture.Audit(t.Context(), &audit); err != nil {
			t.Fatal(heuristic, err)
		}
		if admissibility := audit.Findings[0]; (admissibility.Verdict == games.Faulty) != faulty {
			t.Errorf("%s: %s", heuristic, admissibility.Fact)
		}
	}
}
