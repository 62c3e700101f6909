package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// bounds returns the first pixel of an area, and the first one past it.
func (v gridView) bounds(a scene.Area) (left, top, right, bottom int) {
	ax, ay := v.corner(a.From)
	bx, by := v.corner(a.To)
	return min(ax, bx), min(ay, by), max(ax, bx) + v.side, max(ay, by) + v.side
}

// outlineGlyphs draws a line round each area, on the cells next to it, so that
// nothing inside is covered. Without colour a shade is only its glyphs, so the line
// gives way to all but the faintest.
func (v gridView) outlineGlyphs(c ui.Canvas, put func(scene.Piece)) {
	for _, a := range v.scene.Areas {
		left, top, right, bottom := v.bounds(a)
		left, top, bottom = left-1, top>>1-1, bottom>>1
		style := ui.Style{Fg: appearances[a.Role].color, Bold: true}
		for x := left; x <= right; x++ {
			c.Over(x, top, '─', style)
			c.Over(x, bottom, '─', style)
		}
		for y := top; y <= bottom; y++ {
			ends := map[int]string{top: "╭╮", bottom: "╰╯"}[y]
			sides := []rune(ends + "││")
			c.Over(left, y, sides[0], style)
			c.Over(right, y, sides[1], style)
		}
	}
	if len(v.scene.Areas) > 0 && !c.Theme.Colorful() {
		for _, s := range v.scene.Shades {
			if s.Role != scene.Coldest {
				put(scene.Piece{At: s.At, Role: s.Role})
			}
		}
	}
}

// outlinePixels is outlineGlyphs for pixels. Where a pixel is a whole cell, the
// line is dotted, so that the walls under it can still be told.
func (v gridView) outlinePixels(p pixels) {
	for _, a := range v.scene.Areas {
		left, top, right, bottom := v.bounds(a)
		dot := func(x, y int) {
			if v.side > 1 || (x-left+y-top)%2 == 0 {
				p.fill(x, y, 1, 1, appearances[a.Role].color)
			}
		}
		for x := left - 1; x <= right; x++ {
			dot(x, top-1)
			dot(x, bottom)
		}
		for y := top; y < bottom; y++ {
			dot(left-1, y)
			dot(right, y)
		}
	}
}
