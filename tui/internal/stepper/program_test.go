package stepper

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// watch opens a fixture on a screen that has room for the code.
func watch(t testing.TB, fixture *games.Fixture, o Opening) *uitest.Driver {
	t.Helper()
	screen, err := Open(fixture, o)
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Start(t, uitest.Plain(), screen)
	d.Resize(140, 40)
	return d
}

func lacks(t *testing.T, d *uitest.Driver, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(d.Text(), text) {
			t.Errorf("the screen shows %q:\n%s", text, d.Text())
		}
	}
}

func TestAProgramsFrontierHasItsOwnCosts(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads), Opening{Step: 1})
	d.See("python3 …", "mine.py", "step 1 / 5  paused", "node g h f", "B 1 4 5 next", "A 2 4 6 new", "▸20", "• frontier = [(5, 1, 'B')")
	lacks(t, d, "options", "algorithm", "compare", "turn 1", "[/]", "score")
	d.Press("o", "a", "v", "]", "end", "right")
	d.See("step 5 / 5", "The program has ended.")
}

// foot returns a screen's sentence and counts.
func foot(screen string) string { return screen[strings.LastIndex(screen, "╯"):] }

func TestLinesAreSteppedBothWaysAndTheLensFollows(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads), Opening{Break: "mine.py:14"})
	d.See("paused", "Breakpoint mine.py:14: step 1.", "▸14", "• town = 'S'", "Frontier (0)")
	var frames []string
	for _, line := range []int{15, 17, 18, 19, 7, 8} {
		d.Press("s")
		frames = append(frames, d.See(fmt.Sprintf("▸%2d", line), "mine.py:"+strconv.Itoa(line)))
	}
	for range 2 {
		if !strings.Contains(d.Text(), "▸20") {
			d.Press("s")
			frames = append(frames, d.Text())
		}
	}
	d.See("▸20", "Frontier (1)", "• frontier = [(6, 2, 'A')]")
	for i := len(frames) - 2; i >= 0; i-- {
		d.Press("S")
		if foot(d.Text()) != foot(frames[i]) {
			t.Fatalf("going back shows\n%s\nin place of\n%s", d.Text(), frames[i])
		}
	}
	d.Press("}")
	d.See("mine.py:14: step 2.", "• town = 'B'")
	d.Press("}")
	d.See("mine.py:14: step 3.", "• town = 'A'")
	d.Press("{")
	d.See("mine.py:14: step 2.", "• town = 'B'")
	d.Press("+", "+", "+", " ")
	d.See("mine.py:14: step 3.", "• town = 'A'", "paused")
}

func TestBreakpointsOfAProgram(t *testing.T) {
	for text, want := range map[string]string{
		"g > 1": "step 3. Its g is 2.", "h = 3": "step 4. Its h is 3.", "f >= 7": "step 4. Its f is 7.", "goal": "step 5.",
		"other.py:3": "no file named other.py has run, only mine.py", "mine.py:2": "no step after this one has it",
		"value > 0": "The search lens, which is shown, has no value.", "anomaly": "no step after this one has it",
	} {
		watch(t, livetest.Program(t, livetest.Roads), Opening{Break: text}).See(want)
	}
	watch(t, livetest.Program(t, livetest.Roads), Opening{Watch: "calls", Break: "estimate"}).See("Breakpoint at estimate: step 2.")
	watch(t, livetest.Program(t, livetest.Noughts), Opening{Break: "cut"}).See("Breakpoint cut: step 11.", "step 11 /", "paused", "▸34")
}

func TestALineIsNoBreakpointForABuiltInAgent(t *testing.T) {
	if _, err := Open(livetest.Prepare(t, pacman.Game{}, "bfs", "small"), Opening{Break: "mine.py:3"}); err == nil || !strings.Contains(err.Error(), "Python program") {
		t.Errorf("got %v", err)
	}
}

