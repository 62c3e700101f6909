package stepper

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func fileText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheKeyWritesWhatTheCommandDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture := livetest.Prepare(t, textbook.Game{}, "bayes", "umbrella")
	d := uitest.Start(t, uitest.Plain(), New(fixture, 8))
	d.See("step 8 /", "paused")
	d.Press("E", "enter")
	d.See("Wrote step-8.svg: step 8.")
	d.Press("E", "ctrl+u", "page.html", "enter")
	d.See("0-9")
	d.Press("ctrl+u", "20-30", "enter")
	d.See("none of those steps is recorded")
	d.Press("ctrl+u", "2-7", "enter")
	d.See("Wrote page.html: steps 2 to 7.")
	for name, steps := range map[string][2]int{"step-8.svg": {8, OneStep}, "page.html": {2, 7}} {
		document, _, err := Record(t.Context(), fixture, Opening{Step: steps[0]}, steps[1])
		if err == nil {
			_, err = export.Save(t.Context(), document, export.Options{Path: "command-" + name})
		}
		if err != nil || fileText(t, name) != fileText(t, "command-"+name) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

func TestTheKeyReplacesNothingOfTheUsers(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("step-3.svg", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := openAt(t, textbook.Game{}, "astar", "ucs", "romania", Opening{Step: 3})
	d.See("step 3 / 6", "paused")
	d.Press("E", "enter")
	d.See("Nothing is exported", "left alone")
	d.Press("E", "ctrl+u", "both.txt", "enter")
	d.See("must end in")
	d.Press("ctrl+u", "both.svg", "enter")
	d.See("Wrote both.svg")
	if both := fileText(t, "both.svg"); fileText(t, "step-3.svg") != "mine" || !strings.Contains(both, "Expanded Rimnicu Vilcea") || !strings.Contains(both, "Expanded Timisoara") {
		t.Error(both)
	}
}

func TestTheKeyAsksBeforeItIncludesSource(t *testing.T) {
	fixture := livetest.Program(t, livetest.Roads)
	t.Chdir(t.TempDir())
	d := uitest.Start(t, uitest.Plain(), New(fixture, 2))
	d.See("step 2 / 5  paused")
	for _, answer := range []string{"", "yes"} {
		d.Press("E", "enter")
		d.See("Include the source?")
		if answer != "" {
			d.Press(answer)
		}
		d.Press("enter")
		d.See("Wrote step-2.svg")
		if strings.Contains(fileText(t, "step-2.svg"), "heappop") != (answer == "yes") {
			t.Errorf("after the answer %q:\n%s", answer, fileText(t, "step-2.svg"))
		}
	}
}

func TestAnAgentThatCrashesIsExportedAsFarAsItGot(t *testing.T) {
	agent := livetest.Python(t, livetest.BreadthFirst, "closed.add(", "assert len(closed) < 9; closed.add(")
	document, warnings, err := Record(t.Context(), livetest.Prepare(t, pacman.Game{}, agent, "small"), Opening{}, ToTurnsEnd)
	if err != nil || len(warnings) != 1 || len(document.Steps) < 9 {
		t.Fatalf("%d steps, %q, %v", len(document.Steps), warnings, err)
	}
	if ending := document.Steps[len(document.Steps)-1].Sides[0].Ending; !strings.Contains(ending, "AssertionError") {
		t.Errorf("it ends with %q", ending)
	}
}

// No key here can type a folder, so every file is written in the scratch one.
func TestExportSurvivesAMonkey(t *testing.T) {
	t.Chdir(t.TempDir())
	for seed, c := range [][3]string{{"astar", "", "romania"}, {"ids", "bfs", "detour"}, {"alphabeta", "", "dice"}, {"mcts", "minimax", "two-ply"}, {"particle", "", "machine"}} {
		t.Run(c[0], func(t *testing.T) {
			d := openAt(t, textbook.Game{}, c[0], c[1], c[2], Opening{})
			for round := range 12 {
				d.Monkey(uint64(100*seed+round), 25, "right", "right", "right", "left", ".", "]", "end", "t", "x", "esc")
				d.Press("esc", "E", "ctrl+u", fmt.Sprint(seed, round, []string{".svg", ".html"}[round%2]), "enter")
				d.Monkey(uint64(round), 10, "enter", "enter", "E", "-", "1", "backspace")
			}
		})
	}
	if files, _ := os.ReadDir("."); len(files) < 5 {
		t.Errorf("only %d files were written", len(files))
	}
}
