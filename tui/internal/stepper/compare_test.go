package stepper

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openAt(t *testing.T, game games.Game, agent, rival, layout string, o Opening) *uitest.Driver {
	t.Helper()
	fixture := livetest.Prepare(t, game, agent, layout)
	var err error
	if rival != "" {
		o.Rival = rival
		if fixture, o.Versus, err = PreparePair(fixture, rival); err != nil {
			t.Fatal(err)
		}
	}
	screen, err := Open(fixture, o)
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, uitest.Plain(), screen)
}

func TestTwoAgentsStepTogetherAndBack(t *testing.T) {
	d := openAt(t, textbook.Game{}, "astar", "ucs", "romania", Opening{})
	d.Press("right") // before the thinking has come
	first := d.See("step 1 / 6", "step 1 / 13", "paused")
	for range 7 {
		d.Press("right")
	}
	d.See("step 6 / 6", "step 8 / 13") // the quicker one waits
	for range 7 {
		d.Press("left")
	}
	if d.Text() != first {
		t.Errorf("back shows\n%s\nwhere forward showed\n%s", d.Text(), first)
	}
	d.Press("d")
	d.See("First real difference, at step 2.", "step 2 / 6", "step 2 / 13")
	d.Press("end", "right")
	d.See("turn 2", "The plan is followed")
	d.Press("g", "t99", "enter")
	d.See("games over")
}

func TestAnAgentThatCannotLoadIsAnErrorAndNoDifference(t *testing.T) {
	broken := livetest.Prepare(t, pacman.Game{}, livetest.Python(t, "import no_such_module\n"+livetest.BreadthFirst), "small")
	sound := livetest.Prepare(t, pacman.Game{}, "bfs", "small")
	for _, sides := range [][2]*games.Fixture{{broken, sound}, {sound, broken}} {
		if _, _, err := PreparePair(sides[0], sides[1].Setup.Agents[0]); err == nil || !strings.Contains(err.Error(), "no_such_module") {
			t.Errorf("the comparison is refused with %v", err)
		}
		// A file can also break while the screen is open.
		for _, stop := range []string{"", Difference} {
			screen, err := Open(sides[0], Opening{Versus: sides[1], Break: stop})
			if err != nil {
				t.Fatal(err)
			}
			d := uitest.Start(t, uitest.Plain(), screen)
			d.See("Error: ", "cannot be loaded", "no_such_module")
			d.Press("d")
			d.See("Error: ", "Nothing can be compared")
			if strings.Contains(d.Text(), "real difference") {
				t.Error(d.Text())
			}
		}
	}
}

func TestATieIsToldAndNotJumpedTo(t *testing.T) {
	d := openAt(t, pacman.Game{}, "bfs", "bfs:ties=newest", "small", Opening{Step: 5})
	d.See("step 5 / 149", "paused")
	d.Press("d")
	d.See("No real difference. They part at step 2 by a tie", "for paths that cost 17 and 17", "step 5 / 149")
	openAt(t, pacman.Game{}, "bfs", "ucs", "small", Opening{Break: Difference}).See("No real difference: the two think alike to the end of the game.")
}

func TestCompareFromTheStepper(t *testing.T) {
	d := openAt(t, textbook.Game{}, "alphabeta", "", "two-ply", Opening{})
	d.See("paused")
	d.Press("v", "minmax", "enter")
	d.See(`did you mean "minimax"`)
	d.Press("esc", "v", "bfs", "enter")
	d.See("bfs is seen through the search lens")
	d.Press("v", "enter")
	d.See("side by side", "step 0 / 18")
	d.Press("b", "cut", "enter")
	d.See("Breakpoint cut: step 9, on the left.", "step 9 / 18")
	d.Press("esc")
	d.See("textbook · two-ply · Alpha-beta")
}