func TestAMistakeIsAnnouncedAndShownAtItsLine(t *testing.T) {
	right := watch(t, livetest.Program(t, livetest.Noughts), Opening{End: true})
	right.See("paused", "The program has ended.", "value α β", "★1")
	lacks(t, right, "add up")

	wrong := livetest.Program(t, livetest.Noughts, "best <= alpha", "best <= alpha + 1")
	d := watch(t, wrong, Opening{})
	d.See("paused", "not add up. Press ! to go to")
	d.Press("!")
	d.See("▸34!", "The bounds do not justify this cut", "! mistake")
	d.Press("tab")
	d.See("does not add up")

	for _, o := range []Opening{{Break: "anomaly"}, {Step: 30}} {
		d = watch(t, wrong, o)
		d.Resize(80, 24)
		d.See("step 30 /", "[Code]", "▸34!")
	}
}

func TestTheCodeIsATabOnASmallScreen(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads), Opening{Step: 2})
	d.Resize(80, 24)
	d.See("step 2 / 5  paused", "Frontier (2)", "tab code")
	lacks(t, d, "heappush")
	d.Press("tab")
	d.See("[Code]", "heappush", "Variables")
	for range 20 {
		d.Press("up")
	}
	d.See("import heapq")
	d.Press("right")
	d.See("▸20")
	d.Press("shift+tab", "s")
	d.See("[Code]", "▸18")
}

func TestPrintsStandAtTheirStep(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads), Opening{})
	d.See("step 0 / 5  paused")
	lacks(t, d, "Printed")
	d.Press("right", "right")
	d.See("│   at S", "▸ at B")
	lacks(t, d, "at A")
	d.Press("end")
	d.See("▸ the cost is 7")
	d.Press("p")
	d.See("at S", "at C")
}

func TestAnAgentsPrintsFromLoadingToItsCrash(t *testing.T) {
	agent := livetest.Python(t, livetest.BreadthFirst, "def key(", "print('loaded', 1)\ndef key(",
		"closed.add(", "print('closed', len(closed)); assert len(closed) < 4, 'too many'; closed.add(")
	d := watch(t, livetest.Prepare(t, pacman.Game{}, agent, "small"), Opening{})
	d.See("paused", "▸ loaded 1")
	lacks(t, d, "closed 0", "AssertionError")
	d.Press("right")
	d.See("│   loaded 1", "▸ closed 0")
	lacks(t, d, "closed 1", "AssertionError")
	d.Press("end")
	d.See("closed 4", "AssertionError: too many")
}

func TestAnotherRecordingKeepsTheMoment(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads), Opening{Step: 3})
	search := d.See("step 3 / 5  paused", "(w: calls)", "town = 'A'")
	d.Press("w")
	d.See("Calls (w: search)", "astar(start='S')", "town = 'A'", "▸20")
	d.Press("w")
	if d.Text() != search {
		t.Errorf("back at the search it shows\n%s\nin place of\n%s", d.Text(), search)
	}
	watch(t, livetest.Program(t, livetest.Roads), Opening{Watch: "nothing"}).See("No function or container named nothing")
}

// Until it is given a line, the program has only calls to show.
func TestTheLensChangesWhileTheProgramRuns(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Roads, `print("the cost is", astar("S"))`, "estimate('A')\nastar(input('From? '))"), Opening{})
	d.See("waits for input", "Calls")
	d.Press("i")
	d.See("reads this line as its input")
	d.Press("S", "enter")
	d.See("Frontier (", "step 0 / 5  paused")
}

func TestAProgramReadsWhatIsTyped(t *testing.T) {
	d := watch(t, livetest.Program(t, livetest.Guessing), Opening{End: true})
	d.See("Press i to type a line", "Guess:")
	d.Press("i", "3", "enter", "end")
	d.See("judge(guess=3, secret=7) → 'too low'", "waits for input")
	d.Press("i", "7", "enter", "end")
	d.See("→ 'right'", "The program has ended.")
	d.Press("r")
	d.See("→ 'right'", "The program has ended.")
}

