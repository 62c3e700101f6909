package paint

import (
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// sideLegend is the width of a column of keys beside the board: a swatch, a space and "frontier".
const sideLegend = 10

// WithLegend returns the width for the board's box: that of c or, if the legend does not fit
// below the board there, up to most, so that it does or the rest of it can stand beside the board.
func (b Board) WithLegend(c ui.Canvas, most int) int {
	width, _, _ := painters[b.Scene.Board].size(b.Scene, c.Theme, c.W-2, c.H-2)
	for ; c.W < min(most, width+2+sideLegend+2); c.W++ { // c is only measured, never drawn on
		if _, _, rest := b.placeLegend(c); len(rest) == 0 {
			break
		}
	}
	return c.W
}

// placeLegend returns the lines of keys below the board in a box c, how many of them
// are inside the box, and the keys that found no room. A board that scrolls anyway gives way.
func (b Board) placeLegend(c ui.Canvas) (below [][]scene.Key, inside int, rest []scene.Key) {
	_, height, fits := painters[b.Scene.Board].size(b.Scene, c.Theme, c.W-2, c.H-2)
	lines := b.wrapLegend(c)
	inside = max(0, min(c.H-2-height, len(lines)))
	if !fits {
		inside = max(inside, min(len(lines)-1, c.H/8))
	}
	shown := min(len(lines), inside+1)
	return lines[:shown], inside, slices.Concat(lines[shown:]...)
}

// shrinksForLegend reports whether the board, in a box c, loses nothing by leaving room for the whole legend.
func (b Board) shrinksForLegend(c ui.Canvas) bool {
	p := painters[b.Scene.Board]
	width, _, fits := p.size(b.Scene, c.Theme, c.W-2, c.H-1-len(b.wrapLegend(c)))
	return fits && width >= p.natural(b.Scene)
}

func legendWidth(c ui.Canvas, key scene.Key) int {
	if key.Text == "" {
		return 3
	}
	return 3 + c.Width(key.Text) + 2
}

func (b Board) wrapLegend(c ui.Canvas) (lines [][]scene.Key) {
	room := 0
	for i, key := range b.Scene.Legend {
		need := legendWidth(c, key)
		if key.Text == "" && i+1 < len(b.Scene.Legend) {
			need += legendWidth(c, b.Scene.Legend[i+1])
		}
		if need > room {
			lines = append(lines, nil)
			room = c.W - 1
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], key)
		room -= legendWidth(c, key)
	}
	return lines
}
