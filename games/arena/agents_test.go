package arena

import (
	"context"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// watch plays a game, and shows it to see after every tick.
func watch(t *testing.T, setup games.Setup, agents map[int]games.Agent, see func(*table)) {
	t.Helper()
	match, err := gametest.Prepare(t, Game{}, setup).Start(games.Conduct{Agents: agents})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	for !match.Over() {
		if err := match.Step(t.Context(), games.Cue{}); err != nil {
			t.Fatal(err)
		}
		see(match.State().(*table))
	}
}

func TestThePortalHeuristicNeverOverestimates(t *testing.T) {
	for seed := range uint64(100) {
		s, _ := New(1, seeded(seed))
		var steps [cells]int16
		goal := s.bonuses[Apple].at
		(&outlook{State: s}).stepsTo(goal, &steps) // as if nothing were in the way
		for at, r := spot(0), s.ruler(goal); at < cells; at++ {
			if got := r.steps(at); got > int(steps[at]) {
				t.Fatalf("seed %d: %d steps from %v, not %d", seed, steps[at], at.cell(), got)
			}
		}
	}
}

func TestAStarRoutesAreAsShortAsBreadthFirstOnes(t *testing.T) {
	var o outlook
	var expanded [2]int
	watch(t, games.Setup{Layout: "rooms", MaxSteps: 150}, nil, func(game *table) {
		o.load(game.state)
		problem := (&forager{}).problem(&o, 0, Cherry, 0b1111)
		blind := search.Solve(t.Context(), problem, search.Options{Algorithm: search.BFS}, nil)
		informed := search.Solve(t.Context(), problem, search.Options{Algorithm: search.AStar}, nil)
		if expanded[0], expanded[1] = expanded[0]+blind.Expanded, expanded[1]+informed.Expanded; len(blind.Path) != len(informed.Path) {
			t.Fatalf("timer %d: routes of %d and %d", o.timer, len(blind.Path), len(informed.Path))
		}
	})
	if 2*expanded[1] > expanded[0] {
		t.Errorf("the expansions are %v", expanded)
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
		watch(t, games.Setup{Layout: drawn(t, c.rows...), Agents: []string{"bfs"}, MaxSteps: 1}, nil, func(game *table) {
			if game.moves[0] == c.not || game.state.snakes[0].crashes > 0 {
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

func TestTheTreeFollowsTheRules(t *testing.T) {
	random := seeded(1)
	var d duel
	watch(t, games.Setup{Agents: []string{"astar", "astar"}}, nil, func(game *table) {
		s, b := game.state.Clone(), d.begin(game.state, 0)
		for d.ToMove(b) != adversarial.Nobody && b.ticks < deepest && b.taken == 0 { // a bonus that is taken falls by chance
			var moves []Direction
			for range 2 {
				steps := d.Successors(b, nil)
				step := steps[random.IntN(len(steps))]
				b, moves = step.State, append(moves, Direction(step.Action))
			}
			s.Tick(moves, random)
			for who, f := range b.sides {
				sn := &s.snakes[who]
				if crashed := sn.crashes > game.state.snakes[who].crashes; crashed != f.crashed || !crashed && b.taken == 0 && (sn.head() != f.head || sn.length != d.length(&b, who)) {
					t.Fatalf("timer %d: the tree has %+v, and the rules %+v", s.timer, f, s.World().Snakes[who])
				}
			}
		}
	})
}

func TestReaderTellsWhatARivalIsAfter(t *testing.T) {
	_, options, _ := Game{}.Info().Agent("reader")
	r := newReader(games.Seat{Agent: "bayes", Options: options}, 2)
	right, aim := 0, byte(0)
	watch(t, games.Setup{Agents: []string{"reader", "astar"}}, map[int]games.Agent{0: r}, func(game *table) {
		belief := r.tracker.Beliefs()[0] // which has seen the move before this one
		if aimLetters[slices.Index(belief, slices.Max(belief))] == aim {
			right++
		}
		aim = game.aims[1]
	})
	if right < ticks*6/10 { // a guess would be right in a third
		t.Errorf("its likeliest target was the true one in %d ticks", right)
	}
}

func TestRacesThatAreLostAreDropped(t *testing.T) {
	rows := make([]string, 27)
	rows[5], rows[21], rows[26] = "......>>>>@..........a", ".c", "..............b.....d"
	rows[12] = ".....................@<<<<"
	for agent, drops := range map[string]bool{"bfs": false, "reader": true} {
		var aim byte
		watch(t, games.Setup{Layout: drawn(t, rows...), Agents: []string{agent}, MaxSteps: 5}, nil, func(game *table) { aim = game.aims[0] })
		if drops != (aim != 'a') {
			t.Errorf("%s is after %c", agent, aim)
		}
	}
}

func TestChampionTrustsOnlyCarefulRivals(t *testing.T) {
	c := newChampion()
	watch(t, games.Setup{Agents: []string{"champion", "astar", "random"}, MaxSteps: 300}, map[int]games.Agent{0: c}, func(*table) {})
	if got := c.manners.reckless[1:3]; got[0] || !got[1] {
		t.Errorf("of astar and random it finds reckless: %v", got)
	}
}

func TestACrashJustBeforeTheEndIsAGreatPeril(t *testing.T) {
	layout := drawn(t, "", "....######", ">>>>@....#", "....######")
	s := gametest.Prepare(t, Game{}, games.Setup{Layout: layout}).Rules.Start(seeded(1)).(*table).state
	s.snakes[0].growth = 50
	for timer, doomed := range map[int]bool{4: false, 5: true} {
		c := newChampion()
		s.timer = timer
		root := c.begin(s, 0)
		if c.explore(&root); c.peril(&root, mine) > 0.5 != doomed {
			t.Errorf("with 4 cells ahead and %d ticks left, the peril is %v", timer, c.peril(&root, mine))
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
		return moves[1000-turn.View.(View).timer], nil
	})
	setup := games.Setup{Layout: "open", Options: map[string]string{"snakes": "1"}, MaxSteps: len(moves)}
	watch(t, setup, map[int]games.Agent{0: script}, func(game *table) {
		want := map[bool]string{true: "Snake A crashed, and kept a third of its score"}[game.played < len(moves)]
		if got := game.Narrate(); got != want {
			t.Errorf("tick %d: got %q, want %q", game.played, got, want)
		}
	})
}
