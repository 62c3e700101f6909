package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// appearance is how a role is drawn on a grid. In its glyphs a space lets what is
// beneath show through.
type appearance struct {
	color ui.Color
	shade bool // it tints the cell
	small bool // it lies on the cell, and does not fill it

	glyphs string // two characters, in colour
	plain  string // the same without colour
	ascii  string // the same in ASCII

	facing  map[scene.Facing]string // glyphs that turn with the piece
	sprites sprites

	tint      func(team int) ui.Color                 // a team's colour, in place of color
	glyphsOf  func(p scene.Piece, t *ui.Theme) string // a piece's own two characters
	tag       func(p scene.Piece) rune                // stands beside the piece where that is pixels
	segment   bool                                    // it is part of a snake
	pointedAt bool                                    // it is pointed at when scrolled out of view
}

var appearances = map[scene.Role]appearance{
	scene.Wall:  {color: ui.Wall, glyphs: "  ", plain: "██", ascii: "##"},
	scene.Food:  {color: ui.Food, small: true, glyphs: "● ", plain: "● ", ascii: "o ", sprites: dotSprites},
	scene.Power: {color: ui.Good, small: true, glyphs: "◆ ", plain: "◆ ", ascii: "@ ", sprites: capsuleSprites},
	scene.Player: {
		color:   ui.Player,
		facing:  map[scene.Facing]string{scene.Nowhere: "(<", scene.Right: "(<", scene.Left: ">)", scene.Up: `\/`, scene.Down: `/\`},
		sprites: playerSprites,
	},
	scene.Enemy: {color: ui.Team(0), tint: ui.Team, glyphs: "oo", plain: "MM", ascii: "MM", sprites: ghostSprites},
	scene.Prey:  {color: ui.Prey, glyphs: "~~", plain: "ww", ascii: "ww", sprites: preySprites},

	scene.Visited:  {color: ui.Visited, shade: true, glyphs: "  ", plain: "··", ascii: ".."},
	scene.Pending:  {color: ui.Visited, shade: true, glyphs: " +", plain: "·+", ascii: ".+"},
	scene.Explored: {color: ui.Explored, shade: true, glyphs: " ·", plain: "░░", ascii: "::"},
	scene.Frontier: {color: ui.Frontier, shade: true, glyphs: " +", plain: "++", ascii: "++"},
	scene.Route:    {color: ui.Route, small: true, glyphs: "━━", plain: "━━", ascii: "**"},

	scene.Coldest:  {color: ui.Coldest, shade: true, glyphs: " .", plain: ". ", ascii: ". "},
	scene.Cold:     {color: ui.Cold, shade: true, glyphs: " :", plain: "::", ascii: "::"},
	scene.Warm:     {color: ui.Warm, shade: true, glyphs: " +", plain: "++", ascii: "++"},
	scene.Hot:      {color: ui.Hot, shade: true, glyphs: " *", plain: "**", ascii: "**"},
	scene.Hottest:  {color: ui.Hottest, shade: true, glyphs: " %", plain: "%%", ascii: "%%"},
	scene.Sensed:   {color: ui.Sensor},
	scene.Reading:  {color: ui.Sensor, small: true, glyphs: "><", plain: "><", ascii: "><", sprites: readingSprites},
	scene.Selected: {color: ui.Cursor, small: true, glyphs: "[]", plain: "[]", ascii: "[]", sprites: selectionSprites},
}

func (l appearance) colorOf(p scene.Piece) ui.Color {
	if l.tint != nil {
		return l.tint(p.Team)
	}
	return l.color
}

// put draws a piece as two characters.
func (l appearance) put(c ui.Canvas, x, y int, p scene.Piece) {
	glyphs := l.glyphs
	switch {
	case l.glyphsOf != nil:
		glyphs = l.glyphsOf(p, c.Theme)
	case l.facing != nil:
		glyphs = l.facing[p.Facing]
	case c.Theme.ASCII && (l.small || !c.Theme.Colorful()):
		glyphs = l.ascii
	case !c.Theme.Colorful():
		glyphs = l.plain
	}
	for _, r := range glyphs {
		switch {
		case l.shade && l.color.Bright():
			c.Set(x, y, r, ui.Style{Fg: ui.Ink, Bg: l.color})
		case l.shade:
			c.Set(x, y, r, ui.Plain.On(l.color))
		case !l.small:
			c.Set(x, y, r, ui.Style{Fg: ui.Ink, Bg: l.colorOf(p), Bold: true})
		case r != ' ':
			c.Over(x, y, r, ui.Style{Fg: l.colorOf(p), Bold: true})
		}
		x++
	}
}
