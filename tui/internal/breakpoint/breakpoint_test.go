package breakpoint

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

// stops returns the steps of the first turn at which a breakpoint holds, and holds that going back finds the same.
func stops(t *testing.T, game games.Game, agent, layout, text string) (steps []int, err error) {
	t.Helper()
	fixture := livetest.Prepare(t, game, agent, layout)
	b, err := Parse(text, fixture.Lens())
	if err != nil {
		t.Fatal(err)
	}
	thinking := livetest.FirstTurn(t, fixture)
	run := func(from int, backward bool) (steps []int) {
		for {
			var hit Hit
			if hit, err = b.Seek(t.Context(), thinking, from, backward); hit.Position == 0 || len(steps) == 40 {
				return steps
			}
			from, steps = hit.Position, append(steps, thinking.Step(hit.Position))
		}
	}
	steps = run(0, false)
	back := run(thinking.Limit+1, true)
	if slices.Reverse(back); len(steps) < 40 && !slices.Equal(steps, back) {
		t.Errorf("%s of %s: forward %v, backward %v", text, agent, steps, back)
	}
	return steps, err
}

// The steps are those of the book's figures. A* takes Arad, Sibiu, Rimnicu Vilcea, Fagaras,
// Pitesti and Bucharest, at f = 366, 393, 413, 415, 417 and 418.
func TestWhereABreakpointHolds(t *testing.T) {
	for _, c := range []struct {
		agent, layout, text string
		want                []int
	}{
		{"astar", "romania", "goal", []int{6}},
		{"astar", "romania", "f > 415", []int{5, 6}},
		{"astar", "romania", "F≥415", []int{4, 5, 6}},
		{"astar", "romania", "g=220", []int{3}},
		{"astar", "romania", "h < 100", []int{6}},
		{"astar", "romania", "depth <= 1", []int{1, 2}},
		{"astar", "romania", "rimnicu vilcea", []int{3}},
		{"astar", "romania", "Zerind", nil},
		{"astar", "romania", "again", nil},
		{"astar", "inconsistent", "re-expansion", []int{5}}, // S, B, C, A, and C again
		{"astar", "start: S\ngoal: G\nS - goal\ngoal - G\n", "at goal", []int{2}},
		{"ids", "start: S\ngoal: G\nS -> A\nA -> G\n", "cut", []int{1, 4}},
		{"ids", "start: S\ngoal: G\nS -> A\nA -> G\n", "again", nil}, // a new round is no repeat
		{"alphabeta", "two-ply", "cut", []int{9}},
		{"minimax", "two-ply", "cut", nil},
		{"alphabeta", "two-ply", "depth = 1", []int{2, 7, 11}},
		{"alphabeta", "two-ply", "value > 10", []int{4, 12}},
		{"alphabeta", "two-ply", "C", []int{7}},
		{"bayes", "umbrella", "entropy < 0.7", []int{3}}, // 0.818 and 0.182 have 0.684 bits
		{"bayes", "umbrella", "rain", []int{3}},
		{"bayes", "umbrella", "dry", nil},
	} {
		if got, err := stops(t, textbook.Game{}, c.agent, c.layout, c.text); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s of %s on %q: %v, %v; want %v", c.text, c.agent, c.layout, got, err, c.want)
		}
	}
}

func TestACellIsNotMistakenForAnother(t *testing.T) {
	b, _ := Parse("( 1, 5 )", lens.Search)
	for label, want := range map[string]bool{"(1,5) 3 dots left": true, "(11,5) 3 dots left": false, "(1,50)": false, "R-1,5": false, "R 0,0→1,5": true} {
		if b.names(label) != want {
			t.Errorf("%s in %q: want %v", b, label, want)
		}
	}
}

func TestBreakpointsInAStudentsProgram(t *testing.T) {
	plain := livetest.Python(t, livetest.BreadthFirst)
	scored := livetest.Python(t, livetest.BreadthFirst, "(state.getPacmanPosition(),", "(state.getScore(), state.getPacmanPosition(),")
	cutter, searcher := livetest.Python(t, livetest.AlphaBeta), livetest.Python(t, livetest.AlphaBeta, "alpha >= beta", "False")
	pacing := filepath.Join(t.TempDir(), "pacing.lay") // the ghost can only go to and fro
	if err := os.WriteFile(pacing, []byte("%%%%%%%%%%%\n%P    .%G %\n%%%%%%%%%%%\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		agent, layout, text string
		holds               bool
	}{
		{plain, "small", "again", false}, {scored, "small", "again", true}, {plain, "small", "goal", true},
		{plain, "small", "5,5", true}, {plain, "small", "0,0", false}, {plain, "small", "depth = 17", true}, {plain, "small", "depth > 17", false},
		{searcher, pacing, "again", true}, {searcher, "medium_adv", "again", false},
		{cutter, "medium_adv", "cut", true}, {searcher, "medium_adv", "cut", false}, {searcher, "medium_adv", "depth > 6", false}, {searcher, "medium_adv", "depth = 6", true},
		{cutter, "medium_adv", "value < 0", true}, {cutter, "medium_adv", "value > 1000", false}, {cutter, "medium_adv", "anomaly", false},
	} {
		if got, err := stops(t, pacman.Game{}, c.agent, c.layout, c.text); err != nil || (len(got) > 0) != c.holds {
			t.Errorf("%s on %s: %v, %v", c.text, c.layout, got, err)
		}
	}
	if _, err := stops(t, pacman.Game{}, plain, "small", "g > 3"); err == nil || !strings.Contains(err.Error(), "does not show the program's g; try depth") {
		t.Errorf("g of a program: %v", err)
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		" ": "empty", "dept > 3": `did you mean "depth"`, "f > many": `"many" is no number`, "entropy < 1": "Choose from: g, h, f, depth", "depth": "needs a threshold", "g >": "no number",
	} {
		if _, err := Parse(text, lens.Search); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
	if _, err := Parse("cut", lens.Belief); err == nil {
		t.Error("a belief has cuts")
	}
}
