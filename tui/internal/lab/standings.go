package lab

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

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
