package lab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	chooseKey = ui.Bind("↑/↓", "choose", "down", "up")
	turnKey   = ui.Bind("←/→", "change", "right", "left")
)

// row is one line of a list.
type row struct {
	label, value string
	quiet        bool   // the value is a default, or only explains the label
	help         string // shown while the row is selected
	choose       func() tea.Cmd
	turn         func(by int) tea.Cmd // if set, the arrows go through its values
}

// list is a menu of two columns. Its owner passes it the rows each time, so they
// never lag behind what they show.
type list struct {
	at, first int
}

func (l *list) current(rows []row) row {
	l.at = min(l.at, len(rows)-1)
	return rows[l.at]
}

// press leaves the keys to ui.Menu, so that they are those of every other menu.
func (l *list) press(k tea.KeyMsg, rows []row) tea.Cmd {
	if turn := l.current(rows).turn; turn != nil && key.Matches(k, turnKey) {
		return turn(ui.Direction(k))
	}
	chosen := false
	menu := ui.Menu{At: min(l.at, len(rows)-1)}
	for range rows {
		menu.Items = append(menu.Items, ui.Item{Choose: func() tea.Cmd { chosen = true; return nil }})
	}
	menu.Press(k)
	l.at = menu.At
	if chosen {
		return rows[l.at].choose()
	}
	return nil
}

// draw draws the rows in a box. A click selects a row, and another chooses it.
func (l *list) draw(box ui.Canvas, title string, rows []row) {
	c, column := box.Box(title).Inset(1, 0), 0
	for _, r := range rows {
		column = max(column, min(c.Width(r.label)+5, c.W*2/3))
	}
	l.current(rows)
	l.first = ui.Window(l.first, l.at, c.H, len(rows))
	for i := l.first; i < min(len(rows), l.first+c.H); i++ {
		r := rows[i]
		line := c.Row(i - l.first)
		style := ui.Plain
		if i == l.at {
			style = ui.Strong
			line.Fill(ui.Plain.On(ui.Selection))
			line.Text(0, 0, ui.Heading, "▸")
		}
		end := line.Text(2, 0, style, r.label)
		if r.quiet {
			style = ui.Quiet
		}
		start := max(column, end+2)
		end = line.Text(start, 0, style, r.value)
		if i == l.at && r.turn != nil {
			line.Text(start-2, 0, ui.Heading, "◂")
			line.Text(end+1, 0, ui.Heading, "▸")
		}
		line.OnClick(func(int, int) tea.Cmd {
			if l.at == i {
				return r.choose()
			}
			l.at = i
			return nil
		})
	}
	if l.first > 0 {
		box.Right(box.W-2, 0, ui.Quiet, " ↑ more ")
	}
	if l.first+c.H < len(rows) {
		box.Right(box.W-2, box.H-1, ui.Quiet, " ↓ more ")
	}
	c.OnWheel(func(lines int) tea.Cmd {
		l.at = max(0, min(l.at+lines, len(rows)-1))
		return nil
	})
}

// page returns the part of a screen under its header, no wider than reads well.
func page(c ui.Canvas, widest int) ui.Canvas {
	width := min(c.W, widest)
	return c.Sub((c.W-width)/2, 1, width, c.H-1)
}
