package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

func rowsOf(columns []reports.Column) string {
	rows := make([]string, len(columns[0].Cells))
	for _, column := range columns {
		for i, cell := range column.Cells {
			rows[i] += "|" + cell
		}
	}
	return strings.Join(rows, "\n")
}

func scoring(agent string, scores ...float64) experiments.Cell {
	var players []games.Player
	for _, score := range scores {
		players = append(players, won(score, 1, 1))
	}
	return cell("x", agent, players...)
}

// The extra hours of sleep under two drugs, from Student's paper of 1908. The paired
// interval is known to be 0.70 to 2.46, though the two means' own intervals overlap.
func TestPairedDifferencesOnStudentsData(t *testing.T) {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	r := resultsOf(scoring("one", first...), scoring("two", 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4), scoring("twin", first...))
	equal(t, "differences", rowsOf(reports.Differences(r, r.Standings())), `|two|one|1.58|0.7 to 2.46|10|two scores better
|two|twin|1.58|0.7 to 2.46|10|two scores better
|one|twin|0|0 to 0|10|the same under every seed`)
	equal(t, "leaderboard", rowsOf(reports.Leaderboard(r, r.Standings())), `|1|two|2.33 ± 1.43|10/10|0|0|1 s|1|* 1.58 ± 0.88
|2|one|0.75 ± 1.28|10/10|0|0|1 s|1|0
|2|twin|0.75 ± 1.28|10/10|0|0|1 s|1|`)
}

func TestNoiseIsNoVerdict(t *testing.T) {
	r := resultsOf(scoring("a", 1, 5, 3), scoring("b", 2, 1, 4))
	equal(t, "verdict", reports.Differences(r, r.Standings())[5].Cells[0], "these seeds cannot tell them apart")
	r = resultsOf(scoring("a", 5), scoring("b", 2))
	equal(t, "rows from one seed", len(reports.Differences(r, r.Standings())), 0)
	equal(t, "lead from one seed", reports.Leaderboard(r, r.Standings())[8].Cells[0], "3")
}

func TestGivingUpIsNotTheFewestMoves(t *testing.T) {
	r := resultsOf(cell("x", "broken", ended(games.Failed, won(0, 1, 1))), cell("x", "quitter", ended(games.Limit, won(1, 1, 1))), scoring("slow", 9), scoring("quick", 4))
	for i := range r.Cells {
		r.Cells[i].Scoring.LowerIsBetter = true
	}
	equal(t, "order", fmt.Sprint(reports.Leaderboard(r, r.Standings())[1].Cells), "[quick slow quitter broken]")
	equal(t, "lead of the lower score", reports.Leaderboard(r, r.Standings())[8].Cells[0], "5")
}

func TestAClassOfTwoHundred(t *testing.T) {
	r := resultsOf()
	for i := range 200 {
		name := fmt.Sprintf("s%d/agent.py", i)
		r.Cells, r.Submissions = append(r.Cells, scoring(name, float64(i))), append(r.Submissions, name)
	}
	broken := r.Cells[7].Runs[0].Player()
	broken.Outcome, broken.Note = games.Failed, "Traceback (most recent call last):\n  File \"agent.py\", line 3, in <module>\nNameError: <b>"
	equal(t, "notices", fmt.Sprint(reports.Notices(r)), "[s7/agent.py could not finish 1 of 1 game: NameError: <b>]")
	var page strings.Builder
	if err := reports.Write(t.Context(), &page, r, reports.Options{}); err != nil {
		t.Fatal(err)
	}
	top, _, _ := strings.Cut(page.String(), "<figure")
	equal(t, "leaderboard first", strings.Index(top, "s199/agent.py") < strings.Index(top, "s7/agent.py"), true)
	equal(t, "figures of the usual height", strings.Count(page.String(), `viewBox="0 0 420 320"`), 3)
	equal(t, "traceback as text", strings.Contains(page.String(), "line 3, in &lt;module&gt;\nNameError: &lt;b&gt;"), true)
}

func TestFiltersAreRankedByTheirError(t *testing.T) {
	filter := func(agent string, errors ...float64) experiments.Cell {
		c := scoring(agent, -51, -51)
		c.Scoring.RankedBy = "error"
		for i, e := range errors {
			c.Runs[i].Player().Curves = []games.Curve{{Name: "entropy", Every: 1, Values: []float64{3}}, {Name: "error", Every: 1, Values: []float64{e - 1, e + 1}}}
		}
		return c
	}
	r := resultsOf(scoring("stray", 500, 500), filter("vague", 4, 4), filter("crashes", 1), filter("sharp", 2, 2))
	r.Cells[2].Runs[1].Player().Outcome = games.Failed
	equal(t, "leaderboard", rowsOf(reports.Leaderboard(r, r.Standings())), `|1|sharp|2|3|0|0|-51|1 s|* 2
|2|vague|4|3|0|0|-51|1 s|-3
|3|crashes|1|3|1|0|-51|1 s|n/a
|4|stray|n/a|n/a|0|0|500|1 s|`)
	equal(t, "differences", rowsOf(reports.Differences(r, r.Standings())), "|sharp|vague|-2|-2 to -2|2|sharp has the lower mean error")
	equal(t, "first figure", reports.Figures(r)[0].Title, "Mean error on x")
}
