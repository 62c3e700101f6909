package reports

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/sheet"
)

const standingsFile = "standings.csv"

// HasStandings reports whether results rank several people's agents.
func HasStandings(r *experiments.Results) bool {
	return r.Tournament || len(r.Submissions)+len(r.LeftOut) > 1
}

// saveStandings writes standings.csv, and keeps what was typed into it.
func (t target) saveStandings(r *experiments.Results) ([]string, error) {
	path := filepath.Join(t.folder, standingsFile)
	table, err := sheet.Open(path, []string{"agent"})
	if err != nil {
		return nil, err
	}
	if !table.IsOurs() && (table.Now.Column("rank") < 0 || table.Now.Column("first_fault") < 0) {
		return nil, notOurs(path)
	}
	return []string{path}, t.tell(table.Save(standingsSheet(r), sheet.Options{}))
}

// standingsSheet has a row for each agent, the best first, and then for each student who has none.
func standingsSheet(r *experiments.Results) sheet.Sheet {
	rows := [][]string{strings.Split("rank,agent,games,wins,draws,losses,errors,faults,score,score_low,score_high,rating,rating_low,rating_high,points,first_fault", ",")}
	curves := rankingCurves(r)
	for _, name := range curves {
		name = "mean_" + plain(name)
		rows[0] = append(rows[0], name, name+"_low", name+"_high")
	}
	ofResults := len(rows[0])
	isClass := len(r.Students)+len(r.LeftOut) > 0
	if isClass {
		rows[0] = append(rows[0], "student", "id", "status", "reason")
	}
	for _, s := range r.Standings() {
		row := []string{strconv.Itoa(s.Rank), escapeFormula(s.Agent)}
		for _, n := range []int{s.Games, s.Wins, s.Draws, s.Losses, s.Errors, s.Faults} {
			row = append(row, strconv.Itoa(n))
		}
		add := func(known bool, values ...float64) {
			for _, value := range values {
				row = append(row, "")
				if known {
					row[len(row)-1] = strconv.FormatFloat(toFigures(value, 12), 'f', -1, 64) // beyond which a mean is rounding error
				}
			}
		}
		score := measures(s.Cells[0].Scoring, r.Tournament)[scoreID].withinRange(s.Score)
		add(score.N > 0, score.Mean)
		add(score.N > 1, score.Low, score.High)
		tidy := func(rating float64) float64 { return math.Floor(rating*1e3+0.5) / 1e3 } // the fit's last digits are noise
		add(s.Rating.N > 0, tidy(s.Rating.Mean), tidy(s.Rating.Low), tidy(s.Rating.High))
		add(r.Tournament && s.Cells[0].Scoring.WinnerKeepsScore, s.Points)
		row = append(row, "")
		if s.FirstFault != nil {
			row[len(row)-1] = escapeFormula(causeLine(s.FirstFault.Player().Note))
		}
		for _, name := range curves {
			e := curveMeasure(name, nil).estimate(experiments.Cell{Runs: s.Runs()})
			add(e.N > 0, e.Mean)
			add(e.N > 1, e.Low, e.High)
		}
		if isClass {
			student := r.Students[s.Agent]
			row = append(row, escapeFormula(student.Student), escapeFormula(student.ID), "entered", "")
		}
		rows = append(rows, row)
	}
	for _, left := range r.LeftOut {
		row := make([]string, ofResults)
		row[1] = escapeFormula(left.Student)
		rows = append(rows, append(row, escapeFormula(left.Student), escapeFormula(left.ID), left.Status, escapeFormula(left.Reason)))
	}
	return sheet.Sheet{Header: rows[0], Rows: rows[1:]}
}

// LeftOutTable returns a row for each student who has no agent in the results.
func LeftOutTable(r *experiments.Results) []Column {
	t := tableBuilder[experiments.LeftOut]{rows: r.LeftOut}
	t.words("Student", func(l experiments.LeftOut) string { return plain(joined(" ", l.Student, l.ID)) })
	t.namesRow()
	t.words("Status", func(l experiments.LeftOut) string { return l.Status })
	t.words("Reason", func(l experiments.LeftOut) string { return plain(l.Reason) })
	return t.columns
}