func TestAProgramKeepsPaceByExpansions(t *testing.T) {
	d := openAt(t, pacman.Game{}, livetest.Python(t, livetest.BreadthFirst), "bfs", "small", Opening{Step: 40})
	d.Resize(140, 40)
	d.See("step 40 / 149 · expanded 40 ", "paused")
	d.Press("right")
	if screen := d.See("step 41 / 149"); strings.Count(screen, "expanded 41 ") != 2 || strings.Count(screen, "step 41 ") != 1 {
		t.Errorf("the program's stale pops have put it out of step:\n%s", screen)
	}
	d.Press("d")
	d.See("No real difference")
}

func TestASearchAtEveryTurnIsToldAsSuch(t *testing.T) {
	program := livetest.Python(t, livetest.BreadthFirst, "if self.plan is None:", "if True:")
	openAt(t, pacman.Game{}, program, "bfs", "small", Opening{Break: Difference}).See("searches again in this turn", "turn 2")
}

func TestAWrongPlanFromARightSearchShowsInTheScores(t *testing.T) {
	const successors = "state.generatePacmanSuccessors()"
	for plan, want := range map[string]string{"path": "No real difference. They part at step 2 by a tie", "path[:-1]": "(limit) and 513 (win)."} {
		program := livetest.Python(t, livetest.BreadthFirst, successors, "reversed("+successors+")", "return path", "return "+plan)
		fixture, err := games.Prepare(pacman.Game{}, games.Setup{Agents: []string{program}, Layout: "small", MaxSteps: 20})
		if err != nil {
			t.Fatal(err)
		}
		_, rival, _ := PreparePair(fixture, "bfs")
		screen, _ := Open(fixture, Opening{Versus: rival, Break: Difference})
		uitest.Start(t, uitest.Plain(), screen).See(want)
	}
}

