package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

func matrixView(r *lens.MatrixRecording, position int) view {
	m := r.View(position)
	v := view{board: m.Scene(m.Current[0], m.Current[1]), usual: []Part{Board, Table}, counts: []scene.Fact{count("expanded", m.Expanded), count("payoffs", m.Known)}}
	if m.Solved {
		v.counts = append(v.counts, scene.Fact{Name: "value", Value: payoff(m.Value)})
	}
	v.parts = map[Part]func() diagram.Drawing{Table: func() diagram.Drawing { return payoffTable(m) }}
	return v
}

func payoff(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return text.Number(math.Round(10*x) / 10)
}

// firstAnd returns the numbers below a count, at most so many, of which one is the current one.
func firstAnd(current, count, most int) []int {
	var shown []int
	for i := range min(count, most) {
		shown = append(shown, i)
	}
	if current >= most {
		shown[most-1] = current
	}
	return shown
}

func payoffTable(m lens.MatrixView) diagram.Drawing {
	const mostColumns = 6
	share := func(a lens.MatrixAction) string {
		if !a.InPlay || !m.Solved {
			return ""
		}
		return lens.Percent(a.P)
	}
	columns := firstAnd(m.Current[1], len(m.Actions[1]), mostColumns)
	table := diagram.Table{Head: []string{m.Players[0] + " ↓  " + m.Players[1] + " →", "mix", "gets"}}
	for _, j := range columns {
		action := m.Actions[1][j]
		table.Head = append(table.Head, strings.ReplaceAll(action.Label, " ", "\n")+"\n"+share(action))
	}
	for _, i := range firstAnd(m.Current[0], len(m.Actions[0]), mostRows) {
		action := m.Actions[0][i]
		row := diagram.TableRow{Cells: []string{action.Label, share(action), payoff(action.ExpectedPayoff)}, Marked: i == m.Current[0]}
		if action.Chosen {
			row.Cells[0] += " (drawn)"
		}
		for _, j := range columns {
			value, known := m.Payoff(i, j)
			if row.Marked && j == m.Current[1] {
				row.Bold = []int{len(row.Cells)}
			}
			if known {
				row.Cells = append(row.Cells, payoff(value))
			} else {
				row.Cells = append(row.Cells, "·")
			}
		}
		table.Rows = append(table.Rows, row)
	}
	table.Note = "A dot is a payoff that has not been needed."
	if len(table.Rows) < len(m.Actions[0]) || len(columns) < len(m.Actions[1]) {
		table.Note += fmt.Sprintf(" The matrix is cut to %d by %d of its %d by %d moves.", len(table.Rows), len(columns), len(m.Actions[0]), len(m.Actions[1]))
	}
	return headed(fmt.Sprintf("Payoffs at depth %d", m.Depth), table.Draw())
}

func beliefView(r *lens.BeliefRecording, side Side) view {
	b := r.View(side.Position, -1)
	v := view{board: b.Scene, usual: []Part{Board, Table}}
	if side.Program && !b.Observed { // the recording is the referee's, and the program tells its own belief only after a whole update
		v.heading = "The exact filter's belief"
		if b.Reference != nil {
			v.board, v.heading = r.ReferenceScene(side.Position, b.Subject), "The program's own belief"
		}
	}
	if b.Reading != "" {
		v.counts = append(v.counts, scene.Fact{Name: "reading", Value: b.Reading})
	}
	if b.Posterior != nil {
		v.counts = append(v.counts, scene.Fact{Name: "normaliser", Value: lens.Probability(b.Normaliser)})
	}
	v.counts = append(v.counts, scene.Fact{Name: "entropy", Value: text.Number(b.Entropy) + " bits"})
	v.parts = map[Part]func() diagram.Drawing{Table: func() diagram.Drawing { return beliefTable(b) }}
	return v
}

func beliefTable(b lens.BeliefView) diagram.Drawing {
	table := diagram.Table{Head: []string{b.Adapter.Noun}, Bars: true}
	var columns [][]float64
	add := func(name string, column []float64) {
		if column != nil {
			table.Head = append(table.Head, name)
			columns = append(columns, column)
		}
	}
	add("prior", b.Prior)
	add("likelihood", b.Likelihood)
	add("posterior", b.Posterior)
	if b.Stage == "resample" {
		add("resampled", b.Belief)
	}
	add(b.ReferenceName, b.Reference)

	shown := slices.Clone(b.Order[:min(len(b.Order), mostRows)])
	marked := -1
	if b.Departure != nil {
		marked = b.Departure.Hypothesis
	}
	if marked >= 0 && len(shown) > 0 && !slices.Contains(shown, marked) {
		shown[len(shown)-1] = marked
	}
	fullBar := 1.0
	if b.Ranked && slices.Max(b.Belief) > 0 && slices.Max(b.Belief) < 0.5 {
		fullBar = slices.Max(b.Belief)
		table.Note = "A full bar is " + lens.Probability(fullBar) + "."
	}
	for _, h := range shown {
		row := diagram.TableRow{Cells: []string{b.Adapter.Label(h)}, Share: b.Belief[h] / fullBar, Marked: h == marked}
		for _, column := range columns {
			row.Cells = append(row.Cells, lens.Probability(column[h]))
		}
		if b.Likelihood != nil && b.Particles > 0 && b.Prior[h] == 0 {
			row.Cells[2] = "–" // no particle was there to be weighed
		}
		table.Rows = append(table.Rows, row)
	}
	if len(shown) < len(b.Order) {
		table.Note = strings.TrimSpace(fmt.Sprintf("The table is cut to %d of %s. %s", len(shown), text.Plural(len(b.Order), b.Adapter.Noun), table.Note))
	}
	return headed("Belief about "+b.Adapter.Subjects[b.Subject], table.Draw())
}

func callsView(r lens.CallsRecording, position int) view {
	c := r.View(position, mostRows)
	v := view{board: c.Scene, usual: []Part{Board, Table}, counts: []scene.Fact{count("calls", c.Calls), count("depth", c.Depth)}}
	v.parts = map[Part]func() diagram.Drawing{Table: func() diagram.Drawing { return callsTable(c) }}
	return v
}

func callsTable(c lens.CallsView) diagram.Drawing {
	rows := c.Rows[max(0, len(c.Rows)-mostRows):]
	table := diagram.Table{Head: []string{"call", "result"}}
	top := math.MaxInt
	for _, call := range rows {
		top = min(top, call.Depth)
	}
	for _, call := range rows {
		row := diagram.TableRow{Cells: []string{call.Call, call.Result}, Indent: call.Depth - top, Marked: call.Current}
		if call.Omitted > 0 {
			row.Cells[0] = "… " + call.Call
		} else if call.Result == "" {
			row.Bold = []int{0}
		}
		table.Rows = append(table.Rows, row)
	}
	table.Note = "A call in bold is in progress."
	if len(rows) == 0 {
		table.Note = "None of its functions has been called yet."
	}
	return headed("Calls", table.Draw())
}
