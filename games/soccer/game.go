// Package soccer is the six-a-side game of mojtaba1996's 2D Soccer Simulation, which
// is set in courses on artificial intelligence.
//
// [Start] and the method Step of [State] are the rules on their own. [Game] is the entry for the
// catalog, with the built-in teams. An agent is shown a [View] and answers with a
// list of [Decision].
package soccer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/course"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// Game is soccer as a games.Game. The first seat is red's and the second blue's.
type Game struct{}

var scoring = games.Scoring{Name: "score", Unit: "goals", NonNegative: true, LeadWins: true}

// examples gives the layout on which each lens has something to show from the first cycle.
var examples = map[lens.Kind]string{lens.Search: "wall-pass", lens.Tree: "break", lens.Belief: "retreat"}

var lenses = []games.LensInfo{
	{Lens: lens.Search, Agent: "astar", Summary: "Watch A* weigh runs, passes and wall passes on the way to a shot"},
	{Lens: lens.Tree, Agent: treeagent.AlphaBeta + ":depth=1", QuizAgent: treeagent.AlphaBeta, Summary: "Watch the ball carrier think against the defence, with the grab as chance"},
	{Lens: lens.Belief, Agent: beliefagent.Particle, Summary: "Watch a cloud of particles follow the ball through fog"},
}

var matesOption = games.Option{
	Name: "mates", Type: games.Choice, Default: agents.Striker, Choices: []string{agents.Idle, agents.Random, agents.Chaser, agents.Striker},
	Help: "the team that runs the players whom a person is not steering",
}

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name: "soccer", Title: "Soccer", Summary: "Six a side: move, grab and kick, and score the most in 500 cycles",
		Credit: "2D Soccer Simulation, by mojtaba1996",
		Step:   "cycle", Scoring: scoring,
		DefaultAgent: "astar", DefaultOpponent: agents.Striker, DefaultLayout: "standard", MaxSteps: rules.StandardCycles, MaxNodes: 1_000_000,
		Lenses: lenses,
		Agents: agents.List(),
		Layouts: []games.LayoutInfo{
			{Name: "standard", Summary: "The original's match. Any config.yaml of the original is a layout too"},
			{Name: examples[lens.Search], Lenses: []lens.Kind{lens.Search}, Summary: "The direct pass is covered, and the way to goal is off the wall"},
			{Name: examples[lens.Tree], Lenses: []lens.Kind{lens.Tree}, Summary: "Three attackers against two defenders and the keeper"},
			{Name: examples[lens.Belief], Lenses: []lens.Kind{lens.Belief}, Summary: "Blue starts with the ball, far from any red player"},
		},
		LayoutFlag: "config", Courses: games.Courses{course.Course},
		Options: []games.Option{
			{Name: "starts", Type: games.Choice, Default: "fixed", Choices: []string{"fixed", "varied"}, Help: "with varied, the seed shifts the line-up at the start and at each kick-off, alike for both teams"},
			{Name: "fog", Type: games.Switch, Default: "false", Help: "a team sees the ball only near its own players"},
			{Name: "sight", Type: games.Whole, Default: "100", Min: 40, Max: 1200, Choices: []string{"60", "100", "150", "250"}, Help: "how far a player sees in fog"},
			matesOption,
		},
		Variants: []games.Variant{{
			Title: "Play in fog", Summary: "You see the ball only near your own players, and so does the other team", Options: map[string]string{"fog": "true"},
		}},
	}
}

// Complete fills in both teams and the layout. A team that tracks the ball brings on the fog.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 2 {
		return s, input.Errorf("soccer has two seats, red's and blue's, but %d agents were given", len(s.Agents))
	}
	info := g.Info()
	s.Agents = append(s.Agents, "")[:2]
	opponent := info.DefaultOpponent
	if strings.EqualFold(s.Agents[Red], games.Human) {
		opponent = agents.Chaser
	}
	s.Agents[Red] = cmp.Or(s.Agents[Red], info.DefaultAgent)
	s.Agents[Blue] = cmp.Or(s.Agents[Blue], opponent)
	for side, spec := range s.Agents {
		agent, _, _ := info.Agent(spec) // Prepare refuses a bad one
		if err := course.CheckProgram(agent); err != nil {
			return s, err
		}
		if agent.Lens == lens.Belief && s.Options["fog"] == "" {
			s.Options["fog"] = "true"
		}
		if agent.Name == games.Human && side > 0 && strings.EqualFold(s.Agents[Red], games.Human) {
			return s, input.Errorf("there is one keyboard, so only one team can be %s", games.Human)
		}
		if s.Example && side == 0 {
			s.Layout = cmp.Or(s.Layout, examples[agent.Lens])
		}
	}
	s.Layout = cmp.Or(s.Layout, info.DefaultLayout)
	return s, nil
}

