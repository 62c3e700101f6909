package stepper

import (
	"os"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

const hall = "%%%%%%/%P  .%/%    %/%%%%%%"

func openEditor(t *testing.T) *uitest.Driver {
	t.Chdir(t.TempDir())
	d := open(t, uitest.Plain(), games.Setup{Layout: hall, Agents: []string{"bfs"}}, 0)
	d.See("paused", "e edit")
	d.Press("e")
	d.See("editing (1,2)", "the path has 3 steps")
	return d
}

func TestTheSearchRunsAgainAfterEachEdit(t *testing.T) {
	d := openEditor(t)
	d.Press("right", "w")
	d.See("(edited)", "the path has 5 steps")
	d.Press("down", " ")
	d.See("would leave a dot out of Pacman's reach")
	d.Press("p")
	d.See("the path has 3 steps")
	d.Press("u")
	d.See("the path has 5 steps")
	d.Press("e")
	d.See("step 0 /", "(edited)", "Frontier")
	d.Press("end")
	d.See("the path has 5 steps")
}

func TestAnEditedMazeKeepsItsNameInAComparison(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "small", Agents: []string{"bfs"}}, 0)
	d.See("paused", "e edit")
	d.Press("e", "right", "c", "e")
	d.See("step 0 /", "small (edited)")
	d.Press("v", "enter")
	d.See("side by side", "small (edited)")
}

func TestAClickPaintsWithTheChosenBrush(t *testing.T) {
	d := openEditor(t)
	d.Click("dot  c")
	lines := strings.Split(d.See("[dot]"), "\n")
	y := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, "│ "), "1 ") })
	axis := slices.IndexFunc(lines, func(line string) bool { return strings.Join(strings.Fields(line), "") == "│012345│" })
	if y < 0 || axis < 0 {
		t.Fatalf("no axes:\n%s", d.Text())
	}
	before, _, _ := strings.Cut(lines[axis], "4")
	d.Send(tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	d.See("editing (4,1)", "the path has 4 steps")
}

func TestSavingAsksBeforeItReplacesAFile(t *testing.T) {
	d := openEditor(t)
	holds := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile("edited.lay"); string(got) != want {
			t.Fatalf("the file holds %q, want %q", got, want)
		}
	}
	const first, second = "%%%%%%\n%P% .%\n%    %\n%%%%%%\n", "%%%%%%\n%P% .%\n% G G%\n%%%%%%\n"
	d.Press("right", "w", "s", "enter")
	d.See("Saved. Open it again with --layout edited.lay.")
	holds(first)

	d.Press("down", "g", "right", "right", " ", "s", "enter")
	d.See("edited.lay exists")
	d.Press("enter")
	d.See("Replace the file?")
	d.Press("esc")
	holds(first)

	d.Press("s", "enter")
	d.See("edited.lay exists")
	d.Press("yes", "enter")
	d.See("--layout edited.lay --nghosts 2.")
	holds(second)

	d.Press("s", "ctrl+u", "no/such/folder", "enter")
	d.See("It is not saved")
}

func TestLeavingUnsavedEditsAsksFirst(t *testing.T) {
	d := openEditor(t)
	d.Press("right", "w", "q")
	d.See("Leave without saving?", "press s")
	d.Press("n")
	d.See("editing (2,2)", "(edited)", "the path has 5 steps")
	d.Press("esc", "q")
	d.See("Leave without saving?", "press e")
	d.Press("esc", "e", "s", "enter")
	d.See("Saved.")
	if d.Press("q"); strings.Contains(d.Text(), "Leave without saving?") {
		t.Error("it asks about edits that are saved")
	}
}

func TestEditorMonkey(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, agent := range []string{"astar", "alphabeta:depth=2", "bayes", "ids"} {
		theme := []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2]
		d := open(t, theme, games.Setup{Layout: "small_adv", Agents: []string{agent}, MaxNodes: 500}, 0)
		d.Press("e")
		d.Monkey(uint64(i), 300, "up", "down", "left", "right", "w", "d", "c", "g", "x", " ", "u", "s", "enter", "enter", "esc", "e", "t", "tab", "P")
		d.Monkey(uint64(i), 100)
	}
}

func TestAnEditedMazeStaysUnderAnotherLens(t *testing.T) {
	d := openEditor(t)
	d.Press("down", "right", "right", "g", "e")
	d.See("step 0 /", "(edited)")
	d.Press("o")
	d.See("your own")
	d.Press("right")
	if screen := d.See("alphabeta", "your own"); strings.Contains(screen, "small_adv") {
		t.Errorf("the maze is gone:\n%s", screen)
	}
}
