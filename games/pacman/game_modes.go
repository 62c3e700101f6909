package pacman

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// withBeliefs adds belief mode to the game's description.
func withBeliefs(info games.Info) games.Info {
	info.Lenses = append(info.Lenses, games.LensInfo{
		Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Watch a filter find a hidden ghost from a noisy sonar",
	})
	others := slices.IndexFunc(info.Agents, func(a games.AgentInfo) bool { return a.Lens == "" })
	info.Agents = slices.Insert(info.Agents, others, beliefagent.Agents(rules.WallsOption)...)
	info.Options = append(info.Options, rules.WidthOption, rules.HiddenOption, rules.SonarOption, rules.MapsOption)
	info.Variants = append(info.Variants, games.Variant{
		Title: "Play with ghosts hidden", Summary: "Eat every dot by a heat map alone: each cell's chance of a ghost, from a noisy sonar",
		Options: map[string]string{rules.HiddenOption.Name: "true", rules.WidthOption.Name: "3"},
	})
	return info
}

// completeBelief turns belief mode on or off to suit the agent. Turning it on brings
// the defaults that go with it. A setup that has it on already gets none, as it may
// be a completed one, from which an option at its usual default has been dropped.
func completeBelief(s *games.Setup, isFilterProgram bool) {
	options := map[string]string{}
	for name, value := range s.Options {
		options[strings.ToLower(name)] = value
	}
	hidden, _ := rules.HiddenOption.Parse(options[rules.HiddenOption.Name]) // Prepare reports a bad value
	sonar, err := rules.SonarOption.Parse(cmp.Or(options[rules.SonarOption.Name], rules.SonarOption.Default))
	if err != nil {
		return
	}
	agent, _, _ := strings.Cut(strings.ToLower(s.Agents[0]), ":")
	agent = strings.TrimSpace(agent)
	filter := isFilterProgram || beliefagent.Asked(games.Seat{Agent: agent})
	s.Options = options
	if filter {
		s.Layout = cmp.Or(s.Layout, "observer")
	}
	switch {
	case !filter && agent != games.Human:
		delete(options, rules.SonarOption.Name)
	case sonar == "false" && (filter || hidden == "true"):
		options[rules.SonarOption.Name], options["ghostagent"] = "true", cmp.Or(options["ghostagent"], rules.Rightrandy)
		if info8006.NamesLayout(s, "observer") {
			s.MaxSteps = cmp.Or(s.MaxSteps, observerTurns)
		}
	}
}

// withFilterProject adds the filter project of 2022 onward to the game's description.
func withFilterProject(info games.Info) games.Info {
	forBeliefs := []lens.Kind{lens.Belief}
	last := len(info.Layouts) - 1 // the generator
	info.Layouts = slices.Insert(info.Layouts, last,
		games.LayoutInfo{Name: info8006.FilterLayout, Lenses: forBeliefs, Summary: "An open hall with no dots, in which to hunt up to eight hidden ghosts"},
		games.LayoutInfo{Name: info8006.FilterWallsLayout, Lenses: forBeliefs, Summary: "The same hunt among rooms, where a ghost that sounds near may be far"},
	)
	info.Options = append(info.Options, rules.EdibleOption, rules.VisibleOption)
	info.Variants = append(info.Variants, games.Variant{
		Title: "Hunt hidden ghosts", Summary: "Eat every ghost by a heat map alone: each cell's chance of a ghost, from a noisy distance",
		Options: map[string]string{rules.EdibleOption.Name: "true", "nghosts": "2"},
	})
	return info
}
