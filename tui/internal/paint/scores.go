package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// The widths of the table of scores: the least, the least with notes, and the most.
const (
	leastScores = 17
	notedScores = 36
	mostScores  = 42
)

// drawScores draws the table of scores on the right of c, if the board is no smaller for
// it, and returns what is left for the board.
func (b Board) drawScores(c ui.Canvas) (rest ui.Canvas, drawn bool) {
	width, height, _ := painters[b.Scene.Board].size(b.Scene, c.Theme, c.W, c.H)
	if c.W-width-1 < leastScores {
		width -= b.spareWidth(c.Theme, c.W, c.H)
	}
	room := min(c.W-width-1, mostScores)
	if len(b.Scene.Scores) == 0 || room < leastScores {
		return c, false
	}
	left := (c.W - width - room) / 2
	top := max(0, min((c.H-height)/2, c.H-len(b.Scene.Scores)))
	table := c.Sub(left+width+1, top, room, c.H-top).Inset(min(2, room-leastScores), 0)
	for y, score := range b.Scene.Scores {
		row := table.Row(y)
		if room >= notedScores {
			const noteWidth = 11
			row.Text(row.W-noteWidth, 0, ui.Quiet, score.Note)
			row = row.Sub(0, 0, row.W-noteWidth-2, 1)
		}
		x := row.Text(0, 0, teamStyle(score.Piece), string(scene.TeamLetter(score.Piece.Team))+" ")
		end := row.Right(row.W, 0, ui.Strong, score.Value)
		if score.Seat < len(b.Names) {
			if c.Theme.Colorful() {
				x++
			}
			row.Sub(x, 0, end-x-1, 1).Text(0, 0, ui.Plain, b.Names[score.Seat])
		}
	}
	return c.Sub(left, 0, width, c.H), true
}

// spareWidth returns how many columns a board within w by h can give up and keep its scale: those of a small grid's axis.
func (b Board) spareWidth(t *ui.Theme, w, h int) int {
	if b.Scene.Board != scene.Grid {
		return 0
	}
	g := windowFor(b.Scene, t, w, h)
	if g.side > glyphSide {
		return 0
	}
	return g.gutter
}

// drawScoreLine draws, at the right of a line, as many of the scores as fit, and returns their first column.
func (b Board) drawScoreLine(c ui.Canvas) int {
	scores, width := b.Scene.Scores, 0
	for i, score := range scores {
		if width+c.Width(score.Value)+4 > c.W {
			scores = scores[:i]
			break
		}
		width += c.Width(score.Value) + 4
	}
	x := c.W - width
	for _, score := range scores {
		x = c.Text(c.Text(x, 0, ui.Plain, " "), 0, teamStyle(score.Piece), string(scene.TeamLetter(score.Piece.Team)))
		x = c.Text(x, 0, ui.Strong, " "+score.Value+" ")
	}
	return c.W - width
}

func teamStyle(p scene.Piece) ui.Style {
	return ui.Style{Fg: ui.Ink, Bg: appearances[p.Role].colorOf(p), Bold: true}
}
