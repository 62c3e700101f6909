package stepper

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

// frontier is the list of the search lens: the node of this step, and below it the frontier
// in the order it will be popped.
type frontier struct {
	selected int // a rank in the frontier, or -1 for the node of this step
	first    int

	recording lens.Recording
	query     lens.SearchQuery
	view      lens.SearchView
}

// frontierHead is the lines above the list: the column names, the node and a rule.
const frontierHead = 3

func (f *frontier) moved()              { f.selected, f.first = -1, 0 }
func (f *frontier) keys() []key.Binding { return []key.Binding{selectKey, pageKey} }

func (f *frontier) about() string {
	if f.view.Observed {
		return "Each step is a node that the program took from its frontier or expanded; + marks what that added. " + f.aboutProgram() + " The board shows the selected node."
	}
	return "Each step takes the top node of the frontier and expands it; + marks what that added. " +
		"g is the cost so far, h the estimate of the rest, f their sum. The board shows the selected node."
}

func (f *frontier) aboutProgram() string {
	switch v := &f.view; {
	case v.Inferred:
		return "No container was seen, so the list is the states that it has generated and not yet expanded."
	case v.Order == lens.Unordered:
		return "The list is its own frontier, but the run does not show in which order that is kept."
	case v.HasG && v.HasH:
		return "The list is its own frontier, in order. g is the cost so far, h the estimate of the rest, f its priority; a number that the run does not show is blank."
	}
	return "The list is its own frontier, in the order of leaving. g and h are shown where the run proves them."
}

// click selects the first listed node at a place.
func (f *frontier) click(at scene.Point) {
	for i, row := range f.view.Frontier {
		if row.At == at {
			f.selected = f.query.First + i
			return
		}
	}
}

func (f *frontier) press(k tea.KeyMsg) bool {
	switch {
	case key.Matches(k, selectKey):
		f.move(ui.Direction(k))
	case key.Matches(k, pageKey):
		f.move(ui.Direction(k) * max(1, f.query.Rows))
	default:
		return false
	}
	return true
}

func (f *frontier) move(by int) { f.selected = max(-1, f.selected+by) }

func (f *frontier) read(recording lens.Recording, position, height int) panelView {
	rows := max(0, height-frontierHead)
	for range 2 { // the first answer may show that the selection is past the end
		f.first = ui.Window(f.first, f.selected, rows, f.first+f.selected+rows+1)
		if q := (lens.SearchQuery{Position: position, First: f.first, Rows: rows, Selected: f.selected}); q != f.query || recording != f.recording {
			f.recording = recording
			f.query = q
			f.view = recording.(*lens.SearchRecording).View(q)
		}
		f.selected = min(f.selected, f.view.Waiting-1)
		f.first = max(0, min(f.first, f.view.Waiting-rows))
	}
	v := &f.view
	s := panelView{title: fmt.Sprintf("Frontier (%s)", text.Count(v.Waiting)), scene: v.Scene, counters: []scene.Fact{
		{Name: "expanded", Value: text.Count(v.Expanded)},
		{Name: "generated", Value: text.Count(v.Generated)},
		{Name: "frontier", Value: fmt.Sprintf("%s (peak %s)", text.Count(v.Waiting), text.Count(v.Peak))},
	}}
	s.selected = v.Current.Label
	if f.selected >= f.query.First && f.selected-f.query.First < len(v.Frontier) {
		s.selected = v.Frontier[f.selected-f.query.First].Label
	}
	if v.Inferred {
		s.title = fmt.Sprintf("Not yet expanded (%s)", text.Count(v.Waiting))
		s.counters = s.counters[:2]
	}
	s.title += f.round()
	return s
}

// round returns what the title says of the round, if the search has several.
func (f *frontier) round() string {
	if !f.view.Options.Algorithm.Deepens() {
		return ""
	}
	return fmt.Sprintf(" · round %d, bound %s", f.view.Round, text.Number(f.view.Bound))
}

// column is a number shown for every node.
type column struct {
	name  string
	value func(lens.SearchRow) string
	ranks bool // the frontier is ordered by it
	right int  // the screen column after it
}

// columns returns the numbers that mean something to the algorithm.
func (f *frontier) columns() []column {
	a := f.view.Options.Algorithm
	depth := column{name: "depth", value: func(r lens.SearchRow) string { return text.Count(r.Depth) }, ranks: a == search.BFS || a.DepthFirst()}
	g := column{name: "g", value: func(r lens.SearchRow) string { return knownNumber(r.G) }, ranks: a == search.UCS}
	h := column{name: "h", value: func(r lens.SearchRow) string { return knownNumber(r.H) }, ranks: a == search.Greedy}
	total := column{name: "f", value: func(r lens.SearchRow) string { return knownNumber(r.F) }, ranks: a == search.AStar}
	switch {
	case f.view.Observed:
		return f.programColumns(depth, g, h, total)
	case a.Informed():
		return []column{g, h, total}
	}
	return []column{depth, g}
}

