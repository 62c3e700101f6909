package paint

import (
	"maps"
	"strings"
	"unicode"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

func init() {
	body := func(team int) ui.Color { c, _ := ui.Snake(team); return c }
	head := func(team int) ui.Color { _, c := ui.Snake(team); return c }
	digit := func(p scene.Piece) rune { return '1' + rune(p.Team) }
	fruit := func(color ui.Color, glyphs, ascii string, tag rune) appearance {
		l := appearance{color: color, small: true, pointedAt: true, glyphs: glyphs, plain: glyphs, ascii: ascii, sprites: fruitSprites}
		if tag != 0 {
			l.tag = func(scene.Piece) rune { return tag }
		}
		return l
	}
	maps.Copy(appearances, map[scene.Role]appearance{
		scene.Ground:    {color: ui.Ground, shade: true, glyphsOf: groundGlyphs},
		scene.SnakeHead: {color: ui.Head, segment: true, glyphsOf: func(p scene.Piece, _ *ui.Theme) string { return pointed('@', p.Facing) }},
		scene.SnakeBody: {color: ui.Age(0), tint: ui.Age, segment: true, glyphsOf: bodyGlyphs},
		scene.TeamHead: {
			color: head(0), tint: head, segment: true, tag: func(p scene.Piece) rune { return scene.TeamLetter(p.Team) },
			glyphsOf: func(p scene.Piece, _ *ui.Theme) string { return pointed(scene.TeamLetter(p.Team), p.Facing) },
		},
		scene.TeamBody: {color: body(0), tint: body, segment: true, glyphsOf: func(p scene.Piece, t *ui.Theme) string {
			letter := string(unicode.ToLower(scene.TeamLetter(p.Team)))
			if t.Colorful() {
				return letter + " "
			}
			return letter + letter
		}},
		scene.Portal: {color: ui.Portal(0), tint: ui.Portal, tag: digit, glyphsOf: func(p scene.Piece, _ *ui.Theme) string {
			return strings.Repeat(string(digit(p)), 2)
		}},
		scene.Fruit:   fruit(ui.Cherry, "● ", "o ", 0),
		scene.Apple:   fruit(ui.Apple, "● ", "o ", 'a'),
		scene.Cherry:  fruit(ui.Cherry, "% ", "% ", 'c'),
		scene.Banana:  fruit(ui.Banana, ") ", ") ", 'b'),
		scene.Diamond: fruit(ui.Diamond, "◆ ", "$ ", 'd'),
	})
}

// groundGlyphs marks the landmarks where there is no colour to show the board by.
func groundGlyphs(p scene.Piece, t *ui.Theme) string {
	if p.Team == scene.Landmark && !t.Colorful() {
		return "· "
	}
	return "  "
}

var headArrows = [...]rune{scene.Nowhere: '▶', scene.Up: '▲', scene.Down: '▼', scene.Left: '◀', scene.Right: '▶'}

// pointed returns a mark with an arrow ahead of it.
func pointed(mark rune, f scene.Facing) string {
	if f == scene.Left {
		return "◀" + string(mark)
	}
	return string(mark) + string(headArrows[f])
}

// bodyGlyphs points along the body, so that it can be followed where it lies against itself.
func bodyGlyphs(p scene.Piece, t *ui.Theme) string {
	arrow := [...]string{scene.Nowhere: "→", scene.Up: "↑", scene.Down: "↓", scene.Left: "←", scene.Right: "→"}[p.Facing]
	if t.Colorful() {
		return arrow + " "
	}
	return arrow + arrow
}

// drawSegment draws a piece of a snake with a gap round it, but for the side that it is joined on.
func (v gridView) drawSegment(p pixels, piece scene.Piece, x, y int) {
	gap := 1 + v.side/8
	color, width := appearances[piece.Role].colorOf(piece), v.side-gap
	p.fill(x, y, width, width, color)
	if piece.Role == scene.SnakeHead || piece.Role == scene.TeamHead {
		return
	}
	switch piece.Facing {
	case scene.Up:
		p.fill(x, y-gap, width, gap, color)
	case scene.Down:
		p.fill(x, y+width, width, gap, color)
	case scene.Left:
		p.fill(x-gap, y, gap, width, color)
	case scene.Right:
		p.fill(x+width, y, gap, width, color)
	}
}

// drawTags names pieces that as pixels only their colours would tell apart. A tag stands
// on a piece that is large enough. Otherwise it is beside it, and only where it covers nothing but bare ground or a shade.
func (v gridView) drawTags(c ui.Canvas, p pixels) {
	bare := func(x, row int) bool {
		return p.solid(x, row, ui.Ground) || p.solid(x, row, ui.Default) || p.solid(x, row, ui.Explored)
	}
	for _, pieces := range [][]scene.Piece{v.scene.Fixed, v.scene.Pieces} {
		for _, piece := range pieces {
			if piece.Role == scene.Ground || piece.Role == scene.Wall {
				continue
			}
			look := appearances[piece.Role]
			x, y := v.corner(piece.At)
			if piece.Role == scene.SnakeHead && v.side > glyphSide {
				c.Set(x+(v.side-2)/2, v.textRow(y), headArrows[piece.Facing], ui.Style{Fg: ui.Ink, Bg: look.color})
			}
			if look.tag == nil || x < 0 || y < 0 || x >= p.w || y >= v.rows.Count*v.side {
				continue
			}
			if v.side > glyphSide && !look.small { // there is room on it
				tag := string(look.tag(piece))
				if piece.Role == scene.Portal { // a bare digit would pass for a label
					tag = "P" + tag
				}
				c.Text(x+(v.side-2)/2, v.textRow(y), ui.Style{Fg: ui.Ink, Bg: look.colorOf(piece), Bold: true}, tag)
				continue
			}
			for _, at := range [][2]int{{x + v.side, y / 2}, {x - 1, y / 2}, {x, (y+v.side-1)/2 + 1}, {x, y/2 - 1}} {
				if bare(at[0], at[1]) {
					c.Over(at[0], at[1], look.tag(piece), ui.Style{Fg: look.colorOf(piece), Bold: true})
					p.fill(at[0], 2*at[1], 1, 2, look.color) // so that no other tag takes the place
					break
				}
			}
		}
	}
}

// drawPointers points from the edge of the window to what there is to collect beyond it.
func (v gridView) drawPointers(c ui.Canvas) {
	for _, piece := range v.scene.Pieces {
		look := appearances[piece.Role]
		if !look.pointedAt {
			continue
		}
		x, y := v.corner(piece.At)
		var arrow rune
		switch {
		case y < 0:
			arrow = '▴'
		case y >= v.rows.Count*v.side:
			arrow = '▾'
		case x < 0:
			arrow = '◂'
		case x >= c.W:
			arrow = '▸'
		default:
			continue
		}
		x, line := max(0, min(x, c.W-2)), max(0, min(v.textRow(y), c.H-1))
		look.put(c, x, line, piece)
		c.Over(x+1, line, arrow, ui.Style{Fg: look.color})
	}
}
