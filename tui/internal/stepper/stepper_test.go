package stepper

import (
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func open(t testing.TB, theme *ui.Theme, setup games.Setup, step int) *uitest.Driver {
	t.Helper()
	fixture, err := games.Prepare(pacman.Game{}, setup)
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, theme, New(fixture, step))
}

func TestBackShowsWhatForwardShowed(t *testing.T) {
	for _, keys := range [][2]string{{"right", "left"}, {".", ","}} {
		d := open(t, uitest.Colorful(), games.Setup{Layout: "small"}, 0)
		d.See("step 0 / 22  paused")
		d.Press(keys[0])
		var frames []string
		for range 15 {
			frames = append(frames, d.App.View())
			if d.Press(keys[0]); d.App.View() == frames[len(frames)-1] {
				t.Fatalf("%s changes nothing:\n%s", keys[0], d.Text())
			}
		}
		for i := range frames {
			if d.Press(keys[1]); d.App.View() != frames[len(frames)-1-i] {
				t.Fatalf("%d times %s shows\n%s", i+1, keys[1], d.Text())
			}
		}
	}
}

func TestFineStepsArePopGoalTestAndEachSuccessor(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "small", Agents: []string{"ucs"}}, 0)
	d.See("paused", "Press → to step")
	for _, say := range []string{"Took (4,5)", "Goal test: (4,5)", "East leads to (5,5)", "West leads to (3,5)", "Took (5,5)"} {
		d.Press(".")
		d.See(say)
	}
}

func TestOnThroughTheTurnsToTheEnd(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "small"}, 0)
	d.Press("end")
	d.See("It is a goal: the path has 17 steps")
	d.Press("right", "]", "]") // faster than the turns are played
	d.See("turn 4 ", "move 4 of 17")
	d.Press("g", "t99", "enter")
	d.See("game over", "astar won: final score 513, 21 nodes expanded")
	d.Press("g", "x", "enter")
	d.See("that is no number")
	d.Press("backspace", "7", "enter")
	d.See("turn 1  step 7 / 22", "expanded 7 ")
	d.Press("+", "+", "+", "+", " ")
	d.See("step 22 / 22  paused")
}

func TestSelectingANodeShowsItOnTheBoard(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "small", Agents: []string{"bfs"}}, 1)
	d.See("step 1 /", "paused", "▸ (4,5)")
	d.Press("down")
	d.See("▸ (5,5)", "╺━(<")
	d.Click("(3,5)")
	d.See("▸ (3,5)", ">)╸")
	d.Send(tea.MouseMsg{X: 70, Y: 10, Button: tea.MouseButtonWheelUp})
	d.See("▸ (5,5)")
	d.Send(tea.MouseMsg{X: 5, Y: 10, Button: tea.MouseButtonWheelDown})
	d.See("step 2 /")
}

func TestChangingTheSetupWithoutLeaving(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "small", Agents: []string{"dfs:ties=newest"}}, 0)
	d.Resize(140, 40)
	d.Press("a")
	d.See("Breadth-first search", "ties to the newest", "paused")
	d.Press("o")
	d.Click("Layout")
	d.Press("e", "x", "enter", "enter")
	d.See(`unknown layout "smallx"`)
	d.Press("right", "right", "enter")
	d.See("pacman 2018 · medium · Breadth-first search")
}

func TestOpeningAtAStepThatIsStillToCome(t *testing.T) {
	for range 10 {
		open(t, uitest.Plain(), games.Setup{Layout: "medium", Agents: []string{"bfs"}}, 40_000).See("step 40,000 / 40,612  paused")
	}
}

func TestALongSearchCanBeWatchedAndCancelled(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "arcade"}, 5)
	d.See("step 5 /", "thinking…", "x cancel")
	d.Press("x", "end")
	d.See("Cancelled after")
	d.Press("right")
	d.See("The thinking was cancelled")
}

func TestAnAgentThatCannotStartSaysWhy(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "observer", Agents: []string{"bfs"}}, 0)
	d.See("the maze has no dots")
	d.Monkey(1, 100, "right", "left", "end", "]", " ", "tab", "down")
}

func TestNarrowTerminalsGetTabsAndPlainOnesScroll(t *testing.T) {
	d := open(t, ui.NewTheme(termenv.Ascii, false, true), games.Setup{Layout: "arcade", Agents: []string{"greedy"}}, 9)
	screen := d.See("step 9 /", "[Board]", "scrolled", "tab panels")
	if strings.ContainsFunc(screen, func(r rune) bool { return r > unicode.MaxASCII || r == '?' && !strings.Contains(screen, "? help") }) {
		t.Errorf("not all ASCII:\n%s", screen)
	}
	d.Press("tab")
	d.See("[Frontier (", "dots left")
}

func TestMonkey(t *testing.T) {
	for i, agent := range []string{"astar", "ids", "dfs:mode=tree", "idastar:goal=generation", "greedy"} {
		theme := []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2]
		d := open(t, theme, games.Setup{Layout: []string{"small", "medium_adv", "large"}[i%3], Agents: []string{agent}, MaxNodes: 2000}, 0)
		d.Monkey(uint64(i), 500, "right", "right", "left", ".", ",", "]", "[", "<", ">", "home", "end", "up", "down", "pgdown", "tab", " ", "+", "a", "g", "7", "enter", "enter", "o", "?")
	}
}

func TestANarrowPanelKeepsTheUnusualConventionsWhole(t *testing.T) {
	for conventions, want := range map[string]string{
		"graph search, goal tested on removal, ties to the oldest":    "graph search, ties to the oldest",
		"graph search, goal tested on generation, ties to the oldest": "goal tested on generation",
		"tree search, goal tested on removal, ties to the newest":     "tree search, ties to the newest",
	} {
		if got := fitConventions(conventions, 32); got != want {
			t.Errorf("%q became %q, want %q", conventions, got, want)
		}
	}
}
