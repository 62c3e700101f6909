package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// crossTable has each agent's record against each other, in the order of their ranks.
type crossTable struct {
	Size    string // how much a cell has room for: "records", "shares" or "shades"
	Columns []crossAgent
	Rows    []crossRow
	Games   crossGames
}

type (
	crossAgent struct {
		Index             int // in the standings
		Head, Name, Short string
	}
	crossRow struct {
		crossAgent
		Cells []crossCell
	}
	crossCell struct {
		Record, Text string // both empty if the two did not meet
		Shade        int    // from 0, all lost, to 6, all won
	}
)

// crossGames tells the page's script which games were played. A large tournament has
// many thousands, so their commands are kept in parts.
type crossGames struct {
	Specs []string      `json:"specs"` // how a command spells each agent of the standings
	Forms []commandForm `json:"forms"`
	// Meetings has an entry for each layout, set of options and seating of a pair that was
	// played: the first agent, the second, the form, and the first's wins, draws and losses.
	Meetings [][6]int `json:"meetings"`
}

// commandForm is what the commands of some meetings share.
type commandForm struct {
	About  string `json:"about"`  // where and under which seeds they were played
	Before string `json:"before"` // the words before the agents; empty if no command is known
	After  string `json:"after"`
}

func newCrossTable(r *experiments.Results, standings []experiments.Standing) *crossTable {
	const mostRecords, mostShares = 14, 30
	t := &crossTable{Size: "records", Games: newCrossGames(r, standings)}
	abbreviation := abbreviations(r)
	names := xslices.Map(standings, func(s experiments.Standing) string { return abbreviation.Replace(plain(s.Agent)) })
	var opponents []string
	for i, short := range cutApart(names, oneLine(labelLength+4)) {
		s := standings[i]
		agent := crossAgent{Index: i, Head: strconv.Itoa(i + 1), Name: plain(s.Agent), Short: short}
		t.Rows = append(t.Rows, crossRow{crossAgent: agent})
		fixed := slices.Contains(r.Fixed, s.Agent)
		if fixed {
			agent.Head = short
		}
		if fixed || r.Fixed == nil {
			opponents = append(opponents, s.Agent)
			t.Columns = append(t.Columns, agent)
		}
	}
	if len(opponents) > mostShares {
		t.Size = "shades"
	} else if len(opponents) > mostRecords {
		t.Size = "shares"
	}
	for i, s := range standings {
		runs := map[string][]*experiments.Run{}
		for _, c := range s.Cells {
			runs[c.Opponent] = append(runs[c.Opponent], c.Runs...)
		}
		for _, opponent := range opponents {
			t.Rows[i].Cells = append(t.Rows[i].Cells, t.cell(runs[opponent]))
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row crossRow) bool {
		return !slices.ContainsFunc(row.Cells, func(c crossCell) bool { return c.Record != "" })
	})
	return t
}

func (t *crossTable) cell(runs []*experiments.Run) crossCell {
	if len(runs) == 0 {
		return crossCell{}
	}
	wins, draws, losses := record(runs)
	share := (float64(wins) + float64(draws)/2) / float64(len(runs))
	c := crossCell{Record: fmt.Sprintf("%d–%d–%d", wins, draws, losses), Shade: int(math.Round(6 * share))}
	switch t.Size {
	case "records":
		c.Text = c.Record
	case "shares":
		c.Text = number(math.Round(100 * share))
	}
	return c
}

func record(runs []*experiments.Run) (wins, draws, losses int) {
	for _, run := range runs {
		switch run.Verdict() {
		case games.Win:
			wins++
		case games.Draw:
			draws++
		default:
			losses++
		}
	}
	return wins, draws, losses
}

func newCrossGames(r *experiments.Results, standings []experiments.Standing) crossGames {
	all := crossGames{Specs: make([]string, len(standings))}
	index := map[string]int{}
	for i, s := range standings {
		index[s.Agent] = i
	}
	varying := varyingOptions(r)
	forms := map[commandForm]int{}
	for _, c := range r.Cells {
		if len(c.Runs) == 0 {
			continue
		}
		first, second := index[c.Agent], index[c.Opponent]
		shown := c.Runs[MostNotable(c.Runs)]
		form := commandForm{About: joined(", ", "on "+plain(c.Layout), optionText(c.Options, varying), seedsPlayed(c.Runs, shown))}
		words := shown.Command()
		if at := slices.Index(words, "--agent"); at >= 0 && len(shown.Players) == 2 { // --agent A --agent B
			form.Before = plain(input.ShellLine(words[:at]))
			form.After = plain(input.ShellLine(words[at+4:]))
			all.Specs[first] = plain(input.ShellLine(words[at+1 : at+2]))
			all.Specs[second] = plain(input.ShellLine(words[at+3 : at+4]))
		}
		if _, known := forms[form]; !known {
			forms[form] = len(all.Forms)
			all.Forms = append(all.Forms, form)
		}
		wins, draws, losses := record(c.Runs)
		all.Meetings = append(all.Meetings, [6]int{first, second, forms[form], wins, draws, losses})
	}
	return all
}

func seedsPlayed(runs []*experiments.Run, shown *experiments.Run) string {
	seeds := xslices.Map(runs, func(run *experiments.Run) int64 { return run.Seed })
	if len(runs) == 1 {
		return seedText(seeds)
	}
	return seedText(seeds) + " (the command is for " + seedText([]int64{shown.Seed}) + ")"
}
