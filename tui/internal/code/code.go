// Package code is the pane that shows source with its current line, and the variables there. It knows nothing of what ran.
package code

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	besideWidth = 120 // the least at which the variables stand beside the source
	margin      = 2   // the rows that stay in sight around the current line
)

// View is what a Pane is to show.
type View struct {
	Title string // of the source's box
	Frame lens.Frame
	Fault int    // a line of the source to mark as the cause of something, or 0
	Note  string // a warning that stands with the variables
	// Aside, if set, draws a box that shares the room of the variables.
	Aside func(ui.Canvas)

	isPseudocode bool
	ran          []int // the lines of pseudocode that the step has run
}

// Pane follows the current line, unless it has been scrolled since that moved. The zero Pane is ready to use.
type Pane struct {
	source []string
	lines  [][]glyph
	width  int // to which the lines are wrapped
	rows   []row

	first         int
	scrolled      bool
	variableShift int
}

// row is a line of source, or a part of one that is too long.
type row struct {
	line   int // from 1
	indent int // 0 for the first part
	glyphs []glyph
}

// Scroll moves the source by rows.
func (p *Pane) Scroll(rows int) {
	p.first += rows
	p.scrolled = true
}

// Follow brings the current line back into sight.
func (p *Pane) Follow() {
	p.scrolled = false
	p.variableShift = 0
}

// Draw draws the boxes of the source and the variables on all of c.
func (p *Pane) Draw(c ui.Canvas, v View) {
	height := min(max(c.H/3, 6), 12)
	source, variables := c.Sub(0, 0, c.W, c.H-height), c.Sub(0, c.H-height, c.W, height)
	if c.W >= besideWidth {
		width := c.W * 13 / 20
		source, variables = c.Sub(0, 0, width, c.H), c.Sub(width, 0, c.W-width, c.H)
	}
	switch {
	case v.Aside != nil && c.W >= besideWidth:
		v.Aside(variables.Sub(0, variables.H-height, variables.W, height))
		variables = variables.Sub(0, 0, variables.W, variables.H-height)
	case v.Aside != nil:
		width := variables.W * 11 / 20
		v.Aside(variables.Sub(width, 0, variables.W-width, height))
		variables = variables.Sub(0, 0, width, height)
	}
	p.drawSource(source, v)
	p.drawVariables(variables, v)
}

func (p *Pane) drawSource(box ui.Canvas, v View) {
	c := box.Box(v.Title)
	if len(v.Frame.Source) == 0 {
		c.Inset(1, 0).Paragraph(0, ui.Quiet, "No line of the program's own is known for this step.")
		return
	}
	box.Row(box.H-1).Inset(2, 0).Text(0, 0, ui.Quiet, " "+Place(v.Frame)+" ")
	p.drawLines(c, v)
}

// drawLines draws as much of the source as fits round the current line.
func (p *Pane) drawLines(c ui.Canvas, v View) {
	gutter := len(strconv.Itoa(len(v.Frame.Source))) + 3
	p.load(c, v, max(c.W-gutter-1, 8))
	if !p.scrolled {
		p.bringIntoSight(v.Frame.Where.Line, c.H)
		p.bringIntoSight(v.Fault, c.H)
	}
	p.first = max(0, min(p.first, len(p.rows)-c.H))
	for y, r := range p.rows[p.first:min(len(p.rows), p.first+c.H)] {
		drawRow(c.Row(y), r, gutter, v)
	}
	c.OnScroll(p.Scroll)
}

// Place names a frame's line and its function, as in "puzzle.py:12 in astar".
func Place(f lens.Frame) string {
	if f.Function == "" {
		return f.Where.String()
	}
	return f.Where.String() + " in " + f.Function
}

func drawRow(c ui.Canvas, r row, gutter int, v View) {
	numberStyle, mark := ui.Quiet, ""
	if r.line == v.Frame.Where.Line {
		c.Fill(ui.Plain.On(ui.Selection))
		numberStyle, mark = ui.Heading, "▸"
	} else if slices.Contains(v.ran, r.line) {
		numberStyle, mark = ui.Heading, "•"
	}
	if r.line == v.Fault {
		numberStyle = ui.Style{Fg: ui.Warn, Bold: true}
	}
	if r.indent == 0 {
		c.Text(0, 0, numberStyle, mark)
		c.Right(gutter-2, 0, numberStyle, strconv.Itoa(r.line))
	}
	if r.line == v.Fault {
		c.Text(gutter-2, 0, numberStyle, "!")
	}
	x := gutter + r.indent
	var run strings.Builder
	for i, g := range r.glyphs {
		run.WriteRune(g.r)
		if i+1 < len(r.glyphs) && r.glyphs[i+1].style == g.style {
			continue
		}
		if r.line == v.Fault {
			g.style = numberStyle
		}
		x = c.Text(x, 0, g.style, run.String())
		run.Reset()
	}
}

// load colours and wraps the source, unless that is done.
func (p *Pane) load(c ui.Canvas, v View, width int) {
	source := v.Frame.Source
	if !slices.Equal(source, p.source) {
		*p = Pane{source: source, lines: colour(source, v.isPseudocode)}
	}
	if width == p.width {
		return
	}
	p.width, p.rows = width, nil
	for i, line := range p.lines {
		p.rows = appendWrapped(p.rows, c, row{line: i + 1, glyphs: line}, width)
	}
}

// appendWrapped adds the rows of a line. The later ones are indented further than the first.
func appendWrapped(rows []row, c ui.Canvas, r row, width int) []row {
	hanging := min(max(0, slices.IndexFunc(r.glyphs, func(g glyph) bool { return g.r != ' ' }))+4, width/2)
	for {
		end := fitting(c, r.glyphs, width-r.indent)
		rows = append(rows, row{r.line, r.indent, r.glyphs[:end]})
		r.indent, r.glyphs = hanging, r.glyphs[end:]
		if !slices.ContainsFunc(r.glyphs, func(g glyph) bool { return g.r != ' ' }) {
			return rows
		}
	}
}

// fitting returns how many glyphs go in a row: up to a space, if there is one in its second half.
func fitting(c ui.Canvas, glyphs []glyph, room int) int {
	used, afterSpace := 0, 0
	for i, g := range glyphs {
		width := 1
		if g.r >= 0x80 {
			width = c.Width(string(g.r))
		}
		used += width
		switch {
		case used > room && afterSpace > 0:
			return afterSpace
		case used > room:
			return max(i, 1)
		case g.r == ' ' && used > room/2:
			afterSpace = i + 1
		}
	}
	return len(glyphs)
}

// bringIntoSight puts a line in the middle, if it is out of sight or at the edge.
func (p *Pane) bringIntoSight(line, height int) {
	at, found := slices.BinarySearchFunc(p.rows, line, func(r row, line int) int { return r.line - line })
	if found && (at < p.first+margin || at >= p.first+height-margin) {
		p.first = at - height/2
	}
}
