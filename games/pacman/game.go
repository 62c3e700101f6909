// Package pacman is the Pacman of INFO8006, Introduction to Artificial
// Intelligence, at the University of Liège, which derives from the Pacman projects
// of UC Berkeley.
//
// [ParseMaze], [Maze] and [State] are the rules on their own. [Game] is the entry for the
// catalog, with the built-in agents. An agent sees a [State], a [Sonar] or [Distances], and plays a [Move].
package pacman

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Game is Pacman as a games.Game. Its one seat is Pacman's: the ghosts are part
// of the rules.
type Game struct{}

// Info describes the game.
func (Game) Info() games.Info {
	forSearch := []lens.Kind{lens.Search}
	forBeliefs := []lens.Kind{lens.Belief}
	return games.Info{
		Name: "pacman", Title: "Pacman", Summary: "Eat every dot in a maze, and keep clear of the ghosts",
		Credit: "INFO8006, University of Liège, after the Pacman projects of UC Berkeley",
		Step:   "turn", Scoring: scoring, Courses: games.Courses{info8006.Course},
		DefaultAgent: "astar", DefaultOpponent: rules.Greedy, DefaultLayout: "medium", MaxSteps: 5000, MaxNodes: 2_000_000,
		Lenses: []games.LensInfo{
			{
				Lens: lens.Search, Agent: "astar", Summary: "Watch the frontier grow as a search plans a way over every dot",
				QuizAgent: "astar:heuristic=farthest", QuizLayout: "generated:width=13,height=9,dots=3,loops=50",
			},
			{
				Lens: lens.Tree, Agent: treeagent.AlphaBeta + ":depth=2", Summary: "Watch values back up and branches get cut as Pacman outwits a ghost",
				QuizAgent: "hminimax:depth=2,order=false,table=false,deepen=false", QuizLayout: "generated:width=13,height=9,dots=3,ghosts=1,loops=50",
			},
			{Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Watch a filter find a hidden ghost from a noisy sonar"},
		},
		Agents: slices.Concat(
			searchagent.Agents([]games.Option{agents.HeuristicOption}, []games.Option{agents.CostOption}),
			agents.TreeDefaults.Agents(),
			[]games.AgentInfo{agents.OracleInfo},
			beliefagent.Agents(rules.WallsOption),
			[]games.AgentInfo{{Name: "random", Summary: "Any legal move but Stop, at random"}, {Name: games.Human, Summary: "You, at the keyboard"}},
		),
		Layouts: []games.LayoutInfo{
			{Name: "small", Lenses: forSearch, Summary: "Three dots and a few loops: small enough to follow every step"},
			{Name: "medium", Lenses: forSearch, Summary: "Eleven dots: the order of eating them decides the score"},
			{Name: "large", Lenses: forSearch, Summary: "Long detours: a dot that looks near may be far"},
			{Name: "small_adv", Summary: "Three dots and one ghost: small enough for exact minimax"},
			{Name: "medium_adv", Summary: "One ghost and many loops, so there is always a way round it"},
			{Name: "large_adv", Summary: "One ghost, and dots in dead ends that a shallow search walks into"},
			{Name: "observer", Summary: "Pacman is walled in among rooms and corridors, and can only watch"},
			{Name: "arcade", Summary: "A full maze with four capsules and room for four ghosts. Too large for an optimal search: try greedy"},
			{Name: info8006.FilterLayout, Lenses: forBeliefs, Summary: "An open hall with no dots, in which to hunt up to eight hidden ghosts"},
			{Name: info8006.FilterWallsLayout, Lenses: forBeliefs, Summary: "The same hunt among rooms, where a ghost that sounds near may be far"},
			rules.Generator,
		},
		Options: []games.Option{
			{
				Name: "ghostagent", Type: games.Choice, Default: rules.Greedy, Choices: []string{rules.Dumby, rules.Greedy, rules.Smarty, rules.Rightrandy, rules.Eastrandy, rules.Fearless, rules.Afraid, rules.Terrified},
				Aliases: map[string]string{"leftrandy": rules.Rightrandy}, Help: "how the ghosts move; the last three are for the filter project of 2022 onward",
			},
			{Name: "nghosts", Type: games.Whole, Default: "1", Max: rules.MaxGhosts, Choices: []string{"0", "1", "2", "3", "4"}, Help: "the most ghosts that take part"},
			{Name: "p", Type: games.Number, Default: "0.5", Max: 1, Choices: []string{"0", "0.25", "0.5", "0.75", "1"}, Help: "the probability that rightrandy or eastrandy picks East; otherwise rightrandy picks any legal move, and eastrandy any other"},
			rules.EditionOption, rules.WidthOption, rules.HiddenOption, rules.SonarOption, rules.MapsOption, rules.EdibleOption, rules.VisibleOption,
		},
		Variants: []games.Variant{{
			Title: "Play with ghosts hidden", Summary: "Eat every dot by a heat map alone: each cell's chance of a ghost, from a noisy sonar",
			Options: map[string]string{rules.HiddenOption.Name: "true", rules.WidthOption.Name: "3"},
		}, {
			Title: "Hunt hidden ghosts", Summary: "Eat every ghost by a heat map alone: each cell's chance of a ghost, from a noisy distance",
			Options: map[string]string{rules.EdibleOption.Name: "true", "nghosts": "2"},
		}},
	}
}

var scoring = games.Scoring{Name: "final score", Unit: "points", NodesBreakTies: true}

// sharedInfo is Info, built once, as a batch completes up to a hundred thousand setups. It must not be changed.
var sharedInfo = sync.OnceValue(Game{}.Info)

// Complete fills in the agent, the edition and the layout.
func (Game) Complete(s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 1 {
		return s, input.Errorf("pacman has one seat, but %d agents were given; choose the ghosts with --ghostagent", len(s.Agents))
	}
	info := sharedInfo()
	s.Options = games.LowerNames(s.Options)
	if s.Agents[0] == "" {
		s.Agents[0] = cmp.Or(info8006.DefaultAgent(&s), info.DefaultAgent)
	}
	agent, _, _ := info.Agent(s.Agents[0]) // Prepare has checked it
	asked := s.Options[rules.EditionOption.Name]
	edition, err := info8006.CompleteEdition(info, &s)
	if err != nil {
		return s, err
	}
	editionAsked := asked != "" && !strings.EqualFold(asked, games.AutoEdition)
	hunts, err := info8006.InFilterProject(&s, agent, editionAsked)
	if err != nil {
		return s, err
	}
	if hunts {
		err := info8006.CompleteFilterProject(&s, agent)
		return s, err
	}
	if agent.Program != nil {
		s.Lens = cmp.Or(s.Lens, agent.Lens)
		if err := info8006.CheckProgram(agent, s.Lens); err != nil {
			return s, err
		}
		s.Layout = cmp.Or(s.Layout, info8006.DefaultLayout(edition, agent, s.Lens))
	}
	completeBelief(&s, agent.Lens == lens.Belief)
	if !editionAsked && info8006.PlaysSonar(&s) { // no other edition has that game
		edition = rules.Edition2018
		s.Options[rules.EditionOption.Name] = rules.EditionYears[edition]
	}
	if s.Layout == "" && strings.EqualFold(s.Agents[0], games.Human) {
		s.Layout = "arcade"
		s.Options["nghosts"] = cmp.Or(s.Options["nghosts"], "4")
	}
	switch {
	case agent.Name == treeagent.Minimax || agent.Name == treeagent.AlphaBeta:
		s.Layout = cmp.Or(s.Layout, "small_adv")
	case agent.Lens == lens.Tree || agent.Name == agents.OracleInfo.Name:
		s.Layout = cmp.Or(s.Layout, "medium_adv")
	}
	s.Layout = cmp.Or(s.Layout, info.DefaultLayout)
	if info8006.SeatsNoGhosts(&s, edition, agent) && marksGhosts(s) {
		s.Options["nghosts"] = "0"
	}
	return s, nil
}

// marksGhosts reports whether a setup's maze has a ghost. Prepare reports a maze that cannot be read.
func marksGhosts(s games.Setup) bool {
	layout, err := Game{}.Layout(s)
	if err != nil {
		return false
	}
	maze, err := rules.ParseMaze(layout.Origin(), layout.Text)
	return err == nil && len(maze.GhostStarts) > 0
}

// Layout finds a maze. A bare name is looked up first in the courses' own folders, so that
// in a course's folder it means the course's maze.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	return rules.ReadLayout(s.Layout, layoutFolders(s), s.Seed)
}

