package code

import (
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	// PseudocodeWidth is that of a box in which no line of pseudocode wraps.
	PseudocodeWidth = 52
	// PseudocodeBeside is the least width of a box with the variables beside the pseudocode.
	PseudocodeBeside = PseudocodeWidth + 24
)

// PseudocodeHeight returns the height of a box of some width that has room for all the lines, and for so many rows of variables.
func PseudocodeHeight(script lens.Pseudocode, width, variables int) int {
	if width >= PseudocodeBeside {
		return max(len(script.Source), variables) + 2
	}
	return len(script.Source) + 1 + variables + 2
}

// DrawPseudocode draws a box with a built-in algorithm, and beside or below that its variables in so many rows.
func (p *Pane) DrawPseudocode(box ui.Canvas, title string, script lens.Pseudocode, variables []lens.Variable, rows int) {
	c := box.Box(title)
	var source, list ui.Canvas
	if box.W >= PseudocodeBeside {
		source = c.Sub(0, 0, PseudocodeWidth-2, c.H)
		list = c.Sub(source.W+2, 0, c.W-source.W-2, c.H)
		for y := range c.H {
			c.Set(source.W, y, '╎', ui.Rule)
		}
	} else {
		rows = min(rows, c.H/2)
		source = c.Sub(0, 0, c.W, c.H-rows-1)
		list = c.Sub(0, c.H-rows, c.W, rows)
		for x := range c.W - 2 {
			c.Set(x+1, source.H, '╌', ui.Rule)
		}
	}
	p.drawLines(source, View{Frame: lens.Frame{Source: script.Source, Where: lens.Where{Line: script.Line}}, isPseudocode: true, ran: script.Ran})
	p.drawList(box, list, variables)
}
