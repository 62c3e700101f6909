package paint

import (
	"slices"

	"github.com/mattn/go-runewidth"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// table paints a state that no game knows: rows as a grid, and anything else as lines of text.
type table struct{}

// tableScale is the size of a cell, without the rules between cells.
type tableScale struct {
	w, h  int
	ruled bool
}

var changedCell = ui.Style{Fg: ui.Warn, Bg: ui.Selection, Bold: true}

// tableShape returns the most cells of a row, and the width of the widest.
func tableShape(s *scene.Scene) (columns, widest int) {
	for _, row := range s.Cells {
		columns = max(columns, len(row))
		for _, cell := range row {
			widest = max(widest, runewidth.StringWidth(cell.Text))
		}
	}
	return columns, widest
}

func (k tableScale) size(columns, rows int) (width, height int) {
	if k.ruled {
		return columns*(k.w+1) + 1, rows*(k.h+1) + 1
	}
	return columns*k.w + 1, rows * k.h
}

// scale returns the largest scale that fits or, if none does, the smallest.
// Each leaves room for the brackets around a changed cell.
func (table) scale(s *scene.Scene, w, h int) (k tableScale, fits bool) {
	columns, widest := tableShape(s)
	scales := []tableScale{{widest + 6, 3, true}, {widest + 4, 1, true}, {widest + 2, 1, true}, {widest + 2, 1, false}, {widest + 1, 1, false}}
	if columns <= 1 {
		scales = []tableScale{{widest + 1, 1, false}}
	}
	for _, k = range scales {
		width, height := k.size(columns, len(s.Cells))
		if width <= w && height <= h {
			return k, true
		}
	}
	return k, false
}

func (t table) size(s *scene.Scene, _ *ui.Theme, w, h int) (width, height int, fits bool) {
	k, fits := t.scale(s, w, h)
	columns, _ := tableShape(s)
	width, height = k.size(columns, len(s.Cells))
	return min(width, w), min(height, h), fits || columns <= 1 && height <= h
}

func (table) natural(s *scene.Scene) int {
	const shortLine = 30 // a longer line of text is wrapped
	columns, widest := tableShape(s)
	if columns <= 1 {
		return min(widest+2, shortLine)
	}
	return columns*(widest+1) + 1
}

func (table) sample(ui.Canvas, *scene.Scene, int, int, scene.Role) {}

func (t table) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	if columns, _ := tableShape(s); columns <= 1 {
		t.drawLines(c, s)
	} else {
		t.drawGrid(c, s)
	}
	return func(int, int) (scene.Point, bool) { return scene.Point{}, false }
}

func (table) drawLines(c ui.Canvas, s *scene.Scene) {
	var lines []scene.Cell
	width := 0
	for _, cell := range slices.Concat(s.Cells...) {
		for _, line := range c.Wrap(cell.Text, c.W-2) {
			lines = append(lines, scene.Cell{Text: line, Changed: cell.Changed && len(s.Cells) > 1})
			width = max(width, c.Width(line))
		}
	}
	c = c.Center(width+2, min(len(lines), c.H))
	for y, line := range lines {
		style := ui.Strong
		if line.Changed {
			style.Fg = ui.Warn
			c.Text(0, y, style, "•")
		}
		c.Text(2, y, style, line.Text)
	}
}

func (t table) drawGrid(c ui.Canvas, s *scene.Scene) {
	k, _ := t.scale(s, c.W, c.H)
	columns, widest := tableShape(s)
	width, height := k.size(columns, len(s.Cells))
	c = c.Center(min(width, c.W), min(height, c.H))
	rule := 0
	if k.ruled {
		rule = 1
		drawRules(c, k, width, height)
	}
	firstRow, firstColumn := firstInSight(s, c.H/k.h, (c.W-1)/k.w)
	for y, row := range s.Cells[firstRow:] {
		for x, cell := range row[min(firstColumn, len(row)):] {
			box := c.Sub(rule+x*(k.w+rule), rule+y*(k.h+rule), max(k.w, widest+2), k.h)
			if box.H == k.h && box.W >= widest+2 {
				drawTableCell(box, cell)
			}
		}
	}
}

// firstInSight scrolls a table that is too large to its first changed cell.
func firstInSight(s *scene.Scene, rows, columns int) (firstRow, firstColumn int) {
	for y, row := range s.Cells {
		x := slices.IndexFunc(row, func(cell scene.Cell) bool { return cell.Changed })
		if x >= 0 {
			return max(0, min(y-rows/2, len(s.Cells)-rows)), max(0, min(x-columns/2, len(row)-columns))
		}
	}
	return 0, 0
}

func drawTableCell(c ui.Canvas, cell scene.Cell) {
	style, label := ui.Strong, cell.Text
	if slices.Contains([]string{"·", ".", "0", "-", "_"}, label) { // the usual ways to write an empty cell
		style = ui.Quiet
	}
	if cell.Changed {
		style, label = changedCell, "["+label+"]"
		c.Fill(style)
	}
	c.Text((c.W-c.Width(label)+1)/2, c.H/2, style, label)
}

func drawRules(c ui.Canvas, k tableScale, width, height int) {
	crossings := [3][3]rune{{'┌', '┬', '┐'}, {'├', '┼', '┤'}, {'└', '┴', '┘'}}
	part := func(at, size int) int { return min(at, 1) + at/(size-1) } // the first, a middle one or the last
	for y := range height {
		for x := range width {
			across, down := y%(k.h+1) == 0, x%(k.w+1) == 0
			switch {
			case across && down:
				c.Set(x, y, crossings[part(y, height)][part(x, width)], ui.Rule)
			case across:
				c.Set(x, y, '─', ui.Rule)
			case down:
				c.Set(x, y, '│', ui.Rule)
			}
		}
	}
}