func TestACrashIsToldOfWithItsTraceback(t *testing.T) {
	const deep = "import sys\nsys.setrecursionlimit(20000)\ndef down(n):\n    return 1 // n + down(n - 1)\ndown(10000)\n"
	d := watch(t, livetest.Program(t, deep), Opening{Step: 10_001})
	d.See("depth 10,001", "down(n=0)", "crashed at mine.py:4 with ZeroDivisionError", "Press end to go there")
	d.Press("end", "p")
	d.See("Traceback (most recent call last):", "ZeroDivisionError")
	watch(t, livetest.Program(t, "def broken(:\n"), Opening{End: true}).See("SyntaxError", "paused")
}

func TestAnEndlessProgramIsSteppedAndStopped(t *testing.T) {
	pid := filepath.Join(t.TempDir(), "pid")
	source := "import os, time\nopen(" + strconv.Quote(pid) + ", 'w').write(str(os.getpid()))\ndef tick(n):\n    time.sleep(0.01)\n    return n + 1\nn = 0\nwhile True:\n    n = tick(n)\n"
	d := watch(t, livetest.Program(t, source), Opening{Step: 6})
	d.See("running…", "tick(n=2) → 3")
	d.Press("x", "end")
	d.See("The program was stopped here.")
	d.Press("r")
	d.See("running…", "tick(n=")
	d.App.Close()
	id, err := os.ReadFile(pid)
	if _, alive := os.Stat(filepath.Join("/proc", string(id), "cwd")); err != nil || alive == nil {
		t.Errorf("process %s is left: %v", id, err)
	}
}

func TestReloadRecordsTheLinesAtTheCursor(t *testing.T) {
	const long = "def add(n):\n    total = 0\n    for i in range(200):\n        total += i\n    return total + n\nfor n in range(300):\n    add(n)\n"
	d := watch(t, livetest.Program(t, long), Opening{Step: 499})
	d.See("step 499 / 600  paused", "add(n=249)", "Lines are not recorded here")
	d.Press("s")
	d.See("step 499 /", "The lines there were not recorded")
	d.Press("r")
	d.See("step 499 / 600  paused", "Variables")
	d.Press("s", "s")
	d.See("in add has run", "total = 0", "n = 249")
}

func TestTurnsThatAreSkippedHaveNoLines(t *testing.T) {
	agent := livetest.Python(t, livetest.BreadthFirst, "self.search(state)", "[]")
	d := watch(t, livetest.Prepare(t, pacman.Game{}, agent, "small"), Opening{})
	d.See("Calls", "paused")
	d.Press("g", "t5", "enter")
	d.See("turn 5", "Calls", "Variables", "paused")
	d.Press("[")
	d.See("turn 4", "Lines are not recorded here")
	d.Press("r")
	d.See("turn 4", "Variables", "paused")
}

// A starter is only rules. It can be stepped in any game, compared, and changed for a built-in agent.
func TestEveryGamesStarterIsStepped(t *testing.T) {
	livetest.Python(t, "")
	for _, game := range catalog.All() {
		if game.Info().Courses == nil {
			continue
		}
		t.Run(game.Info().Name, func(t *testing.T) {
			path, err := external.WriteStarter(game.Info(), t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			d := watch(t, livetest.Prepare(t, game, path, ""), Opening{})
			d.See("Variables", "paused")
			d.Press("s")
			d.See("has run")
			d.Press("o")
			d.See("Options")
			d.Press("esc", "v", "enter")
			d.See("side by side", "paused")
			d.Press("right", "esc", "a")
			d.Resize(200, 24)
			d.See("[/] "+game.Info().Step, "↑/↓ select", "a algorithm", "+/- speed", "paused")
			lacks(t, d, "Press o", "Calls")
		})
	}
}
