package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// lines is the character for each set of links.
var lines = []rune("•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋")

func (v gridView) drawGlyphs(c ui.Canvas) {
	put := func(p scene.Piece) { v.putGlyphs(c, p) }
	for _, p := range v.scene.Fixed {
		put(p)
	}
	for _, s := range v.scene.Shades {
		put(scene.Piece{At: s.At, Role: s.Role})
	}
	for _, p := range v.scene.Pieces {
		if v.beneathPath(p) {
			x, y := v.corner(p.At)
			c.Sub(x, y>>1, v.side, v.side/2).Fill(ui.Plain.On(ui.Beneath))
		}
	}
	for _, path := range v.scene.Paths {
		for at, sides := range v.trace(path) {
			v.drawLinks(c, at[0], at[1], sides, ui.Style{Fg: appearances[path.Role].color, Bold: true})
		}
	}
	v.outlineGlyphs(c, put)
	for p := range v.piecesOnTop {
		put(p)
	}
}

// putGlyphs draws a piece's two characters. In a larger cell walls, shades and bodies repeat theirs, and the rest stand in its middle.
func (v gridView) putGlyphs(c ui.Canvas, p scene.Piece) {
	x, y := v.corner(p.At)
	if x <= -v.side || y <= -v.side || x >= c.W || y >= 2*c.H {
		return
	}
	look := appearances[p.Role]
	repeats := p.Role == scene.Wall || p.Role == scene.SnakeBody || p.Role == scene.TeamBody || look.shade && !v.labelled
	if v.side > glyphSide && !look.small {
		c.Sub(x, y>>1, v.side, v.side/2).Fill(ui.Plain.On(look.colorOf(p)))
	}
	switch {
	case v.side == glyphSide:
		look.put(c, x, y>>1, p)
	case p.Role == scene.Ground:
		look.put(c, x+v.side/2-1, v.textRow(y), p)
	case repeats:
		for line := range v.side / 2 {
			for column := 0; column < v.side; column += 2 {
				look.put(c, x+column, y>>1+line, p)
			}
		}
	case look.shade: // in a corner, clear of the label
		look.put(c, x+v.side-2, (y+v.side)>>1-1, p)
	default:
		look.put(c, x+v.side/2-1, v.textRow(y), p)
	}
}

// drawLinks draws a path through the cell whose corner is at x, y, and on to the next cells on the right and below.
func (v gridView) drawLinks(c ui.Canvas, x, y int, sides links, style ui.Style) {
	put := func(x, line int, glyph rune) {
		if c.Theme.ASCII {
			glyph = '*'
		}
		c.Over(x, line, glyph, style)
	}
	x, line := x+v.side/2-1, v.textRow(y)
	put(x, line, lines[sides])
	for i := 1; i < v.side && sides&linkRight != 0; i++ {
		put(x+i, line, '━')
	}
	for i := 1; i < v.side/2 && sides&linkDown != 0; i++ {
		put(x, line+i, '┃')
	}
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
