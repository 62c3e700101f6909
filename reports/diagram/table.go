package diagram

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

// Table is rows of short texts. The first column is set on the left, and the others on the right.
type Table struct {
	Head []string // it may be nil; a line break in a name makes two lines
	Rows []TableRow
	Bars bool // each row ends with a bar of its Share
	Note string
}

// TableRow is one row of a Table.
type TableRow struct {
	Cells  []string
	Indent int     // of the first cell, in levels
	Share  float64 // from 0 to 1
	Marked bool    // it is the row of the step
	Bold   []int   // the cells that stand out
	Ruled  bool    // a line sets it off from the next
}

const (
	rowHeight = 22
	markRoom  = 18
	barWidth  = 90
)

var (
	cellFont = font{size: 13}
	headFont = font{size: 12, colour: muted}
)

// Draw draws a table.
func (t Table) Draw() Drawing {
	widths := t.columnWidths()
	d := Drawing{Width: markRoom}
	for _, width := range widths {
		d.Width += width
	}
	if t.Bars {
		d.Width += barWidth + 14
	}
	d.Width += 6
	t.drawHead(&d, widths)
	for _, row := range t.Rows {
		at := point{markRoom, d.Height + rowHeight/2}
		if row.Marked {
			d.rect(box{point{0, d.Height}, point{d.Width, d.Height + rowHeight}}, 0, filled(frontierColour))
			d.rowMark(point{13, at.y})
		}
		for i, cell := range row.Cells {
			f := cellFont
			f.bold = slices.Contains(row.Bold, i)
			if i == 0 {
				d.text(at.shift(row.indent(), 0), f, f.fit(cell, widths[0]-row.indent()))
			} else {
				d.text(at.shift(widths[i], 0), f.anchored(rightEnd), f.fit(cell, widths[i]))
			}
			at.x += widths[i]
		}
		if t.Bars {
			d.bar(box{point{d.Width - 6 - barWidth, at.y - 5}, point{d.Width - 6, at.y + 5}}, row.Share)
		}
		d.Height += rowHeight
		if row.Ruled {
			d.line(stroked(faint, 1), point{0, d.Height}, point{d.Width, d.Height})
		}
	}
	return Column(4, d, Note(t.Note, max(d.Width, 240)))
}

func (d *Drawing) rowMark(tip point) {
	d.polygon(filled(ink), tip, tip.shift(-8, -5), tip.shift(-8, 5))
}

func (r TableRow) indent() float64 { return 14 * float64(min(r.Indent, 16)) }

func (t Table) columnWidths() []float64 {
	const gap, widest = 16, 130
	var widths []float64
	widen := func(column int, width float64) {
		for len(widths) <= column {
			widths = append(widths, 24+gap)
		}
		widths[column] = max(widths[column], width)
	}
	for i, name := range t.Head {
		widen(i, min(headFont.widest(strings.Split(name, "\n")), widest)+gap)
	}
	bold := font{size: cellFont.size, bold: true}
	for _, row := range t.Rows {
		for i, cell := range row.Cells {
			if i == 0 {
				widen(0, row.indent()+min(bold.width(cell)+1, max(260, 640/float64(len(row.Cells)))))
			} else {
				widen(i, min(bold.width(cell), widest)+gap)
			}
		}
	}
	return widths
}

func (t Table) drawHead(d *Drawing, widths []float64) {
	const lineHeight = 15
	if t.Head == nil {
		return
	}
	for _, name := range t.Head {
		d.Height = max(d.Height, lineHeight*float64(1+strings.Count(name, "\n"))+6)
	}
	x := float64(markRoom)
	for i, name := range t.Head {
		lines := strings.Split(name, "\n")
		for j, line := range lines {
			y := d.Height + 4 - lineHeight*float64(len(lines)-j)
			if i == 0 {
				d.text(point{x, y}, headFont, headFont.fit(line, widths[i]))
			} else {
				d.text(point{x + widths[i], y}, headFont.anchored(rightEnd), headFont.fit(line, widths[i]-8))
			}
		}
		x += widths[i]
	}
	d.line(stroked(ink, 1), point{0, d.Height}, point{d.Width, d.Height})
}

// drawCells draws a Table board. A cell that has changed is bold, and has a heavy outline.
func drawCells(cells [][]scene.Cell, room float64) Drawing {
	const mostRows, mostColumns, height = 24, 24, 34
	f := font{size: 15, bold: true, anchor: centred}
	width, columns := float64(height), 0
	for _, row := range cells {
		columns = max(columns, len(row))
		for _, cell := range row {
			width = max(width, f.width(cell.Text)+14)
		}
	}
	width = min(width, max(height, room/float64(max(1, min(columns, mostColumns)))))
	var d, changed Drawing
	for y, row := range cells[:min(len(cells), mostRows)] {
		for x, cell := range row[:min(len(row), mostColumns)] {
			b := box{high: point{width, height}}.moved(point{float64(x) * width, float64(y) * height})
			layer, s := &d, filled(paper).outlined(faint, 1)
			if cell.Changed {
				layer, s = &changed, filled(frontierColour).outlined(ink, 2)
			}
			f.bold = cell.Changed
			layer.rect(b, 0, s)
			layer.text(b.middle(), f, f.fit(cell.Text, width-6))
			d.Width, d.Height = max(d.Width, b.high.x), b.high.y
		}
	}
	var keys []key
	if !changed.Empty() {
		d.place(changed, point{})
		keys = []key{{"changed", boxSample(filled(frontierColour).outlined(ink, 2))}}
	}
	note := ""
	if len(cells) > mostRows || columns > mostColumns {
		note = fmt.Sprintf("The state is cut to %d by %d of its %d by %d cells.", min(columns, mostColumns), min(len(cells), mostRows), columns, len(cells))
	}
	return withLegend(d, keys, note)
}