// programColumns returns the numbers that a program's run has shown.
func (f *frontier) programColumns(depth, g, h, total column) []column {
	v := &f.view
	ranked := v.Order == lens.Priority
	depth.ranks, g.ranks, h.ranks, total.ranks = false, false, false, ranked
	columns := []column{depth}
	switch {
	case v.HasG && v.HasH && ranked:
		return []column{g, h, total}
	case v.HasG && v.HasH:
		columns = []column{g, h}
	case v.HasG && ranked:
		columns = []column{g}
	case v.HasG:
		columns = append(columns, g)
	case v.HasH:
		columns = append(columns, h)
	}
	if ranked {
		columns = append(columns, column{name: "priority", value: func(r lens.SearchRow) string { return priority(r.Priority) }, ranks: true})
	}
	return columns
}

// knownNumber leaves blank what a program's run does not show.
func knownNumber(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return text.Number(x)
}

// layOut places the columns after the labels, and returns the labels' width. What
// does not fit comes off the notes, and then off the labels.
func (f *frontier) layOut(c ui.Canvas, columns []column) int {
	const markWidth, noteWidth = 2, 9
	rows := append([]lens.SearchRow{f.view.Current}, f.view.Frontier...)
	labels := xslices.Max(rows, func(row lens.SearchRow) int { return c.Width(row.Label) })
	numbers, gap := 0, 1
	if c.W > 50 {
		gap = 3
	}
	least := 3 // so that the columns stay put as the numbers grow, unless the labels need the room
	if markWidth+labels+len(columns)*(gap+least) > c.W {
		least = 1
	}
	for i, col := range columns {
		width := max(least, len(col.name), xslices.Max(rows, func(row lens.SearchRow) int { return c.Width(col.value(row)) }))
		numbers += gap + width
		columns[i].right = numbers
	}
	room := c.W - markWidth - numbers
	labels = max(min(labels, room), min(24, room-noteWidth))
	for i := range columns {
		columns[i].right += markWidth + labels
	}
	return labels
}

func (f *frontier) draw(c ui.Canvas) {
	c = c.Inset(1, 0)
	columns := f.columns()
	labels := f.layOut(c, columns)
	end := columns[len(columns)-1].right

	drawRow := func(y, rank int, row lens.SearchRow, note string) {
		line, style, mark := c.Row(y), ui.Plain, ""
		if row.New {
			style, mark = ui.Style{Fg: ui.Good}, "+"
		}
		if rank == f.selected {
			line.Fill(ui.Plain.On(ui.Selection))
			style.Bold, mark = true, "▸"
		}
		line.Text(0, 0, style, mark)
		line.Sub(2, 0, labels, 1).Text(0, 0, style, fitLabel(c, row.Label, labels))
		for _, col := range columns {
			numberStyle := style
			numberStyle.Bold = style.Bold || col.ranks
			line.Right(col.right, 0, numberStyle, col.value(row))
		}
		if x := end + max(1, min(3, c.W-end-8)); x+len(note) <= c.W {
			line.Text(x, 0, ui.Quiet, note)
		}
		line.OnSelect(func() { f.selected = rank })
	}

	c.Text(2, 0, ui.Quiet, "node")
	for _, col := range columns {
		style := ui.Quiet
		if col.ranks {
			style = ui.Heading
		}
		c.Right(col.right, 0, style, col.name)
	}
	drawRow(1, -1, f.view.Current, "")
	divider := "↑ " + f.view.Activity + "  ↓ " + f.waiting()
	if 2+c.Width(divider) > c.W {
		divider = strings.TrimSuffix(divider, ", in order")
	}
	section(c.Row(2), divider)
	for i, row := range f.view.Frontier {
		note := ""
		if f.query.First+i == 0 && !f.unordered() {
			note = "next"
		} else if row.New {
			note = "new"
		}
		drawRow(frontierHead+i, f.query.First+i, row, note)
	}
	c.OnScroll(f.move)
}

// fitLabel leaves out the closing remark in brackets of a label that is too long.
func fitLabel(c ui.Canvas, label string, room int) string {
	if remark := strings.LastIndex(label, " ("); remark > 0 && c.Width(label) > room && strings.HasSuffix(label, ")") {
		return label[:remark] + " …"
	}
	return label
}

func (f *frontier) unordered() bool { return f.view.Observed && f.view.Order == lens.Unordered }

// priority shortens an agent's own priority, if it is a number.
func priority(label string) string {
	if value, err := strconv.ParseFloat(label, 64); err == nil {
		return text.Number(value)
	}
	return label
}

// waiting says which part of the frontier is listed.
func (f *frontier) waiting() string {
	shown := len(f.view.Frontier)
	switch {
	case f.view.Waiting == 0:
		return "none waiting"
	case f.unordered():
		return "in unknown order"
	case f.query.First > 0:
		return text.Count(f.query.First+1) + " to " + text.Count(f.query.First+shown)
	}
	return "waiting, in order"
}
