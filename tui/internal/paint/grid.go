package paint

import (
	"math"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// grid paints square cells. A character is about half as wide as it is high, so a
// cell of side n is n columns by n half-rows. It is made of characters at a side of 2 or
// without colour, and otherwise of pixels, which are half-blocks.
type grid struct{}

func (grid) size(s *scene.Scene, t *ui.Theme, w, h int) (width, height int, fits bool) {
	g := windowFor(s, t, w, h)
	if len(s.Action) > 0 && largestSide(s, t, s.Width, s.Height, w, h, readableSide) < readableSide {
		gutter, _ := axesRoom(s)
		return min(w, gutter+2*h*s.Width/s.Height+2*closestSide), h, g.fits // its box stays the same as the scale follows the action
	}
	return min(w, g.gutter+g.width()), min(h, g.ruler+g.height()), g.fits
}

func (grid) natural(s *scene.Scene) int {
	if len(s.Action) > 0 {
		return s.Width
	}
	return glyphSide * s.Width
}

// gridView maps a scene's places to the canvas of its window, in columns and half-rows.
type gridView struct {
	gridWindow
	scene    *scene.Scene
	labelled bool                 // the scene's labels are shown
	onPath   map[scene.Point]bool // the cells that a path crosses
}

// corner returns the top left pixel of the cell at a place.
func (v gridView) corner(at scene.Point) (x, y int) {
	column := v.along(at.X, v.columns, v.scene.Width)
	row := v.along(at.Y, v.rows, v.scene.Height)
	if v.scene.YUp {
		row = float64(v.rows.Count-1) - row
	}
	return int(math.Round(column * float64(v.side))), int(math.Round(row * float64(v.side)))
}

// along counts a coordinate from the start of the window. What is outside the window of a board that wraps lies on its nearer side.
func (v gridView) along(coordinate float64, window scene.Span, length int) float64 {
	coordinate -= float64(window.First)
	if !v.scene.Wraps {
		return coordinate
	}
	before := float64((length - window.Count) / 2)
	return math.Mod(coordinate+before+float64(length), float64(length)) - before
}

// cell returns the place of a column and a row of the window, counted from its top left.
func (v gridView) cell(column, row int) scene.Point {
	if v.scene.YUp {
		row = v.rows.Count - 1 - row
	}
	return scene.At((v.columns.First+column)%v.scene.Width, (v.rows.First+row)%v.scene.Height)
}

// textRow returns the line for the text of a cell whose top is at half-row y. From a side of 2 it lies wholly in the cell.
func (v gridView) textRow(y int) int {
	if v.side < closestSide {
		return (y + 1) >> 1
	}
	return (y + (v.side-1)/2) >> 1
}

func (v gridView) locate(x, line int) (scene.Point, bool) {
	if x < 0 || line < 0 || x >= v.width() || line >= v.height() {
		return scene.Point{}, false
	}
	return v.cell(x/v.side, 2*line/v.side), true
}

func (grid) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	v := gridView{gridWindow: windowFor(s, c.Theme, c.W, c.H), scene: s, onPath: map[scene.Point]bool{}}
	v.labelled = v.showsLabels(s)
	for _, path := range s.Paths {
		for _, at := range path.Points {
			v.onPath[at] = true
		}
	}
	left := v.gutter + (c.W-v.gutter-v.width())/2
	top := v.ruler + (c.H-v.ruler-v.height())/2
	board := c.Sub(left, top, v.width(), v.height())
	if v.side == glyphSide || !c.Theme.Pixels() {
		v.drawGlyphs(board)
	} else {
		v.drawPixels(board)
	}
	v.drawLabels(board)
	v.drawPointers(board)
	v.drawAxes(c, left, top)
	return func(x, y int) (scene.Point, bool) { return v.locate(x-left, y-top) }
}

func (grid) note(s *scene.Scene, t *ui.Theme, w, h int) string {
	g := windowFor(s, t, w, h)
	if g.showsLabels(s) {
		return labelNote(s)
	}
	if g.fits && (g.columns.Count < s.Width || g.rows.Count < s.Height) {
		return "zoomed in"
	}
	return ""
}

func (grid) sample(c ui.Canvas, s *scene.Scene, w, h int, role scene.Role) {
	side := windowFor(s, c.Theme, w, h).side
	switch look := appearances[role]; {
	case role == scene.Sensed:
		c.Text(0, 0, ui.Style{Fg: look.color, Bold: true}, "╭╮")
	case side == glyphSide, !c.Theme.Pixels(), side > 1 && (look.shade || role == scene.Selected):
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
// Points that are not neighbours on the screen, as through a portal, are not joined.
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

// piecesOnTop yields the pieces that lie over shades and paths. Portals are among them, as they explain a path that jumps.
func (v gridView) piecesOnTop(yield func(scene.Piece) bool) {
	for _, p := range v.scene.Fixed {
		if p.Role == scene.Portal && !yield(p) {
			return
		}
	}
	for _, p := range v.scene.Pieces {
		if !v.beneathPath(p) && !yield(p) {
			return
		}
	}
}

// beneathPath reports whether a piece is a part of a snake's body on which a path lies. It is then only a tint.
func (v gridView) beneathPath(p scene.Piece) bool {
	return (p.Role == scene.SnakeBody || p.Role == scene.TeamBody) && v.onPath[p.At]
}

// bounds returns the first pixel of an area, and the first one past it.
func (v gridView) bounds(a scene.Area) (left, top, right, bottom int) {
	ax, ay := v.corner(a.From)
	bx, by := v.corner(a.To)
	return min(ax, bx), min(ay, by), max(ax, bx) + v.side, max(ay, by) + v.side
}
