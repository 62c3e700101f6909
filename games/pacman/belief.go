package pacman

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

const (
	// observerTurns ends a game on observer, which nothing else would.
	observerTurns = 100
	// mostHypotheses bounds the cells of a maze times its ghosts, and so the filters' memory.
	mostHypotheses = 2_000_000
)

var (
	sonarOption = games.Option{
		Name: "sonar", Type: games.Switch, Default: "false",
		Help: "belief mode, where ghosts start anywhere and a sonar reports on them; it follows from the agent and hiddenghosts",
	}
	widthOption = games.Option{
		Name: "w", Type: games.Whole, Default: "1", Max: maxSide, Choices: []string{"0", "1", "2", "3", "5"},
		Help: "the sonar is off by up to this many cells each way",
	}
	hiddenOption = games.Option{
		Name: "hiddenghosts", Type: games.Switch, Default: "false",
		Help: "do not draw the ghosts; a person gets the sonar's heat map instead",
	}
	mapsOption = games.Option{
		Name: "mapevery", Type: games.Whole, Default: "0", Max: 1_000_000, Choices: []string{"0", "1", "5", "10"},
		Help: "a result keeps a filter's belief every this many turns; 0 for turns 1, 5 and 20",
	}
	wallsOption = games.Option{
		Name: "walls", Type: games.Switch, Default: "true",
		Help: "the filter knows the walls; without, it thinks that ghosts pass through them",
	}
)

// withBeliefs adds belief mode to the game's description.
func withBeliefs(info games.Info) games.Info {
	info.Lenses = append(info.Lenses, games.LensInfo{
		Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Watch a filter find a hidden ghost from a noisy sonar",
	})
	others := slices.IndexFunc(info.Agents, func(a games.AgentInfo) bool { return a.Lens == "" })
	info.Agents = slices.Insert(info.Agents, others, beliefagent.Agents(wallsOption)...)
	info.Options = append(info.Options, widthOption, hiddenOption, sonarOption, mapsOption)
	info.Variants = append(info.Variants, games.Variant{
		Title: "Play with ghosts hidden", Summary: "Eat every dot by a heat map alone: each cell's chance of a ghost, from a noisy sonar",
		Options: map[string]string{hiddenOption.Name: "true", widthOption.Name: "3"},
	})
	return info
}

// completeBelief turns belief mode on or off to suit the agent. Turning it on brings
// the defaults that go with it. A setup that has it on already gets none, as it may
// be a completed one, from which an option at its usual default has been dropped.
func completeBelief(s *games.Setup, believer bool) {
	options := map[string]string{}
	for name, value := range s.Options {
		options[strings.ToLower(name)] = value
	}
	hidden, _ := hiddenOption.Parse(options[hiddenOption.Name]) // Prepare reports a bad value
	sonar, err := sonarOption.Parse(cmp.Or(options[sonarOption.Name], sonarOption.Default))
	if err != nil {
		return
	}
	agent, _, _ := strings.Cut(strings.ToLower(s.Agents[0]), ":")
	agent = strings.TrimSpace(agent)
	filter := believer || beliefagent.Asked(games.Seat{Agent: agent})
	if s.Options = options; filter {
		s.Layout = cmp.Or(s.Layout, "observer")
	}
	switch {
	case !filter && agent != games.Human:
		delete(options, sonarOption.Name)
	case sonar == "false" && (filter || hidden == "true"):
		options[sonarOption.Name], options["ghostagent"] = "true", cmp.Or(options["ghostagent"], rightrandy)
		if namesLayout(s, "observer") {
			s.MaxSteps = cmp.Or(s.MaxSteps, observerTurns)
		}
	}
}

// sonarRules are the rules in belief mode.
type sonarRules struct {
	*rules
	models   *sonarModels
	mapEvery int
}

// withSonar returns the rules that the options ask for: r itself, or its belief mode.
func withSonar(r *rules, options games.Values) (games.Rules, error) {
	if r.hidden = options.Bool(hiddenOption.Name); !options.Bool(sonarOption.Name) {
		return r, nil
	}
	m, w := r.start.maze, options.Int(widthOption.Name)
	if len(r.start.ghosts)*len(m.wall) > mostHypotheses {
		return nil, input.At(r.name, 0, "the sonar can follow at most %s in a maze of this size; lower --nghosts",
			lens.Plural(mostHypotheses/len(m.wall), "ghost"))
	}
	return &sonarRules{rules: r, models: newSonarModels(r.config, w), mapEvery: options.Int(mapsOption.Name)}, nil
}

// Traits ranks by the error, as a filter that only watches has no say in the score.
func (r *sonarRules) Traits() games.Traits {
	traits := r.rules.Traits()
	traits.Scoring.RankedBy = errorCurve
	return traits
}

const needsFilter = "a filter, such as bayes"

// Needs is for games.Fixture.Unused. A filter's model has p in it, whatever the ghosts do.
func (r *sonarRules) Needs(option string, seats []games.Seat) string {
	if option == widthOption.Name || option == "p" || option == mapsOption.Name && seats[0].Agent != games.Human {
		return ""
	}
	return r.rules.Needs(option, seats)
}

func (r *sonarRules) Start(world *rand.Rand) games.State {
	return r.place(r.drawStarts(r.models.walled().cells, world))
}

func (r *sonarRules) Resume(data json.RawMessage) (games.State, error) {
	starts, err := r.readStarts(data)
	if err != nil {
		return nil, err
	}
	return r.place(starts), nil
}

// place sets up a game. It is played in a copy of the maze whose ghost marks are
// the true starts, to which an eaten ghost returns.
func (r *sonarRules) place(starts []Cell) *sonarTable {
	maze := *r.start.maze
	maze.ghosts = nil
	t := &sonarTable{sonar: r, starts: starts}
	for _, c := range starts {
		maze.ghosts, t.heat = append(maze.ghosts, maze.spot(c)), append(t.heat, r.models.walled().Prior())
	}
	t.table = table{rules: r.rules, state: maze.Start(len(starts)), played: frame{Pacman: Stop}}
	t.state.roaming = true
	return t
}

func (r *sonarRules) Agent(seat games.Seat) (games.Agent, error) {
	switch {
	case !beliefagent.Asked(seat) && seat.Process == nil:
		return r.rules.Agent(seat)
	case len(r.start.ghosts) == 0:
		return nil, input.At(r.name, 0, "no ghost takes part, so %s has nothing to look for; choose a maze with a G, and --nghosts of at least 1", seat.Agent)
	case seat.Process != nil:
		return newBeliever(r.models, seat)
	}
	return newListener(r.models, seat), nil
}

// Announce adds how well a filter did.
func (r *sonarRules) Announce(result games.Result) []string {
	lines := r.rules.Announce(result)
	for _, c := range result.Players[0].Curves {
		lines = append(lines, fmt.Sprintf("Mean %s (%s) : %.3f", c.Name, c.Unit, mean(c.Values)))
	}
	if faults := result.Players[0].Faults; faults > 0 {
		lines = append(lines, fmt.Sprintf("Turns with a fault : %d", faults))
	}
	return lines
}

func (r *sonarRules) Controls(int) games.Controls { return sonarControls{} }

type sonarControls struct{ controls }

func (c sonarControls) Press(s games.State, key string) (games.Action, bool) {
	return c.controls.Press(&s.(*sonarTable).table, key)
}
