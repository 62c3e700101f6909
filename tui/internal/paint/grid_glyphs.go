package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// lines is the character for each set of links.
var lines = []rune("•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋")

func (v gridView) drawGlyphs(c ui.Canvas) {
	put := func(p scene.Piece) {
		if x, y := v.corner(p.At); x > -v.side && y >= 0 && x < c.W && y < 2*c.H {
			appearances[p.Role].put(c, x, y/2, p)
		}
	}
	for _, p := range v.scene.Fixed {
		put(p)
	}
	for _, s := range v.scene.Shades {
		put(scene.Piece{At: s.At, Role: s.Role})
	}
	for _, path := range v.scene.Paths {
		style := ui.Style{Fg: appearances[path.Role].color, Bold: true}
		for at, sides := range v.trace(path) {
			line, onward := lines[sides], '━'
			if c.Theme.ASCII {
				line, onward = '*', '*'
			}
			c.Over(at[0], at[1]>>1, line, style)
			if sides&linkRight != 0 {
				c.Over(at[0]+1, at[1]>>1, onward, style)
			}
		}
	}
	v.outlineGlyphs(c, put)
	for _, p := range v.scene.Pieces {
		put(p)
	}
}
