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
	for _, path := range v.scene.Paths {
		width, color := min(2, v.side), appearances[path.Role].color
		margin := (v.side - width) / 2
		for at, sides := range v.trace(path) {
			x := at[0] + margin
			y := at[1] + margin
			w := width
			h := width
			if sides&linkRight != 0 {
				w += v.side
			}
			if sides&linkDown != 0 {
				h += v.side
			}
			p.fill(x, y, w, width, color)
			p.fill(x, y, width, h, color)
		}
	}
	v.outlinePixels(p)
	for _, piece := range v.scene.Pieces {
		v.drawSprite(p, piece)
	}
	p.show(c)
	v.drawTags(c, p)
	if v.side > 1 { // a mark in a corner, so that colour is not all that tells shades apart
		for _, s := range v.scene.Shades {
			x, y := v.corner(s.At)
			if look := appearances[s.Role]; p.solid(x+v.side-1, y/2, look.color) {
				c.Over(x+v.side-1, y/2, []rune(look.glyphs)[1], ui.Plain)
			}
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
	sprite, drawn := look.sprites[v.side]
	if !drawn {
		p.fill(x, y, v.side, v.side, look.colorOf(piece))
		return
	}
	if !look.small { // its outline shows best against the bare floor
		p.fill(x, y, v.side, v.side, ui.Default)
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
				dx = v.side - 1 - column
			case scene.Down:
				dx, dy = row, column
			case scene.Up:
				dx, dy = row, v.side-1-column
			}
			switch pixel {
			case '#':
				p.fill(x+dx, y+dy, 1, 1, look.colorOf(piece))
			case 'o':
				p.fill(x+dx, y+dy, 1, 1, ui.Eye)
			}
		}
	}
}
