package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

var (
	// MenuKey moves through any list of choices.
	MenuKey   = Bind("↑/↓", "choose", "down", "up", "j", "k")
	chooseKey = Bind("enter", "open", "enter", " ")
)

// Item is one line of a Menu.
type Item struct {
	Label  string
	Choose func() tea.Cmd
}

// Menu is a list from which one item is chosen.
type Menu struct {
	Items []Item
	At    int
	first int
}

// Keys returns the menu's keys.
func (*Menu) Keys() []key.Binding { return []key.Binding{MenuKey, chooseKey} }

// Press handles a key.
func (m *Menu) Press(k tea.KeyMsg) tea.Cmd {
	switch {
	case len(m.Items) == 0:
	case key.Matches(k, MenuKey):
		m.At = (m.At + direction(k, "up", "k") + len(m.Items)) % len(m.Items)
	case k.Type == tea.KeyHome:
		m.At = 0
	case k.Type == tea.KeyEnd:
		m.At = len(m.Items) - 1
	case key.Matches(k, chooseKey):
		return m.Items[m.At].Choose()
	}
	return nil
}

// Draw draws the items, with blank lines between them if there is room. A click
// selects an item, and another chooses it.
func (m *Menu) Draw(c Canvas) {
	spacing := 1
	if 2*len(m.Items)-1 <= c.H {
		spacing = 2
	}
	m.first = Window(m.first, m.At, c.H, len(m.Items))
	for i := m.first; i < len(m.Items); i++ {
		row, style := c.Row((i-m.first)*spacing), Plain
		if i == m.At {
			style = Strong
			row.Fill(Plain.On(Selection))
			row.Text(0, 0, Heading, "▸")
		}
		row.Text(2, 0, style, m.Items[i].Label)
		row.OnClick(func(int, int) tea.Cmd {
			if m.At == i {
				return m.Items[i].Choose()
			}
			m.At = i
			return nil
		})
	}
	c.OnWheel(func(lines int) tea.Cmd {
		m.At = max(0, min(m.At+lines, len(m.Items)-1))
		return nil
	})
}
