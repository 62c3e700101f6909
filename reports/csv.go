package reports

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/games"
)

// csvMark is how our CSV files begin.
const csvMark = "game,layout,agent,seed,outcome,score,seconds,expanded,"

// writeCSV writes a row for each run, about the agent under test; a tournament's game
// has one for each player. An option of an
// agent or a layout that a figure uses gets a column, and so does each curve's mean.
func writeCSV(out io.Writer, r *experiments.Results) error {
	named := map[string]string{}
	for _, c := range r.Cells {
		maps.Copy(named, c.Options)
	}
	var extras []csvColumn
	for _, name := range slices.Sorted(maps.Keys(named)) {
		extras = append(extras, csvColumn{"option_" + plain(name), func(c experiments.Cell, _ *experiments.Run) string { return escapeFormula(c.Options[name]) }})
	}
	extras = append(extras, extraColumns(r)...)
	header := strings.Split(csvMark+"steps,generated,peak_frontier,depth,faults,repeats,layout_source,note", ",")
	for _, extra := range extras {
		header = append(header, extra.name)
	}
	w := csv.NewWriter(out)
	_ = w.Write(header) // w.Error has any failure
	for _, c := range r.Sides() {
		for _, run := range c.Runs {
			row := csvRow(c, run)
			for _, extra := range extras {
				row = append(row, extra.cell(c, run))
			}
			_ = w.Write(row)
		}
	}
	w.Flush()
	return w.Error()
}

// csvColumn is a column that only some experiments have.
type csvColumn struct {
	name string
	cell func(experiments.Cell, *experiments.Run) string
}

func extraColumns(r *experiments.Results) (columns []csvColumn) {
	add := func(name string, cell func(experiments.Cell, *experiments.Run) string) {
		name = plain(name)
		if !slices.ContainsFunc(columns, func(c csvColumn) bool { return c.name == name }) {
			columns = append(columns, csvColumn{name, cell})
		}
	}
	if slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return c.Opponent != "" }) {
		add(opponentFactor, func(c experiments.Cell, _ *experiments.Run) string { return escapeFormula(c.Opponent) })
	}
	if slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return c.Seat > 0 }) || r.Tournament {
		add(seatFactor, func(c experiments.Cell, _ *experiments.Run) string { return strconv.Itoa(c.Seat + 1) })
	}
	if anyPlayer(r.Cells, hasMemory) {
		add("peak_memory", func(_ experiments.Cell, run *experiments.Run) string {
			if !hasMemory(run.Player()) {
				return ""
			}
			return strconv.FormatInt(run.Player().PeakMemory, 10)
		})
	}
	if anyPlayer(r.Cells, func(p *games.Player) bool { return p.NotCounted != "" }) {
		add("not_counted", func(_ experiments.Cell, run *experiments.Run) string { return escapeFormula(run.Player().NotCounted) })
	}
	for _, q := range requests(r) {
		for _, factor := range q.used {
			if strings.HasPrefix(factor, "agent.") || strings.HasPrefix(factor, "layout.") {
				add(strings.Replace(factor, ".", "_", 1), func(c experiments.Cell, _ *experiments.Run) string { return escapeFormula(c.Values[factor]) })
			}
		}
		for _, name := range q.Curves {
			mean := curveMeasure(name, nil).of
			add("mean_"+name, func(_ experiments.Cell, run *experiments.Run) string {
				if value, ok := mean(run); ok {
					return strconv.FormatFloat(value, 'f', -1, 64)
				}
				return ""
			})
		}
	}
	add("command", func(_ experiments.Cell, run *experiments.Run) string { return plain(run.CommandLine()) })
	return columns
}

// csvRow leaves empty whatever was not observed.
func csvRow(c experiments.Cell, run *experiments.Run) []string {
	p := run.Player()
	whole := func(n int64, observed bool) string {
		if !observed {
			return ""
		}
		return strconv.FormatInt(n, 10)
	}
	var score, seconds, expanded string
	played := run.Repeats > 0
	if played {
		seconds = strconv.FormatFloat(p.Seconds, 'f', -1, 64)
	}
	if value, scored := run.Score(); played && scored {
		score = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if p.Expanded != nil {
		expanded = whole(*p.Expanded, true)
	}
	return []string{
		escapeFormula(run.Game), escapeFormula(c.Layout), escapeFormula(c.Agent), whole(run.Seed, true), escapeFormula(string(p.Outcome)), score, seconds, expanded,
		whole(int64(run.Steps), played), whole(p.Generated, p.Generated > 0), whole(p.PeakFrontier, p.PeakFrontier > 0),
		whole(p.Depth, p.Depth > 0), whole(int64(p.Faults), played), whole(int64(run.Repeats), true), escapeFormula(c.LayoutSource), escapeFormula(p.Note),
	}
}

// escapeFormula keeps a spreadsheet from reading a user's text as a formula.
func escapeFormula(text string) string { return sheet.Escape(plain(text)) }
