package reports_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

// drawnAs gives a figure's title, and each series with its places and values.
func drawnAs(f reports.Figure) string {
	text := string(f.Kind) + " " + f.Title
	for _, s := range f.Series {
		text += " | " + s.Name + ":"
		for _, p := range s.Points {
			text += fmt.Sprintf(" %s=%s", p.Label, p.Text)
		}
	}
	return text
}

func figuresOf(t *testing.T, r *experiments.Results, want ...string) []reports.Figure {
	t.Helper()
	figures := reports.Figures(r)
	var got []string
	for _, f := range figures {
		got = append(got, drawnAs(f))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Fatalf("the figures are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return figures
}

// deep has an agent by depth and evaluation against two ghosts, and one without options.
// The score is 10 a level, 1 more for the second evaluation, and 100 more for the second ghost.
func deep(figure experiments.FigureSpec) *experiments.Results {
	r := resultsOf()
	for g, ghost := range []string{"slow", "fast"} {
		for _, depth := range []int{10, 2} {
			for e, eval := range []string{"near", "far"} {
				c := cell("x", fmt.Sprintf("deep:depth=%d,eval=%s", depth, eval), won(float64(10*depth+e+100*g), 1, 1))
				c.Values, c.Options = map[string]string{"agent.depth": fmt.Sprint(depth), "agent.eval": eval}, map[string]string{"ghost": ghost}
				r.Cells = append(r.Cells, c)
			}
		}
		c := cell("x", "seer", won(500, 1, 1))
		c.Options = map[string]string{"ghost": ghost}
		r.Cells = append(r.Cells, c)
	}
	figure.Measures = []string{"score"}
	r.Figures = []experiments.FigureSpec{figure}
	return r
}

func TestLinesRiseInOrderBesideALevel(t *testing.T) {
	r := deep(experiments.FigureSpec{Kind: "lines", X: "agent.depth", Series: []string{"agent.eval"}, Pool: []string{"game.ghost"}})
	f := figuresOf(t, r, "lines Final score by depth on x | eval=near: 2=70 10=150 | eval=far: 2=71 10=151 | seer: 2=500 10=500")[0]
	equal(t, "caption", f.Caption, "As the option depth rises from 2 to 10, the final score goes from 70 to 150 for eval=near and from 71 to 151 for eval=far. "+
		"Throughout, it is 500 for seer.")
	equal(t, "level", f.Series[2].Level && !f.Series[0].Level, true)
	equal(t, "games behind a point", len(f.Series[0].Points[0].Games()), 2)
}

func TestUnusedFactorsGetFiguresOfTheirOwn(t *testing.T) {
	figuresOf(t, deep(experiments.FigureSpec{X: "agent.depth", Only: map[string][]string{"agent": {"deep"}}}),
		"bars Final score by depth on x, ghost=slow | deep:eval=near: 2=20 10=100 | deep:eval=far: 2=21 10=101",
		"bars Final score by depth on x, ghost=fast | deep:eval=near: 2=120 10=200 | deep:eval=far: 2=121 10=201")
}

func TestOpponentsOnTheAxis(t *testing.T) {
	r := resultsOf()
	for _, opponent := range []string{"weak", "strong"} {
		for seat := range 2 {
			c := cell("x", "a", won(5, 1, 1))
			other := ended(games.Loss, won(2, 1, 1))
			if c.Opponent, c.Seat = opponent, seat; opponent == "strong" && seat == 1 {
				c.Runs[0].Players[0].Outcome, other = games.Loss, won(10, 1, 1)
			}
			if run := c.Runs[0]; seat == 0 {
				run.Players = append(run.Players, other)
			} else {
				run.Seat, run.Players = 1, append([]games.Player{other}, run.Players...)
			}
			r.Cells = append(r.Cells, c)
		}
	}
	r.Figures = []experiments.FigureSpec{{Measures: []string{"win_rate", "margin"}, X: "opponent", Pool: []string{"seat"}}}
	figuresOf(t, r, "bars Win rate by opponent on x | a: weak=100% strong=50%", "bars Margin by opponent on x | a: weak=3 strong=-1")
}

func watched() *experiments.Results {
	long, short := won(1, 1, 10), won(3, 1, 30)
	long.Curves = []games.Curve{{Name: "entropy", Unit: "bits", Every: 1, Values: []float64{4, 2, 0}}}
	short.Curves = []games.Curve{{Name: "entropy", Unit: "bits", Every: 1, Values: []float64{2, 4}}}
	long.Maps = []games.HeatMap{
		{Name: "belief", Step: 1, Rows: [][]float64{{-1, 0.25}, {0.75, 0}}, Truth: [][2]int{{1, 0}}},
		{Name: "belief", Step: 2, Rows: [][]float64{{-1, 1}, {0}}}, // damaged
	}
	r := resultsOf(cell("x", "a", long, short))
	r.Figures = []experiments.FigureSpec{
		{Curves: []string{"entropy"}}, {Curves: []string{"entropy"}, Hold: true}, {Curves: []string{"entropy"}, X: "agent"},
		{Maps: []string{"belief"}}, {Measures: []string{"score"}, Against: "expanded"},
	}
	return r
}

func TestCurvesMapsAndDots(t *testing.T) {
	figures := figuresOf(t, watched(),
		"curves Entropy by step on x | a: 1=3 2=3 3=0", "curves Entropy by step on x | a: 1=3 2=3 3=2", "bars Mean entropy on x | : a=2.5",
		"heat Belief at step 1 on x | : peak=0.75", "dots Final score against expanded nodes on x | a: 10=1 30=3")
	equal(t, "band", figures[0].Series[0].Points[0].Spread, "0 to 15.7") // 3 ± 12.706, and never negative
	equal(t, "heat caption", figures[3].Caption, "The belief is spread over 2 cells, and peaks at 0.75. At the true position it is 0.25.")
}

func TestWhatNoRunHasIsNamed(t *testing.T) {
	r := watched()
	r.Figures = []experiments.FigureSpec{{Curves: []string{"entorpy"}}, {Maps: []string{"belief"}, Steps: []int64{9}}}
	equal(t, "notices", strings.Join(reports.Notices(r), "\n"), "[[figure]] number 1: no run has the curve entorpy; they have entropy\n"+
		"[[figure]] number 2: no run has a map at step 9; they have 1, 2")
}

func TestEveryKindIsDrawnButNotBeforeAnyRun(t *testing.T) {
	r := watched()
	r.Figures = append(r.Figures[1:], experiments.FigureSpec{Measures: []string{"time"}, Kind: "lines", X: "layout"})
	r.Cells = append(r.Cells, experiments.Cell{Agent: "a", Layout: "y", Missing: []int64{1}})
	paths, err := reports.Save(t.Context(), r, reports.Options{Format: reports.SVG, Path: t.TempDir()})
	if err != nil || len(paths) != 5 {
		t.Fatalf("wrote %q, %v", paths, err)
	}
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		if err := xml.Unmarshal(data, new(any)); err != nil || strings.Contains(string(data), "NaN") {
			t.Errorf("%s is not XML (%v), or holds a NaN", path, err)
		}
	}
}
