package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
)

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