// Load parses a maze.
func (Game) Load(layout layouts.File, options games.Values, _ int) (games.Rules, error) {
	maze, err := rules.ParseMaze(layout.Origin(), layout.Text)
	if err != nil {
		return nil, err
	}
	years := options[rules.EditionOption.Name]
	if years == games.AutoEdition { // no Complete has looked for one
		years = rules.EditionOption.Implied
	}
	maze.CapsuleCost = rules.EditionOf(years).CapsuleCost()
	r := &plainRules{Config: rules.Config{
		MazeName: layout.Origin(), Initial: maze.Start(options.Int("nghosts")), Edition: rules.EditionOf(years), Years: years,
		Policy: rules.GhostPolicy{Name: options["ghostagent"], EastBias: options.Float("p")}, Edible: options.Bool(rules.EdibleOption.Name),
	}}
	if r.Edible {
		return newFilterRules(r, options)
	}
	return withSonar(r, options)
}

// completeBelief turns belief mode on or off to suit the agent. Turning it on brings
// the defaults that go with it. A setup that has it on already gets none, as it may
// be a completed one, from which an option at its usual default has been dropped.
func completeBelief(s *games.Setup, isFilterProgram bool) {
	options := s.Options
	hidden, _ := rules.HiddenOption.Parse(options[rules.HiddenOption.Name]) // Prepare reports a bad value
	sonar, err := rules.SonarOption.Parse(cmp.Or(options[rules.SonarOption.Name], rules.SonarOption.Default))
	if err != nil {
		return
	}
	agent, _, _ := strings.Cut(strings.ToLower(s.Agents[0]), ":")
	agent = strings.TrimSpace(agent)
	filter := isFilterProgram || beliefagent.Asked(games.Seat{Agent: agent})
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
