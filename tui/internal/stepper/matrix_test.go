package stepper

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openHexes(t *testing.T, theme *ui.Theme, agent string) *uitest.Driver {
	t.Helper()
	fixture, err := games.Prepare(ropasci.Game{}, games.Setup{Agents: []string{agent}, Example: true, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, theme, New(fixture, 1))
}

func TestTheMatrixGoesBackAsItWentForwardAndEndsInAMix(t *testing.T) {
	d := openHexes(t, uitest.Colorful(), "equilibrium")
	d.See("Payoffs to Upper at depth 1", "step 1 /", "paused")
	var frames []string
	for range 25 {
		frames = append(frames, d.App.View())
		d.Press("right")
	}
	for i := range frames {
		if d.Press("left"); d.App.View() != frames[len(frames)-1-i] {
			t.Fatalf("%d steps back:\n%s", i+1, d.Text())
		}
	}
	d.Press("end")
	d.See("Payoffs to Upper at depth 2", "★", "from its mix, with probability")
}

func TestAlphaBetaShowsItsMovesAndTheRootsMatrix(t *testing.T) {
	d := openHexes(t, uitest.Plain(), "alphabeta:depth=1")
	d.See("Game tree", "paused")
	d.Press("end")
	d.See("Upper (MAX) chooses")
	d.Press("m")
	d.See("Payoffs to Upper at depth 1", "Lower ", "100 is a win")
}

func TestASmallMatrixSaysWhatItHidesAndHowToCheckIt(t *testing.T) {
	d := openHexes(t, uitest.Plain(), "equilibrium:depth=1")
	d.Resize(80, 24)
	d.See("paused")
	d.Press("end")
	d.See("from its mix")
	d.Press("left")
	d.See("Lower 3 of 7 →", "∙ was not needed", "Best replies were added", "50% × 100", "50% × 33.9")
}

func TestHexMonkey(t *testing.T) {
	for i, agent := range []string{"shortest", "alphabeta:depth=1", "equilibrium", "reader", "champion"} {
		openHexes(t, []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2], agent).Monkey(uint64(i), 150,
			"right", "right", "left", ".", ",", "]", "[", "home", "end", "up", "down", "pgdown", "tab", "enter", "c", "C", "m", "t")
	}
}
