package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	rowKey  = ui.Bind("↑/↓", "agent", "down", "up")
	rowsKey = ui.Bind("pgup/pgdn", "select by pages", "pgdown", "pgup")
	endsKey = ui.Bind("home/end", "first or last", "end", "home")
)

// table is a report's table, with a row that is selected.
type table struct {
	columns   []reports.Column
	at, first int
	moved     bool
	page      int // rows, as last drawn
}

func (t *table) rows() int {
	if t.columns == nil {
		return 0
	}
	return len(t.columns[0].Cells)
}

func (t *table) setColumns(columns []reports.Column) {
	t.columns = columns
	t.at = max(0, min(t.at, t.rows()-1))
}

func (t *table) move(by int) tea.Cmd {
	t.at, t.moved = max(0, min(t.at+by, t.rows()-1)), true
	return nil
}

func (t *table) press(k tea.KeyMsg) {
	by := ui.Direction(k)
	switch {
	case key.Matches(k, rowKey):
		t.move(by)
	case key.Matches(k, rowsKey):
		t.move(by * max(1, t.page))
	case key.Matches(k, endsKey):
		t.move(by * t.rows())
	}
}

// countsFailures reports whether a cell counts errors or faults, and some at that.
func countsFailures(column reports.Column, cell string) bool {
	return cell != "0" && (column.Name == "Errors" || column.Name == "Faults")
}

// widths returns the width of each column, which is 0 for one that does not fit. Those on the
// right are dropped first, but never one that counts errors or faults.
func (t *table) widths(c ui.Canvas) []int {
	const gap, alwaysShown = 2, 2
	widths, room := make([]int, len(t.columns)), c.W
	for i, column := range t.columns {
		widest := xslices.Max(column.Cells, c.Width)
		widths[i] = max(c.Width(column.Name), min(widest, c.W/3)) + gap
		room -= widths[i]
	}
	for i := len(widths) - 1; i >= alwaysShown && room < 0; i-- {
		if column := t.columns[i]; !slices.ContainsFunc(column.Cells, func(cell string) bool { return countsFailures(column, cell) }) {
			room, widths[i] = room+widths[i], 0
		}
	}
	return widths
}

// draw draws the table, and returns the lines it took.
func (t *table) draw(c ui.Canvas, title string) (used int) {
	box := c.Sub(0, 0, c.W, t.rows()+3)
	inside := box.Box(title).Inset(1, 0)
	widths := t.widths(inside)
	line := func(row ui.Canvas, style ui.Style, index int) {
		x := 0
		for i, width := range widths {
			if width == 0 {
				continue
			}
			column := t.columns[i]
			cell := row.Sub(x+2, 0, width-2, 1)
			look := style
			text := column.Name
			if index >= 0 {
				text = column.Cells[index]
			}
			if index >= 0 && countsFailures(column, text) {
				look = ui.Warning
			}
			x += width
			if column.Numeric {
				cell.Right(cell.W, 0, look, text)
			} else {
				cell.Text(0, 0, look, text)
			}
		}
	}
	line(inside.Row(0), ui.Quiet, -1)
	t.page = max(0, inside.H-1)
	t.first = ui.Window(t.first, t.at, t.page, t.rows())
	for i := t.first; i < min(t.rows(), t.first+t.page); i++ {
		row, style := inside.Row(1+i-t.first), ui.Plain
		if i == t.at {
			style = row.Highlight()
		}
		line(row, style, i)
		row.OnClick(func(int, int) tea.Cmd { return t.move(i - t.at) })
	}
	if t.page < t.rows() {
		box.Right(box.W-2, box.H-1, ui.Quiet, fmt.Sprintf(" %d to %d of %d ", t.first+1, min(t.first+t.page, t.rows()), t.rows()))
	}
	c.OnWheel(t.move)
	return box.H
}

// leaderboard is the table of standings. Once moved, its cursor stays on an agent as ranks change.
type leaderboard struct {
	table
	standings []experiments.Standing
}

func (l *leaderboard) show(standings []experiments.Standing, columns []reports.Column) {
	if s, ok := l.selected(); ok && l.moved {
		l.at = slices.IndexFunc(standings, func(other experiments.Standing) bool { return other.Agent == s.Agent })
	}
	l.standings = standings
	l.setColumns(columns)
}

func (l *leaderboard) selected() (experiments.Standing, bool) {
	if l.at >= len(l.standings) {
		return experiments.Standing{}, false
	}
	return l.standings[l.at], true
}

// drawCaption tells of the selected agent: its first fault, or else how to read the table.
func (l *leaderboard) drawCaption(c ui.Canvas, r *experiments.Results) {
	s, ok := l.selected()
	if !ok {
		return
	}
	text := s.Agent + ": " + text.Plural(s.Games, "game")
	if lead := l.columns[len(l.columns)-1].Cells[l.at]; lead != "" && lead != "n/a" {
		text += "; lead on " + l.standings[l.at+1].Agent + ": " + lead
	}
	c.Text(0, 0, ui.Strong, text)
	if s.FirstFault == nil {
		c.Paragraph(1, ui.Quiet, reports.LeaderboardKey(r))
		return
	}
	note := strings.Split(strings.TrimSpace(s.FirstFault.Player().Note), "\n")
	c.Text(0, 1, ui.Warning, "First fault (press i) "+reports.Describe(s.FirstFault)+":")
	c.Paragraph(2, ui.Plain, strings.TrimSpace(note[len(note)-1]))
}
