package main

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/reports"
)

func TestAReportNoticesWhatWasHandedInSince(t *testing.T) {
	const edited = "# edited\n" + eastward
	for name, test := range map[string]struct {
		agent, says string
		then        map[string]string
	}{
		"a late student":           {"class", "s1004", map[string]string{"class/s1004/bfs.py": eastward}},
		"in a pattern":             {"class/s*/bfs.py", "s1004", map[string]string{"class/s1004/bfs.py": eastward, "class/other/bfs.py": ""}},
		"a student's new archive":  {"class", "s1002.zip", map[string]string{"class/s1002.zip": zipOf(map[string]string{"bfs.py": edited})}},
		"a student without agent":  {"class", "s1003", map[string]string{"class/s1003/bfs.py": eastward}},
		"a newer download as such": {"all.zip", "all.zip", map[string]string{"all.zip": zipOf(map[string]string{"s1001/bfs.py": eastward, "s1004/bfs.py": edited})}},
	} {
		t.Run(name, func(t *testing.T) {
			inCourse(t, map[string]string{
				"class/s1001/bfs.py": eastward, "class/s1002.zip": zipOf(map[string]string{"bfs.py": eastward}), "class/s1003/notes.txt": "",
				"all.zip":  zipOf(map[string]string{"s1001/bfs.py": eastward, "s1002/bfs.py": edited}),
				"hall.lay": "%%%%\n%P.%\n%%%%\n",
			})
			batch := "batch pacman-search --layout hall.lay --out class/out --agent " + test.agent
			expectNoWarning := func() {
				t.Helper()
				output := batchLine(t, exitDone, batch) + batchLine(t, exitDone, "report class/out")
				if strings.Contains(output, "since these runs") {
					t.Errorf("nothing has changed, but:\n%s", output)
				}
			}
			expectNoWarning()
			writeFiles(t, test.then)
			batchLine(t, exitDone, "report class/out", "removed since these runs: "+test.says+"; run the batch again")
			expectNoWarning()
		})
	}
}

func TestAnOddNumberOfGamesGivesTheMeanOfTheCSV(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "tournament arena random greedy --games 3 --max-steps 60 --out out")
	batchLine(t, exitDone, "report out --format csv")
	means := map[string]float64{}
	for _, run := range rowsOfCSV(t, "out/report.csv") {
		score, _ := strconv.ParseFloat(run["score"], 64)
		means[run["agent"]] += score / 3
	}
	results, err := experiments.Load("out")
	if err != nil || means["greedy"] == 0 {
		t.Fatal(means, err)
	}
	for _, s := range results.Standings() {
		if math.Abs(s.Score.Mean-means[s.Agent]) > 1e-9 {
			t.Errorf("%s has the mean %v, and its rows have %v", s.Agent, s.Score.Mean, means[s.Agent])
		}
	}
}

func TestIntervalsOfMatchPointsStayFrom0To1(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "tournament ropasci random greedy alphabeta:depth=1 --games 4 --out out")
	results, err := experiments.Load("out")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(results.Standings(), func(s experiments.Standing) bool { return s.Score.Low < 0 || s.Score.High > 1 }) {
		t.Fatal("no interval by Student's t leaves the range, so this tests nothing")
	}
	figures := slices.DeleteFunc(reports.Figures(results), func(f reports.Figure) bool { return f.Y.Name != "Match points" })
	if len(figures) == 0 {
		t.Fatal("there is no figure of match points")
	}
	for _, p := range figures[0].Series[0].Points {
		if p.Low < 0 || p.High > 1 {
			t.Errorf("the whisker of %s runs from %v to %v", p.Label, p.Low, p.High)
		}
	}
}

// rowsOfCSV returns each row's cells by their headings.
func rowsOfCSV(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(textOf(t, path), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range line {
			row[lines[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}
