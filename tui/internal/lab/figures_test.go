package lab

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func figureOf(log bool, values ...float64) reports.Figure {
	points := make([]reports.Point, len(values))
	for i, v := range values {
		points[i] = reports.Point{Label: fmt.Sprint("a", i), Runs: 1, Value: v, Low: v, High: v, Text: fmt.Sprint(v)}
	}
	return reports.Figure{Title: "Title", Y: reports.Axis{Log: log}, Series: []reports.Series{{Points: points}}}
}

// tracks draws a figure's bars on tracks of eight columns, with their intervals beneath.
func tracks(figure reports.Figure) (lines []string) {
	ch := newChart(figure)
	for _, bar := range ch.bars {
		c := ui.NewCanvas(uitest.Plain(), 11, 2)
		bar.Text = ""
		ch.drawBar(c, columns{label: 3, track: 8}, bar.Point, barState{})
		for line := range strings.SplitSeq(c.String(), "\n") {
			if line = strings.TrimRight(string([]rune(line)[3:]), " "); line != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func TestBarLengths(t *testing.T) {
	spread := figureOf(false, 5)
	spread.Series[0].Points[0].Low, spread.Series[0].Points[0].High = 2, 8
	for name, test := range map[string]struct {
		figure reports.Figure
		want   string
	}{
		"eighths":      {figureOf(false, 64, 33, 4, 0), "████████/████▏/▌/▏"},
		"log":          {figureOf(true, 10000, 100, 10, 0), "████████/████/██/▏"},
		"both signs":   {figureOf(false, 4, -3, -1.5), "   ████/███/ ▐█"},
		"all negative": {figureOf(false, -8, -2), "████████/      ██"},
		"all zero":     {figureOf(false, 0, 0), "▏/▏"},
		"interval":     {spread, "█████/  ├────┤"},
	} {
		if got := strings.Join(tracks(test.figure), "/"); got != test.want {
			t.Errorf("%s: drew %q, not %q", name, got, test.want)
		}
	}
}

func drawn(b *figurePages, width, height int) string {
	c := ui.NewCanvas(uitest.Plain(), width, height)
	b.draw(c, false)
	return c.String()
}

func TestMarksAndTheLogScaleAreSaidAndBarsKeepTheirRoom(t *testing.T) {
	figure := figureOf(true, 1000, 10)
	figure.Series[0].Points[1].Label, figure.Series[0].Points[1].Mark = "astar:weight=2", "lost 12/30"
	var b figurePages
	b.show([]reports.Figure{figure, figure, figure, figure, figure, figure})
	screen := drawn(&b, 140, 33)
	for _, text := range []string{"log scale", "lost 12/30", "astar:weight=2", strings.Repeat("▇", 30)} {
		if strings.Count(screen, text) != 6 {
			t.Errorf("%q is not in every figure:\n%s", text, screen)
		}
	}
}

func TestAFigureOfManyAgentsScrollsToTheSelectedOne(t *testing.T) {
	var b figurePages
	b.show([]reports.Figure{figureOf(false, make([]float64, 200)...)})
	b.goTo(0, 150)
	if screen := drawn(&b, 80, 16); !strings.Contains(screen, "▸ a150") || !strings.Contains(screen, "to 151 of 200") {
		t.Errorf("the bar is out of sight:\n%s", screen)
	}
}

func TestKeysAndClicksSelectBars(t *testing.T) {
	l, spec := testLab(t), quick("dfs", "greedy", "astar", "random")
	spec.Layouts = []string{"small", "large"}
	runIn(t, l, "ours", spec)
	d := start(t, savedResultsScreen(l, "ours"))
	d.See("■ dfs on small", "↓ 3 more")
	d.Press("down", "down", "down", "down")
	d.See("figure 2 / 6", "■ dfs on small")
	d.Press("up", "pgdown")
	d.See("figure 4 / 6", "■ random on large", "↑ 3 more")
	d.Click("Expanded nodes on large")
	d.See("figure 6 / 6")
	d.Click("greedy")
	d.See("figure 4 / 6", "■ greedy on large")
	d.Press("i")
	d.See("Details", "Higher is better")
}

func TestNoInputBreaksAScreen(t *testing.T) {
	l, spec := testLab(t), quick("dfs", "random", "astar:weight=2")
	spec.Layouts, spec.Seeds = []string{"small", "small_adv"}, []int64{1, 2, 3}
	runIn(t, l, defaultFolder("quick"), spec)
	moves := []string{"up", "down", "down", "left", "right", "pgup", "pgdown"}
	for i, theme := range []*ui.Theme{uitest.Colorful(), uitest.Plain(), ui.NewTheme(termenv.Ascii, false, true)} {
		d := uitest.Start(t, theme, savedResultsScreen(l, defaultFolder("quick")))
		if screen := d.See("dfs on small"); theme.ASCII && strings.Count(screen, "?") > 1 {
			t.Errorf("a sign has no stand-in in ASCII:\n%s", screen)
		}
		d.Monkey(uint64(i), 300, append(moves, "i", "c", "l")...)

		for _, screen := range []ui.Screen{newMenu(l), newEditor(l, spec, "")} {
			// A screen beneath catches the first esc too many.
			d = uitest.Start(t, theme, newMenu(l))
			d.Send(ui.Open(screen)())
			d.Monkey(uint64(i), 300, append(moves, "down", "enter", "enter", "e", "o", "2", "x", "esc")...)
			d.App.Close()
		}
	}
}

func TestEnterOpensTheRunBehindABarOrARow(t *testing.T) {
	l, spec := testLab(t), quick("random", "astar")
	runIn(t, l, "one", spec)
	d := start(t, savedResultsScreen(l, "one"))
	d.See("■ random on small")
	d.Press("down", "enter")
	d.See("A*", "Frontier (")
	d.Press("esc")
	d.See("■ astar on small")

	spec.Seeds = []int64{4, 5}
	runIn(t, l, "two", spec)
	d = start(t, savedResultsScreen(l, "two"))
	d.See("■ random on small")
	d.Press("l")
	d.See("Leaderboard", "▸ 1 astar", "2/2")
	d.Press("down", "enter")
	d.See("Which run?")
	choose(t, d, "on small, seed 5")
	d.See("pacman 2018 · small · random")
	d.Press("esc")
	d.See("frontier play pacman --agent random --layout small --edition=2018 --seed 5")
}

func TestANarrowLeaderboardKeepsTheFaults(t *testing.T) {
	var table leaderboard
	for _, column := range [][2]string{{"Rank", "1"}, {"Agent", "ada"}, {"Won", "3"}, {"Errors", "0"}, {"Faults", "12"}, {"Time", "1 ms"}} {
		table.columns = append(table.columns, reports.Column{Name: column[0], Cells: []string{column[1]}})
	}
	if got, want := table.widths(ui.NewCanvas(uitest.Plain(), 27, 1)), []int{6, 7, 5, 0, 8, 0}; !slices.Equal(got, want) {
		t.Errorf("the columns are %v wide, not %v", got, want)
	}
}
