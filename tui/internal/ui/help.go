package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
)

// ScrollKey scrolls a text.
var ScrollKey = Bind("↑/↓", "scroll", "down", "up")

// help lists the keys of the screen beneath it.
type help struct {
	of      Keys
	first   int
	onFirst bool // that screen is the first, so there is no way back from it
	scrolls bool // as last drawn
}

func (*help) Dialog()       {}
func (*help) Init() tea.Cmd { return nil }

func (h *help) Keys() Keys { return Keys{Main: []key.Binding{When(h.scrolls, ScrollKey)}} }

func (h *help) Update(msg tea.Msg) tea.Cmd {
	if k, ok := msg.(tea.KeyMsg); ok {
		h.first += map[string]int{"up": -1, "down": 1}[k.String()]
	}
	return nil
}

// placed is a key of the help at its column and line.
type placed struct {
	key.Help
	x, y int
}

// placeKeys lists the keys in one column or, if that is higher than the room, the short ones in two.
func placeKeys(c Canvas, keys []key.Help, keyWidth, width, room int) (rows []placed, lines int) {
	var short, long []key.Help
	for _, k := range keys {
		if len(keys) > room && keyWidth+c.Width(k.Desc) < width/2-1 {
			short = append(short, k)
		} else {
			long = append(long, k)
		}
	}
	lines = (len(short) + 1) / 2
	for i, k := range short {
		rows = append(rows, placed{k, i / lines * (width / 2), i % lines})
	}
	for i, k := range long {
		rows = append(rows, placed{k, 0, lines + i})
	}
	return rows, lines + len(long)
}

func (h *help) Draw(c Canvas) {
	bindings := slices.Concat(h.of.Main, h.of.More, []key.Binding{When(!h.onFirst, backKey), quitKey, themeKey})
	keys := xslices.Map(xslices.Filter(bindings, key.Binding.Enabled), func(b key.Binding) key.Help { return helpOf(c, b) })
	keyWidth := xslices.Max(keys, func(k key.Help) int { return c.Width(k.Key) + 2 })
	width := c.Popup(76, 0).W
	var about []string
	if h.of.About != "" {
		about = append(c.Wrap(h.of.About, width-6), "")
	}
	rows, lines := placeKeys(c, keys, keyWidth, width-6, c.H-2-len(about))
	lines += len(about)
	box := c.Popup(width, lines+2)
	inside := box.Box("Help").Inset(2, 0)
	h.first, h.scrolls = max(0, min(h.first, lines-inside.H)), lines > inside.H
	for i, line := range about {
		inside.Text(0, i-h.first, Plain, line)
	}
	for _, row := range rows {
		inside.Text(row.x, len(about)+row.y-h.first, Heading, row.Key)
		inside.Text(row.x+keyWidth, len(about)+row.y-h.first, Plain, row.Desc)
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
