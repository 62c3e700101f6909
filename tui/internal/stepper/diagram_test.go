package stepper

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestPacmansTreeOpensDrawnWithItsPseudocode(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Lens: lens.Tree}, 14)
	d.Resize(140, 40)
	d.See("Alpha-beta, depth 2", "[▲ ≥8] 8 ≥ β=8", "■ -501", "caught", "▲ Pacman (MAX)  ▼ ghost (MIN)", "▸ 8 if v ≥ β: break", "node = West (4,3)")
	d.Press("right")
	d.See("↑ backed up", "• child = West (4,3),")
	d.Press("tab")
	if screen := d.See("Game tree"); strings.Contains(screen, "Pseudocode") {
		t.Errorf("tab leaves the code:\n%s", screen)
	}
	d.Resize(80, 24)
	d.See("tab code")
	d.Press("tab")
	d.See("[Code]", "▸14 return v")
}

func TestTheExactSearchSaysWhyItDeepens(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Agents: []string{"alphabeta"}}, 0)
	d.Resize(140, 40)
	d.See("deepening until proved", "Play can go round in circles, so there is no end to search to.")
}

func TestASelectedNodeOfADrawingIsOnTheBoard(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Lens: lens.Tree}, 14)
	d.Resize(140, 40)
	d.See("[▲ ≥8]")
	d.Click("■ -492")
	d.See("[■ -492]")
	d.Press("b")
	d.See(`"here" stands for 5,2`)
	d.Press("esc", "up")
	d.See("[▲ 8]")
}

// The values are those of figure 3.18 of Russell and Norvig.
func TestASearchIsDrawnAsItsTree(t *testing.T) {
	d := openLens(t, uitest.Plain(), textbook.Game{}, games.Setup{Layout: "romania"})
	d.Resize(140, 40)
	d.See("step 0 / 6")
	d.Press("t", "right", "right")
	d.See("Search tree", "Arad  ● f=366", "[● f=393]", "○ f=447", "+ f=413", "+ f=415", "+ f=671", "next", "cycle")
}

func TestABeliefShowsItsPredictionAndItsSensor(t *testing.T) {
	d := openLens(t, uitest.Plain(), textbook.Game{}, games.Setup{Layout: "umbrella"})
	d.See("step 0 /")
	d.Press("g", "8", "enter")
	d.See("from rain", "0.883 × 0.7 + 0.117 × 0.3 = 0.653", "sensor P(e | x)", "[no]", "rain 0.9 0.1", "dry 0.2 0.8")
}

func TestACorrectionSaysWhatTheReadingRuledOut(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Lens: lens.Belief}, 6)
	d.Resize(80, 24)
	d.See("Of the 11 cells that had belief", "8 cannot give this reading", "╭╮ fits it")
}

func TestDrawingsLoseNothingInASCII(t *testing.T) {
	for _, setup := range []games.Setup{{Lens: lens.Tree}, {Layout: "small"}, {Lens: lens.Belief}} {
		d := open(t, ui.NewTheme(termenv.Ascii, false, true), setup, 6)
		d.Resize(140, 40)
		d.See("step 6 /", "Pseudocode")
		for range 2 {
			if screen := d.Text(); strings.Count(screen, "?") > 1 {
				t.Errorf("a sign has no ASCII form:\n%s", screen)
			}
			d.Press("t")
		}
	}
}

func TestSearchTreeMonkey(t *testing.T) {
	for i, agent := range []string{"astar", "dfs:mode=tree", "ids", "idastar"} {
		d := open(t, uitest.Colorful(), games.Setup{Layout: "small", Agents: []string{agent}, MaxNodes: 300}, 0)
		d.Press("t")
		d.Monkey(uint64(i), 300, "right", "right", "left", ".", ".", ",", ">", "<", "home", "end", "up", "down", "enter", "tab", "shift+down")
	}
}
