package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
)

// log keeps a game that has just ended, if the setup asks for that.
func (s *screen) log() tea.Cmd {
	record := s.record
	if !s.fixture.Setup.Log || !s.over() || record == nil {
		return nil
	}
	return func() tea.Msg {
		path, err := record.Log()
		return savedMsg{s, path, err}
	}
}

// again returns the fixture of a restart. Games that are logged, to train on, each get a new seed.
func (s *screen) again() *games.Fixture {
	if s.fixture.Setup.Log {
		if next, err := s.fixture.Reseed(s.fixture.Setup.Seed + 1); err == nil {
			return next
		}
	}
	return s.fixture
}
