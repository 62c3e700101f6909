package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

const (
	// A table with more rows scrolls or is folded away, and with far more is left to the CSV file.
	mostOpenRows = 60
	mostRows     = 2000
)

type (
	pageTable struct {
		ID, Name, Note string
		Folded, Long   bool
		Columns        []Column
		Rows           []pageRow
	}
	pageRow struct {
		Opens   bool // a new section
		Cells   []pageCell
		Command string // shows one of its games
	}
	pageCell struct {
		Text, Colour, Value   string
		Over                  string // whom a lead is over, for when that is no longer the next row
		Numeric, Marked, Long bool
	}
	pageFault struct{ Agent, Count, Game, Note, Command string }
)

// Watchable reports whether the rows have commands.
func (t pageTable) Watchable() bool {
	return slices.ContainsFunc(t.Rows, func(row pageRow) bool { return row.Command != "" })
}

func (p *page) newTable(id, name, note string, columns []Column) *pageTable {
	t := &pageTable{ID: id, Name: name, Note: note, Columns: columns, Rows: make([]pageRow, len(columns[0].Cells))}
	t.Long = len(t.Rows) > mostOpenRows && !p.Contest
	for i := range t.Rows {
		for _, column := range columns {
			cell := pageCell{Text: column.Cells[i], Numeric: column.Numeric}
			if column.Numeric {
				cell.Text = keepUnits.Replace(cell.Text)
			}
			cell.Long = !column.Numeric && textWidth(cell.Text) > longName
			if column.values != nil && !math.IsNaN(column.values[i]) {
				cell.Value = strconv.FormatFloat(column.values[i], 'g', 10, 64)
			}
			cell.Marked = (column.Name == "Errors" || column.Name == "Faults") && cell.Text != "0"
			if column.Name == "Agent" || column.Name == "Minus" {
				cell.Colour = p.colours[strings.TrimSuffix(cell.Text, fixedMark)]
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, cell)
		}
	}
	return t
}

// watchLine returns the command that shows the run most worth watching.
func watchLine(runs []*experiments.Run) string {
	if len(runs) == 0 {
		return ""
	}
	return plain(runs[MostNotable(runs)].CommandLine())
}

func (p *page) addNumbers(r *experiments.Results) {
	if len(r.Sides()) > mostRows {
		p.Notices = append(p.Notices, "the table of all "+text.Plural(len(r.Sides()), "combination")+" is left out; `frontier report --format csv` has every game")
		return
	}
	about := "one game each"
	if slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return len(c.Runs) > 1 }) {
		about = "means over the seeds; ± gives a 95% confidence interval where they differ"
	}
	if r.Tournament {
		about += "; a game counts in the rows of both its players"
	}
	cells := tableRows(r)
	p.Numbers = p.newTable("numbers", "The numbers", about, Table(r))
	p.Numbers.Folded = IsContest(r) && len(cells) > mostOpenRows
	outcome := slices.IndexFunc(p.Numbers.Columns, func(c Column) bool { return c.Name == "Outcome" })
	for i, c := range cells {
		row := &p.Numbers.Rows[i]
		row.Opens = i > 0 && (c.Layout != cells[i-1].Layout || fmt.Sprint(c.Options) != fmt.Sprint(cells[i-1].Options))
		row.Cells[outcome].Marked = setbackMark(c) != ""
		row.Command = watchLine(c.Runs)
	}
}

func (p *page) addStandings(r *experiments.Results, standings []experiments.Standing) {
	for _, s := range standings {
		if run := s.FirstFault; run != nil {
			p.Faults = append(p.Faults, pageFault{
				plain(s.Agent), faultCount(s), Describe(run), input.Printable(run.Player().Note), plain(run.CommandLine()),
			})
		}
	}
	if len(standings) < 2 {
		return
	}
	p.addLeaderboard(r, standings)
	if columns := Differences(r, standings); columns != nil {
		p.Differences = p.newTable("differences", "Does one beat another?", "differences in "+comparedBy(r)+" in the same games, so that the luck of a seed cancels", columns)
	}
	if r.Tournament {
		p.Cross = newCrossTable(r, standings)
	}
}

// addLeftOut lists the students who have no row of the leaderboard.
func (p *page) addLeftOut(r *experiments.Results) {
	if len(r.LeftOut) == 0 {
		return
	}
	t := tableBuilder[experiments.LeftOut]{rows: r.LeftOut}
	t.words("Student", func(l experiments.LeftOut) string { return plain(l.Student) })
	if slices.ContainsFunc(r.LeftOut, func(l experiments.LeftOut) bool { return l.ID != "" }) {
		t.words("ID", func(l experiments.LeftOut) string { return plain(l.ID) })
	}
	t.words("Status", func(l experiments.LeftOut) string { return plain(l.Status) })
	t.words("Reason", func(l experiments.LeftOut) string { return plain(l.Reason) })
	p.LeftOut = p.newTable("left-out", "Left out", "no agent of theirs was entered, so they have no rank", t.columns)
}

func (p *page) addLeaderboard(r *experiments.Results, standings []experiments.Standing) {
	columns := Leaderboard(r, standings[:min(len(standings), mostRows+1)]) // the last row shown has a lead too
	if len(standings) > mostRows {
		p.Notices = append(p.Notices, "the leaderboard has the best "+number(mostRows)+" of "+text.Plural(len(standings), "agent")+"; `frontier report --format csv` has every game")
		for i := range columns {
			columns[i].Cells = columns[i].Cells[:mostRows]
		}
	}
	p.Leaderboard = p.newTable("leaderboard", "Leaderboard", LeaderboardKey(r), columns)
	short := abbreviations(r)
	for i := range p.Leaderboard.Rows {
		row := &p.Leaderboard.Rows[i]
		row.Command = watchLine(standings[i].Runs())
		if i+1 < len(standings) {
			row.Cells[len(row.Cells)-1].Over = short.Replace(plain(standings[i+1].Agent))
		}
	}
}
