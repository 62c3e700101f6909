package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

// first compares two agents, and holds that it does not matter much which is on the left.
func first(t *testing.T, game games.Game, layout, left, right string) Finding {
	t.Helper()
	a, b := livetest.FirstTurn(t, livetest.Prepare(t, game, left, layout)), livetest.FirstTurn(t, livetest.Prepare(t, game, right, layout))
	f := First(t.Context(), [2]live.Thinking{a, b})
	if swapped := First(t.Context(), [2]live.Thinking{b, a}); swapped.Real != f.Real {
		t.Errorf("%s and %s on %s: %+v, but swapped %+v", left, right, layout, f, swapped)
	}
	return f
}

func TestAnotherWayOfBreakingTiesIsNoDifference(t *testing.T) {
	ties := 0
	check := func(game games.Game, layout, agent, rule string) {
		separator := map[bool]string{false: ":", true: ","}[strings.Contains(agent, ":")]
		f := first(t, game, layout, agent, agent+separator+"ties="+rule)
		if f.Real {
			t.Errorf("%s with ties=%s on %s: %s", agent, rule, layout, f.Sentence)
		} else if f.Sentence != "" {
			ties++
		}
	}
	for seed := 1; seed <= 10; seed++ {
		maze, graph := fmt.Sprintf("generated:width=9,height=7,dots=3,loops=50,seed=%d", seed), fmt.Sprintf("random-graph:nodes=30,seed=%d", seed)
		for _, agent := range []string{"dfs", "bfs", "ucs", "greedy", "astar", "ids", "idastar", "bfs:goal=generation", "astar:weight=3", "astar:mode=acyclic"} {
			check(pacman.Game{}, maze, agent, "newest")
			check(textbook.Game{}, graph, agent, "newest")
		}
		check(pacman.Game{}, maze, "astar:heuristic=sum", "lowest-h")
		check(pacman.Game{}, maze, "ucs:cost=score", "newest")
		if f := first(t, pacman.Game{}, maze, "bfs", "ucs:ties=newest"); f.Real { // every step costs 1
			t.Errorf("on %s: %s", maze, f.Sentence)
		}
	}
	for game, layout := range map[games.Game]string{ropasci.Game{}: "leapfrog", snake.Game{}: "hook", arena.Game{}: "rooms", soccer.Game{}: "wall-pass"} {
		check(game, layout, "astar", "newest")
	}
	if ties < 100 {
		t.Errorf("only %d pairs parted at all", ties)
	}
}

func TestRealDifferences(t *testing.T) {
	const equalMoves = "[[3, 5], [3, 4]]"
	for _, c := range []struct {
		game                      games.Game
		layout, left, right, want string
	}{
		// Both take Arad. By the book's figures, UCS then takes Zerind at g = 75, and A* Sibiu at f = 393.
		{textbook.Game{}, "romania", "ucs", "astar", "ucs expands Zerind. In its place astar would take Sibiu, by f = 140 + 253 = 393 against f = 75 + 374 = 449."},
		{textbook.Game{}, "romania", "astar", "greedy", "astar expands Rimnicu Vilcea. In its place greedy would take Fagaras, by h = 176 against h = 193."},
		{textbook.Game{}, "romania", "astar", "astar:goal=generation", "stops as soon as it has generated the goal, Bucharest"},
		{textbook.Game{}, "romania", "bfs", "bfs:mode=tree", "expands Arad again: it expanded the same state at step 1"},
		{textbook.Game{}, "romania", "bfs:mode=acyclic", "bfs:mode=tree", "expands Arad, which is already on the path"},
		{textbook.Game{}, "romania", "dfs", "ids", "ids does not expand Arad, which lies at its depth limit"},
		{textbook.Game{}, "romania", "astar", "idastar", "above the bound of this round"},
		{textbook.Game{}, "inconsistent", "astar", "astar:reopen=false", "astar expands C again"},
		{textbook.Game{}, "two-ply", "minimax", "alphabeta", "At C, alphabeta cuts c2, as the value 2 has fallen to α = 3. minimax searches it."},
		{textbook.Game{}, equalMoves, "alphabeta", "alphabeta:equal=false", "alphabeta cuts c2, as the value 3 has fallen to α = 3"},
		{textbook.Game{}, "two-ply", "minimax", "expectimax", "At B, expectimax averages"},
		{textbook.Game{}, "horizon", "hminimax:depth=2", "hminimax:depth=3", "hminimax:depth=3 starts another search"},
		{textbook.Game{}, "horizon", "hminimax:depth=1", "minimax", "stops at grab, at its depth limit, with the value 5, and minimax searches on"},
		{textbook.Game{}, "two-ply", "mcts", "minimax", "do not do the same"},
		{textbook.Game{}, "umbrella", "bayes", "particle:particles=7", "Particles are a sample"},
		{pacman.Game{}, "small", "ucs", "ucs:cost=score", "In its place"},
		{pacman.Game{}, "small_adv", "hminimax:depth=2", "hminimax:depth=2,eval=score", " values "},
		{ropasci.Game{}, "leapfrog", "astar", "astar:partial", "makes only some successors"},
		{ropasci.Game{}, "standoff", "equilibrium", "alphabeta", "do not do the same"},
	} {
		if f := first(t, c.game, c.layout, c.left, c.right); !f.Real || !strings.Contains(f.Sentence, c.want) {
			t.Errorf("%s and %s on %s: %+v, want %q", c.left, c.right, c.layout, f, c.want)
		}
	}
}

