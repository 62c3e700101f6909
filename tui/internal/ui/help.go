package ui

import (
	"slices"
	"strings"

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
	c.OnScroll(func(lines int) { h.first += lines })
}

// keyGap is the space between two listed keys.
const keyGap = 2

// OverflowKeys offers a line for the main keys that do not fit on the last one.
func (c Canvas) OverflowKeys() { c.frame.overflow = c }

// drawKeys draws as many of the main keys as leave room for help and the way out.
func (a *App) drawKeys(c Canvas) {
	keys := a.top().Keys()
	var always []key.Binding
	if !keys.Typing {
		always = []key.Binding{helpKey, backKey}
		if len(a.stack) == 1 {
			always[1] = quitKey
		}
	}
	shown, rest := fitKeys(c, keys.Main, c.W-keysWidth(c, always...))
	a.listKeys(c, 0, append(shown, always...))
	if overflow := c.frame.overflow; overflow.H > 0 {
		shown, _ = fitKeys(c, rest, overflow.W)
		a.listKeys(overflow, overflow.W+keyGap-keysWidth(c, shown...), shown)
	}
}

// arrowNames spells the arrow keys in ASCII, where < and > are keys of their own.
var arrowNames = strings.NewReplacer("←", "left", "→", "right", "↑", "up", "↓", "down")

func helpOf(c Canvas, b key.Binding) key.Help {
	help := b.Help()
	if c.Theme.ASCII {
		help.Key = arrowNames.Replace(help.Key)
	}
	return help
}

// keysWidth returns the room that keys take, with a gap after each.
func keysWidth(c Canvas, keys ...key.Binding) int {
	return xslices.Sum(keys, func(b key.Binding) int { return c.Width(helpOf(c, b).Key+" "+b.Help().Desc) + keyGap })
}

// fitKeys parts the enabled keys into those that fit in some room and the rest.
func fitKeys(c Canvas, keys []key.Binding, room int) (shown, rest []key.Binding) {
	for _, b := range keys {
		switch width := keysWidth(c, b); {
		case !b.Enabled():
		case width-keyGap <= room:
			shown = append(shown, b)
			room -= width
		default:
			rest = append(rest, b)
		}
	}
	return shown, rest
}

// listKeys draws keys from column x on. A click on one presses it.
func (a *App) listKeys(c Canvas, x int, keys []key.Binding) {
	for _, b := range keys {
		end := c.Text(c.Text(x, 0, Style{Fg: Accent}, helpOf(c, b).Key)+1, 0, Quiet, b.Help().Desc)
		c.Sub(x, 0, end-x, 1).OnClick(func(int, int) tea.Cmd { return a.key(Key(b.Keys()[0])) })
		x = end + keyGap
	}
}
