package paint

import (
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// fogEdge marks the fog where tints do not show. It is not drawn in dots, as those are particles.
var fogEdge = pitchMark{'░', '~', ui.Quiet}

func inDisc(discs []scene.Disc, role scene.Role, at scene.Point, margin float64) bool {
	return slices.ContainsFunc(discs, func(d scene.Disc) bool {
		dx := at.X - d.At.X
		dy := at.Y - d.At.Y
		r := d.Radius - margin
		return d.Role == role && dx*dx+dy*dy < r*r
	})
}

// tints reports whether a terminal has the colours for the ground.
func tints(c ui.Canvas) bool { return c.Theme.Colorful() && !c.Theme.Blank(ui.Fog) }

// drawGround tints the grass, the fog and the discs. Where tints do not show, it
// hatches the edge of the fog and outlines the other discs.
func (v *pitchView) drawGround() {
	discs := v.s.Field.Discs
	foggy := slices.ContainsFunc(discs, func(d scene.Disc) bool { return d.Role == scene.Sight })
	tint := func(at scene.Point, up float64) ui.Color {
		at.Y += up / v.scaleY
		switch {
		case inDisc(discs, scene.Reach, at, 0):
			return ui.Covered
		case foggy && !inDisc(discs, scene.Sight, at, 0):
			return ui.Fog
		}
		return ui.Grass
	}
	for y := range v.c.H {
		for x := range v.c.W {
			at := v.place(x, y)
			if upper, lower := tint(at, 1), tint(at, -1); upper != lower && tints(v.c) && v.c.Theme.Pixels() {
				v.c.Set(x, y, '▀', ui.Style{Fg: upper, Bg: lower})
			} else {
				v.c.Set(x, y, ' ', ui.Plain.On(lower))
			}
		}
	}
	if tints(v.c) {
		return
	}
	fogAt := func(x, y int) bool { return !inDisc(discs, scene.Sight, v.place(x, y), 0) }
	for i := 0; foggy && i < v.c.W*v.c.H; i++ {
		if x, y := i%v.c.W, i/v.c.W; fogAt(x, y) && (!fogAt(x-1, y) || !fogAt(x+1, y) || !fogAt(x, y-1) || !fogAt(x, y+1)) {
			v.hatched = append(v.hatched, charPos{x, y})
		}
	}
	for _, d := range discs {
		if d.Role == scene.Sight {
			continue
		}
		x, y := v.dot(d.At)
		v.dots.ring(x, y, d.Radius*v.scaleX, pens[d.Role], func(sin, cos float64) bool {
			return !inDisc(discs, d.Role, scene.Point{X: d.At.X + d.Radius*cos, Y: d.At.Y + d.Radius*sin}, 1)
		})
	}
}

func (v *pitchView) stroke(p pen, points ...scene.Point) {
	for i := 1; i < len(points); i++ {
		x0, y0 := v.dot(points[i-1])
		x1, y1 := v.dot(points[i])
		v.dots.line(x0, y0, x1, y1, p)
	}
}

func (v *pitchView) drawMarkings() {
	f := &v.s.Field
	halfW := float64(v.s.Width) / 2
	halfH := float64(v.s.Height) / 2
	box := func(p pen, fromX, toX, y float64) {
		v.stroke(p, scene.Point{X: toX, Y: y}, scene.Point{X: fromX, Y: y}, scene.Point{X: fromX, Y: -y}, scene.Point{X: toX, Y: -y})
	}
	for _, side := range []float64{-1, 1} {
		box(linePen, side*halfW, 0, halfH)
		box(linePen, side*f.PenaltyArea.X, side*halfW, f.PenaltyArea.Y)
		x0, y0 := v.dot(scene.Point{X: min(side*f.Net.X, side*halfW), Y: f.Net.Y})
		x1, y1 := v.dot(scene.Point{X: max(side*f.Net.X, side*halfW), Y: -f.Net.Y})
		for y := nearest(y0); y <= nearest(y1); y++ {
			for x := nearest(x0); x <= nearest(x1); x++ {
				if y == nearest(y0) || y == nearest(y1) || (x+y)%2 == 0 {
					v.dots.set(x, y, netPen)
				}
			}
		}
	}
	v.stroke(linePen, scene.Point{Y: halfH}, scene.Point{Y: -halfH})
	x, y := v.dot(scene.Point{})
	v.dots.ring(x, y, f.CentreCircle*v.scaleX, arcPen, nil)
}

// drawPath draws a line. A trail thins out as it ages.
func (v *pitchView) drawPath(path scene.Path) {
	p := penFor(v.c, path.Role)
	if path.Role != scene.Trail {
		v.stroke(p, path.Points...)
		return
	}
	for i := 1; i < len(path.Points); i++ {
		p.gap = i / 2
		v.stroke(p, path.Points[i-1], path.Points[i])
	}
}
