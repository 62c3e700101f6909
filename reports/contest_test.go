package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

// duels has a game against an opponent for each letter: w is a win, and anything else a draw.
func duels(agent, opponent, outcomes string) experiments.Cell {
	c := cell("x", agent, make([]games.Player, len(outcomes))...)
	c.Opponent = opponent
	for i, run := range c.Runs {
		if run.Players = []games.Player{{Outcome: games.Draw}, {Outcome: games.Draw}}; outcomes[i] == 'w' {
			run.Players = []games.Player{{Outcome: games.Win}, {Outcome: games.Loss}}
		}
	}
	return c
}

func tournamentOf(cells ...experiments.Cell) *experiments.Results {
	r := resultsOf(cells...)
	r.Tournament = true
	return r
}

func TestCaptionsAgreeWithTheStars(t *testing.T) {
	overlapping := 0
	for wins := 1; wins <= 12; wins++ {
		outcomes := strings.Repeat("w", wins) + strings.Repeat("d", 12-wins)
		r := tournamentOf(duels("a", "b", outcomes), duels("b", "c", "wwdd"), duels("a", "c", "wwww"))
		columns, caption := reports.Leaderboard(r, r.Standings()), reports.Figures(r)[0].Caption
		starred := strings.HasPrefix(columns[len(columns)-1].Cells[0], "*")
		equal(t, caption, strings.Contains(caption, "may be chance"), !starred)
		overlapping += strings.Count(caption, "leaves out 0")
	}
	equal(t, "some starred lead has overlapping intervals", overlapping > 0, true)
	paired := reports.Figures(resultsOf(scoring("a", 2, 11.5, 21), scoring("b", 1, 10, 20)))[0].Caption
	equal(t, paired, strings.HasSuffix(paired, "but that of their difference leaves out 0."), true)
}

func TestAGauntletsFigures(t *testing.T) {
	r := tournamentOf(duels("a", "idle", "dd"), duels("b", "idle", "dd"))
	r.Fixed = []string{"idle"}
	figures := reports.Figures(r)
	equal(t, "equal ratings", figures[0].Caption, "a, idle and b are each rated 0.")
	equal(t, figures[1].Method, strings.Contains(figures[1].Method, "Averaged over the seats. Each agent met idle;"), true)
	equal(t, "the last figure, as no nodes were counted", figures[len(figures)-1].Y.Name, "Computation time")
}

func TestAWinRateEndsAtAHundred(t *testing.T) {
	var page strings.Builder
	must(t, reports.Write(t.Context(), &page, tournamentOf(duels("a name so long that the bars must lie", "b", "ww")), reports.Options{}))
	equal(t, "ticks at 100 and 120", [2]bool{strings.Contains(page.String(), "> 100 <"), strings.Contains(page.String(), "> 120 <")}, [2]bool{true, false})
}

func TestAWhiskerDoesNotFallOffALogScale(t *testing.T) {
	f := reports.Figures(resultsOf(cell("x", "a", won(1, 1, 2), won(1, 1, 2)), cell("x", "b", won(1, 1, 1000), won(1, 1, 9000))))[2]
	p := f.Series[0].Points[1]
	equal(t, "low end", p.Low, 5000)
	equal(t, f.Method, f.Y.Log && strings.HasPrefix(p.Spread, "0 to") && strings.Contains(f.Method, "upward only"), true)
}

func TestCurvesUseTheGamesWordForAStep(t *testing.T) {
	r := watched()
	r.Step = "cycle"
	f := reports.Figures(r)[0]
	equal(t, "axis and caption", f.X.Name+": "+f.Caption, "Cycle: Over 3 cycles, entropy goes from 3 to 0 for a.")
}

func TestALargeCrowdIsThinned(t *testing.T) {
	var cells []experiments.Cell
	for i := range 1000 {
		cells = append(cells, cell("x", fmt.Sprint("agent", i), games.Player{Outcome: games.Win, Score: float64(i)}))
	}
	r := resultsOf(cells...)
	r.Figures = []experiments.FigureSpec{{Measures: []string{"score"}, X: "agent"}}
	var page strings.Builder
	must(t, reports.Write(t.Context(), &page, r, reports.Options{}))
	equal(t, "dots", strings.Count(page.String(), `{"value":[`), 300)
	for _, text := range []string{`{"value":[1,999]}`, `{"value":[1000,0]}`, "At most 300 dots"} {
		equal(t, text, strings.Contains(page.String(), text), true)
	}
}
