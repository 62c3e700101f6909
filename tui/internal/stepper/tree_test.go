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

func TestTheTreeGoesBackAsItWentForward(t *testing.T) {
	for _, agent := range []string{"alphabeta", "expectimax:depth=4", "mcts"} {
		d := open(t, uitest.Colorful(), games.Setup{Layout: "small_adv", Agents: []string{agent}}, 1)
		d.Resize(100, 60) // a list that has scrolled stays where it is
		d.See("step 1 /", "paused")
		var frames []string
		for range 20 {
			frames = append(frames, d.App.View())
			d.Press("right")
		}
		for i := range frames {
			if d.Press("left"); d.App.View() != frames[len(frames)-1-i] {
				t.Fatalf("%s, %d steps back:\n%s", agent, i+1, d.Text())
			}
		}
	}
}

func TestTheTreeShowsTheBestLineAndFolds(t *testing.T) {
	d := open(t, uitest.Plain(), games.Setup{Layout: "medium_adv", Agents: []string{"hminimax:depth=2,deepen=false"}}, 0)
	d.Resize(140, 40)
	d.See("paused")
	d.Press("t", "end")
	unfolded := d.See("Pacman (MAX) chooses", "★", "≤")
	d.Press("pgup", "enter")
	if folded := d.See("▸ • (3,3) +4"); strings.Contains(folded, "└─▼") || !strings.Contains(unfolded, "└─▼") {
		t.Errorf("folding the root shows\n%s", folded)
	}
	d.Press("enter", "down")
	d.See("▸ ├─▲") // a move of Pacman has his mark, and not that of the ghost who replies
}

func TestTheTreesKeyExplainsItsMarksOnASmallScreen(t *testing.T) {
	for agent, want := range map[string]string{"alphabeta": "▼ MIN  ■ end  ★ best", "expectimax:depth=2": "○ chance"} {
		d := open(t, uitest.Plain(), games.Setup{Layout: "small_adv", Agents: []string{agent}}, 3)
		d.See("step 3 /")
		d.Press("t")
		d.See(want)
	}
}

func TestTreeMonkey(t *testing.T) {
	for i, agent := range []string{"alphabeta", "minimax", "hminimax:depth=4", "expectimax:depth=3", "mcts:playouts=40,horizon=5"} {
		theme := []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2]
		d := open(t, theme, games.Setup{Layout: []string{"small_adv", "medium_adv"}[i%2], Agents: []string{agent}, MaxNodes: 500}, 0)
		d.Monkey(uint64(i), 400, "right", "right", "left", ".", ",", "]", "[", "<", ">", "home", "end", "up", "down", "pgdown", "tab", " ", "enter", "enter", "a", "t")
	}
}

func TestAPartialSumIsSpelledOutInASCII(t *testing.T) {
	d := openLens(t, ui.NewTheme(termenv.Ascii, false, true), textbook.Game{}, games.Setup{Lens: lens.Tree, Layout: "dice"})
	d.See("step 0 / 23")
	d.Press("right", "right", "right", "right", "right", "right")
	d.See("safe o sum 1.8")
}
