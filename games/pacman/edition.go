package pacman

import (
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// optionOf returns an option of a setup that has not been checked yet, whose names may be in any case.
func optionOf(s *games.Setup, option string) (value string, given bool) {
	for name, value := range s.Options {
		if strings.EqualFold(name, option) {
			return value, true
		}
	}
	return "", false
}

// completeEdition gives the edition option its year, and returns the engine of that year.
func completeEdition(info games.Info, s *games.Setup) (rules.Edition, error) {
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
		years, _, err = findEdition(info, s.Agents)
	}
	s.Options[rules.EditionOption.Name] = years
	return rules.EditionOf(years), err
}
