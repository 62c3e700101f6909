package paint

import (
	"math"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// A braille character holds this many dots, which are about square.
const dotsAcross, dotsDown = 2, 4

// pen is how a role is drawn in dots. A character has one colour, so it shows only
// the dots of the highest layer in it.
type pen struct {
	color ui.Color
	layer uint8
	gap   int  // dots left out after each one drawn
	ascii rune // what stands for its dots; 0 follows the slope of a line
}

var (
	linePen = pen{color: ui.PitchLine, layer: 2}
	arcPen  = pen{color: ui.PitchLine, layer: 2, ascii: '.'}
	netPen  = pen{color: ui.Ball, layer: 3, ascii: '#'}
	pens    = map[scene.Role]pen{
		scene.Reach:   {color: ui.Sensor, layer: 1, gap: 2, ascii: ','},
		scene.Pass:    {color: ui.Route, layer: 3, ascii: '.'},
		scene.Run:     {color: ui.Sensor, layer: 4, gap: 1, ascii: ':'},
		scene.Hottest: {color: ui.Marking, layer: 5, ascii: ':'},
		scene.Trail:   {color: ui.Marking, layer: 6, ascii: '.'},
		scene.Route:   {color: ui.Marking, layer: 7, ascii: '*'},
	}
)

// penFor returns a role's pen. Without colour a pass is dotted, to tell it from a route.
func penFor(c ui.Canvas, role scene.Role) pen {
	p := pens[role]
	if role == scene.Pass && !c.Theme.Colorful() {
		p.gap = 1
	}
	return p
}

// dots is a canvas at the resolution of braille.
type dots struct {
	w, h  int
	cells []dotCell
}

type dotCell struct {
	bits uint8
	pen  pen
}

func newDots(c ui.Canvas) dots {
	return dots{c.W * dotsAcross, c.H * dotsDown, make([]dotCell, c.W*c.H)}
}

var brailleBits = [dotsDown][dotsAcross]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func (d dots) set(x, y int, p pen) {
	if x < 0 || y < 0 || x >= d.w || y >= d.h {
		return
	}
	cell := &d.cells[y/dotsDown*(d.w/dotsAcross)+x/dotsAcross]
	if p.layer > cell.pen.layer {
		*cell = dotCell{pen: p}
	}
	if p.layer == cell.pen.layer {
		cell.bits |= brailleBits[y%dotsDown][x%dotsAcross]
	}
}

func (d dots) line(x0, y0, x1, y1 float64, p pen) {
	if p.ascii == 0 {
		p.ascii = '|'
		if math.Abs(x1-x0) > math.Abs(y1-y0) {
			p.ascii = '-'
		}
	}
	steps := max(1, int(math.Ceil(max(math.Abs(x1-x0), math.Abs(y1-y0)))))
	for i := 0; i <= steps; i += 1 + p.gap {
		part := float64(i) / float64(steps)
		d.set(nearest(x0+(x1-x0)*part), nearest(y0+(y1-y0)*part), p)
	}
}

// ring draws a circle, but only where keep allows, if there is a keep.
func (d dots) ring(x, y, radius float64, p pen, keep func(sin, cos float64) bool) {
	steps := 4 * int(math.Ceil(math.Pi*radius/2))
	for i := 0; i < steps; i += 1 + p.gap {
		if sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps)); keep == nil || keep(sin, cos) {
			d.set(nearest(x+radius*cos), nearest(y-radius*sin), p)
		}
	}
}

func (d dots) show(c ui.Canvas) {
	for i, cell := range d.cells {
		if cell.bits == 0 {
			continue
		}
		glyph := '⠀' + rune(cell.bits)
		if c.Theme.ASCII {
			glyph = cell.pen.ascii
		}
		c.Over(i%c.W, i/c.W, glyph, ui.Style{Fg: cell.pen.color})
	}
}