func TestAnAgentDoesNotDifferFromItself(t *testing.T) {
	for _, game := range []games.Game{pacman.Game{}, ropasci.Game{}, snake.Game{}, arena.Game{}, soccer.Game{}, textbook.Game{}} {
		for _, l := range game.Info().Lenses {
			fixture, err := games.Prepare(game, games.Setup{Lens: l.Lens, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			if f := First(t.Context(), [2]live.Thinking{livetest.FirstTurn(t, fixture), livetest.FirstTurn(t, fixture)}); f != (Finding{}) {
				t.Errorf("%v: %+v", fixture.Args(), f)
			}
		}
	}
}

func TestStudentsSearches(t *testing.T) {
	const successors = "state.generatePacmanSuccessors()"
	hidden, stack, backward := []string{"util.Queue()", "Plain()"}, []string{"util.Queue()", "util.Stack()"}, []string{successors, "reversed(" + successors + ")"}
	forgets := []string{", tuple(state.getFood().asList()))", ",)"}
	aStar := func(h string) []string {
		return []string{
			"util.Queue()", "util.PriorityQueue()", "push((start, []))", "push((start, []), 0)", "state, path = frontier.pop()", "_, (state, path) = frontier.pop()",
			"path + [move]))", "path + [move]), len(path) + 1 + " + h + "([0] + [util.manhattanDistance(successor.getPacmanPosition(), dot) for dot in successor.getFood().asList()]))",
		}
	}
	for name, c := range map[string]struct {
		edits         []string
		builtIn, want string // want is empty for a correct agent
	}{
		"breadth-first":             {nil, "bfs", ""},
		"moves in another order":    {backward, "bfs", ""},
		"a frontier of its own":     {append(hidden, backward...), "bfs", ""},
		"depth-first":               {stack, "dfs", ""},
		"A*":                        {append(aStar("max"), backward...), "astar:heuristic=farthest", ""},
		"a stack for a queue":       {stack, "bfs", "mine.py expands"},
		"another heuristic":         {aStar("sum"), "astar:heuristic=farthest", "In its place mine.py would take (5,6) 3 dots left, by f = 2 + 15 = 17 against f = 1 + 18 = 19"},
		"the score in the key":      {[]string{"(state.getPacmanPosition(),", "(state.getScore(), state.getPacmanPosition(),"}, "bfs", "mine.py expands (4,5) 3 dots left again: it expanded the same state at step 1"},
		"no dots in the key":        {forgets, "bfs", "throws it away, though it has never expanded that state"},
		"no dots, its own frontier": {append(hidden, forgets...), "bfs", "throws it away"},
		"no dots, tested on pushing": {
			append(forgets, "                frontier.push((succ", "                if key(successor) not in closed: frontier.push((succ"), "bfs", "but mine.py drops the successor",
		},
		"an early goal test": {
			[]string{"                frontier.push((succ", "                if successor.isWin(): return path + [move]\n                frontier.push((succ"},
			"bfs", "A goal test on generation would stop so early",
		},
	} {
		f := first(t, pacman.Game{}, "small", livetest.Python(t, livetest.BreadthFirst, c.edits...), c.builtIn)
		if f.Real != (c.want != "") || !strings.Contains(f.Sentence, c.want) {
			t.Errorf("%s: %+v, want %q", name, f, c.want)
		}
	}
	plain := livetest.Python(t, livetest.BreadthFirst)
	if f := first(t, pacman.Game{}, "small", plain, livetest.Python(t, livetest.BreadthFirst, append(hidden, backward...)...)); f.Real || !strings.Contains(f.Sentence, "rank alike") {
		t.Errorf("two correct programs: %+v", f)
	}
	if f := first(t, pacman.Game{}, "small", plain, livetest.Python(t, livetest.BreadthFirst, stack...)); !f.Real {
		t.Errorf("a queue and a stack: %+v", f)
	}
}

// The worst case is two long searches with no real difference. Its baseline is the recording of the two.
func BenchmarkNoDifference(b *testing.B) {
	record := func() (sides [2]live.Thinking) {
		for i, agent := range []string{"bfs", "bfs:ties=newest"} {
			sides[i] = livetest.FirstTurn(b, livetest.Prepare(b, pacman.Game{}, agent, "medium"))
		}
		return sides
	}
	b.Run("record", func(b *testing.B) {
		for b.Loop() {
			record()
		}
	})
	b.Run("compare", func(b *testing.B) {
		for sides := record(); b.Loop(); {
			if f := First(b.Context(), sides); f.Real {
				b.Fatal(f.Sentence)
			}
		}
	})
}
