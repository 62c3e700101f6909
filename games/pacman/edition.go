package pacman

import (
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
)

// edition is a generation of the course's engine, by the year in which it was first used.
type edition int

const (
	edition2018 edition = 2018
	edition2019 edition = 2019 // another filter project
	edition2020 edition = 2020 // a capsule costs points
	edition2022 edition = 2022 // other flags, constructors and totals, and another filter project
)

// editionYears are the years in which each engine was used. No file tells those years apart.
var editionYears = map[edition]string{edition2018: "2018", edition2019: "2019", edition2020: "2020-2021", edition2022: "2022-2025"}

var editionOption = games.Option{
	Name: games.EditionOption, Type: games.Choice, Default: games.AutoEdition, Added: true, Implied: editionYears[edition2018],
	Choices: []string{games.AutoEdition, "2018", "2019", "2020", "2021", "2022", "2023", "2024", "2025"},
	Aliases: map[string]string{
		editionYears[edition2020]: editionYears[edition2020],
		editionYears[edition2022]: editionYears[edition2022],
	},
	Help: "the year of the course whose rules apply; auto goes by the course's folder, then by the agent's file, and is otherwise 2018",
}

// editionOf returns the engine of a value of the edition option.
func editionOf(years string) edition {
	first, _, _ := strings.Cut(years, "-")
	year, _ := strconv.Atoi(first)
	for _, e := range []edition{edition2022, edition2020, edition2019} {
		if year >= int(e) {
			return e
		}
	}
	return edition2018
}

// capsuleCost returns the points that eating a capsule takes from the score.
func (e edition) capsuleCost() int32 {
	if e >= edition2020 {
		return 5
	}
	return 0
}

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
func completeEdition(info games.Info, s *games.Setup) (edition, error) {
	years := games.AutoEdition
	var err error
	for name, value := range s.Options {
		if !strings.EqualFold(name, editionOption.Name) {
			continue
		}
		if years, err = editionOption.Parse(value); err != nil {
			return 0, err
		}
		delete(s.Options, name)
	}
	if years == games.AutoEdition {
		years, _, err = findEdition(info, s.Agents)
	}
	s.Options[editionOption.Name] = years
	return editionOf(years), err
}
