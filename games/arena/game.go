// Package arena is SnakePVP, a tournament game for students' bots: up to sixteen snakes
// race for bonuses that grow in value, on a board with portals and no edges.
//
// [New] and the Tick of a [State] are the rules on their own. [Game] is the entry for the
// catalog. There an agent's view is a [View] and its action a [Direction].
package arena

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/agents"
	"github.com/frontier/frontier/games/arena/internal/course"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Game is the arena as a games.Game.
type Game struct{}

var (
	scoring = games.Scoring{Name: "score", Unit: "points", NonNegative: true, WinnerKeepsScore: true, LeadWins: true}

	// examples are the layouts on which the lenses open, where that is not the classic one.
	examples = map[lens.Kind]string{lens.Search: "portal", lens.Tree: "race"}

	snakesOption = games.Option{
		Name: "snakes", Type: games.Whole, Default: "2", Min: 1, Max: rules.MaxSnakes, Choices: []string{"1", "2", "3", "4", "8", "16"},
		Help: "how many snakes play, if not as many as there are agents; bfs takes the empty seats",
	}
)

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name: "arena", Title: "Arena", Summary: "Race other snakes for bonuses that grow in value; a crash costs two thirds of your score",
		Credit: "SnakePVP", Step: "tick", Scoring: scoring, Courses: games.Courses{course.SnakePVP},
		DefaultAgent: "astar", DefaultOpponent: "bfs", DefaultLayout: snakegrid.Classic, MaxSteps: rules.Ticks, MaxNodes: 100_000,
		Lenses: []games.LensInfo{
			{Lens: lens.Search, Agent: "astar", QuizLayout: "rooms", Summary: "Watch a search find the best bonus, through edges and portals"},
			{Lens: lens.Tree, Agent: treeagent.AlphaBeta + ":depth=1", QuizAgent: treeagent.AlphaBeta, QuizLayout: "duel", Summary: "Watch alpha-beta weigh a race against the nearest rival"},
			{Lens: lens.Belief, Agent: "reader", Summary: "Watch a filter tell from a rival's moves which bonus it is after"},
		},
		Agents: slices.Concat(
			snakegrid.Pick(searchagent.Agents([]games.Option{agents.HeuristicOption}, nil), map[string]string{
				"bfs":    "Goes for the bonus with the most points per step, by breadth-first search, and avoids dead ends and head-on crashes",
				"greedy": "Plays like bfs, but by greedy search, which expands few nodes and may find longer routes",
				"astar":  "Plays like bfs, but by A*, which finds equally short routes from far fewer nodes",
			}),
			snakegrid.Pick(agents.DescribeTreeAgents(), map[string]string{
				treeagent.AlphaBeta: "Alpha-beta against the nearest rival, who is taken to see each move before replying",
			}),
			[]games.AgentInfo{
				{Name: "reader", Lens: lens.Belief, Options: agents.BeliefOptions, Summary: "Infers which bonus each rival is after, and avoids the races that it would lose"},
				{Name: "champion", Lens: lens.Tree, Summary: "The strongest: plans the races for all three bonuses, keeps room to move, and traps rivals"},
				{Name: "random", Summary: "Any move into a cell that will be empty, at random"},
				{Name: games.Human, Summary: "You, at the keyboard"},
			},
		),
		Layouts: []games.LayoutInfo{
			{Name: snakegrid.Classic, Summary: "The course's set-up: a few obstacles and two pairs of portals, new for each seed"},
			{Name: "open", Summary: "No obstacles and no portals"},
			{Name: "rooms", Summary: "Walls that make the edges and the portals the quick ways"},
			{Name: "portal", Summary: "A wall before the apple, and a portal that is the shorter way"},
			{Name: "race", Summary: "One move wins the apple, and any other lets the rival at it"},
			{Name: "duel", Summary: "Two snakes a few moves from one apple"},
		},
		Options: []games.Option{snakesOption},
		Variants: []games.Variant{{
			Title: "Play in a crowd", Summary: "Take on five other snakes at once", Options: map[string]string{snakesOption.Name: "6"},
		}},
	}
}

// Complete fills the seats. There are as many as the option snakes says or, without
// it, one for each agent and at least two.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	info := g.Info()
	var err error
	if s.Agents, err = course.SeatBots(info, s.Agents); err != nil {
		return s, err
	}
	options, err := games.CheckOptions(info.Name, info.Options, s.Options)
	if err != nil {
		return s, err
	}
	if err := rules.CheckSeats(len(s.Agents)); err != nil {
		return s, err
	}
	seats := options.Int(snakesOption.Name)
	if len(s.Options) == 0 {
		seats = max(seats, len(s.Agents))
	}
	if s.Agents[0] == "" {
		s.Agents[0] = info.DefaultAgent
		s.Lens = lens.Search
	}
	if s.Example {
		s.Layout = cmp.Or(s.Layout, examples[s.Lens])
	}
	s.Agents = append(s.Agents, make([]string, max(0, seats-len(s.Agents)))...)
	people := 0
	for i, agent := range s.Agents {
		s.Agents[i] = cmp.Or(agent, info.DefaultOpponent)
		if i >= seats && s.Agents[i] != info.DefaultOpponent {
			return s, input.Errorf("snakes is %d, which leaves no seat for %s; raise it", seats, agent)
		}
		if strings.EqualFold(strings.TrimSpace(agent), games.Human) {
			people++
		}
	}
	if s.Example && s.Lens == lens.Belief && seats == 1 {
		return s, input.Errorf("the belief lens is about a rival's target, so it needs at least 2 snakes")
	}
	if people > 1 {
		return s, input.Errorf("there is one keyboard, so only one seat can be %s", games.Human)
	}
	options[snakesOption.Name] = strconv.Itoa(seats)
	s.Agents = s.Agents[:seats]
	s.Options = options
	s.Layout = cmp.Or(s.Layout, snakegrid.Classic)
	return s, nil
}

// Layout finds a board. That of classic has no text: it is all left to chance.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	return snakegrid.FindLayout("arena", s.Layout)
}

// Load parses a board.
func (Game) Load(layout layouts.File, _ games.Values, seats int) (games.Rules, error) {
	r := &refereeRules{seats: seats}
	err := rules.CheckSeats(seats)
	if err == nil && !snakegrid.IsClassic(layout) {
		r.layout, err = rules.ParseLayout(layout.Origin(), layout.Text)
	}
	return r, err
}
