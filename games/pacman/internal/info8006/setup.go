package info8006

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// OptionOf returns an option of a setup that has not been checked yet, whose names may be in any case.
func OptionOf(s *games.Setup, option string) (value string, given bool) {
	for name, value := range s.Options {
		if strings.EqualFold(name, option) {
			return value, true
		}
	}
	return "", false
}

// CompleteEdition gives the edition option its year, and returns the engine of that year.
func CompleteEdition(info games.Info, s *games.Setup) (rules.Edition, error) {
	years := games.AutoEdition
	var err error
	for name, value := range s.Options {
		if !strings.EqualFold(name, rules.EditionOption.Name) {
			continue
		}
		if years, err = rules.EditionOption.Parse(value); err != nil {
			return 0, err
		}
		delete(s.Options, name)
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
	value, _ := OptionOf(s, option.Name)
	value, _ = option.Parse(value)
	return value == "true"
}

func hasOption(s *games.Setup, name string) bool {
	_, given := OptionOf(s, name)
	return given
}

func ghostOf(s *games.Setup) string {
	ghost, _ := OptionOf(s, "ghostagent")
	return strings.ToLower(strings.TrimSpace(ghost))
}
