package pacman

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// observerTurns ends a game on observer, which nothing else would.
const observerTurns = 100

// sonarRules are the rules in belief mode.
type sonarRules struct {
	*plainRules
	models   *agents.SonarModels
	mapEvery int
}

// withSonar returns the rules that the options ask for: r itself, or its belief mode.
func withSonar(r *plainRules, options games.Values) (games.Rules, error) {
	r.hidden = options.Bool(rules.HiddenOption.Name)
	if !options.Bool(rules.SonarOption.Name) {
		return r, nil
	}
	if err := r.checkSize("sonar"); err != nil {
		return nil, err
	}
	return &sonarRules{plainRules: r, models: agents.NewSonarModels(r.Config, options.Int(rules.WidthOption.Name)), mapEvery: options.Int(rules.MapsOption.Name)}, nil
}

// Traits ranks by the error, as a filter that only watches has no say in the score.
func (r *sonarRules) Traits() games.Traits {
	traits := r.plainRules.Traits()
	traits.Scoring.RankedBy = errorCurve
	return traits
}

const needsFilter = "a filter, such as bayes"

// Needs is for games.Fixture.Unused. A filter's model has p in it, whatever the ghosts do.
func (r *sonarRules) Needs(option string, seats []games.Seat) string {
	if option == rules.WidthOption.Name || option == "p" || option == rules.MapsOption.Name && seats[0].Agent != games.Human {
		return ""
	}
	return r.plainRules.Needs(option, seats)
}

func (r *sonarRules) Start(world *rand.Rand) games.State {
	return r.place(r.drawStarts(r.models.Walled().Cells, world))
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
func (r *sonarRules) place(starts []rules.Cell) *sonarRefereeState {
	maze := *r.Initial.Maze()
	maze.GhostStarts = xslices.Map(starts, maze.Spot)
	t := &sonarRefereeState{sonar: r, starts: starts, heat: slices.Repeat([][]float64{r.models.Walled().Prior()}, len(starts))}
	t.refereeState = refereeState{rules: r.plainRules, state: maze.Start(len(starts)), played: frame{Pacman: rules.Stop}}
	t.state.MayReverse = true
	return t
}

func (r *sonarRules) Agent(seat games.Seat) (games.Agent, error) {
	switch {
	case !beliefagent.Asked(seat) && seat.Process == nil:
		return r.plainRules.Agent(seat)
	case len(r.Initial.GhostStates) == 0:
		return nil, input.At(r.MazeName, 0, "no ghost takes part, so %s has nothing to look for; choose a maze with a G, and --nghosts of at least 1", seat.Agent)
	case seat.Process != nil:
		return info8006.HostSonar(r.models, seat)
	}
	return agents.NewBeliefAgent(r.models, seat), nil
}

// Announce adds how well a filter did.
func (r *sonarRules) Announce(result games.Result) []string {
	lines := r.plainRules.Announce(result)
	for _, c := range result.Players[0].Curves {
		lines = append(lines, fmt.Sprintf("Mean %s (%s) : %.3f", c.Name, c.Unit, floats.Sum(c.Values)/float64(len(c.Values))))
	}
	if faults := result.Players[0].Faults; faults > 0 {
		lines = append(lines, fmt.Sprintf("Turns with a fault : %d", faults))
	}
	return lines
}

func (r *sonarRules) Controls(int) games.Controls { return sonarControls{} }