func TestAProgramsBeliefIsHeldToTheExactFilter(t *testing.T) {
	source, err := os.ReadFile("../../../games/pacman/testdata/agents/bayes.py")
	if err != nil {
		t.Fatal(err)
	}
	const weigh = "moved[(abs(xs - rx) > self.w) | (abs(ys - ry) > self.w)] = 0"
	for _, c := range []struct{ old, edit, stop, want string }{
		{weigh, weigh, Difference, "its beliefs equal the exact filter's"},
		{"moved / moved.sum()", "moved", Difference, "The exact filter, on the same readings, gives"},
		{"self.updateAndGetBeliefStates(readings)", "self.beliefs", Difference, "Nothing could be compared"},
		{weigh, weigh, "entropy < 4", "The entropy is"},
		{weigh, "pass", "entropy < 4", "no step after this one"}, // though the exact filter beside it gets there
	} {
		fixture, err := games.Prepare(pacman.Game{}, games.Setup{Agents: []string{livetest.Python(t, string(source), c.old, c.edit)}, MaxSteps: 5, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		o := Opening{Break: c.stop}
		if c.stop == Difference {
			_, o.Versus, _ = PreparePair(fixture, "bayes")
		}
		screen, _ := Open(fixture, o)
		uitest.Start(t, uitest.Plain(), screen).See(c.want)
	}
}

func TestBothGetTheMazeBesideAProgram(t *testing.T) {
	program := livetest.Python(t, livetest.BreadthFirst)
	folder := filepath.Join(filepath.Dir(program), "pacman_module", "layouts")
	if err := os.MkdirAll(folder, 0o750); err != nil {
		t.Fatal(err)
	}
	const maze = "%%%%%\n%P .%\n%%%%%\n"
	if err := os.WriteFile(filepath.Join(folder, "small.lay"), []byte(maze), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, agents := range [][2]string{{program, "bfs"}, {"bfs", program}} {
		left, right, err := PreparePair(livetest.Prepare(t, pacman.Game{}, agents[0], "small"), agents[1])
		if err != nil || left.Layout.Text != maze || right.Layout.Text != maze {
			t.Errorf("%v do not both get the course's maze: %v", agents, err)
		}
	}
}

func TestABreakpointRunsThroughTheTurnsAndBack(t *testing.T) {
	d := openAt(t, textbook.Game{}, "bayes", "", "umbrella", Opening{Break: "entropy < 0.6"})
	d.See("Breakpoint entropy < 0.6: step 6.", "turn 2", "0.883") // the book's second day
	d.Press("}")
	d.See("Breakpoint entropy < 0.6: step 15.", "turn 5")
	d.Press("}")
	d.See("no step after this one has it", "step 15 /")
	d.Press("{")
	d.See("step 6 /", "Breakpoint entropy < 0.6: step 6.")
	d.Press("{")
	d.See("no step before this one has it", "step 6 /")
}

func TestPlayingPausesAtTheBreakpointUntilItIsCleared(t *testing.T) {
	for _, rival := range []string{"", "minimax"} {
		d := openAt(t, textbook.Game{}, "alphabeta", rival, "[[3,12,8],[2,4,6],[1,5,2]]", Opening{Break: "cut"})
		d.See("Breakpoint cut: step 9")
		d.Press("+", "+", "+", "+", "+", "+", "+", "+", " ") // fast enough to take several steps at once
		d.See("Breakpoint cut: step 13", "step 13 /", "paused")
		d.Press("b", "enter")
		d.See("The breakpoint is cleared.")
		d.Press("home", " ")
		d.See("over")
	}
}

func TestPlayingPausesAtTheBreakpointOfALaterTurn(t *testing.T) {
	d := openAt(t, textbook.Game{}, "bayes", "", "umbrella", Opening{Break: "entropy < 0.6"})
	d.See("step 6.")
	d.Press("+", "+", "+", "+", " ")
	d.See("Breakpoint entropy < 0.6: step 15.", "turn 5", "paused")
}

func TestALongSentenceIsShownWholeSideBySide(t *testing.T) {
	d := openAt(t, pacman.Game{}, "bayes", "particle", "observer", Opening{Step: 3})
	d.Resize(64, 24)
	if screen := d.See("step 3 / 3", "paused"); strings.Count(screen, "bits.") != 2 {
		t.Errorf("a sentence has lost its end:\n%s", screen)
	}
}

func TestABreakpointOnTheSelectedCell(t *testing.T) {
	d := openAt(t, pacman.Game{}, "bfs", "", "small", Opening{Step: 1})
	d.See("step 1 / 149  paused")
	d.Press("down", "down")
	d.See("▸ (3,5)")
	d.Press("b")
	d.See("stands for 3,5")
	d.Press("here", "enter")
	d.See("Breakpoint at 3,5: step 3.", "Expanded (3,5)")
	d.Press("b", "gaol", "enter")
	d.See(`Did you mean "goal"?`, "step 3 /")
}

func TestAnyKeyStopsAScan(t *testing.T) {
	d := openAt(t, pacman.Game{}, "bfs", "", "arcade", Opening{Break: "goal"})
	d.See("Looking for the breakpoint goal", "expanded 0")
	d.Press("esc")
	if d.See("Stopped looking in turn 1", "step 0 /"); d.Quit {
		t.Error("esc left the stepper")
	}
}

func TestAComparisonSurvivesAMonkey(t *testing.T) {
	keys := []string{"right", "right", "left", "]", "[", "end", "home", ">", "d", "}", "{", "tab", "down", "enter", " ", "t", "g", "3", "v"}
	for seed, c := range [][4]string{{"astar", "dfs", "detour", "goal"}, {"alphabeta", "mcts", "dice", "cut"}, {"bayes", "particle", "machine", "entropy<1"}} {
		openAt(t, textbook.Game{}, c[0], c[1], c[2], Opening{Break: c[3]}).Monkey(uint64(seed), 400, keys...)
		openAt(t, textbook.Game{}, c[0], "", c[2], Opening{Break: c[3]}).Monkey(uint64(seed), 200, keys...)
	}
}
