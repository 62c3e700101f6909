package paint

import (
	"math"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// grid paints square cells. A character is about half as wide as it is high, so a
// cell of side n is n columns by n half-rows. At a side of 2 a cell is two
// characters; at any other it is pixels, made of half-blocks.
type grid struct{}

const glyphSide = 2

// side returns the side of a cell on the largest board that fits, or else on one that scrolls.
func (grid) side(s *scene.Scene, t *ui.Theme, w, h int) (side int, fits bool) {
	for _, side := range []int{6, 4, glyphSide, 1} {
		if (side == glyphSide || t.Pixels()) && s.Width*side <= w && s.Height*side <= 2*h {
			return side, true
		}
	}
	if t.Pixels() {
		return 1, false
	}
	return glyphSide, false
}

func (g grid) size(s *scene.Scene, t *ui.Theme, w, h int) (width, height int, fits bool) {
	side, fits := g.side(s, t, w, h)
	return min(w, s.Width*side), min(h, (s.Height*side+1)/2), fits
}

func (grid) natural(s *scene.Scene) int { return glyphSide * s.Width }

// gridView maps a scene's places to a canvas, in columns and half-rows.
type gridView struct {
	scene     *scene.Scene
	side      int
	left, top int // where the board's top left corner falls; negative when it is scrolled
}

func (g grid) view(c ui.Canvas, s *scene.Scene) gridView {
	v := gridView{scene: s}
	v.side, _ = g.side(s, c.Theme, c.W, c.H)
	x, y := v.corner(s.Focus)
	v.left = offset(s.Width*v.side, c.W, x)
	v.top = 2 * offset((s.Height*v.side+1)/2, c.H, y/2)
	return v
}

// offset centres a length in some room or, if it is too long, centres its focus.
func offset(length, room, focus int) int {
	if length <= room {
		return (room - length) / 2
	}
	return min(0, max(room-length, room/2-focus))
}

// corner returns the top left pixel of the cell at a place.
func (v gridView) corner(at scene.Point) (x, y int) {
	if v.scene.YUp {
		at.Y = float64(v.scene.Height-1) - at.Y
	}
	return v.left + int(math.Round(at.X*float64(v.side))), v.top + int(math.Round(at.Y*float64(v.side)))
}

func (v gridView) locate(column, row int) (scene.Point, bool) {
	x, y := column-v.left, 2*row-v.top
	if x < 0 || y < 0 || x >= v.scene.Width*v.side || y >= v.scene.Height*v.side {
		return scene.Point{}, false
	}
	y /= v.side
	if v.scene.YUp {
		y = v.scene.Height - 1 - y
	}
	return scene.At(x/v.side, y), true
}

func (g grid) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	v := g.view(c, s)
	if v.side == glyphSide {
		v.drawGlyphs(c)
		v.drawPointers(c)
	} else {
		v.drawPixels(c)
	}
	return v.locate
}

func (g grid) sample(c ui.Canvas, s *scene.Scene, w, h int, role scene.Role) {
	side, _ := g.side(s, c.Theme, w, h)
	switch look := appearances[role]; {
	case side == glyphSide, side > 1 && look.shade:
		look.put(c, 0, 0, scene.Piece{Role: role})
	case side > 1 && len(look.sprites) > 0 && look.small:
		c.Text(0, 0, ui.Style{Fg: look.color}, "■")
	case role == scene.Route && side > 1:
		c.Text(0, 0, ui.Style{Fg: look.color}, "━━")
	default:
		c.Fill(ui.Plain.On(look.color))
	}
}

// links is the sides of a cell that a path crosses.
type links uint8

const (
	linkUp links = 1 << iota
	linkDown
	linkLeft
	linkRight
)

// trace returns, by the corner of each cell on a path, the sides that it crosses.
// Points that are not neighbours, as across a wrapping edge, are not joined.
func (v gridView) trace(path scene.Path) map[[2]int]links {
	cells := map[[2]int]links{}
	for i := 1; i < len(path.Points); i++ {
		ax, ay := v.corner(path.Points[i-1])
		bx, by := v.corner(path.Points[i])
		if ax > bx || ay > by {
			ax, ay, bx, by = bx, by, ax, ay
		}
		var a, b links
		if ay == by && bx-ax == v.side {
			a, b = linkRight, linkLeft
		} else if ax == bx && by-ay == v.side {
			a, b = linkDown, linkUp
		}
		cells[[2]int{ax, ay}] |= a
		cells[[2]int{bx, by}] |= b
	}
	return cells
}
