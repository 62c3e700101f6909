package info8006

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// CompleteEdition gives the edition option its year, and returns the engine of that year.
func CompleteEdition(info games.Info, s *games.Setup) (rules.Edition, error) {
	years := games.AutoEdition
	var err error
	if value, given := s.Options[rules.EditionOption.Name]; given {
		if years, err = rules.EditionOption.Parse(value); err != nil {
			return 0, err
		}
	}
	if years == games.AutoEdition {
		years, _, err = FindEdition(info, s.Agents)
	}
	s.Options[rules.EditionOption.Name] = years
	return rules.EditionOf(years), err
}

// NamesLayout reports whether a setup's layout has one of the names, as a file or as a built-in maze.
func NamesLayout(s *games.Setup, names ...string) bool {
	name := strings.TrimPrefix(strings.ToLower(s.Layout), "built-in:")
	return slices.Contains(names, strings.TrimSuffix(filepath.Base(name), ".lay"))
}

// switchedOn reports whether a setup turns a switch on. Prepare reports a value that is neither.
func switchedOn(s *games.Setup, option games.Option) bool {
	value, _ := option.Parse(s.Options[option.Name])
	return value == "true"
}

func hasOption(s *games.Setup, name string) bool {
	_, given := s.Options[name]
	return given
}

func ghostOf(s *games.Setup) string {
	return strings.ToLower(strings.TrimSpace(s.Options["ghostagent"]))
}
