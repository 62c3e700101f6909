package pacman

import (
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/input"
)

// filterRules are the rules of the course's filter project from 2022: the ghosts are
// hidden and edible, and a sensor gives a noisy distance to each.
type filterRules struct {
	*plainRules
	models   *agents.DistanceModels
	visible  bool
	mapEvery int
}

func newFilterRules(r *plainRules, options games.Values) (games.Rules, error) {
	_, known := rules.AwayWeights[r.Policy.Name]
	switch {
	case !known:
		return nil, input.Errorf("the ghosts of the filter project are %s, %s or %s, not %s", rules.Fearless, rules.Afraid, rules.Terrified, r.Policy.Name)
	case len(r.Initial.GhostStates) == 0:
		return nil, input.At(r.MazeName, 0, "no ghost takes part, so there is nothing to hunt; choose a maze with a G, such as %s, and --nghosts of at least 1", info8006.FilterLayout)
	}
	if err := r.checkSize("sensor"); err != nil {
		return nil, err
	}
	return &filterRules{
		plainRules: r, models: agents.NewDistanceModels(r.Config), visible: options.Bool(rules.VisibleOption.Name), mapEvery: options.Int(rules.MapsOption.Name),
	}, nil
}

// Needs is for games.Fixture.Unused.
func (r *filterRules) Needs(option string, seats []games.Seat) string {
	switch option {
	case rules.WidthOption.Name, "p", rules.SonarOption.Name:
		return "the sonar of 2018, and this is the filter project of 2022 onward"
	case rules.HiddenOption.Name:
		return "another game: these ghosts are hidden unless --visible is given"
	case rules.MapsOption.Name:
		if seats[0].Agent == games.Human || seats[0].Agent == "random" {
			return needsFilter
		}
	}
	return ""
}

func (r *filterRules) Start(world *rand.Rand) games.State {
	return r.place(r.drawStarts(r.models.Floor.Cells, world))
}

func (r *filterRules) Resume(data json.RawMessage) (games.State, error) {
	starts, err := r.readStarts(data)
	if err != nil {
		return nil, err
	}
	return r.place(starts), nil
}

func (r *filterRules) place(starts []rules.Cell) *filterRefereeState {
	t := &filterRefereeState{rules: r, state: rules.FilterState{Known: r.Initial.Maze().Start(0)}}
	t.played = filterFrame{frame: frame{Pacman: rules.Stop}, Starts: wire.PairsOf(starts)}
	prior := r.models.Model(agents.ExactModel).Prior()
	for _, c := range starts {
		t.state.Ghosts = append(t.state.Ghosts, rules.EdibleGhost{At: c, Heading: rules.Stop, Edible: rules.ForEver})
		t.heat = append(t.heat, prior)
	}
	return t
}

// Announce gives the lines of the project's run.py, which counts no nodes.
func (r *filterRules) Announce(result games.Result) []string {
	result.Players = slices.Clone(result.Players)
	result.Players[0].Expanded = nil
	result.Players[0].Uncounted = 0
	return r.plainRules.Announce(result)
}

func (r *filterRules) Controls(int) games.Controls { return filterControls{} }

func (r *filterRules) Agent(seat games.Seat) (games.Agent, error) {
	switch {
	case seat.Process != nil:
		return info8006.HostFilter(r.models, seat)
	case beliefagent.Asked(seat):
		return agents.NewHunter(r.models, seat), nil
	}
	return agents.NewRandomAgent(seat.Random), nil
}
