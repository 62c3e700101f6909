package paint

import (
	"strconv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	glyphSide = 2 // the side at which a cell is two characters
	// A board whose cells would be smaller than readableSide shows only its action, at up to closestSide.
	readableSide = 4
	closestSide  = 6
	actionMargin = 1 // the cells that stay in view round the action
)

// sides returns the sides that a cell may have, the largest first.
func sides(t *ui.Theme) []int {
	if t.Pixels() {
		return []int{12, 10, 8, 6, 5, 4, 3, glyphSide, 1}
	}
	return []int{6, 4, glyphSide}
}

// gridWindow is the part of a grid that is shown, and its scale.
type gridWindow struct {
	side          int
	columns, rows scene.Span // in the scene's coordinates
	gutter, ruler int        // the columns on the left and the lines on top that the axes have to themselves
	fits          bool       // it holds all that has to be seen
}

func (g gridWindow) width() int  { return g.columns.Count * g.side }
func (g gridWindow) height() int { return (g.rows.Count*g.side + 1) / 2 }

// axesRoom returns the columns and the lines that a scene's axes take.
func axesRoom(s *scene.Scene) (gutter, ruler int) {
	if s.Unnumbered {
		return 0, 0
	}
	return len(axisNumber(s, s.Height-1)) + 1, 1
}

// axisNumber returns what an axis says at a column or a row.
func axisNumber(s *scene.Scene, coordinate int) string {
	return strconv.Itoa(coordinate * max(1, s.AxisStep))
}

// largestSide returns the largest side, up to most, at which some cells fit w by h, or 0 if there is none.
// The axes count only from above glyphSide: they are not worth a board that is hard to read.
func largestSide(s *scene.Scene, t *ui.Theme, columns, rows, w, h, most int) int {
	for _, side := range sides(t) {
		gutter, ruler := 0, 0
		if side > glyphSide {
			gutter, ruler = axesRoom(s)
		}
		if side <= most && columns*side <= w-gutter && rows*side <= 2*(h-ruler) {
			return side
		}
	}
	return 0
}

// windowFor chooses what to show of a grid in w by h: all of it, or its action at a larger scale, or else what is round its focus.
func windowFor(s *scene.Scene, t *ui.Theme, w, h int) gridWindow {
	all := sides(t)
	g := gridWindow{side: largestSide(s, t, s.Width, s.Height, w, h, all[0])}
	needed := [2]int{s.Width, s.Height}
	columns, rows := s.Region()
	if len(s.Action) > 0 && g.side < readableSide {
		action := [2]int{min(s.Width, columns.Count+2*actionMargin), min(s.Height, rows.Count+2*actionMargin)}
		closer := largestSide(s, t, action[0], action[1], w, h, closestSide)
		if closer > g.side {
			g.side, needed = closer, action
		}
	}
	g.fits = g.side > 0
	if !g.fits {
		g.side = all[len(all)-1]
		columns, rows = scene.Span{First: int(s.Focus.X), Count: 1}, scene.Span{First: int(s.Focus.Y), Count: 1}
	}
	gutter, ruler := axesRoom(s)
	spareWidth, spareHeight := w-needed[0]*g.side, h-(needed[1]*g.side+1)/2
	if spareWidth >= gutter-1 || spareWidth < 0 {
		g.gutter = gutter
	}
	if spareWidth == gutter-1 { // without the gap
		g.gutter = max(0, gutter-1)
	}
	if spareHeight != 0 {
		g.ruler = ruler
	}
	g.columns = widen(columns, (w-g.gutter)/g.side, s.Width, s.Wraps)
	g.rows = widen(rows, 2*(h-g.ruler)/g.side, s.Height, s.Wraps)
	return g
}

// widen returns up to count of a board's columns or rows, with a span in their middle as far as its edges allow.
func widen(span scene.Span, count, length int, wraps bool) scene.Span {
	count = max(0, min(count, length))
	first := span.First - (count-span.Count)/2
	crossesEdge := span.First+span.Count > length
	if wraps && (count < length || crossesEdge) {
		return scene.Span{First: (first + length) % length, Count: count}
	}
	return scene.Span{First: max(0, min(first, length-count)), Count: count}
}
