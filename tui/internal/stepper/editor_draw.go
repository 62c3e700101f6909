package stepper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// editorSayLines is the room for the sentence under the editor. It is fixed, so that the cells stay under the mouse.
const editorSayLines = 2

// drawEditor draws the draft under what the agent has made of it, with the brushes above and the agent's last words below.
func (s *stepper) drawEditor(c ui.Canvas) {
	e := s.editor
	p := s.page(leastRows)
	c.Header(s.heading(&p), fmt.Sprintf("editing (%v,%v)", e.cursor.X, e.cursor.Y))
	e.drawBrushes(c.Row(1).Inset(1, 0))

	board := e.draft().Scene()
	if s.edits.shown == s.edits.count {
		overlayThinking(&board, &p.scene)
	}
	board.Focus = e.cursor
	board.Pieces = append(slices.Clip(board.Pieces), scene.Piece{At: e.cursor, Role: scene.Selected})
	board.Legend = append(slices.Clip(board.Legend), scene.Key{Role: scene.Selected, Text: "cursor"})
	paint.Board{Title: "Board", Scene: &board, Click: s.paintAt}.Draw(c.Sub(0, 2, c.W, c.H-3-editorSayLines))

	say, style := cmp.Or(e.notice, p.say), p.style
	if e.problem != nil {
		say, style = text.Capital(strings.TrimSuffix(e.problem.Error(), "."))+".", ui.Failure
	}
	c.Sub(1, c.H-1-editorSayLines, c.W-2, editorSayLines).Paragraph(0, style, say)
	paint.Facts(c.Row(c.H-1).Inset(1, 0), p.counters)
}

// overlayThinking adds the shades and the paths of an agent's scene to a draft's.
func overlayThinking(board, thinking *scene.Scene) {
	board.Shades, board.Paths = thinking.Shades, thinking.Paths
	board.Legend = slices.Clip(board.Legend)
	for _, entry := range thinking.Legend {
		isShade := slices.ContainsFunc(board.Shades, func(s scene.Shade) bool { return s.Role == entry.Role })
		isPath := slices.ContainsFunc(board.Paths, func(p scene.Path) bool { return p.Role == entry.Role })
		if (isShade || isPath) && entry.Text != "" {
			board.Legend = append(board.Legend, entry)
		}
	}
}

// paintAt handles a click on the board.
func (s *stepper) paintAt(at scene.Point) tea.Cmd {
	if s.editor == nil { // it has closed since the last frame
		return nil
	}
	s.editor.cursor = at
	return s.paint()
}

// drawBrushes lists the brushes with their keys. A click chooses one.
func (e *editor) drawBrushes(c ui.Canvas) {
	x := c.Text(0, 0, ui.Quiet, "brush ")
	for _, brush := range e.draft().Brushes() {
		name, style := " "+brush.Name+" ", ui.Plain
		if brush == e.brush {
			name, style = "["+brush.Name+"]", ui.Heading
		}
		end := c.Text(c.Text(x+1, 0, ui.Style{Fg: ui.Accent}, brush.Key), 0, style, name)
		c.Sub(x, 0, end-x, 1).OnClick(func(int, int) tea.Cmd {
			e.brush = brush
			return nil
		})
		x = end
	}
}
