// Package paint draws scenes, with one painter for each kind of board.
package paint

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// painter draws one kind of board.
type painter interface {
	// size returns the room that the scene takes at the largest scale that fits
	// within w by h, and whether any does. If none does, the board scrolls.
	size(s *scene.Scene, t *ui.Theme, w, h int) (width, height int, fits bool)
	// natural returns the least width at which nothing of the scene is lost.
	natural(s *scene.Scene) int
	// draw paints the scene in the middle of c. It returns the function that finds
	// the place at a position in c, if there is one.
	draw(c ui.Canvas, s *scene.Scene) (locate func(x, y int) (scene.Point, bool))
	// sample paints a role for the legend in the two columns of c, as it looks on a
	// board that was drawn within w by h.
	sample(c ui.Canvas, s *scene.Scene, w, h int, role scene.Role)
}

var painters = map[scene.Board]painter{scene.Grid: grid{}, scene.Graph: graph{}, scene.Hex: hexes{}, scene.Pitch: pitch{}, scene.Table: table{}}

// Board is a scene in a box, with its legend.
type Board struct {
	Title string
	Scene *scene.Scene
	// Names are those of the seats, for the scene's scores.
	Names []string
	// Click, if set, is called with the place that is clicked.
	Click func(at scene.Point) tea.Cmd
}

// Beside returns the width of the board's box if it may take w of the whole width,
// and whether it is then drawn about as well as it would be alone: at no less than
// its natural scale, or than the scale that the height allows.
func (b Board) Beside(t *ui.Theme, w, whole, h int) (int, bool) {
	p := painters[b.Scene.Board]
	if b.Scene.Board == scene.Pitch { // it would take any room that it is offered
		w = min(w, max(naturalPitch+2, whole*4/7))
	}
	width, _, _ := p.size(b.Scene, t, w-2, h-2)
	alone, _, _ := p.size(b.Scene, t, whole-2, h-2)
	return width + 2, width >= min(alone, p.natural(b.Scene))
}

// Height returns the height of the board's box at a width: at most usual, or up to most if the board would otherwise scroll or shrink.
func (b Board) Height(t *ui.Theme, w, most, usual int) int {
	const frame = 3 // the borders, and a line for the legend
	p := painters[b.Scene.Board]
	if b.Scene.Board == scene.Table { // it has no legend
		_, height, _ := p.size(b.Scene, t, w-2, usual-2)
		return height + 2
	}
	width, height, fits := p.size(b.Scene, t, w-2, usual-frame)
	if !fits || width < p.natural(b.Scene) || b.Scene.Board == scene.Pitch {
		_, height, _ = p.size(b.Scene, t, w-2, most-frame+1)
	}
	return min(max(height, len(b.Scene.Scores)+1)+frame, most)
}

// Crowded reports whether the board is a map that, in a box of w by h, has room only for its names.
func (b Board) Crowded(w, h int) bool {
	return b.Scene.Board == scene.Graph && crowded(&b.Scene.Network, w-2, h-2)
}

// Whole returns the least width of a box with the board and its scores, in one of at most
// w by h, and whether the board is then seen without scrolling.
func (b Board) Whole(t *ui.Theme, w, h int) (int, bool) {
	width, _, fits := painters[b.Scene.Board].size(b.Scene, t, w-2, h-2)
	width -= b.spareWidth(t, w-2, h-2)
	if len(b.Scene.Scores) > 0 {
		width += 1 + leastScores
	}
	return width + 2, fits
}

// Draw draws the box, the board, and the legend below it.
func (b Board) Draw(c ui.Canvas) {
	inside, p := c.Box(b.Title), painters[b.Scene.Board]
	keys := b.placeLegend(c)
	area, scored := b.drawScores(inside.Sub(0, 0, inside.W, inside.H-keys.inside))
	locate := p.draw(area, b.Scene)
	if b.Click != nil {
		area.OnClick(func(x, y int) tea.Cmd {
			if at, ok := locate(x, y); ok {
				return b.Click(at)
			}
			return nil
		})
	}
	end := c.W - 2
	start := max(c.Width(b.Title)+5, c.W/3)
	if !scored {
		end = start + b.drawScoreLine(c.Sub(start, 0, end-start, 1))
	}
	note := b.note(area)
	if note != "" && end-c.Width(note)-2 >= c.Width(b.Title)+4 {
		c.Right(end, 0, ui.Quiet, " "+note+" ")
	}
	b.drawLegend(c, area, keys)
}

// noter is a painter that has something to say of how it draws a scene within w by h.
type noter interface {
	note(s *scene.Scene, t *ui.Theme, w, h int) string
}

// note returns a few words for the top border on the board in an area, or "".
func (b Board) note(area ui.Canvas) string {
	p := painters[b.Scene.Board]
	_, _, fits := p.size(b.Scene, area.Theme, area.W, area.H)
	n, notes := p.(noter)
	switch {
	case !fits:
		return "scrolled"
	case notes:
		return n.note(b.Scene, area.Theme, area.W, area.H)
	}
	return ""
}

// Preview draws a scene alone, if it fits whole.
func Preview(c ui.Canvas, s *scene.Scene) {
	plain := *s
	plain.Unnumbered = true
	p := painters[s.Board]
	_, _, fits := p.size(&plain, c.Theme, c.W, c.H)
	if fits {
		p.draw(c, &plain)
	}
}

// Facts draws named figures in a line, as far as they fit, and returns the column after them.
func Facts(c ui.Canvas, facts []scene.Fact) (x int) {
	for i, fact := range facts {
		separator := " · "
		if i == 0 {
			separator = ""
		}
		if x+c.Width(separator+fact.Name+" "+fact.Value) > c.W {
			break
		}
		x = c.Text(c.Text(x, 0, ui.Quiet, separator+fact.Name+" "), 0, ui.Strong, fact.Value)
	}
	return x
}
