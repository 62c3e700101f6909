package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	rowKey  = ui.Bind("↑/↓", "agent", "down", "up")
	rowsKey = ui.Bind("pgup/pgdn", "select by pages", "pgdown", "pgup")
	endsKey = ui.Bind("home/end", "first or last", "end", "home")
)

// leaderboard is the table of standings. Once moved, its cursor stays on an agent as ranks change.
type leaderboard struct {
	standings []experiments.Standing
	columns   []reports.Column
	at, first int
	moved     bool
	page      int // rows, as last drawn
}

func (l *leaderboard) show(standings []experiments.Standing, columns []reports.Column) {
	if s, ok := l.selected(); ok && l.moved {
		l.at = slices.IndexFunc(standings, func(other experiments.Standing) bool { return other.Agent == s.Agent })
	}
	l.standings = standings
	l.columns = columns
	l.at = max(0, min(l.at, len(standings)-1))
}

func (l *leaderboard) selected() (experiments.Standing, bool) {
	if l.at >= len(l.standings) {
		return experiments.Standing{}, false
	}
	return l.standings[l.at], true
}

func (l *leaderboard) move(by int) tea.Cmd {
	l.at, l.moved = max(0, min(l.at+by, len(l.standings)-1)), true
	return nil
}

func (l *leaderboard) press(k tea.KeyMsg) {
	by := ui.Direction(k)
	switch {
	case key.Matches(k, rowKey):
		l.move(by)
	case key.Matches(k, rowsKey):
		l.move(by * max(1, l.page))
	case key.Matches(k, endsKey):
		l.move(by * len(l.standings))
	}
}

// countsFailures reports whether a cell counts errors or faults, and some at that.
func countsFailures(column reports.Column, cell string) bool {
	return cell != "0" && (column.Name == "Errors" || column.Name == "Faults")
}

// widths returns the width of each column, which is 0 for one that does not fit. Those on the
// right are dropped first, but never one that counts errors or faults.
func (l *leaderboard) widths(c ui.Canvas) []int {
	const gap, alwaysShown = 2, 2
	widths, room := make([]int, len(l.columns)), c.W
	for i, column := range l.columns {
		widths[i] = c.Width(column.Name) + gap
		for _, cell := range column.Cells {
			widths[i] = max(widths[i], min(c.Width(cell), c.W/3)+gap)
		}
		room -= widths[i]
	}
	for i := len(widths) - 1; i >= alwaysShown && room < 0; i-- {
		if column := l.columns[i]; !slices.ContainsFunc(column.Cells, func(cell string) bool { return countsFailures(column, cell) }) {
			room, widths[i] = room+widths[i], 0
		}
	}
	return widths
}

// draw draws the table, and returns the lines it took.
func (l *leaderboard) draw(c ui.Canvas) (used int) {
	box := c.Sub(0, 0, c.W, len(l.standings)+3)
	inside := box.Box("Leaderboard").Inset(1, 0)
	widths := l.widths(inside)
	line := func(row ui.Canvas, style ui.Style, index int) {
		x := 0
		for i, width := range widths {
			if width == 0 {
				continue
			}
			column := l.columns[i]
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
	l.page = max(0, inside.H-1)
	l.first = ui.Window(l.first, l.at, l.page, len(l.standings))
	for i := l.first; i < min(len(l.standings), l.first+l.page); i++ {
		row, style := inside.Row(1+i-l.first), ui.Plain
		if i == l.at {
			style = row.Highlight()
		}
		line(row, style, i)
		row.OnClick(func(int, int) tea.Cmd { return l.move(i - l.at) })
	}
	if l.page < len(l.standings) {
		box.Right(box.W-2, box.H-1, ui.Quiet, fmt.Sprintf(" %d to %d of %d ", l.first+1, min(l.first+l.page, len(l.standings)), len(l.standings)))
	}
	c.OnWheel(l.move)
	return box.H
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
