package info8006

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/input"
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

// inSearchProject reports whether an agent is one of the search project, which from 2022 has
// a script of its own. Without a folder to tell, only a search's name does.
func inSearchProject(agent games.AgentInfo) bool {
	if agent.Program == nil {
		_, searches := searchagent.Options(games.Seat{Agent: agent.Name})
		return searches && courseFolderOf("").project != ghostProject
	}
	if project := courseFolderOf(agent.Program.Path).project; project != unknownProject {
		return project == searchProject
	}
	return agent.Lens == lens.Search && searchName.MatchString(filepath.Base(agent.Program.Path))
}

// DefaultLayout returns the maze in which the edition's run.py plays a program if none is named.
func DefaultLayout(e rules.Edition, agent games.AgentInfo, kind lens.Kind) string {
	if e >= rules.Edition2022 && kind != lens.Belief {
		switch {
		case inSearchProject(agent):
			return "large"
		case courseFolderOf(agent.Program.Path).project == ghostProject:
			return "small_adv"
		}
	}
	return programLayouts[kind]
}

// SeatsNoGhosts reports whether a setup is of a search project of 2022 or later, whose engine
// seats no ghost even where the maze marks one. Whoever asks for ghosts still gets them.
func SeatsNoGhosts(s *games.Setup, e rules.Edition, agent games.AgentInfo) bool {
	return e >= rules.Edition2022 && !hasOption(s, "nghosts") && !hasOption(s, "ghostagent") && inSearchProject(agent)
}

// The names that the filter project of 2022 onward gives its mazes and the student's module.
const (
	FilterLayout      = "large_filter"
	FilterWallsLayout = "large_filter_walls"
	filterFile        = "bayesfilter.py"
)

// FilterSetting comes after a filter's path and a colon. It names one of givenFilters, on whose beliefs its PacmanAgent then moves.
const FilterSetting = "filter="

var givenFilters = map[string]agents.Assumptions{"handout": agents.HandoutModel, "exact": agents.ExactModel}

// DefaultAgent returns the agent that plays in the filter project if none is named, or "" in any other game.
// In the project's folder that is the student's file, as it is for the course's run.py.
func DefaultAgent(s *games.Setup) string {
	here := readCourseFolder(".")
	if input.Exists(filterFile) && here.project == filterProject && here.edition >= rules.Edition2022 {
		return filterFile
	}
	if asksForFilterProject(s) || NamesLayout(s, FilterLayout, FilterWallsLayout) {
		return beliefagent.Bayes
	}
	return ""
}

// asksForFilterProject reports whether a setup has an option that no other game can satisfy.
func asksForFilterProject(s *games.Setup) bool {
	return switchedOn(s, rules.EdibleOption) || slices.Contains(rules.GhostKinds, ghostOf(s))
}

// PlaysSonar reports whether a completed setup is a game of the filter project of 2018.
func PlaysSonar(s *games.Setup) bool { return switchedOn(s, rules.SonarOption) }

// asksForSonar reports whether a setup names something that only the filter project of 2018 has.
func asksForSonar(s *games.Setup) bool {
	return hasOption(s, rules.WidthOption.Name) || hasOption(s, "p") || ghostOf(s) != "" || switchedOn(s, rules.SonarOption) || NamesLayout(s, "observer")
}

// InFilterProject reports whether a setup, whose edition has been filled in, is a game of the filter
// project of 2022 onward. An edition that was not asked for gives way to what the rest of the setup asks.
func InFilterProject(s *games.Setup, agent games.AgentInfo, editionAsked bool) (bool, error) {
	years := s.Options[rules.EditionOption.Name]
	current := rules.EditionOf(years) >= rules.Edition2022
	isPython := agent.Program != nil && agent.Program.Path != ""
	isCommand := agent.Program != nil && !isPython
	isFilter := agent.Lens == lens.Belief
	if isPython && isFilter {
		switch signature := editionOfSource(ReadText(agent.Program.Path)); {
		case signature == rules.Edition2018 && asksForFilterProject(s):
			return false, input.At(agent.Name, 0, "this is a filter for the sonar of 2018, which knows no edible ghosts; its ghost is %s", rules.Rightrandy)
		case signature == rules.Edition2018:
			return false, nil
		case signature == rules.Edition2022 && !current:
			return false, input.At(agent.Name, 0, "this is a filter of %s, and the edition here is %s; add --edition 2022", rules.EditionYears[signature], years)
		case signature == rules.Edition2022 && (hasOption(s, rules.WidthOption.Name) || NamesLayout(s, "observer")):
			return false, input.At(agent.Name, 0, "this is a filter of %s, and w and observer belong to the sonar of 2018; leave them out, or use the preset pacman-filter", rules.EditionYears[signature])
		case signature == rules.Edition2022:
			return true, nil
		case signature != 0:
			return false, unsupportedFilter(agent.Name, rules.EditionYears[signature])
		case !current && rules.EditionOf(years) != rules.Edition2018:
			return false, unsupportedFilter(agent.Name, years)
		}
	}
	canHunt := isFilter || isCommand || agent.Name == games.Human || agent.Name == "random"
	switch asked := asksForFilterProject(s); {
	case asked && !canHunt:
		return false, input.Errorf("%s keeps no belief, and so cannot hunt the hidden ghosts of the filter project; choose %s, %s or your %s",
			agent.Name, beliefagent.Bayes, beliefagent.Particle, filterFile)
	case asked && editionAsked && !current:
		return false, input.Errorf("edible ghosts and the distance sensor are played by the rules of 2022 onward, and the edition here is %s; add --edition 2022", years)
	case asked:
		return true, nil
	case !canHunt || asksForSonar(s) || editionAsked && !current:
		return false, nil
	}
	return isFilter && current || NamesLayout(s, FilterLayout, FilterWallsLayout), nil
}

func unsupportedFilter(name, years string) error {
	return input.At(name, 0, "this is a filter for the course of %s, whose filter project Frontier does not play; that is no fault of the file. "+
		"Run it with that year's run.py. Frontier plays the filter projects of 2018 and of 2022 onward", years)
}

// CompleteFilterProject fills in a game of the filter project with the defaults of its run.py.
func CompleteFilterProject(s *games.Setup, agent games.AgentInfo) error {
	if agent.Program != nil && agent.Program.Path == "" {
		s.Lens = lens.Belief // a command has no text to tell its lens by
	} else if agent.Program != nil {
		if err := checkFilterProgram(agent, cmp.Or(s.Lens, agent.Lens)); err != nil {
			return err
		}
	}
	options := s.Options
	options[rules.EdibleOption.Name] = "true"
	options["ghostagent"] = cmp.Or(options["ghostagent"], rules.Afraid)
	if rules.EditionOf(options[rules.EditionOption.Name]) < rules.Edition2022 {
		options[rules.EditionOption.Name] = rules.EditionYears[rules.Edition2022]
	}
	s.Layout = cmp.Or(s.Layout, FilterLayout)
	s.Lens = cmp.Or(s.Lens, agent.Lens)
	return nil
}

// checkFilterProgram is CheckProgram for a program that may also have the filter setting.
func checkFilterProgram(agent games.AgentInfo, kind lens.Kind) error {
	name, given := strings.CutPrefix(agent.Program.Settings, FilterSetting)
	if !given {
		return CheckProgram(agent, kind)
	}
	if _, known := givenFilters[name]; !known {
		return input.Unknown("filter", name, []string{"handout", "exact"})
	}
	agent.Program = &games.Program{Path: agent.Program.Path}
	return CheckProgram(agent, kind)
}
