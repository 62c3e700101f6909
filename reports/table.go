package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Column is one column of a table.
type Column struct {
	Name     string
	Numeric  bool     // best set flush right
	NamesRow bool     // it says which row this is, so a table that is split repeats it and the columns before it
	Cells    []string // one for each row, without control characters

	values []float64 // of a numeric column, to sort by; NaN where there is none
}

// tableBuilder makes columns of some rows.
type tableBuilder[Row any] struct {
	rows    []Row
	columns []Column
}

func (t *tableBuilder[Row]) words(name string, cell func(Row) string) {
	t.columns = append(t.columns, Column{Name: name, Cells: xslices.Map(t.rows, cell)})
}

func (t *tableBuilder[Row]) numbers(name string, cell func(Row) (string, float64)) {
	column := Column{Name: name, Numeric: true}
	for _, row := range t.rows {
		text, value := cell(row)
		column.Cells = append(column.Cells, text)
		column.values = append(column.values, value)
	}
	t.columns = append(t.columns, column)
}

// namesRow marks the column that was added last as one that names its row.
func (t *tableBuilder[Row]) namesRow() { t.columns[len(t.columns)-1].NamesRow = true }

// withMargin returns an estimate as a table shows it, and its value.
func (m measure) withMargin(e experiments.Estimate) (string, float64) {
	switch {
	case e.N == 0:
		return m.text(e), math.NaN()
	case e.High == e.Mean:
		return m.text(e), e.Mean
	}
	return m.text(e) + " ± " + m.format(e.High-e.Mean), e.Mean
}

// tableRows returns the cells of [Table]. A tournament's game is in two: one for each player.
func tableRows(r *experiments.Results) []experiments.Cell {
	if !r.Tournament {
		return r.Cells
	}
	ranks := map[string]int{}
	for i, s := range r.Standings() {
		ranks[s.Agent] = i
	}
	var rows []experiments.Cell
	for _, g := range groupBy(r.Sides(), func(c experiments.Cell) string { return fmt.Sprint(c.Layout, c.Options) }) {
		rows = append(rows, slices.SortedStableFunc(slices.Values(g.cells), func(a, b experiments.Cell) int {
			return cmp.Or(ranks[a.Agent]-ranks[b.Agent], ranks[a.Opponent]-ranks[b.Opponent], a.Seat-b.Seat)
		})...)
	}
	return rows
}

// Table returns the numbers behind the figures, as people read them: a row for
// each layout, set of options, agent, opponent and seat, with "±" the half-width of a 95% interval.
func Table(r *experiments.Results) []Column {
	t := tableBuilder[experiments.Cell]{rows: tableRows(r)}
	varying := varyingOptions(r)
	t.words("Layout", func(c experiments.Cell) string { return plain(c.Layout) })
	if len(varying) > 0 {
		t.words("Options", func(c experiments.Cell) string { return optionText(c.Options, varying) })
	}
	t.words("Agent", func(c experiments.Cell) string { return plain(c.Agent) })
	t.namesRow()
	if opponentsVary(r) || r.Tournament {
		t.words("Opponent", func(c experiments.Cell) string { return plain(c.Opponent) })
		t.namesRow()
	}
	if seatsVary(r) || r.Tournament {
		t.numbers("Seat", func(c experiments.Cell) (string, float64) { return strconv.Itoa(c.Seat + 1), float64(c.Seat) })
		t.namesRow()
	}
	t.words("Outcome", outcomeText)
	for i, id := range []string{scoreID, stepsID, timeID, expandedID} {
		m := measures(games.Scoring{}, r.Tournament)[id]
		t.numbers([]string{"Score", "Steps", "Time", "Expanded"}[i], func(c experiments.Cell) (string, float64) { return m.withMargin(m.estimate(c)) })
	}
	shown := []string{scoreID} // its mean over a game would be taken for the mean over the seeds
	for _, figure := range append(slices.Clip(r.Figures), experiments.FigureSpec{Curves: rankingCurves(r)}) {
		for _, name := range figure.Curves {
			m := curveMeasure(name, r.Cells)
			if !slices.Contains(shown, name) && slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return m.estimate(c).N > 0 }) {
				t.numbers(text.Capital(m.name), func(c experiments.Cell) (string, float64) { return m.withMargin(m.estimate(c)) })
			}
			shown = append(shown, name)
		}
	}
	return t.columns
}

var plurals = map[games.Outcome]string{games.Win: "wins", games.Draw: "draws", games.Loss: "losses", games.Limit: "limits", games.Failed: "errors"}

func outcomeText(c experiments.Cell) string {
	var parts []string
	single := len(c.Runs)+len(c.Missing) == 1
	add := func(word string, n int) {
		if n > 0 && single {
			parts = append(parts, word)
		} else if n > 0 {
			parts = append(parts, text.Count(n)+" "+word)
		}
	}
	counts := map[games.Outcome]int{}
	for _, run := range c.Runs {
		counts[run.Player().Outcome]++
	}
	for _, outcome := range []games.Outcome{games.Win, games.Draw, games.Loss, games.Limit, games.Failed} {
		if counts[outcome] > 1 {
			add(plurals[outcome], counts[outcome])
		} else {
			add(string(outcome), counts[outcome])
		}
	}
	add("with faults", faultyRuns(c))
	add("not run", len(c.Missing))
	return strings.Join(parts, ", ")
}
