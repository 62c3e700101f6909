package pacman

import (
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// filterRules are the rules of the course's filter project from 2022: the ghosts are
// hidden and edible, and a sensor gives a noisy distance to each.
type filterRules struct {
	*rules
	models   *distanceModels
	visible  bool
	mapEvery int
}

func newFilterRules(r *rules, options games.Values) (games.Rules, error) {
	m := r.start.maze
	_, known := awayWeights[r.ghosts.name]
	switch {
	case !known:
		return nil, input.Errorf("the ghosts of the filter project are %s, %s or %s, not %s", fearless, afraid, terrified, r.ghosts.name)
	case len(r.start.ghosts) == 0:
		return nil, input.At(r.name, 0, "no ghost takes part, so there is nothing to hunt; choose a maze with a G, such as %s, and --nghosts of at least 1", filterLayout)
	case len(r.start.ghosts)*len(m.wall) > mostHypotheses:
		return nil, input.At(r.name, 0, "the sensor can follow at most %s in a maze of this size; lower --nghosts",
			lens.Plural(mostHypotheses/len(m.wall), "ghost"))
	}
	return &filterRules{
		rules: r, models: newDistanceModels(r.config), visible: options.Bool(visibleOption.Name), mapEvery: options.Int(mapsOption.Name),
	}, nil
}

// Needs is for games.Fixture.Unused.
func (r *filterRules) Needs(option string, seats []games.Seat) string {
	switch option {
	case widthOption.Name, "p", sonarOption.Name:
		return "the sonar of 2018, and this is the filter project of 2022 onward"
	case hiddenOption.Name:
		return "another game: these ghosts are hidden unless --visible is given"
	case mapsOption.Name:
		if seats[0].Agent == games.Human || seats[0].Agent == "random" {
			return needsFilter
		}
	}
	return ""
}

func (r *filterRules) Start(world *rand.Rand) games.State {
	return r.place(r.drawStarts(r.models.floor.cells, world))
}

func (r *filterRules) Resume(data json.RawMessage) (games.State, error) {
	starts, err := r.readStarts(data)
	if err != nil {
		return nil, err
	}
	return r.place(starts), nil
}

func (r *filterRules) place(starts []Cell) *filterTable {
	t := &filterTable{rules: r, state: filterState{known: r.start.maze.Start(0)}}
	t.played = filterFrame{frame: frame{Pacman: Stop}, Starts: pairsOf(starts)}
	prior := r.models.model(exactModel).Prior()
	for _, c := range starts {
		t.state.ghosts = append(t.state.ghosts, edibleGhost{at: c, heading: Stop, edible: forEver})
		t.heat = append(t.heat, prior)
	}
	return t
}

// Announce gives the lines of the project's run.py, which counts no nodes.
func (r *filterRules) Announce(result games.Result) []string {
	result.Players = slices.Clone(result.Players)
	result.Players[0].Expanded, result.Players[0].Uncounted = nil, 0
	return r.rules.Announce(result)
}

func (r *filterRules) Controls(int) games.Controls { return filterControls{} }

type filterControls struct{ controls }

func (c filterControls) Press(s games.State, key string) (games.Action, bool) {
	return c.controls.Press(&table{state: s.(*filterTable).state.known}, key)
}
