package lab

import (
	"math"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

// signs tell series apart where colours cannot.
var signs, asciiSigns = []rune("●■▲◆×▼"), []rune("o#^*xv")

func sign(t *ui.Theme, series int) rune {
	if t.ASCII {
		return asciiSigns[series%len(asciiSigns)]
	}
	return signs[series%len(signs)]
}

// extent is the range of an axis, from the least value drawn to the greatest.
type extent struct {
	low, high   float64
	least, most string // those two, as people read them
	log, any    bool
}

func (e *extent) add(value float64, text string) {
	if !e.any || value < e.low {
		e.low, e.least = value, text
	}
	if !e.any || value > e.high {
		e.high, e.most = value, text
	}
	e.any = true
}

// place returns which of so many places a value falls on.
func (e extent) place(value float64, places int) int {
	scaled := func(v float64) float64 {
		if e.log {
			return math.Log(max(v, 1))
		}
		return v
	}
	span := scaled(e.high) - scaled(e.low)
	if span == 0 {
		return places / 2
	}
	return int(math.Round((scaled(value) - scaled(e.low)) / span * float64(places-1)))
}

// plot draws lines, curves or dots. The selected point's series lies on top.
type plot struct {
	chart
	area ui.Canvas
	x, y extent
}

// drawPlot draws the chart with its axes and legend. Selected is a point, or -1.
func (ch chart) drawPlot(c ui.Canvas, selected int, click func(point int) tea.Cmd) {
	p := plot{chart: ch, x: extent{log: ch.X.Log}, y: extent{log: ch.Y.Log}}
	for _, b := range ch.bars {
		if b.Runs > 0 || ch.Kind != reports.Dots {
			p.x.add(b.At, b.place)
		}
		if b.Runs > 0 {
			p.y.add(b.Value, b.Text)
		}
	}
	if !p.y.any {
		c.Text(2, 0, ui.Quiet, "no values yet")
		return
	}
	top := ch.drawLegend(c.Sub(0, 0, c.W, c.H/3))
	margin := max(c.Width(p.y.least), c.Width(p.y.most)) + 1
	p.area = c.Sub(margin+1, top, c.W-margin-1, c.H-top-1)
	p.drawAxes(c.Sub(0, top, c.W, c.H-top), margin)
	front := -1
	if selected >= 0 {
		front = ch.bars[selected].series
	}
	for _, level := range []bool{true, false} { // levels lie behind
		for i, s := range ch.Series {
			if i != front && s.Level == level {
				p.drawSeries(i)
			}
		}
	}
	if selected >= 0 {
		p.drawSeries(front)
		if ch.bars[selected].Runs > 0 {
			x, y := p.cell(ch.bars[selected].Point)
			p.area.Set(x, y, '@', ui.Style{Fg: ui.Cursor, Bold: true}.On(ui.Selection))
		}
	}
	p.area.OnClick(func(x, y int) tea.Cmd { return click(p.nearest(x, y)) })
}

// drawLegend names the series, and returns the lines that took.
func (ch chart) drawLegend(c ui.Canvas) (lines int) {
	x := c.W
	for i, s := range ch.Series {
		if s.Name == "" || len(s.Points) == 0 {
			continue
		}
		if x+2+c.Width(s.Name) > c.W {
			x, lines = 0, lines+1
		}
		c.Set(x, lines-1, sign(c.Theme, i), ui.Style{Fg: ui.Series(s.Points[0].Colour)})
		x = c.Text(x+2, lines-1, ui.Plain, s.Name) + 2
	}
	return min(lines, c.H)
}

func (p plot) drawAxes(c ui.Canvas, margin int) {
	last := c.H - 1
	for y := range last {
		c.Set(margin, y, '│', ui.Rule)
	}
	for _, tick := range []struct {
		value float64
		text  string
	}{{p.y.low, p.y.least}, {p.y.high, p.y.most}} {
		_, y := p.cell(reports.Point{Value: tick.value})
		c.Right(margin-1, y, ui.Quiet, tick.text)
		c.Set(margin, y, '┤', ui.Rule)
	}
	for x := margin; x < c.W; x++ {
		c.Set(x, last, '─', ui.Rule)
	}
	c.Set(margin, last, '╰', ui.Rule)
	c.Text(margin+1+(p.area.W-c.Width(p.X.Name))/2-1, last, ui.Quiet, " "+p.X.Name+" ")
	c.Text(margin+1, last, ui.Quiet, p.x.least+" ")
	c.Right(c.W, last, ui.Quiet, " "+p.x.most)
}

// A cell holds a Braille pattern of so many dots.
const dotsAcross, dotsDown = 2, 4

var brailleBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func (p plot) dot(at reports.Point) (x, y int) {
	return p.x.place(at.At, p.area.W*dotsAcross), p.area.H*dotsDown - 1 - p.y.place(at.Value, p.area.H*dotsDown)
}

func (p plot) cell(at reports.Point) (x, y int) {
	x, y = p.dot(at)
	return x / dotsAcross, y / dotsDown
}

func (p plot) drawSeries(index int) {
	s := p.Series[index]
	points := slices.DeleteFunc(slices.Clone(s.Points), func(at reports.Point) bool { return at.Runs == 0 })
	if len(points) == 0 {
		return
	}
	style := ui.Style{Fg: ui.Series(points[0].Colour)}
	if p.Kind != reports.Dots {
		p.drawLine(points, style)
	}
	if p.Kind == reports.Curves || s.Level { // they have no points of their own to mark
		points = []reports.Point{points[len(points)*(index+1)/(len(p.Series)+1)], points[len(points)-1]}
	}
	for _, at := range points {
		x, y := p.cell(at)
		p.area.Set(x, y, sign(p.area.Theme, index), style)
		if at.Mark != "" && !s.Level {
			p.area.Set(x, y, '!', ui.Style{Fg: style.Fg, Bold: true})
		}
	}
}

func (p plot) drawLine(points []reports.Point, style ui.Style) {
	cells := map[[2]int]rune{}
	for i := 1; i < len(points); i++ {
		x0, y0 := p.dot(points[i-1])
		x1, y1 := p.dot(points[i])
		steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
		for n := 0; n <= steps; n++ {
			if x, y := x0+(x1-x0)*n/steps, y0+(y1-y0)*n/steps; x >= 0 && y >= 0 {
				cells[[2]int{x / dotsAcross, y / dotsDown}] |= brailleBits[y%dotsDown][x%dotsAcross]
			}
		}
	}
	for at, bits := range cells {
		glyph := '\u2800' + bits
		if p.area.Theme.ASCII {
			glyph = '.'
		}
		p.area.Set(at[0], at[1], glyph, style)
	}
}

// nearest returns the point that is drawn closest to a cell.
func (p plot) nearest(x, y int) (best int) {
	least := math.MaxInt
	for i, b := range p.bars {
		bx, by := p.cell(b.Point)
		if d := (bx-x)*(bx-x) + 4*(by-y)*(by-y); d < least && b.Runs > 0 {
			best, least = i, d
		}
	}
	return best
}
