package lab

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestAPlotPutsPointsWhereTheyBelong(t *testing.T) {
	figure := figureOf(true, 1, 100, 10)
	figure.Kind, figure.X = reports.Dots, reports.Axis{Name: "x", Numeric: true}
	for i := range figure.Series[0].Points {
		figure.Series[0].Points[i].At = float64(i)
	}
	c := ui.NewCanvas(uitest.Plain(), 18, 4)
	newChart(figure).drawPlot(c, 2, nil)
	want := "100 ┤      ●      \n    │            @\n  1 ┤●            \n    ╰a0 ── x ── a2"
	if got := c.String(); got != want {
		t.Errorf("drew\n%s\nnot\n%s", got, want)
	}
}

func TestEveryKindOfFigureInTheLab(t *testing.T) {
	l := testLab(t)
	runIn(t, l, "ours", experiments.Spec{
		Game: "pacman", Agents: []string{"bayes"}, Layouts: []string{"observer"}, Seeds: []int64{1, 2}, MinTime: -1,
		MaxSteps: 7, FixedLength: true, Options: map[string][]string{"w": {"1", "3"}},
		Figures: []experiments.FigureSpec{
			{Curves: []string{"entropy"}, Series: []string{"w"}}, {Measures: []string{"expanded"}, Kind: "lines", X: "w"},
			{Measures: []string{"time"}, Against: "expanded", Series: []string{"w"}}, {Measures: []string{"score"}, X: "w"},
			{Maps: []string{"belief"}, Steps: []int64{5}},
		},
	})
	for i, theme := range []*ui.Theme{uitest.Colorful(), uitest.Plain(), ui.NewTheme(termenv.Ascii, false, true)} {
		d := uitest.Start(t, theme, savedResultsScreen(l, "ours"))
		d.See("w=1, turn 1 on observer")
		d.Press("down", ".")
		d.See("w=3, turn 2 on observer")
		for _, title := range []string{"Expanded nodes by w", "time against expanded", "Final score by w", "Belief at turn 5"} {
			d.Press("right")
			if screen := d.See(title); strings.Count(screen, "?") > 1 || strings.Contains(screen, "limit") {
				t.Errorf("a sign has no stand-in, or a game of fixed length is marked:\n%s", screen)
			}
		}
		d.Monkey(uint64(i), 200, "up", "down", "left", "right", "pgup", "pgdown", ",", ".")
	}
}
