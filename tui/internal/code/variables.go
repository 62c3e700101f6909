package code

import (
	"fmt"
	"slices"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	leastColumn = 30 // the width of a column of variables
	mostRows    = 3  // of one variable
	longestName = 18 // to which the values are aligned
)

// drawVariables lists the variables in one column or, if they are many, in two. If there are still too many, it keeps a changed one in sight.
func (p *Pane) drawVariables(box ui.Canvas, v View) {
	title := "Variables"
	if !v.Frame.Followed {
		title = "Arguments"
	}
	c := box.Box(title).Inset(1, 0)
	top := box.Row(0).Inset(2, 0)
	if x := len(title) + 2; x+c.Width(v.Note) < top.W && v.Note != "" {
		top.Text(x, 0, ui.Warning, v.Note+" ")
	} else if v.Note != "" {
		used := c.Paragraph(0, ui.Warning, v.Note)
		c = c.Sub(0, used, c.W, c.H-used)
	}
	p.drawList(box, c, v.Frame.Variables)
}

// drawList draws the variables on c, which is inside a box.
func (p *Pane) drawList(box, c ui.Canvas, all []lens.Variable) {
	if len(all) == 0 || c.H == 0 {
		return
	}
	columns := 1
	if len(all) > c.H && c.W >= 2*leastColumn {
		columns = 2
	}
	room := min(len(all), columns*c.H)
	changed := slices.IndexFunc(all, func(v lens.Variable) bool { return v.Changed })
	natural := ui.Window(0, changed, room, len(all))
	first := max(0, min(natural+p.variableShift, len(all)-room))
	p.variableShift = first - natural
	perColumn, width := (room+columns-1)/columns, (c.W+1)/columns
	height := c.H
	if columns > 1 { // where there are two, long values would only make them hard to read
		height = 0
	}
	for i, column := range slices.Collect(slices.Chunk(all[first:first+room], perColumn)) {
		drawColumn(c.Sub(i*width, 0, width-1, max(height, len(column))), column)
	}
	if hidden := len(all) - room; hidden > 0 {
		box.Right(box.W-2, box.H-1, ui.Quiet, fmt.Sprintf(" %d more ", hidden))
	}
	c.OnScroll(func(lines int) { p.variableShift += lines })
}

// drawColumn gives the rows that are left over to values that need them.
func drawColumn(c ui.Canvas, variables []lens.Variable) {
	nameWidth := xslices.Max(variables, func(v lens.Variable) int { return min(c.Width(v.Name), longestName, c.W/3) })
	y, spare := 0, c.H-len(variables)
	for _, v := range variables {
		nameStyle, valueStyle := ui.Style{Fg: ui.Accent}, ui.Plain
		if v.Changed {
			nameStyle = ui.Style{Fg: ui.Warn, Bold: true}
			valueStyle = nameStyle
			c.Text(0, y, nameStyle, "•")
		}
		x := max(c.Text(2, y, nameStyle, v.Name), 2+nameWidth)
		x = c.Text(x, y, ui.Quiet, " = ")
		rows := min(len(c.Wrap(v.Value, c.W-x)), mostRows, 1+spare)
		if v.Name == "self" && !v.Changed {
			rows = 1
		}
		if rows == 1 {
			c.Text(x, y, valueStyle, v.Value)
		} else {
			c.Sub(x, y, c.W-x, rows).Paragraph(0, valueStyle, v.Value)
		}
		y += rows
		spare -= rows - 1
	}
}
