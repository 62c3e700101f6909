package play

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

var takeOverKey = ui.Bind("t", "take over", "t")

// takeOver opens a new game, which the person plays from the position that is shown.
func (s *screen) takeOver() tea.Cmd {
	record, step, seat := s.record, s.lastChoice(), s.side
	fixture, err := record.TakeOver(step, seat)
	if err != nil {
		s.notice = err.Error() + "."
		return nil
	}
	next := &screen{fixture: fixture, review: &review{}, clock: clockFor(fixture.Rules)}
	next.welcome = fmt.Sprintf("You take over at %s %s, in a copy of the game.%s", record.Info.Step, text.Count(step), sayStandIns(record, seat))
	return ui.Open(next)
}

// sayStandIns tells, after a space, who plays the seats besides one that their own agents cannot. It may be "".
func sayStandIns(record *games.Record, seat int) string {
	var replaced []string
	standIns := record.StandIns()
	for i, p := range record.Result().Players {
		if i != seat && standIns[i] != p.Agent {
			replaced = append(replaced, shortName(p.Agent))
		}
	}
	if len(replaced) == 0 {
		return ""
	}
	return fmt.Sprintf(" The built-in %s stands in for %s.", record.Info.DefaultOpponent, strings.Join(replaced, ", "))
}

// firstStep returns the step at which the screen's match began.
func (s *screen) firstStep() int {
	if s.fixture == nil {
		return 0
	}
	step, _ := s.fixture.BranchStep()
	return step
}

// canSetUp reports whether the match's options can be changed. Those of one that was taken over are its record's.
func (s *screen) canSetUp() bool {
	if s.fixture == nil {
		return false
	}
	_, branches := s.fixture.BranchStep()
	return !branches
}

// sayWelcome returns the welcome to a game that was taken over, until the first move, and otherwise "".
func (s *screen) sayWelcome() string {
	if s.played() > s.firstStep() || s.at() < s.played() {
		return ""
	}
	return s.welcome
}
