// Package snake is the snake game of MLGame, on which students train and write
// agents in several machine-learning courses.
//
// [New] and [State.Step] are the rules on their own. [Game] is the entry for the
// catalog. There an agent's view is a *[State], or a [Sensed] if the food is hidden,
// and its action a [Direction] or one of the course's commands as a string.
package snake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Game is snake as a games.Game.
type Game struct{}

const (
	classic = "classic"
	// pace is the frames a second at which a person begins. The course's 30 is for agents.
	pace = 8
)

var (
	scoring = games.Scoring{Name: "score", Unit: "foods"}

	// examples are the layouts on which the lenses open.
	examples = map[lens.Kind]string{lens.Search: "hook", lens.Tree: "pocket", lens.Belief: "small"}

	sizeOption = games.Option{
		Name: "size", Type: games.Whole, Default: strconv.Itoa(classicSide), Min: leastSide, Max: mostSide,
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
		Name: "noise", Type: games.Whole, Default: "3", Max: 2 * mostSide, Choices: []string{"0", "1", "3", "6", "12"},
		Help: "the sensor of hidden food is off by up to this many cells",
	}
)

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name: "snake", Title: "Snake", Summary: "Eat and grow until the board is full, without hitting an edge or yourself",
		Credit: "MLGame's snake", Step: "frame", Scoring: scoring, Courses: games.Courses{course},
		DefaultAgent: "astar", DefaultOpponent: foodOption.Default, DefaultLayout: classic, MaxSteps: 5_000_000, MaxNodes: 200_000,
		Lenses: []games.LensInfo{
			{Lens: lens.Search, Agent: "astar", Summary: "Watch a search find a route to the food, through cells that the body will have left"},
			{Lens: lens.Tree, Agent: treeagent.AlphaBeta, Summary: "Watch the snake look past its meal, against whoever places the next"},
			{Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Watch a filter find hidden food from a noisy distance"},
		},
		Agents: slices.Concat(
			snakegrid.Pick(searchagent.Agents(nil, []games.Option{keyOption}), map[string]string{
				"bfs":    "Breadth-first search for a short route to the food, knowing that the body moves",
				"greedy": "Greedy search: heads straight for the food, and goes round what is in the way",
				"astar":  "A* with the Manhattan distance: as short a route as bfs finds, from far fewer nodes",
			}),
			snakegrid.Pick(treeDefaults.Agents(), map[string]string{
				treeagent.AlphaBeta:  "Alpha-beta: looks a few moves ahead, and expects the next food in the worst place",
				treeagent.Expectimax: "Expectimax: looks a few moves ahead, and averages over the next food",
			}),
			beliefagent.Agents(),
			[]games.AgentInfo{
				{Name: "champion", Summary: "Takes short routes that keep a cycle through every cell open: quick, and sure to fill the board"},
				{Name: "cycle", Summary: "Walks one fixed cycle through every cell: slow, and sure to fill the board"},
				{Name: "random", Summary: "Any move that does not kill at once, at random"},
				{Name: games.Human, Summary: "You, at the keyboard"},
			},
		),
		Layouts: []games.LayoutInfo{
			{Name: classic, Summary: "The course's start on an empty board, of any size"},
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
		s.Agents[0], s.Lens = info.DefaultAgent, lens.Search
	}
	if s.Example && s.Options[sizeOption.Name] == "" {
		s.Layout = cmp.Or(s.Layout, examples[s.Lens])
	}
	s.Layout = cmp.Or(s.Layout, classic)
	options, err := games.CheckOptions(info.Name, info.Options, s.Options)
	if err != nil {
		return s, err
	}
	switch agent, _, _ := info.Agent(s.Agents[0]); { // Prepare has checked it
	case agent.Lens == lens.Belief:
		options[hiddenOption.Name] = "true"
	case options.Bool(hiddenOption.Name) && agent.Name != games.Human && agent.Name != "random":
		return s, input.Errorf("%s must see the food; turn hidden off, or choose bayes or particle", s.Agents[0])
	case agent.Program != nil:
		if _, err := roundsOf(agent.Program); err != nil {
			return s, err
		}
	}
	s.Options = options
	return s, nil
}

// Layout finds a first position. That of classic has no text: it follows from the size.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	if strings.EqualFold(s.Layout, classic) {
		return layouts.File{Name: classic, Source: layouts.BuiltIn}, nil
	}
	return layouts.Shelf{Game: "snake", Extension: ".lay", Others: []string{classic}}.Find(s.Layout)
}

