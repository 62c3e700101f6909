package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	// MenuKey moves through any list of choices.
	MenuKey = Bind("↑/↓", "choose", "down", "up", "j", "k")
	// ChangeKey goes through the values of the selected row.
	ChangeKey = Bind("←/→", "change", "right", "left")
	chooseKey = Bind("enter", "open", "enter", " ")
)

// Row is one line of a List.
type Row struct {
	Label, Value string
	Quiet        bool   // the value is a default, or only explains the label
	Help         string // for the owner to show while the row is selected
	Choose       func() tea.Cmd
	Change       func(by int) tea.Cmd // if set, ChangeKey goes through its values
}

// List is a selection among rows, which scroll to keep it in view. Its owner passes
// it the rows each time, so they never lag behind what they show.
type List struct {
	At    int
	first int
}

// Current returns the selected row. There must be at least one.
func (l *List) Current(rows []Row) Row {
	l.At = min(l.At, len(rows)-1)
	return rows[l.At]
}

// Press handles a key.
func (l *List) Press(k tea.KeyMsg, rows []Row) tea.Cmd {
	if len(rows) == 0 {
		return nil
	}
	current := l.Current(rows)
	switch {
	case key.Matches(k, MenuKey):
		l.step(Direction(k), len(rows))
	case k.Type == tea.KeyHome:
		l.At = 0
	case k.Type == tea.KeyEnd:
		l.At = len(rows) - 1
	case key.Matches(k, ChangeKey) && current.Change != nil:
		return current.Change(Direction(k))
	case key.Matches(k, chooseKey):
		return current.Choose()
	}
	return nil
}

// step moves the selection, from either end to the other.
func (l *List) step(by, count int) { l.At = (l.At + by + count) % count }

// draw calls drawRow for each of count rows that is in view, spacing lines apart. A click
// selects a row, and a click on the selected row calls choose with its column.
func (l *List) draw(c Canvas, count, spacing int, drawRow func(line Canvas, i int, style Style), choose func(i, x int) tea.Cmd) {
	l.first = Window(l.first, l.At, c.H, count)
	for i := l.first; i < min(count, l.first+c.H); i++ {
		line, style := c.Row((i-l.first)*spacing), Plain
		if i == l.At {
			style = line.Highlight()
		}
		drawRow(line, i, style)
		line.OnClick(func(x, _ int) tea.Cmd {
			if l.At == i {
				return choose(i, x)
			}
			l.At = i
			return nil
		})
	}
	c.OnScroll(func(lines int) { l.At = max(0, min(l.At+lines, count-1)) })
}

// DrawBox draws the rows in a box, with their labels and values in two columns.
func (l *List) DrawBox(box Canvas, title string, rows []Row) {
	c := box.Box(title).Inset(1, 0)
	column := xslices.Max(rows, func(r Row) int { return min(c.Width(r.Label)+5, c.W*2/3) })
	l.At = min(l.At, len(rows)-1)
	drawRow := func(line Canvas, i int, style Style) {
		labelEnd := line.Text(2, 0, style, rows[i].Label)
		if rows[i].Quiet {
			style = Quiet
		}
		start := max(column, labelEnd+2)
		end := line.Text(start, 0, style, rows[i].Value)
		if i == l.At && rows[i].Change != nil {
			line.Text(start-2, 0, Heading, "◂")
			line.Text(end+1, 0, Heading, "▸")
		}
	}
	l.draw(c, len(rows), 1, drawRow, func(i, _ int) tea.Cmd { return rows[i].Choose() })
	if l.first > 0 {
		box.Right(box.W-2, 0, Quiet, " ↑ more ")
	}
	if l.first+c.H < len(rows) {
		box.Right(box.W-2, box.H-1, Quiet, " ↓ more ")
	}
}

// Menu is a List that keeps its own rows, and shows only their labels.
type Menu struct {
	List
	Rows []Row
}

// Keys returns the menu's keys.
func (*Menu) Keys() []key.Binding { return []key.Binding{MenuKey, chooseKey} }

// Press handles a key.
func (m *Menu) Press(k tea.KeyMsg) tea.Cmd { return m.List.Press(k, m.Rows) }

// Draw draws the rows, with blank lines between them if there is room.
func (m *Menu) Draw(c Canvas) {
	spacing := 1
	if 2*len(m.Rows)-1 <= c.H {
		spacing = 2
	}
	drawRow := func(line Canvas, i int, style Style) { line.Text(2, 0, style, m.Rows[i].Label) }
	m.draw(c, len(m.Rows), spacing, drawRow, func(i, _ int) tea.Cmd { return m.Rows[i].Choose() })
}