// Layout finds a config file.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	return layouts.Shelf{Game: "soccer", Extension: ".yaml"}.Find(s.Layout)
}

// Load parses a config file.
func (Game) Load(layout layouts.File, options games.Values, seats int) (games.Rules, error) {
	if seats != 2 {
		return nil, input.Errorf("soccer has two seats, not %d", seats)
	}
	c, err := rules.ParseConfig(layout.Origin(), layout.Text)
	if err != nil {
		return nil, err
	}
	r := &matchRules{origin: layout.Origin(), config: c, varied: options["starts"] == "varied", mates: options[matesOption.Name]}
	if options.Bool("fog") {
		r.sight = options.Float("sight")
	}
	return r, nil
}

var (
	_ games.Playable      = (*matchRules)(nil)
	_ games.Announcer     = (*matchRules)(nil)
	_ games.OptionChecker = (*matchRules)(nil)
)

// matchRules is a config file with the options of a match.
type matchRules struct {
	origin string
	config rules.Config
	varied bool
	sight  float64 // 0 without fog
	mates  string  // the team that plays with a person
}

func (r *matchRules) Traits() games.Traits {
	traits := games.Traits{Scoring: scoring, Job: r.job(), AssistsHuman: true, Pace: r.config.Pace, MaxSteps: r.config.Cycles, TimeLimit: r.config.Timeout}
	if r.config.Empty {
		traits.Warnings = []string{r.origin + " sets nothing, so the match is the standard one"}
	}
	return traits
}

// Needs says what an option needs to have an effect.
func (r *matchRules) Needs(option string, seats []games.Seat) string {
	switch {
	case option == "sight" && r.sight == 0:
		return "fog: turn fog on"
	case option == matesOption.Name && seats[Red].Agent != games.Human && seats[Blue].Agent != games.Human:
		return "a team with the agent " + games.Human
	}
	return ""
}

func (r *matchRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return course.NewAgent(seat)
	}
	return agents.New(seat, &r.config, r.mates), nil
}

func (r *matchRules) Start(world *rand.Rand) games.State {
	if r.config.Start != nil {
		return newRefereeState(r, *r.config.Start)
	}
	s := Start()
	s.LineUp((&rules.RandomChance{Random: world, Varied: r.varied}).LineUp())
	return newRefereeState(r, s)
}

func (r *matchRules) Resume(data json.RawMessage) (games.State, error) {
	s, _, err := readFrame(data)
	if err == nil && (s.Cycle != 1 || s.Score != [2]int{}) {
		err = errImpossible
	}
	return newRefereeState(r, s), err
}

// Announce gives each team's figures, and then the line of the original's result.txt.
func (r *matchRules) Announce(result games.Result) (lines []string) {
	for side, p := range result.Players {
		who := Side(side).String()
		if name := r.config.Names[side]; name != "" && name != who {
			who = name + " in " + who
		}
		line := fmt.Sprintf("%s (%s): %s, %s, %.3f s", p.Agent, who, p.Outcome, text.Plural(int(p.Score), "goal"), p.Seconds)
		if p.Expanded != nil && *p.Expanded > 0 {
			line += ", " + text.Plural(int(*p.Expanded), "node") + " expanded"
		}
		if p.Faults > 0 {
			line += ", " + text.Plural(p.Faults, "fault")
		}
		lines = append(lines, line)
	}
	return append(lines, fmt.Sprintf("%.0f %.0f", result.Players[Red].Score, result.Players[Blue].Score))
}
