// Package snake is the snake game of MLGame, on which students train and write
// agents in several machine-learning courses.
//
// [New] and the Step of a [State] are the rules on their own. [Game] is the entry for the
// catalog. There an agent's view is a *[State], or a [Sensed] if the food is hidden,
// and its action a [Direction] or one of the course's commands as a string.
package snake

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/snake/internal/agents"
	"github.com/frontier/frontier/games/snake/internal/course"
	"github.com/frontier/frontier/games/snake/internal/rules"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Game is snake as a games.Game.
type Game struct{}

var (
	scoring = games.Scoring{Name: "score", Unit: "foods", NonNegative: true}

	// examples are the layouts on which the lenses open.
	examples = map[lens.Kind]string{lens.Search: "hook", lens.Tree: "pocket", lens.Belief: "small"}

	sizeOption = games.Option{
		Name: "size", Type: games.Whole, Default: strconv.Itoa(rules.ClassicSide), Min: rules.MinSide, Max: rules.MaxSide,
		Choices: []string{"6", "8", "12", "16", "20", "30"}, Help: "the side of the classic board, in cells",
	}
	foodOption = games.Option{
		Name: "food", Type: games.Choice, Default: "random", Choices: []string{"random", "hostile"},
		Help: "where new food falls: on any free cell, or on the one farthest from the head",
	}
	hiddenOption = games.Option{
		Name: "hidden", Type: games.Switch, Default: "false",
		Help: "the food is hidden, and a sensor gives its distance; always on for bayes and particle",
	}
	noiseOption = games.Option{
		Name: "noise", Type: games.Whole, Default: "3", Max: 2 * rules.MaxSide, Choices: []string{"0", "1", "3", "6", "12"},
		Help: "the sensor of hidden food is off by up to this many cells, as the difference of two dice",
	}
)

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name: "snake", Title: "Snake", Summary: "Eat and grow until the board is full, without hitting an edge or yourself",
		Credit: "MLGame's snake", Step: "frame", Scoring: scoring, Courses: games.Courses{course.MLGame},
		DefaultAgent: "astar", DefaultOpponent: foodOption.Default, DefaultLayout: snakegrid.Classic, MaxSteps: 5_000_000, MaxNodes: 200_000,
		Lenses: []games.LensInfo{
			{Lens: lens.Search, Agent: "astar", Summary: "Watch a search find a route to the food, through cells that the body will have left"},
			{Lens: lens.Tree, Agent: treeagent.AlphaBeta + ":depth=2,spots=2", QuizAgent: treeagent.AlphaBeta, Summary: "Watch the snake look past its meal, against whoever places the next"},
			{Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Watch a filter find hidden food from a noisy distance"},
		},
		Agents: slices.Concat(
			snakegrid.Pick(searchagent.Agents(nil, []games.Option{agents.KeyOption}), map[string]string{
				"bfs":    "Breadth-first search for a short route to the food, knowing that the body moves",
				"greedy": "Greedy search: heads straight for the food, and goes round what is in the way",
				"astar":  "A* with the Manhattan distance: as short a route as bfs finds, from far fewer nodes",
			}),
			snakegrid.Pick(agents.TreeDefaults.Agents(), map[string]string{
				treeagent.AlphaBeta:  "Alpha-beta: looks a few moves ahead, and expects the next food in the worst place",
				treeagent.Expectimax: "Expectimax: looks a few moves ahead, and averages over the next food",
			}),
			beliefagent.Agents(),
			[]games.AgentInfo{
				{Name: "champion", Summary: "Fills the board quickly, by short routes that keep a cycle through every cell open. Needs even sides"},
				{Name: "cycle", Summary: "Fills the board slowly, by one fixed cycle through every cell. Needs even sides"},
				{Name: "random", Summary: "Any move that does not kill at once, at random"},
				{Name: games.Human, Summary: "You, at the keyboard"},
			},
		),
		Layouts: []games.LayoutInfo{
			{Name: snakegrid.Classic, Summary: "The course's start on an empty board, of any size"},
			{Name: "small", Summary: "The same start on 14 by 14 cells, which every screen shows in full"},
			{Name: "hook", Summary: "The body walls the food off, and the best route goes where the tail now is"},
			{Name: "pocket", Summary: "The food is near, and one way to it ends in a trap"},
		},
		Options: []games.Option{sizeOption, foodOption, hiddenOption, noiseOption},
		Variants: []games.Variant{{
			Title: "Play with the food hidden", Summary: "Find each food from nothing but a noisy distance",
			Options: map[string]string{hiddenOption.Name: "true", noiseOption.Name: "1", sizeOption.Name: "16"},
		}},
	}
}

// Complete fills in the agent and the layout, and hides the food from a filter.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 1 {
		return s, input.Errorf("snake has 1 seat, but %d agents were given; for more snakes there is arena", len(s.Agents))
	}
	info := g.Info()
	if s.Agents[0] == "" {
		s.Agents[0] = info.DefaultAgent
		s.Lens = lens.Search
	}
	if s.Example && s.Options[sizeOption.Name] == "" {
		s.Layout = cmp.Or(s.Layout, examples[s.Lens])
	}
	s.Layout = cmp.Or(s.Layout, snakegrid.Classic)
	options, err := games.CheckOptions(info.Name, info.Options, s.Options)
	if err != nil {
		return s, err
	}
	agent, _, _ := info.Agent(s.Agents[0]) // Prepare has checked it
	switch {
	case agent.Lens == lens.Belief:
		options[hiddenOption.Name] = "true"
	case options.Bool(hiddenOption.Name) && agent.Name != games.Human && agent.Name != "random":
		return s, input.Errorf("%s must see the food; turn hidden off, or choose bayes or particle", s.Agents[0])
	case agent.Program != nil:
		if _, err := course.Rounds(agent.Program); err != nil {
			return s, err
		}
	}
	s.Options = options
	return s, nil
}

// Layout finds a first position. That of classic has no text: it follows from the size.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	return snakegrid.FindLayout("snake", s.Layout)
}

// Load parses a first position.
func (Game) Load(layout layouts.File, options games.Values, seats int) (games.Rules, error) {
	if seats != 1 {
		return nil, input.Errorf("snake has 1 seat, not %d", seats)
	}
	r := &refereeRules{hostile: options[foodOption.Name] == "hostile"}
	if options.Bool(hiddenOption.Name) {
		r.sensor = &rules.Sensor{Noise: options.Int(noiseOption.Name)}
	}
	if snakegrid.IsClassic(layout) {
		r.start = rules.ClassicStart(options.Int(sizeOption.Name))
		return r, nil
	}
	if options[sizeOption.Name] != sizeOption.Default {
		return nil, input.At(layout.Origin(), 0, "this layout has its own size; leave the size at %d, or choose the layout %s", rules.ClassicSide, snakegrid.Classic)
	}
	var err error
	r.start, err = rules.ParseStart(layout.Origin(), layout.Text)
	return r, err
}
