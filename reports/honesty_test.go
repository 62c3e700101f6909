package reports_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

func pageOf(t *testing.T, r *experiments.Results) string {
	t.Helper()
	var page strings.Builder
	must(t, reports.Write(t.Context(), &page, r, reports.Options{}))
	return page.String()
}

func TestAFigureWithoutDataIsLeftOutWithTheReason(t *testing.T) {
	r := resultsOf(cell("x", "a", won(1, 1, 1)))
	r.Figures = []experiments.FigureSpec{
		{Measures: []string{"depth", "memory"}, X: "agent"}, {Measures: []string{"depth"}, Against: "time"}, {Measures: []string{"depth"}, X: "layout", Kind: "lines"},
	}
	page := pageOf(t, r)
	equal(t, "figures", strings.Count(page, "<figure"), 0)
	equal(t, "a page without figures holds ECharts", strings.Contains(page, "5.4.3"), false)
	for _, reason := range []string{"depth reached on the x layout is left out: it was measured in none", "peak memory on the x layout is left out: memory is measured only"} {
		equal(t, reason, strings.Count(page, reason), 1)
	}
	paths, err := reports.Save(t.Context(), r, reports.Options{Format: reports.SVG, Path: t.TempDir()})
	must(t, err)
	equal(t, "files", len(paths), 0)
	equal(t, "first notice", reports.Notices(r)[0], "the figure of depth reached on the x layout is left out: it was measured in none of the games")
}

func TestATournamentsNumbersHaveBothSeats(t *testing.T) {
	columns := reports.Table(tournamentOf(duels("b", "a", "dd"), duels("a", "b", "ww")))
	var rows []string
	for i := range columns[0].Cells {
		rows = append(rows, columns[1].Cells[i]+" "+columns[2].Cells[i]+" "+columns[3].Cells[i]+" "+columns[4].Cells[i])
	}
	equal(t, "rows", strings.Join(rows, "; "), "a b 1 2 wins; a b 2 2 draws; b a 1 2 draws; b a 2 2 losses")
}

func TestACrashNeverRanksAboveALoss(t *testing.T) {
	for _, size := range []int{10, 50} { // bars, and a rank plot
		r := resultsOf(cell("x", "crasher", won(900, 1, 1), ended(games.Failed, won(0, 1, 1))))
		for i := range size {
			lost := ended(games.Loss, won(float64(-500-i), 2, 9))
			r.Cells = append(r.Cells, cell("x", fmt.Sprint("loser", i), lost, lost))
		}
		for _, c := range r.Cells {
			r.Submissions = append(r.Submissions, c.Agent)
		}
		for _, f := range reports.Figures(r) {
			equal(t, "the last of "+f.Title, f.Series[0].Points[size].Label, "crasher")
		}
		equal(t, "its score", reports.Figures(r)[0].Series[0].Points[size].Value, r.Standings()[size].Score.Mean)
		caption := reports.Figures(r)[0].Caption
		equal(t, caption, strings.HasPrefix(caption, "Of those without an error, loser0 scored the most"), true)
	}
}

func TestStudentsWithoutAnAgentHaveRowsBeneathTheLeaderboard(t *testing.T) {
	r := resultsOf(cell("x", "a", won(1, 1, 1)), cell("x", "b", won(2, 1, 1)))
	r.Figures = []experiments.FigureSpec{{Measures: []string{"memory"}, X: "agent"}} // which is not drawn
	r.LeftOut = []experiments.LeftOut{{Student: "<Cy>", ID: "42", Status: "empty", Reason: "it holds no file"}}
	_, beneath, _ := strings.Cut(pageOf(t, r), `id="leaderboard"`)
	equal(t, "the row", strings.Contains(beneath, "<td>&lt;Cy&gt;</td><td>42</td><td>empty</td><td>it holds no file</td>"), true)
}

func TestAnotherEChartsTakesThePlaceOfOurs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "echarts.min.js")
	must(t, os.WriteFile(path, []byte(`var echarts = {setOption: "</script>mine"}`), 0o600))
	r := resultsOf(cell("x", "a", won(1, 1, 1)))
	r.Figures = []experiments.FigureSpec{{Measures: []string{"score"}, X: "agent"}}
	var page strings.Builder
	must(t, reports.Write(t.Context(), &page, r, reports.Options{ECharts: path}))
	equal(t, "theirs and ours", [2]bool{strings.Contains(page.String(), `\x3C/script>mine`), strings.Contains(page.String(), "5.4.3")}, [2]bool{true, false})
}

func TestHeadingsAreSentences(t *testing.T) {
	r := deep(experiments.FigureSpec{X: "agent.depth", XLabel: "the depth of the search", Kind: "lines", Series: []string{"agent.eval"}})
	for i := range r.Cells {
		r.Cells[i].Layout, r.Cells[i].LayoutSource = "generated:dots=4", "generated"
	}
	r.Cells[0].Runs[0].Repeats = 0 // near has no value at depth 10
	f := reports.Figures(r)[0]
	equal(t, "heading", f.Heading, "How the final score changes with the depth of the search on generated layouts, where dots=4 and ghost=slow")
	equal(t, "axis", f.X.Name, "Depth of the search")
	equal(t, "caption", f.Caption, "As the depth of the search rises from 2 to 10, the final score goes through only 20 (at 2) for eval=near "+
		"and from 21 to 101 for eval=far. Throughout, it is 500 for seer.")
}

func TestSubmissionsGoByWhatTellsThemApart(t *testing.T) {
	r := resultsOf()
	for i, student := range []string{"Ann_Lee", "Bo_Lee", "Cy_Young", "Di_Ng"} {
		name := "INFO8006_Project_1_" + student + "_assignsubmission_file/agent.py"
		r.Cells = append(r.Cells, cell("x", name, won(float64(-i), 1, 1)))
		r.Submissions = append(r.Submissions, name)
	}
	equal(t, "caption", reports.Figures(r)[0].Caption, "…Ann_Lee… scored the most (0); …Di_Ng… scored the least (-3).")
}