// Load parses a first position.
func (Game) Load(layout layouts.File, options games.Values, seats int) (games.Rules, error) {
	if seats != 1 {
		return nil, input.Errorf("snake has 1 seat, not %d", seats)
	}
	r := &rules{hostile: options[foodOption.Name] == "hostile"}
	if options.Bool(hiddenOption.Name) {
		r.sensor = &sensor{options.Int(noiseOption.Name)}
	}
	if layout.Name == classic && layout.Source == layouts.BuiltIn {
		r.start = classicStart(options.Int(sizeOption.Name))
		return r, nil
	}
	if options[sizeOption.Name] != sizeOption.Default {
		return nil, input.At(layout.Origin(), 0, "this layout has its own size; leave the size at %d, or choose the layout %s", classicSide, classic)
	}
	var err error
	r.start, err = parseStart(layout.Origin(), layout.Text)
	return r, err
}

type rules struct {
	start   *State
	hostile bool
	sensor  *sensor // nil unless the food is hidden
}

func (r *rules) Traits() games.Traits {
	return games.Traits{Scoring: scoring, Job: r.job()}
}

// Needs is for games.Fixture.Unused.
func (r *rules) Needs(option string, _ []games.Seat) string {
	if option == noiseOption.Name && r.sensor == nil {
		return "hidden food: turn hidden on, or choose bayes or particle"
	}
	return ""
}

func (r *rules) Controls(int) games.Controls {
	return &snakegrid.Controls{Speed: pace, Heading: func(s games.State) Direction { return s.(*table).state.heading }}
}

func (r *rules) Start(world *rand.Rand) games.State {
	t := &table{rules: r, state: r.start.Clone(), placed: true}
	if t.state.food == nowhere {
		t.state.food = r.place(t.state, world)
	}
	t.sense(world)
	return t
}

func (r *rules) Resume(data json.RawMessage) (games.State, error) {
	f, err := readFrame(data)
	if err != nil {
		return nil, err
	}
	t := &table{rules: r, state: r.start.Clone(), placed: true}
	return t, t.redoChance(f)
}

// place chooses the cell of a new food. Of equally hostile cells it takes any.
func (r *rules) place(s *State, world *rand.Rand) spot {
	if !r.hostile {
		return s.randomFree(world)
	}
	var farthest []spot
	most := 0
	for _, at := range s.order[:s.vacant] {
		if d := s.distance(s.segment(0), at); d > most {
			farthest, most = append(farthest[:0], at), d
		} else if d == most {
			farthest = append(farthest, at)
		}
	}
	return farthest[world.IntN(len(farthest))]
}

// Announce ends in the line that the course prints after a round.
func (r *rules) Announce(result games.Result) []string {
	p := result.Players[0]
	ending := map[games.Outcome]string{games.Win: "filled the board", games.Loss: "died"}[p.Outcome]
	summary := fmt.Sprintf("%s %s, after %.3f s of thought", p.Agent, cmp.Or(ending, "was stopped"), p.Seconds)
	if p.Expanded != nil && *p.Expanded > 0 {
		summary += " and " + lens.Plural(*p.Expanded, "node") + " expanded"
	}
	return []string{summary, fmt.Sprintf("Score: %.0f", p.Score)}
}

func (r *rules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return r.guest(seat)
	}
	if options, plans := searchagent.Options(seat); plans {
		return &hungry{Agent: &planner{options: options, wholeBody: seat.Options[keyOption.Name] == "body"}}, nil
	}
	if method, looks := treeDefaults.Method(seat); looks {
		return &hungry{Agent: &gambler{method: method, spots: seat.Options.Int(spotsOption.Name)}}, nil
	}
	switch b := r.start.board; {
	case beliefagent.Asked(seat):
		return &hungry{Agent: newSeeker(r, seat)}, nil
	case seat.Agent == "random":
		return wanderer{seat.Random}, nil
	case b.width%2 != 0 || b.height%2 != 0:
		return nil, input.Errorf("%s needs a board whose sides are even, not %d by %d", seat.Agent, b.width, b.height)
	case seat.Agent == "champion":
		return &hungry{Agent: newChampion(b)}, nil
	}
	return &cyclist{}, nil
}
