package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

var scrollKey = Bind("↑/↓", "scroll", "down", "up")

// help lists the keys of the screen beneath it.
type help struct {
	of    Keys
	first int
}

func (*help) Dialog()       {}
func (*help) Init() tea.Cmd { return nil }
func (*help) Keys() Keys    { return Keys{Main: []key.Binding{scrollKey}} }

func (h *help) Update(msg tea.Msg) tea.Cmd {
	if k, ok := msg.(tea.KeyMsg); ok {
		h.first += map[string]int{"up": -1, "down": 1}[k.String()]
	}
	return nil
}

func (h *help) Draw(c Canvas) {
	var rows []key.Help
	keyWidth := 0
	for _, b := range slices.Concat(h.of.Main, h.of.More, []key.Binding{themeKey, backKey, quitKey}) {
		if b.Enabled() {
			rows, keyWidth = append(rows, b.Help()), max(keyWidth, c.Width(b.Help().Key))
		}
	}
	width := min(c.W, 76)
	var about []string
	if h.of.About != "" {
		about = append(c.Wrap(h.of.About, width-6), "")
	}
	lines := len(about) + len(rows)
	box := c.Center(width, min(c.H, lines+2))
	inside := box.Box("Help").Inset(2, 0)
	h.first = max(0, min(h.first, lines-inside.H))
	for i, line := range about {
		inside.Text(0, i-h.first, Plain, line)
	}
	for i, row := range rows {
		inside.Text(0, len(about)+i-h.first, Heading, row.Key)
		inside.Text(keyWidth+2, len(about)+i-h.first, Plain, row.Desc)
	}
	if h.first+inside.H < lines {
		box.Right(box.W-2, box.H-1, Quiet, " ↓ more ")
	}
	c.OnClick(func(int, int) tea.Cmd { return Leave(h) })
	c.OnWheel(func(lines int) tea.Cmd {
		h.first += lines
		return nil
	})
}
