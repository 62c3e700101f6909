package reports_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

func won(score, seconds float64, expanded int64) games.Player {
	return games.Player{Outcome: games.Win, Score: score, Seconds: seconds, Expanded: &expanded}
}

func ended(outcome games.Outcome, p games.Player) games.Player {
	p.Outcome = outcome
	return p
}

// cell has a run for each player, under seeds from 1.
func cell(layout, agent string, players ...games.Player) experiments.Cell {
	c := experiments.Cell{Agent: agent, Layout: layout, LayoutSource: "built-in", Scoring: games.Scoring{Name: "final score", Unit: "points"}}
	for i, p := range players {
		c.Runs = append(c.Runs, &experiments.Run{Repeats: 1, Result: games.Result{Game: "race", Seed: int64(i + 1), Players: []games.Player{p}}})
	}
	return c
}

func resultsOf(cells ...experiments.Cell) *experiments.Results {
	return &experiments.Results{Name: "test", Title: "A test", Game: "race", Cells: cells}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestThreeFiguresForEachLayoutAndOption(t *testing.T) {
	var cells []experiments.Cell
	for _, ghost := range []string{"dumby", "greedy"} {
		for _, agent := range map[string][]string{"dumby": {"a", "b"}, "greedy": {"b", "a"}}[ghost] {
			c := cell("small", agent, won(1, 1, 1))
			c.Options = map[string]string{"ghost": ghost, "lives": "3"}
			cells = append(cells, c)
		}
	}
	figures := reports.Figures(resultsOf(cells...))
	equal(t, "figures", len(figures), 6)
	equal(t, "title", figures[4].Title, "Computation time on small, ghost=greedy")
	equal(t, "id", figures[4].ID, "small-ghost-greedy-time")
	for _, f := range figures {
		for _, p := range f.Series[0].Points {
			equal(t, "colour of "+p.Label, p.Colour, int(p.Label[0]-'a'))
		}
	}
}

func TestSetbacksAreMarkedAndNeverDropped(t *testing.T) {
	unplayed, waiting, blind := cell("x", "broken", games.Player{Outcome: games.Failed, Note: "no such file"}), cell("x", "late"), won(7, 1, 0)
	unplayed.Runs[0].Repeats, waiting.Missing, blind.Expanded = 0, []int64{1, 2, 3, 7}, nil
	r := resultsOf(
		cell("x", "mixed", won(10, 1, 5), ended(games.Loss, won(20, 1, 5)), won(30, 1, 5)),
		cell("x", "quitter", ended(games.Limit, won(99, 0.1, 1))), cell("x", "blind", blind), unplayed, waiting,
	)
	figures := reports.Figures(r)
	bars := func(f reports.Figure) (text string) {
		for _, p := range f.Series[0].Points {
			text += fmt.Sprintf("%s %s [%s] ", p.Label, p.Text, p.Mark)
		}
		return text
	}
	equal(t, "scores", bars(figures[0]), "mixed 20 [lost 1/3] quitter 99 [limit] blind 7 [] broken n/a [error] late n/a [not run] ")
	equal(t, "nodes", bars(figures[2]), "mixed 5 [lost 1/3] quitter 1 [limit] blind n/a [] broken n/a [error] late n/a [not run] ")
	equal(t, "interval", figures[0].Series[0].Points[0].Spread, "-4.84 to 44.8") // 20 ± 4.303 × 10/√3
	equal(t, "score caption", figures[0].Caption, "Of those without an error, mixed scored the most (20); blind scored the least (7). "+
		"The intervals of mixed and blind overlap, so their order may be chance. mixed lost in 1 of 3 runs. quitter hit a limit. broken failed.")
	equal(t, "time caption", figures[1].Caption, "mixed and blind each took 1 s. Runs of quitter were cut short, and count only the work done until then.")
	equal(t, "notices", strings.Join(reports.Notices(r), "\n"),
		"4 of 10 runs missing; run the batch again to fill them in\nmissing: late on x, seeds 1 to 3, 7\nbroken on x, seed 1: no such file")
}

func TestLowerScoresMayBeBetter(t *testing.T) {
	r := resultsOf(cell("x", "a", won(9, 1, 1)), cell("x", "b", won(4, 1, 1)))
	r.Cells[0].Scoring = games.Scoring{Name: "moves", LowerIsBetter: true}
	equal(t, "caption", reports.Figures(r)[0].Caption, "b did best, with the lowest moves (4); a had the highest (9).")
}

func TestConventionsAreSaidOnce(t *testing.T) {
	plain, weighted := won(1, 1, 1), won(1, 1, 1)
	plain.Conventions, weighted.Conventions = "graph search, ties to the oldest", "graph search, ties to the oldest, weight 2"
	method := reports.Figures(resultsOf(cell("x", "a", plain), cell("x", "b", weighted)))[2].Method
	equal(t, "method", method, "Calls of the successor function in a whole game. Graph search, ties to the oldest. For b, weight 2.")
}

func TestAxesNeverMislead(t *testing.T) {
	perSecond := map[string]float64{"s": 1, "ms": 1e3, "µs": 1e6, "ns": 1e9}
	rapid.Check(t, func(t *rapid.T) {
		var cells []experiments.Cell
		times := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) float64 {
			return float64(rapid.IntRange(0, 9).Draw(t, "digit")) * math.Pow10(rapid.IntRange(-8, 2).Draw(t, "power"))
		}), 1, 5).Draw(t, "times")
		for i, seconds := range times {
			cells = append(cells, cell("x", fmt.Sprint(i), won(seconds, seconds, 0)))
		}
		figures := reports.Figures(resultsOf(cells...))
		f, least, most := figures[1], math.Inf(1), 0.0
		for i, p := range f.Series[0].Points {
			if math.Abs(p.Value/perSecond[f.Y.Unit]-times[i]) > times[i]*1e-9 || f.Y.Log && p.Value > 0 && p.Value < 1 {
				t.Fatalf("%v s is drawn as %v on %v", times[i], p.Value, f.Y)
			}
			if p.Value > 0 {
				least, most = min(least, p.Value), max(most, p.Value)
			}
		}
		if figures[0].Y.Log || f.Y.Log && most < 99*least || !f.Y.Log && most > 101*least {
			t.Fatalf("values from %v to %v are on %v, and scores on %v", least, most, f.Y, figures[0].Y)
		}
	})
}

