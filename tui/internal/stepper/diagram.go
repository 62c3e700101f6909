package stepper

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

var centreKey = ui.Bind("enter", "draw round the selected node", "enter", "f")

// The rows from one level of a diagram to the next: the branches, the move and the node, and up to two for a longer stem.
const (
	leastPitch = 3
	mostPitch  = 5
)

// diagram draws a window on a game tree or a search tree, and keeps what the viewer has chosen in it.
type diagram struct {
	// Both are trace.None for the node of the step.
	focus, selected int32
	nodes           []lens.DiagramNode // as last drawn
}

func newDiagram() diagram { return diagram{focus: trace.None, selected: trace.None} }

// nodeLook is the mark of a node, the style of that, and the styles of its value and of its edge's label.
type nodeLook struct {
	glyph             string
	mark, value, edge ui.Style
}

func (d *diagram) press(k tea.KeyMsg) bool {
	switch {
	case key.Matches(k, selectKey, pageKey):
		d.move(ui.Direction(k))
	case key.Matches(k, centreKey):
		d.focus = d.selected
	default:
		return false
	}
	return true
}

func (d *diagram) isSelected(n lens.DiagramNode) bool {
	return n.ID == d.selected || d.selected == trace.None && n.Current
}

// move selects the next or the previous node that is drawn. Before the top there is the parent of that, if it has one.
func (d *diagram) move(by int) {
	for at := slices.IndexFunc(d.nodes, d.isSelected) + by; at >= 0 && at < len(d.nodes); at += by {
		if n := d.nodes[at]; n.ID >= 0 {
			d.choose(n)
			return
		}
	}
}

// choose selects a node. The window moves to it if it would otherwise hide what lies beside it or above.
func (d *diagram) choose(n lens.DiagramNode) {
	d.selected = n.ID
	if n.Omitted > 0 || n.Level == 0 {
		d.focus = n.ID
	}
}

// query asks for as much as fits in c.
func (d *diagram) query(c ui.Canvas, position int) lens.DiagramQuery {
	return lens.DiagramQuery{Position: position, Focus: d.focus, Width: c.W, Levels: levelsIn(c.H)}
}

// levelsIn returns how many levels fit in some rows. The top one takes a single row, and the last has a note below it.
func levelsIn(rows int) int { return max(1, 1+(rows-2)/leastPitch) }

// spareRows returns the rows of a height that no diagram needs.
func spareRows(rows int) int { return max(0, rows-2) % leastPitch }

func (d *diagram) draw(c ui.Canvas, drawing lens.Diagram, look func(lens.DiagramNode) nodeLook) {
	d.nodes = drawing.Nodes
	gaps := max(1, min(drawing.Depth, levelsIn(c.H))-1)
	pitch := max(leastPitch, min((c.H-2)/gaps, mostPitch))
	top := max(0, c.H-2-gaps*pitch) / 2
	rowOf := func(level int) int { return top + level*pitch }

	for i, n := range d.nodes {
		d.drawBranches(c, i, rowOf(n.Level), pitch)
	}
	for _, n := range d.nodes {
		d.drawNode(c, n, rowOf(n.Level), look(n))
	}
	for level, movers := range drawing.Movers {
		drawMovers(c.Sub(0, rowOf(level)-2, max(drawing.Margin, d.freeLeft(level, c.W))-1, 2), movers)
	}
	if root := d.nodes[0]; drawing.Above > 0 {
		c.Sub(0, top, root.MarkLeft()-c.Width(root.Edge)-3, 1).Text(0, 0, ui.Quiet, "↑ "+text.Count(drawing.Above)+" up")
	}
	c.OnWheel(func(lines int) tea.Cmd {
		d.move(lines)
		return nil
	})
}

// freeLeft returns the width that is free on the left of a level's branches and moves.
func (d *diagram) freeLeft(level, width int) int {
	for _, n := range d.nodes {
		if n.Level == level {
			width = min(width, n.Left(n.Edge))
		} else if n.Level == level-1 && n.Note != "" {
			width = min(width, n.Left(n.Note))
		}
	}
	return width
}

// drawMovers names those who move at one level in the two rows of c, if there is room.
func drawMovers(c ui.Canvas, movers []lens.Mover) {
	for i, mover := range movers {
		if c.Width(mover.Name) <= c.W {
			c.Text(0, 1-i, ui.Strong, mover.Name)
		}
	}
}

// stroke is how a branch is drawn. Its junctions are the left end, the right end, one on the way, and one straight down.
type stroke struct {
	across, down rune
	junctions    [4]rune
	style        ui.Style
}

var thinJunctions = [4]rune{'╭', '╮', '┬', '│'}

