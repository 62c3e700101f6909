package stepper

import (
	"strings"
	"testing"
	"unicode"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openBelief(t *testing.T, theme *ui.Theme, agent string, options map[string]string, step int) *uitest.Driver {
	d := open(t, theme, games.Setup{Agents: []string{agent}, Options: options, Seed: 1}, step)
	d.Resize(140, 40)
	return d
}

func TestBayesRuleFillsInStageByStage(t *testing.T) {
	d := openBelief(t, uitest.Plain(), "bayes", nil, 0)
	d.See("the prior: 255 cells", "entropy 7.994 bits", "paused") // log2(255)
	d.Press("right")
	d.See("[predict]", "reading to come", "× ? / ? = ?")
	d.Press("right")
	d.See("[observe]", "reading (5,4)", "╭──────╮", "0.111 in 6 of the 255 cells")
	d.Press("right")
	// Six cells in the square, each with 1/255, and a likelihood of 1/9.
	d.See("[correction]", "(4,3) 0.00392 × 0.111 / 0.00261 = 0.167", "entropy 2.585 bits")
	d.Press("right", "right")
	d.See("reading (8,6)", "++++****[]    │", "(7,5) 0.125 × 0.111") // the outline hides none of the heat beside it
}

func TestBackAcrossTurnsShowsTheSameBeliefs(t *testing.T) {
	d := openBelief(t, uitest.Colorful(), "particle:particles=200", map[string]string{"nghosts": "2", "w": "3"}, 24)
	d.See("step 24 /", "paused")
	var frames []string
	for range 20 {
		frames = append(frames, d.App.View())
		d.Press("left")
	}
	body := func(frame string) string { _, rest, _ := strings.Cut(frame, "\n"); return rest }
	for i := len(frames) - 1; i >= 0; i-- {
		if d.Press("right"); body(d.App.View()) != body(frames[i]) {
			t.Fatalf("step %d now shows\n%s", 24-i, d.Text())
		}
	}
}

func TestTheTruthIsShownOnlyOnRequest(t *testing.T) {
	d := openBelief(t, uitest.Plain(), "bayes", map[string]string{"w": "0"}, 3)
	hidden := d.See("[correction]", "paused")
	if strings.Contains(hidden, "MM") || strings.Contains(hidden, "truth (") {
		t.Errorf("the ghost shows:\n%s", hidden)
	}
	_, reading, _ := strings.Cut(hidden, "reading (")
	reading, _, _ = strings.Cut(reading, " ")
	d.Press("t")
	if screen := d.See("truth (" + reading); strings.Count(screen, "MM") != 2 { // on the board and in the legend
		t.Errorf("a perfect sonar reads (%s, but the screen is\n%s", reading, screen)
	}
	if d.Press("t"); d.Text() != hidden {
		t.Errorf("the truth stays:\n%s", d.Text())
	}
}

func TestASelectedCellIsFollowedFromStepToStep(t *testing.T) {
	d := openBelief(t, uitest.Plain(), "bayes", nil, 3)
	d.See("[correction]", "paused", "▸ (4,3)")
	d.Press("down")
	d.See("▸ (4,5)")
	d.Press("l", "i")
	d.See("╌ (5,7) ╌", "× 0 / 0.00261 = 0 ") // past the wall on (5,6)
	d.Press("right")
	d.See("[predict]", "╌ (5,7) ╌")
	d.Click("(<")
	d.See("╌ (15,9) ╌")
	d.Press("m")
	d.See("the likeliest cell")
}

func TestOneGhostOfSeveralCanBePinned(t *testing.T) {
	d := openBelief(t, uitest.Plain(), "particle", map[string]string{"nghosts": "3"}, 8)
	d.See("Belief about ghost 2", "2 of 3, in turn", "[resample]", "exact", "paused")
	d.Press("n", "right")
	d.See("Belief about ghost 1", "1 of 3, pinned", "particles for ghost 3")
	d.Press("n", "n", "n")
	d.See("Belief about ghost 3", "in turn")
}

func TestARestartIsExplainedInASCIIOnASmallScreen(t *testing.T) {
	d := open(t, ui.NewTheme(termenv.Ascii, false, true), games.Setup{Agents: []string{"particle:particles=3"}, Seed: 1}, 3)
	board := d.See("[Board]", "The reading (5,4) is impossible", "goes back to the prior", "paused")
	d.Press("tab")
	if screens := board + d.See("[restart]", "entropy in bits"); strings.ContainsFunc(screens, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("not all ASCII:\n%s", screens)
	}
	d.Press("right")
	d.See("The reading is ignored.")
}

func TestTheEntropyChartFitsWhatItShows(t *testing.T) {
	d := openBelief(t, uitest.Plain(), "bayes", map[string]string{"w": "0"}, 3)
	d.See("step 3 /", "paused", "   8 ██") // the prior has 7.994 bits
	d.Press("g", "290", "enter")
	d.See("step 290 /", "   1 ", "↑/↓ select")
}

func TestTheNarrowestPanelKeepsItsStagesAndBars(t *testing.T) {
	d := open(t, uitest.Colorful(), games.Setup{Layout: "generated:width=19,height=11,ghosts=1", Agents: []string{"particle"}, Seed: 1}, 4)
	d.See("observe correction [resample]", "paused")
	d.Press("t")
	d.See("exact", "✓(", "▆▆▆▆")
}

func TestBeliefMonkey(t *testing.T) {
	for i, agent := range []string{"bayes", "particle:particles=5", "bayes:walls=false"} {
		theme := []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2]
		d := open(t, theme, games.Setup{Layout: []string{"observer", "arcade", "small_adv"}[i], Agents: []string{agent}, Options: map[string]string{"nghosts": "3"}}, 0)
		d.Monkey(uint64(i), 500, "right", "right", "right", "left", "]", "[", "end", "up", "down", "pgdown", "tab", " ", "t", "n", "m", "i", "j", "k", "l", "a")
	}
}