func TestNumbersAsPeopleReadThem(t *testing.T) {
	for want, p := range map[string]games.Player{
		"-1,234,568 1 ms 0":          won(-1234567.8, 0.0009996, 0),
		"0.00123 16.7 µs 1,000":      won(0.001234, 0.00001668, 1000),
		"570.3 1,230 s 999":          won(570.26, 1234, 999),
		"0 0 s 123,456,789,012":      won(math.Copysign(0, -1), 0, 123456789012),
		"1,000 250 ns 1,000,000,000": won(999.97, 2.5e-7, 1e9),
	} {
		table := reports.Table(resultsOf(cell("x", "a", p)))
		equal(t, "row", table[3].Cells[0]+" "+table[5].Cells[0]+" "+table[6].Cells[0], want)
	}
}

func TestMemoryIsDrawnOnlyWhereMeasuredAndMissingCountsAreExplained(t *testing.T) {
	solver := games.Player{Outcome: games.Win, PeakMemory: 3 << 20, NotCounted: "no search could be proven"}
	r := resultsOf(cell("maze", "ours", won(1, 1, 5)))
	r.Figures = []experiments.FigureSpec{{Measures: []string{"memory"}}}
	equal(t, "figures without a program", len(reports.Figures(r)), 0)
	r.Cells = append(r.Cells, cell("maze", "search", solver))
	if figures := fmt.Sprint(reports.Figures(r)); !strings.Contains(figures, "Peak memory") || !strings.Contains(figures, "3 MB") {
		t.Error(figures)
	}
	equal(t, "notices", fmt.Sprint(reports.Notices(r)), "[search on maze, seed 1: its nodes are not counted, as no search could be proven]")
}
