package play

import (
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
)

// log keeps a game that has just ended, if the setup asks for that.
func (s *screen) log() tea.Cmd {
	fixture, record := s.fixture, s.record
	if len(fixture.Setup.Saves) == 0 || !s.over() || record == nil {
		return nil
	}
	return func() tea.Msg {
		paths, err := fixture.Save(record)
		say := "Kept the game in " + strings.Join(paths, " and ")
		for _, path := range paths {
			if other := games.Duplicate(path); other != "" {
				say = "Kept, but the same as " + filepath.Base(other) + ". r plays another seed."
			}
		}
		return savedMsg{s, say, err}
	}
}

// restartFixture returns the fixture of a restart. Games that are logged, to train on, each get a new seed.
func (s *screen) restartFixture() *games.Fixture {
	if len(s.fixture.Setup.Saves) > 0 {
		if next, err := s.fixture.Reseed(s.fixture.Setup.Seed + 1); err == nil {
			return next
		}
	}
	return s.fixture
}
