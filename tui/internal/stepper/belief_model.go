package stepper

import (
	"slices"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

// drawPrediction shows the selected hypothesis's prior as its sum, each term under the hypothesis that it comes from.
func (b *beliefs) drawPrediction(c ui.Canvas) {
	v, h := &b.view, b.selected()
	section(c, "prior of "+v.Adapter.Label(h)+": Σ belief × move")
	terms, _ := v.Prediction(h)
	if len(terms) == 0 {
		c.Text(1, 2, ui.Quiet, "Nothing possible leads here, so it is 0.")
		return
	}
	prior := lens.Probability(v.Prior[h])
	result := c.Width(" = ") + max(len("prior"), c.Width(prior))
	x := 1
	for i, term := range terms {
		sign, name := " + ", "from "+v.Adapter.Label(term.From)
		if i == 0 {
			sign = ""
		}
		width := c.Width(sign) + max(c.Width(name), c.Width(term.String()))
		after := result
		if i < len(terms)-1 {
			after += c.Width(" + 9 more")
		}
		if i > 0 && x+width+after > c.W {
			x = c.Text(x, 2, ui.Quiet, " + "+text.Count(len(terms)-i)+" more")
			break
		}
		c.Text(x+len(sign), 1, ui.Quiet, name)
		c.Text(c.Text(x, 2, ui.Quiet, sign), 2, ui.Strong, term.String())
		x += width
	}
	c.Text(x+len(" = "), 1, ui.Quiet, "prior")
	c.Text(c.Text(x, 2, ui.Quiet, " = "), 2, ui.Strong, prior)
}

// drawSensor draws the sensor's table, if it has one, and returns the rows that it took. The column of the reading
// is stressed. Of a table that is too large it shows the part round that column and the selected row.
func (b *beliefs) drawSensor(c ui.Canvas) int {
	v := &b.view
	sensor := v.Adapter.Sensor
	if sensor == nil || c.H < 2 {
		return 0
	}
	const title = "sensor P(e | x)"
	left, cell := c.Width(title)+3, beliefColumnWidth
	for _, name := range sensor.Readings {
		cell = max(cell, min(c.Width(name)+3, c.W/3))
	}
	reading := slices.Index(sensor.Readings, v.Reading)
	columns := max(1, min(len(sensor.Readings), (c.W-left)/cell))
	rows := min(len(sensor.P), c.H-1)
	firstColumn := ui.Window(0, reading, columns, len(sensor.Readings))
	firstRow := ui.Window(0, b.selected(), rows, len(sensor.P))

	section(c, title)
	for y := range rows {
		c.Sub(2, 1+y, left-2, 1).Text(0, 0, ui.Plain, v.Adapter.Label(firstRow+y))
	}
	for i := range columns {
		column, right := firstColumn+i, left+(i+1)*cell
		name, style := " "+sensor.Readings[column]+" ", ui.Quiet
		if column == reading {
			name, style = "["+sensor.Readings[column]+"]", ui.Heading
		}
		c.Right(right, 0, style, name)
		for y := range rows {
			c.Right(right-1, 1+y, style, lens.Probability(sensor.P[firstRow+y][column]))
		}
	}
	return 1 + rows
}
