package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

// Column is one column of the table of numbers.
type Column struct {
	Name    string
	Numeric bool     // best set flush right
	Cells   []string // one for each of the results' cells, without control characters
}

// Table returns the numbers behind the figures, as people read them: a row for
// each layout, set of options, agent, opponent and seat, with "±" the half-width of a 95% interval.
func Table(r *experiments.Results) []Column {
	varying := varyingOptions(r)
	var columns []Column
	add := func(name string, numeric bool, cell func(experiments.Cell) string) {
		column := Column{Name: name, Numeric: numeric}
		for _, c := range r.Cells {
			column.Cells = append(column.Cells, cell(c))
		}
		columns = append(columns, column)
	}
	add("Layout", false, func(c experiments.Cell) string { return plain(c.Layout) })
	if len(varying) > 0 {
		add("Options", false, func(c experiments.Cell) string { return optionText(c.Options, varying) })
	}
	add("Agent", false, func(c experiments.Cell) string { return plain(c.Agent) })
	if opponentsVary(r) {
		add("Opponent", false, func(c experiments.Cell) string { return plain(c.Opponent) })
	}
	if seatsVary(r) {
		add("Seat", true, func(c experiments.Cell) string { return strconv.Itoa(c.Seat + 1) })
	}
	add("Outcome", false, outcomeText)
	for i, id := range []string{scoreID, stepsID, timeID, expandedID} {
		m := measures(games.Scoring{})[id]
		add([]string{"Score", "Steps", "Time", "Expanded"}[i], true, func(c experiments.Cell) string {
			e := m.estimate(c)
			if e.High == e.Mean {
				return m.text(e)
			}
			return m.text(e) + " ± " + m.format(e.High-e.Mean)
		})
	}
	return columns
}

func outcomeText(c experiments.Cell) string {
	var parts []string
	single := len(c.Runs)+len(c.Missing) == 1
	add := func(word string, n int) {
		if n > 0 && single {
			parts = append(parts, word)
		} else if n > 0 {
			parts = append(parts, number(float64(n))+" "+word)
		}
	}
	counts := map[games.Outcome]int{}
	for _, run := range c.Runs {
		counts[run.Player().Outcome]++
	}
	_, faulty := setbacksOf(c)
	for _, outcome := range []games.Outcome{games.Win, games.Draw, games.Loss, games.Limit, games.Failed} {
		add(string(outcome), counts[outcome])
	}
	add("with faults", faulty)
	add("not run", len(c.Missing))
	return strings.Join(parts, ", ")
}

// Notices returns what a reader should know before trusting the numbers: the
// results' warnings, the runs that are missing, and why runs were cut short.
func Notices(r *experiments.Results) []string {
	var warnings, missing []string
	var troubles grievances
	for _, warning := range r.Warnings {
		warnings = append(warnings, plain(warning))
	}
	for i, q := range requests(r) {
		for _, lack := range q.lacks() {
			if len(r.Figures) > 0 {
				warnings = append(warnings, fmt.Sprintf("[[figure]] number %d: %s", i+1, lack))
			}
		}
	}
	varying, seated := varyingOptions(r), seatsVary(r)
	for _, c := range r.Cells {
		name := joined(", ", joined(" vs ", plain(c.Agent), plain(c.Opponent))+" on "+plain(c.Layout), optionText(c.Options, varying))
		if seated {
			name += ", seat " + strconv.Itoa(c.Seat+1)
		}
		if len(c.Missing) > 0 {
			missing = append(missing, "missing: "+name+", "+seedText(c.Missing))
		}
		troubles.add(name, c)
	}
	if done, total := r.Count(); done < total {
		warnings = append(warnings, fmt.Sprintf("%s of %s missing; run the batch again to fill them in", number(float64(total-done)), count(total, "run")))
	}
	return slices.Concat(warnings, abridge(missing), abridge(troubles.lines()))
}

// grievances gathers the cells whose runs have notes, by the first note of each.
type grievances struct {
	notes []string
	cells map[string][]string
	runs  map[string]int
}

func (g *grievances) add(name string, c experiments.Cell) {
	var seeds []int64
	var note string
	for _, run := range c.Runs {
		if p := run.Player(); p.Note != "" && (p.Outcome != games.Limit || run.Setback() != "" || p.Faults > 0) {
			if seeds = append(seeds, run.Seed); note == "" {
				note, _, _ = strings.Cut(p.Note, "\n")
			}
		}
	}
	if seeds == nil {
		return
	}
	if g.cells == nil {
		g.cells, g.runs = map[string][]string{}, map[string]int{}
	}
	if g.cells[note] == nil {
		g.notes = append(g.notes, note)
	}
	g.cells[note], g.runs[note] = append(g.cells[note], name+", "+seedText(seeds)), g.runs[note]+len(seeds)
}

// lines has a line for each cell, but only one for a note that many share.
func (g *grievances) lines() (lines []string) {
	const mostAlike = 3
	for _, note := range g.notes {
		cells := g.cells[note]
		if len(cells) > mostAlike {
			cells = []string{count(g.runs[note], "run") + ", such as " + cells[0]}
		}
		for _, cell := range cells {
			lines = append(lines, cell+": "+plain(note))
		}
	}
	return lines
}

func abridge(lines []string) []string {
	const most = 12
	if len(lines) > most {
		return append(lines[:most-1], fmt.Sprintf("and %s more like these", number(float64(len(lines)-most+1))))
	}
	return lines
}

// seedText names seeds, with runs of them as ranges.
func seedText(seeds []int64) string {
	const most = 6
	if len(seeds) == 1 {
		return "seed " + strconv.FormatInt(seeds[0], 10)
	}
	var parts []string
	for i := 0; i < len(seeds); {
		if len(parts) == most {
			return fmt.Sprintf("seeds %s and %s more", strings.Join(parts, ", "), number(float64(len(seeds)-i)))
		}
		end := i
		for end+1 < len(seeds) && seeds[end+1] == seeds[end]+1 {
			end++
		}
		part := strconv.FormatInt(seeds[i], 10)
		if end > i {
			part += " to " + strconv.FormatInt(seeds[end], 10)
		}
		parts, i = append(parts, part), end+1
	}
	return "seeds " + strings.Join(parts, ", ")
}
