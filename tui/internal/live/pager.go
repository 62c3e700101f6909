package live

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/tui/internal/ui"
)

type pager struct {
	title, text string
	first, rows int
	lines       []string // the text, wrapped
	width       int
}

func (*pager) Init() tea.Cmd { return nil }

func (*pager) Keys() ui.Keys {
	return ui.Keys{Main: []key.Binding{ui.ScrollKey}, About: "What the agents printed, and their tracebacks. `frontier run` shows all of a long output."}
}

func (p *pager) Update(msg tea.Msg) tea.Cmd {
	if k, isKey := msg.(tea.KeyMsg); isKey {
		p.first += map[string]int{"up": -1, "down": 1, "pgup": -p.rows, "pgdown": p.rows}[k.String()]
		if k.String() == "p" {
			return ui.Leave(p)
		}
	}
	return nil
}

func (p *pager) Draw(c ui.Canvas) {
	inside := c.Box(p.title).Inset(1, 0)
	if p.lines == nil || p.width != inside.W {
		p.lines, p.width = inside.Wrap(p.text, inside.W), inside.W
	}
	lines := p.lines
	p.rows, p.first = inside.H, max(0, min(p.first, len(lines)-max(0, inside.H)))
	for y, line := range lines[p.first:min(len(lines), p.first+inside.H)] {
		inside.Text(0, y, ui.Plain, line)
	}
	c.OnWheel(func(lines int) tea.Cmd {
		p.first += lines
		return nil
	})
}
