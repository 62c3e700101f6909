package stepper

import (
	"os"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

func TestOurSearchBesideAProgramIsPlainAndAsDeep(t *testing.T) {
	threeTurns := livetest.Python(t, livetest.AlphaBeta)
	fivePlies := livetest.Python(t, livetest.AlphaBeta, "plies == 0", "plies == 1")
	for _, c := range [][3]string{
		{threeTurns, "alphabeta", "H-minimax, depth 3: cuts on equality, moves in the game's order"},
		{threeTurns, "hminimax", "H-minimax, depth 3: cuts on equality, moves in the game's order"},
		{fivePlies, "minimax", "H-minimax, depth 3: no pruning, moves in the game's order"},
		{threeTurns, "expectimax", "Expectimax, depth 3: no pruning, moves in the game's order"},
		{threeTurns, "hminimax:depth=2,table", "H-minimax, depth 2: cuts on equality, moves in the game's order, table"},
		{"alphabeta", "hminimax", "H-minimax, depth 10: cuts on equality, deepening, best moves first, table"},
	} {
		_, rival, err := PreparePair(livetest.Prepare(t, pacman.Game{}, c[0], "small_adv"), c[1])
		if err != nil {
			t.Fatal(err)
		}
		r := livetest.FirstTurn(t, rival).Recording
		if got := r.Title() + ": " + r.Conventions(); got != c[2] {
			t.Errorf("%s is %q, want %q", c[1], got, c[2])
		}
	}
}

func TestAProgramsOwnEvaluationIsNoDifferenceAndAReloadMeasuresItsDepth(t *testing.T) {
	program := livetest.Python(t, livetest.AlphaBeta, "return state.getScore(), None", "return state.getScore() + 0.25, None")
	d := openAt(t, pacman.Game{}, program, "alphabeta", "small_adv", Opening{Break: Difference})
	d.Resize(200, 40)
	d.See("No real difference. mine.py values the leaf", "That is no fault", "plain alphabeta", "looking 3 turns ahead")
	if err := os.WriteFile(program, []byte(strings.Replace(livetest.AlphaBeta, "state, 6,", "state, 4,", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	d.Press("r")
	d.See("looking 2 turns ahead")
}

func TestAProgramOfRulesIsNotCompared(t *testing.T) {
	rules := livetest.Python(t, "class MLPlay:\n    def update(self, scene):\n        return 'NONE'\n    def reset(self):\n        pass\n")
	d := openAt(t, snake.Game{}, rules, "astar", "", Opening{Break: Difference})
	d.Resize(140, 40)
	d.See("Nothing can be compared. mine.py shows only its calls, and astar a search.")
	d.Press("right", "right", "tab", "end", "]")
	d.See("side by side")
}

func TestASearchOfUnknownStatesIsNotCompared(t *testing.T) {
	const solver = `
import sys
assert sys.argv
queue, seen = [0], {0}
while 9 not in seen:
    q = queue.pop(0)
    for to in (q - 1, q + 1):
        if to not in seen:
            seen.add(to)
            queue.append(to)
`
	d := openAt(t, ropasci.Game{}, livetest.Python(t, solver), "", "chase", Opening{})
	d.Resize(140, 40)
	d.See("paused")
	d.Press("v", "enter")
	d.See("side by side")
	d.Press("d")
	d.See("Nothing can be compared. The states of mine.py cannot be matched with those of astar.")
}
