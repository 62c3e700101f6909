package stepper

import (
	"fmt"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

var foldKey = ui.Bind("enter", "fold", "enter", "f")

// fold folds or unfolds the selected node.
func (t *tree) fold() {
	if t.recording == nil {
		return
	}
	t.read(t.recording, t.query.Position, t.query.Rows+treeMargins) // keys may have come since the last frame
	for _, row := range t.view.Rows {
		if row.ID == t.view.Selected && row.Children > 0 {
			if t.query.Unfolded == nil {
				t.query.Unfolded = map[int32]bool{}
			}
			t.query.Selected, t.query.Unfolded[row.ID] = row.ID, !row.Unfolded
		}
	}
}

// treeMargins is the lines that are not rows: the column names and the key.
const treeMargins = 2

// treeLayout is where the parts of a row go.
type treeLayout struct {
	outline     int // the width for the lines and the label
	value       int // the right edges of the columns, or 0 for one that is not shown
	alpha, beta int // beta is also that of the play-outs
	notes       int // the left edge, or 0 if notes follow the label
	indent      int // the width of a level
	hidden      int // the levels that are off to the left
}

func valueText(row lens.TreeRow) string {
	if !row.Valued || math.IsNaN(row.Value) {
		return ""
	}
	return row.Sign + text.Number(row.Value)
}

func (t *tree) layOut(c ui.Canvas) treeLayout {
	value := 5
	bound := 2
	label := 10
	deepest := 0
	for _, row := range t.view.Rows {
		value, label = max(value, c.Width(valueText(row))), max(label, c.Width(row.Label))
		bound = max(bound, c.Width(text.Number(row.Alpha)), c.Width(text.Number(row.Beta)))
		deepest = max(deepest, len(row.HasNextSibling))
	}
	noteWidth := 12
	if t.view.Search.Observed && c.W >= 72 {
		noteWidth = len(faultNote) + 2
	}
	l := treeLayout{indent: 1}
	numbers := 2 + value
	width := c.W
	if t.view.Search.Prunes {
		bound += min(1, c.W/56) // a wider gap, where there is room
		numbers += 2 * (1 + bound)
	} else if t.view.Search.Samples {
		numbers += 7
	}
	if c.W >= 56 {
		l.indent, width = 2, min(c.W-noteWidth, max(50, 2*deepest+label+8+numbers))
		l.notes = width + 2
	} else if 2*deepest+label+4+numbers <= c.W {
		l.indent = 2
	}
	l.outline = width - numbers
	l.value = l.outline + 2 + value
	l.alpha = l.outline + 3 + value + bound
	l.beta = width
	// Deep in the tree, the upper levels give way so that every label stays whole.
	if deepest*l.indent > l.outline-4-min(label, 14) {
		l.indent = 1
	}
	levels := max(1, (l.outline-4-min(label, 14))/l.indent)
	l.hidden = max(0, deepest-levels)
	return l
}

func (t *tree) drawOutline(c ui.Canvas) {
	l, v := t.layOut(c), &t.view
	nodeHeading, valueHeading := "node", "value"
	if l.hidden > 0 {
		nodeHeading = "‹ " + text.Plural(l.hidden, "level") + " up"
	}
	if v.Search.Samples {
		valueHeading = "mean"
	}
	c.Text(2, 0, ui.Quiet, nodeHeading)
	if !v.Search.ShapeOnly {
		c.Right(l.value, 0, ui.Quiet, valueHeading)
	}
	if v.Search.Prunes {
		c.Right(l.alpha, 0, ui.Quiet, "α")
		c.Right(l.beta, 0, ui.Quiet, "β")
	} else if v.Search.Samples {
		c.Right(l.beta, 0, ui.Quiet, "visits")
	}
	for i, row := range v.Rows {
		t.drawRow(c.Row(1+i), row, l)
	}
	t.drawKey(c.Row(c.H - 1))
	c.OnWheel(func(lines int) tea.Cmd {
		t.query.Move += lines
		return nil
	})
}

// drawKey explains the marks. Chance is left out until it is in sight, to leave room for the rest.
func (t *tree) drawKey(c ui.Canvas) {
	x := 0
	for player, name := range playerTitles {
		if name == "chance" && !slices.ContainsFunc(t.view.Rows, func(row lens.TreeRow) bool { return int(t.markOf(row)) == player }) {
			continue
		}
		if t.view.Named && player <= int(adversarial.Min) && c.W >= 56 {
			name += "'s move"
		}
		x = c.Text(c.Text(x, 0, ui.Style{Fg: t.colorOf(adversarial.Player(player))}, playerMarks[player].glyph), 0, ui.Quiet, " "+name+"  ")
	}
	for _, more := range []string{"★ best line  ✗ cut", "★ best  ✗ cut", "★ best"} {
		if x+c.Width(more) <= c.W && !t.view.Search.ShapeOnly {
			c.Text(x, 0, ui.Quiet, more)
			return
		}
	}
}

// markOf returns the player whose mark a row has. A move has that of the player who makes it.
func (t *tree) markOf(row lens.TreeRow) adversarial.Player {
	if row.Mover != adversarial.Nobody {
		return row.Mover
	}
	return row.Player
}

func (t *tree) drawRow(c ui.Canvas, row lens.TreeRow, l treeLayout) {
	style, mark := ui.Plain, playerMarks[t.markOf(row)]
	mark.color = t.colorOf(t.markOf(row))
	if t.view.Named && row.Mover == adversarial.Nobody { // the root is nobody's move
		mark.glyph, mark.color = "•", ui.Muted
	}
	switch {
	case row.Stage == lens.Skipped:
		style = ui.Style{Fg: ui.Muted, Strike: true}
		mark.glyph = "✗"
		mark.color = ui.Warn
	case row.Best:
		style = ui.Success
	case row.Stage == lens.NotEntered:
		style, mark.color = ui.Quiet, ui.Muted
	case row.Stage == lens.Open:
		style = ui.Strong
	}
	if row.ID == t.view.Selected {
		c.Highlight()
	}
	outline := c.Sub(0, 0, l.outline, 1)
	if row.Cut != "" || row.Note == "" && !row.Valued && !row.Windowed && !row.Best && row.Visits == 0 {
		outline = c // a row without numbers has their room
	}
	x := outline.Text(2, 0, ui.Rule, branches(row.HasNextSibling, l))
	x = outline.Text(outline.Text(x, 0, ui.Style{Fg: mark.color}, mark.glyph)+1, 0, style, row.Label)
	if row.Player == adversarial.Nobody && row.Mover != adversarial.Nobody && x+2 <= outline.W {
		x = outline.Text(x+1, 0, ui.Quiet, playerMarks[adversarial.Nobody].glyph)
	}
	if row.Children > 0 && !row.Unfolded && x+3 <= outline.W {
		x = outline.Text(x, 0, ui.Quiet, fmt.Sprintf(" +%d", row.Children))
	}
	t.drawNote(c, row, l, x)

	style.Strike = false
	valueLeft := c.Right(l.value, 0, style, valueText(row))
	if row.Best {
		c.Text(valueLeft-1, 0, style, "★")
	}
	if row.Windowed {
		c.Right(l.alpha, 0, ui.Quiet, text.Number(row.Alpha))
		c.Right(l.beta, 0, ui.Quiet, text.Number(row.Beta))
	} else if row.Visits > 0 {
		c.Right(l.beta, 0, style, text.Count(row.Visits))
	}
	c.OnClick(func(int, int) tea.Cmd {
		t.query.Move = 0
		if t.view.Selected == row.ID {
			t.fold()
		}
		t.query.Selected = row.ID
		return nil
	})
}

// shortNotes stand in for the notes that must not be lost in a narrow panel.
var shortNotes = map[string]string{"table": "T", "repeat": "R", "again": "A", "derived": "D", "cut": "✗", faultNote: "!"}

// faultNote is that of a program's node with a wrong value or a wrong cut.
const faultNote = "does not add up"

// drawNote draws what is special about a node, in its own column or after the label,
// which ends at x.
func (t *tree) drawNote(c ui.Canvas, row lens.TreeRow, l treeLayout, x int) {
	style, short := ui.Quiet, shortNotes[row.Note]
	if short != "" {
		style = ui.Warning
	}
	switch {
	case row.Cut != "": // next to the label, so that its number is not taken for the node's value
		if x+c.Width(" cut: "+row.Cut) <= c.W {
			c.Text(x, 0, ui.Warning, " cut: "+row.Cut)
		}
	case l.notes > 0 && l.notes+len(row.Note) <= c.W:
		c.Text(l.notes, 0, style, row.Note)
	case row.Note != "" && x+1+len(row.Note) <= l.outline:
		c.Text(x+1, 0, style, row.Note)
	case row.Note == faultNote && l.notes > 0:
		c.Text(l.notes, 0, style, "! mistake")
	case short != "":
		c.Text(min(x, l.outline-2), 0, style, " "+short)
	}
}

// branches returns the lines that join a row to the tree.
func branches(onward []bool, l treeLayout) string {
	if len(onward) < l.hidden {
		return "‹"
	}
	var lines strings.Builder
	for level := l.hidden; level < len(onward); level++ {
		own := level == len(onward)-1
		var piece string
		switch {
		case own && onward[level]:
			piece = "├─"
		case own:
			piece = "└─"
		case onward[level]:
			piece = "│ "
		default:
			piece = "  "
		}
		lines.WriteString(string([]rune(piece)[:l.indent]))
	}
	return lines.String()
}
