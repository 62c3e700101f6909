package rules

import "github.com/frontier/frontier/games"

// The options of belief mode.
var (
	SonarOption = games.Option{
		Name: "sonar", Type: games.Switch, Default: "false",
		Help: "belief mode, where ghosts start anywhere and a sonar reports on them; it follows from the agent and hiddenghosts",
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
		Help: "the filter project of 2022 onward, where Pacman hunts hidden ghosts by a distance sensor; it follows from the agent, the ghosts and the maze",
	}
	VisibleOption = games.Option{Name: "visible", Type: games.Switch, Default: "false", Added: true, Help: "draw the ghosts of that project"}
)