// strokeOf returns the stroke of the branch to a node, and its weight: a heavier one is drawn over a lighter.
func strokeOf(n lens.DiagramNode) (stroke, int) {
	switch {
	case n.Best:
		return stroke{'━', '┃', [4]rune{'┏', '┓', '┳', '┃'}, ui.Style{Fg: ui.Good}}, 2
	case n.OnPath:
		return stroke{'─', '│', thinJunctions, ui.Strong}, 3
	case n.Stage == lens.Skipped:
		return stroke{'╌', '╎', [4]rune{'╭', '╮', '┬', '╎'}, ui.Rule}, 0
	}
	return stroke{'─', '│', thinJunctions, ui.Style{Fg: ui.Muted}}, 1
}

// drawBranches joins a node, which stands in row y, to its children.
func (d *diagram) drawBranches(c ui.Canvas, parent, y, pitch int) {
	children := xslices.Filter(d.nodes[parent:], func(n lens.DiagramNode) bool { return n.Parent == parent })
	if len(children) == 0 {
		return
	}
	from, left, right := d.nodes[parent].X, children[0].X, children[len(children)-1].X
	bar := y + 1 + (pitch-leastPitch+1)/2
	slices.SortStableFunc(children, func(a, b lens.DiagramNode) int {
		_, weightA := strokeOf(a)
		_, weightB := strokeOf(b)
		return weightA - weightB
	})
	var heaviest stroke
	for _, n := range children {
		heaviest, _ = strokeOf(n)
		for x := min(from, n.X); x <= max(from, n.X); x++ {
			c.Set(x, bar, heaviest.across, heaviest.style)
		}
	}
	for row := y + 1; row < bar; row++ {
		c.Set(from, row, heaviest.down, heaviest.style)
	}
	c.Set(from, bar, '┴', heaviest.style)
	for _, n := range children {
		s, _ := strokeOf(n)
		junction := s.junctions[2]
		switch {
		case n.Rising:
			junction, s.style = '↑', ui.Style{Fg: ui.Warn, Bold: true}
		case left == right:
			junction = s.junctions[3]
		case n.X == from:
			junction = '┼'
		case n.X == left:
			junction = s.junctions[0]
		case n.X == right:
			junction = s.junctions[1]
		}
		c.Set(n.X, bar, junction, s.style)
		for row := bar + 1; row < y+pitch-1; row++ {
			c.Set(n.X, row, s.down, s.style)
		}
	}
}

// drawNode draws a node in row y, with its edge's label above it or, at the top, before it.
func (d *diagram) drawNode(c ui.Canvas, n lens.DiagramNode, y int, look nodeLook) {
	left := n.MarkLeft()
	if n.Omitted > 0 {
		look.glyph, look.mark, look.edge = "…", ui.Quiet, ui.Quiet
	}
	if n.Level == 0 {
		c.Right(left-2, y, look.edge, n.Edge)
	} else {
		c.Text(n.Left(n.Edge), y-1, look.edge, n.Edge)
	}
	width := 1
	if n.Value != "" {
		width = 2 + c.Width(n.Value)
	}
	if d.isSelected(n) {
		c.Sub(left-1, y, width+2, 1).Fill(ui.Plain.On(ui.Selection))
		c.Text(left-1, y, ui.Style{Fg: ui.Player, Bold: true}, "[")
		c.Text(left+width, y, ui.Style{Fg: ui.Player, Bold: true}, "]")
	}
	c.Text(left, y, look.mark, look.glyph)
	c.Text(left+2, y, look.value, n.Value)
	remark := ui.Quiet
	if n.Warning {
		remark = ui.Warning
	}
	c.Text(left+width+2, y, remark, n.Aside)
	c.Text(n.Left(n.Note), y+1, remark, n.Note)
	if n.ID < 0 {
		return
	}
	reach := max(width, c.Width(n.Edge))
	c.Sub(n.X-(reach-1)/2, y-1, reach, 2).OnClick(func(int, int) tea.Cmd {
		if d.isSelected(n) {
			d.focus = n.ID
		}
		d.choose(n)
		return nil
	})
}

// keyEntry explains one mark of a panel.
type keyEntry struct {
	glyph string
	style ui.Style
	text  string
}

// drawMarks explains marks in a line, as far as they fit.
func drawMarks(c ui.Canvas, entries []keyEntry) {
	x := 0
	for _, e := range entries {
		if x+c.Width(e.glyph+" "+e.text) > c.W {
			return
		}
		x = c.Text(c.Text(x, 0, e.style, e.glyph)+1, 0, ui.Quiet, e.text) + 2
	}
}
