package rules

import (
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
)

// MaxGhosts is the most ghosts that can take part.
const MaxGhosts = 100

// TypedName is the name of a maze that was typed in place of a name.
const TypedName = "typed"

// Config is what a layout and the options settle about a game.
type Config struct {
	MazeName string // of the maze
	Initial  State
	Policy   GhostPolicy
	Edition  Edition
	Years    string // the edition, as it was asked for or found
	Edible   bool   // it is the filter project of 2022 onward
}

// Edition is a generation of the course's engine, by the year in which it was first used.
type Edition int

// The editions.
const (
	Edition2018 Edition = 2018
	Edition2019 Edition = 2019 // another filter project
	Edition2020 Edition = 2020 // a capsule costs points
	Edition2022 Edition = 2022 // other flags, constructors and totals, and another filter project
)

// EditionYears are the years in which each engine was used. No file tells those years apart.
var EditionYears = map[Edition]string{Edition2018: "2018", Edition2019: "2019", Edition2020: "2020-2021", Edition2022: "2022-2025"}

// EditionOf returns the engine of a value of the edition option.
func EditionOf(years string) Edition {
	first, _, _ := strings.Cut(years, "-")
	year, _ := strconv.Atoi(first)
	for _, e := range []Edition{Edition2022, Edition2020, Edition2019} {
		if year >= int(e) {
			return e
		}
	}
	return Edition2018
}

// CapsuleCost returns the points that eating a capsule takes from the score.
func (e Edition) CapsuleCost() int32 {
	if e >= Edition2020 {
		return 5
	}
	return 0
}

// The options of belief mode.
var (
	SonarOption = games.Option{
		Name: "sonar", Type: games.Switch, Default: "false",
		Help: "play the filter project of 2018, where a sonar reports on the ghosts; a filter or hiddenghosts turns this on",
	}
	WidthOption = games.Option{
		Name: "w", Type: games.Whole, Default: "1", Max: MaxSide, Choices: []string{"0", "1", "2", "3", "5"},
		Help: "the sonar is off by up to this many cells each way",
	}
	HiddenOption = games.Option{
		Name: "hiddenghosts", Type: games.Switch, Default: "false",
		Help: "do not draw the ghosts; a person gets the sonar's heat map instead",
	}
	MapsOption = games.Option{
		Name: "mapevery", Type: games.Whole, Default: "0", Max: 1_000_000, Choices: []string{"0", "1", "5", "10"},
		Help: "a result keeps a filter's belief every this many turns; 0 for turns 1, 5 and 20",
	}
	WallsOption = games.Option{
		Name: "walls", Type: games.Switch, Default: "true",
		Help: "the filter knows the walls; without, it thinks that ghosts pass through them",
	}
)

// EditionOption chooses the year whose rules apply.
var EditionOption = games.Option{
	Name: games.EditionOption, Type: games.Choice, Default: games.AutoEdition, Added: true, Implied: EditionYears[Edition2018],
	Choices: []string{games.AutoEdition, "2018", "2019", "2020", "2021", "2022", "2023", "2024", "2025"},
	Aliases: map[string]string{
		EditionYears[Edition2020]: EditionYears[Edition2020],
		EditionYears[Edition2022]: EditionYears[Edition2022],
	},
	Help: "the year of the course whose rules apply; auto goes by the course's folder, then by the agent's file, and is otherwise 2018",
}

// The options of the filter project of 2022 onward.
var (
	EdibleOption = games.Option{
		Name: "edibleghosts", Type: games.Switch, Default: "false", Added: true,
		Help: "play the filter project of 2022 onward, where Pacman hunts hidden ghosts; naming its filter, ghosts or mazes turns this on",
	}
	VisibleOption = games.Option{Name: "visible", Type: games.Switch, Default: "false", Added: true, Help: "draw the ghosts in the filter project of 2022 onward"}
)
