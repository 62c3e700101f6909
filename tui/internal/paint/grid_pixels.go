package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// pixels is a canvas at twice its height. Each character shows two of them.
type pixels struct {
	w, h   int
	colors []ui.Color
}

func newPixels(c ui.Canvas) pixels { return pixels{c.W, 2 * c.H, make([]ui.Color, 2*c.W*c.H)} }

func (p pixels) fill(x, y, w, h int, color ui.Color) {
	for row := max(y, 0); row < min(y+h, p.h); row++ {
		for column := max(x, 0); column < min(x+w, p.w); column++ {
			p.colors[row*p.w+column] = color
		}
	}
}

// solid reports whether both pixels of a character have a colour.
func (p pixels) solid(x, row int, color ui.Color) bool {
	return x >= 0 && row >= 0 && x < p.w && 2*row < p.h && p.colors[2*row*p.w+x] == color && p.colors[(2*row+1)*p.w+x] == color
}

func (p pixels) show(c ui.Canvas) {
	for y := range c.H {
		for x := range c.W {
			switch upper, lower := p.colors[2*y*p.w+x], p.colors[(2*y+1)*p.w+x]; {
			case upper == lower:
				c.Set(x, y, ' ', ui.Plain.On(upper))
			case c.Theme.Blank(upper):
				if !c.Theme.Blank(lower) {
					c.Set(x, y, '▄', ui.Style{Fg: lower})
				}
			default:
				c.Set(x, y, '▀', ui.Style{Fg: upper, Bg: lower})
			}
		}
	}
}

func (v gridView) drawPixels(c ui.Canvas) {
	p := newPixels(c)
	for _, piece := range v.scene.Fixed {
		v.drawSprite(p, piece)
	}
	for _, s := range v.scene.Shades {
		x, y := v.corner(s.At)
		p.fill(x, y, v.side, v.side, appearances[s.Role].color)
	}
	for _, piece := range v.scene.Pieces {
		if v.beneathPath(piece) {
			x, y := v.corner(piece.At)
			p.fill(x, y, v.side, v.side, ui.Beneath)
		}
	}
	for _, path := range v.scene.Paths {
		v.drawRibbon(p, path)
	}
	v.outlinePixels(p)
	for piece := range v.piecesOnTop {
		v.drawSprite(p, piece)
	}
	p.show(c)
	v.drawTags(c, p)
	v.markShades(c, p)
}

// drawRibbon draws a path. Among labels it runs through their numbers.
func (v gridView) drawRibbon(p pixels, path scene.Path) {
	color := appearances[path.Role].color
	width := 2 - v.side%2
	if v.labelled {
		width = 2
	}
	margin := (v.side - width) / 2
	top := func(y int) int {
		if v.labelled {
			return 2 * v.textRow(y)
		}
		return y + margin
	}
	for at, sides := range v.trace(path) {
		x, y := at[0]+margin, top(at[1])
		p.fill(x, y, width, width, color)
		if sides&linkRight != 0 {
			p.fill(x, y, v.side, width, color)
		}
		if sides&linkDown != 0 {
			p.fill(x, y, width, top(at[1]+v.side)-y, color)
		}
	}
}

// markShades puts a mark in a corner of each shade, so that colour is not all that tells them apart.
// Among labels only the frontier needs one.
func (v gridView) markShades(c ui.Canvas, p pixels) {
	if v.side == 1 {
		return
	}
	for _, s := range v.scene.Shades {
		look := appearances[s.Role]
		x, y := v.corner(s.At)
		x, line := x+v.side-1, (y+v.side)>>1-1
		if p.solid(x, line, look.color) && (!v.labelled || s.Role != scene.Explored) {
			c.Over(x, line, []rune(look.glyphs)[1], ui.Plain)
		}
	}
}

func (v gridView) drawSprite(p pixels, piece scene.Piece) {
	x, y := v.corner(piece.At)
	if x <= -v.side || y <= -v.side || x >= p.w || y >= p.h {
		return
	}
	look := appearances[piece.Role]
	if look.segment && v.side > 1 {
		v.drawSegment(p, piece, x, y)
		return
	}
	sprite, scale := look.sprites.at(v.side)
	if sprite == nil {
		p.fill(x, y, v.side, v.side, look.colorOf(piece))
		return
	}
	if !look.small { // its outline shows best against the bare floor
		p.fill(x, y, v.side, v.side, ui.Default)
	}
	color := look.colorOf(piece)
	if piece.Role == scene.Selected && x >= 0 && y >= 0 && p.colors[y*p.w+x].Bright() {
		color = ui.Ink
	}
	facing := scene.Right
	if look.facing != nil {
		facing = piece.Facing
	}
	for row, line := range sprite {
		for column, pixel := range line {
			dx, dy := column, row
			switch facing {
			case scene.Left:
				dx = v.side/scale - 1 - column
			case scene.Down:
				dx, dy = row, column
			case scene.Up:
				dx, dy = row, v.side/scale-1-column
			}
			switch pixel {
			case '#':
				p.fill(x+dx*scale, y+dy*scale, scale, scale, color)
			case 'o':
				p.fill(x+dx*scale, y+dy*scale, scale, scale, ui.Eye)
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
