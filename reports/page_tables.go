package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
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
		Text, Colour, Value string
		Numeric, Marked     bool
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
			if column.values != nil && !math.IsNaN(column.values[i]) {
				cell.Value = strconv.FormatFloat(column.values[i], 'g', 10, 64)
			}
			cell.Marked = (column.Name == "Errors" || column.Name == "Faults") && cell.Text != "0"
			if at := slices.IndexFunc(p.Agents, func(s swatch) bool { return s.Name == strings.TrimSuffix(cell.Text, fixedMark) }); at >= 0 && (column.Name == "Agent" || column.Name == "Minus") {
				cell.Colour = p.Agents[at].Colour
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
	if len(r.Cells) > mostRows {
		p.Notices = append(p.Notices, "the table of all "+text.Plural(len(r.Cells), "combination")+" is left out; `frontier report --format csv` has every game")
		return
	}
	about := "one game each"
	if slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return len(c.Runs) > 1 }) {
		about = "means over the seeds; ± gives a 95% confidence interval where they differ"
	}
	p.Numbers = p.newTable("numbers", "The numbers", about, Table(r))
	p.Numbers.Folded = IsContest(r) && len(r.Cells) > mostOpenRows
	outcome := slices.IndexFunc(p.Numbers.Columns, func(c Column) bool { return c.Name == "Outcome" })
	for i, c := range r.Cells {
		row := &p.Numbers.Rows[i]
		row.Opens = i > 0 && (c.Layout != r.Cells[i-1].Layout || fmt.Sprint(c.Options) != fmt.Sprint(r.Cells[i-1].Options))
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

func (p *page) addLeaderboard(r *experiments.Results, standings []experiments.Standing) {
	columns := Leaderboard(r, standings[:min(len(standings), mostRows+1)]) // the last row shown has a lead too
	if len(standings) > mostRows {
		p.Notices = append(p.Notices, "the leaderboard has the best "+number(mostRows)+" of "+text.Plural(len(standings), "agent")+"; `frontier report --format csv` has every game")
		for i := range columns {
			columns[i].Cells = columns[i].Cells[:mostRows]
		}
	}
	p.Leaderboard = p.newTable("leaderboard", "Leaderboard", LeaderboardKey(r), columns)
	for i := range p.Leaderboard.Rows {
		p.Leaderboard.Rows[i].Command = watchLine(standings[i].Runs())
	}
}

// crossTable has each agent's record against each other, in the order of their ranks.
type crossTable struct {
	Size    string // how much a cell has room for: "records", "shares" or "shades"
	Columns []crossAgent
	Rows    []crossRow
	// The words of a game's command before and after its agents, and its seeds.
	Before, After, Seeds string
}

type (
	crossAgent struct{ Head, Name, Spec string }
	crossRow   struct {
		crossAgent
		Cells []crossCell
	}
	crossCell struct {
		Record, Text string // both empty if the two did not meet
		Shade        int    // from 0, all lost, to 6, all won
	}
)

func newCrossTable(r *experiments.Results, standings []experiments.Standing) *crossTable {
	const mostRecords, mostShares = 14, 36
	t := &crossTable{Size: "records"}
	var opponents []string
	for i, s := range standings {
		agent := crossAgent{Head: strconv.Itoa(i + 1), Name: plain(s.Agent)}
		if runs := s.Runs(); len(runs) > 0 {
			agent.Spec = t.agentArg(runs[0])
		}
		fixed := slices.Contains(r.Fixed, s.Agent)
		if fixed || r.Fixed == nil {
			opponents = append(opponents, s.Agent)
			t.Columns = append(t.Columns, agent)
		}
		if fixed {
			t.Columns[len(t.Columns)-1].Head = agent.Name
		}
		t.Rows = append(t.Rows, crossRow{crossAgent: agent})
	}
	if len(opponents) > mostShares {
		t.Size = "shades"
	} else if len(opponents) > mostRecords {
		t.Size = "shares"
	}
	for i, s := range standings {
		records := map[string][3]int{}
		for _, c := range s.Cells {
			record := records[c.Opponent]
			for _, run := range c.Runs {
				record[max(0, slices.Index([]games.Outcome{games.Win, games.Draw, games.Loss}, run.Verdict()))]++
			}
			records[c.Opponent] = record
		}
		for _, opponent := range opponents {
			t.Rows[i].Cells = append(t.Rows[i].Cells, t.cell(records[opponent]))
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row crossRow) bool {
		return !slices.ContainsFunc(row.Cells, func(c crossCell) bool { return c.Record != "" })
	})
	if len(r.Folders) > 0 {
		t.Seeds = seedText(r.Folders[0].Spec.Seeds)
	}
	return t
}

// agentArg takes the words that all games share from the first run that it is
// given, and returns how a command spells the run's agent.
func (t *crossTable) agentArg(run *experiments.Run) string {
	setup, known := run.Setup()
	if !known || len(setup.Agents) != 2 {
		return ""
	}
	const firstAgent, agentsEnd = 4, 7 // frontier play GAME --agent A --agent B
	words := run.Command()
	if t.Before == "" {
		t.Before = plain(input.ShellLine([]string{words[0], "play", words[2]}))
		t.After = plain(input.ShellLine(words[agentsEnd:]))
	}
	return plain(input.ShellLine([]string{words[firstAgent+2*run.Seat]}))
}

func (t *crossTable) cell(record [3]int) crossCell {
	played := record[0] + record[1] + record[2]
	if played == 0 {
		return crossCell{}
	}
	share := (float64(record[0]) + float64(record[1])/2) / float64(played)
	c := crossCell{Record: strings.ReplaceAll(strings.Trim(fmt.Sprint(record), "[]"), " ", "–"), Shade: int(math.Round(6 * share))}
	switch t.Size {
	case "records":
		c.Text = c.Record
	case "shares":
		c.Text = number(math.Round(100 * share))
	}
	return c
}
