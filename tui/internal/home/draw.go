package home

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

const menuWidth = 32

func (h *home) Draw(c ui.Canvas) {
	page := c.Center(min(c.W, 124), min(c.H, 34))
	top := page.Inset(1, 0)
	top.Text(top.Text(0, 0, ui.Heading, "Frontier")+2, 0, ui.Plain, "See what classical AI is thinking, one step at a time.")
	if top.W > 72 {
		top.Right(top.W, 0, ui.Quiet, games.Version)
	}
	if h.work != nil {
		summary, style := h.work.summary()
		top.Text(0, 1, style, summary)
	}
	h.drawGames(top.Row(2))

	body := page.Sub(0, 3, page.W, page.H-3)
	h.menu.Draw(body.Sub(0, 0, menuWidth, body.H).Box("Choose").Inset(1, 1))
	if body.W > menuWidth+10 {
		h.drawEntry(body.Sub(menuWidth, 0, body.W-menuWidth, body.H), h.entries[h.menu.At])
	}
	h.prompt.Draw(c)
}

// drawGames draws the games as tabs.
func (h *home) drawGames(c ui.Canvas) {
	x := c.Text(0, 0, ui.Quiet, "Game ")
	for i, game := range h.catalog {
		name, style := " "+game.Info().Title+" ", ui.Plain
		if i == h.game {
			name, style = "["+game.Info().Title+"]", ui.Heading
		}
		end := c.Text(x, 0, style, name)
		c.Sub(x, 0, end-x, 1).OnClick(func(int, int) tea.Cmd { return h.show(i) })
		x = end + 1
	}
}

func (h *home) drawEntry(c ui.Canvas, e *entry) {
	inside := c.Box(e.label).Inset(1, 0)
	about, style := e.about, ui.Plain
	if h.problem != nil {
		about, style = h.problem.Error(), ui.Failure
	}
	command := ""
	if e.command != "" {
		command = "$ " + e.command
	}
	bottom := max(0, inside.H-len(inside.Wrap(command, inside.W)))
	y := inside.Sub(0, 0, inside.W, bottom).Paragraph(0, style, about)
	if e.preview != nil {
		paint.Preview(inside.Sub(0, y, inside.W, bottom-y), e.preview)
	}
	inside.Paragraph(bottom, ui.Quiet, command)
}
