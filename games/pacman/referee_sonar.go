package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// sonarRefereeState is a game in belief mode.
type sonarRefereeState struct {
	refereeState
	sonar    *sonarRules
	starts   []rules.Cell // until the first turn
	readings []rules.Cell
	scared   bool
	eaten    []int
	heat     [][]float64 // the exact belief about each ghost, for the heat map; never changed in place
	beliefMeasures
}

// sonarFrame is a frame with what chance decided in belief mode.
type sonarFrame struct {
	frame
	Starts   [][2]int `json:"starts,omitempty"`
	Readings [][2]int `json:"readings,omitempty"`
}

func (f sonarFrame) String() string { return withReadings(f.frame, wire.CellsOf(f.Readings)) }

func (t *sonarRefereeState) Frame() any {
	return sonarFrame{t.played, wire.PairsOf(t.starts), wire.PairsOf(t.readings)}
}

func (t *sonarRefereeState) View(int) any {
	known := t.state.WithoutGhosts(t.rules.Initial.Maze())
	return rules.Sonar{Known: known, Readings: slices.Clone(t.readings), Scared: t.scared, Eaten: slices.Clone(t.eaten)}
}

// ProgramView is the whole position, as a BeliefStateAgent draws its own readings from it.
func (t *sonarRefereeState) ProgramView(int) any { return t.state }

func (t *sonarRefereeState) Clone() games.State {
	clone := *t
	clone.beliefMeasures = t.clone()
	return &clone
}

func (t *sonarRefereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	e, filters := actions[0].(agents.BeliefAction)
	if filters {
		t.measure(e, t.state.GhostStates, t.sonar.mapEvery)
		if e.Problem != "" {
			remarks = games.Remarks(0, games.Junk, "The agent "+e.Problem+". That counts as the worst entropy and error.")
		}
		for _, i := range e.Restarted {
			remarks = append(remarks, restartNotice(t.readings[i], i))
		}
		actions = []games.Action{e.Move}
	}
	t.turns++
	before := t.state
	remarks = append(remarks, t.refereeState.Play(actions, world)...)
	w := t.sonar.models.W
	readings := xslices.Map(t.state.GhostStates, func(g rules.GhostState) rules.Cell {
		return rules.Cell{X: g.Cell().X - w + world.IntN(2*w+1), Y: g.Cell().Y - w + world.IntN(2*w+1)}
	})
	restarted := t.observe(before, readings)
	if !filters { // a person goes by the heat map; an agent tells of its own filter
		for _, i := range restarted {
			remarks = append(remarks, restartNotice(t.readings[i], i))
		}
	}
	return remarks
}

func restartNotice(reading any, ghost int) games.Remark {
	text := fmt.Sprintf("The reading %v of ghost %d was impossible under the belief, so the filter started again from the prior.", reading, ghost+1)
	return games.Remark{Kind: games.Notice, Text: text}
}

func (t *sonarRefereeState) Redo(data json.RawMessage) error {
	var f sonarFrame
	before := t.state
	if err := errors.Join(json.Unmarshal(data, &f), t.refereeState.Redo(data)); err != nil {
		return err
	}
	readings := wire.CellsOf(f.Readings)
	if !slices.EqualFunc(readings, t.state.GhostStates, func(r rules.Cell, g rules.GhostState) bool { return t.sonar.models.Walled().Near(r, g.Cell()) }) {
		return errors.New("the sonar cannot give these readings")
	}
	t.observe(before, readings)
	return nil
}

// observe takes the readings of the turn just played from a position. It returns the
// ghosts whose readings were impossible under the heat map.
func (t *sonarRefereeState) observe(before rules.State, readings []rules.Cell) (restarted []int) {
	scared := func(g rules.GhostState) bool { return g.Scared > 0 }
	t.starts = nil
	t.readings = readings
	t.eaten = nil
	t.scared = slices.ContainsFunc(before.GhostStates, scared) || slices.ContainsFunc(t.state.GhostStates, scared)
	model := *t.sonar.models.Walled()
	model.Slow = t.scared
	filter := belief.NewExact(&model)
	heat := make([][]float64, len(readings))
	for i, reading := range readings {
		filter.Set(t.heat[i])
		if jumped(before.GhostStates[i], t.state.GhostStates[i]) {
			t.eaten = append(t.eaten, i)
			filter.Reset()
		}
		if filter.Update(reading, nil).Evidence == 0 {
			restarted = append(restarted, i)
		}
		heat[i] = slices.Clone(filter.Belief())
	}
	t.heat = heat
	return restarted
}

// jumped reports whether a ghost has gone farther than a move can take it, which
// only being eaten does.
func jumped(from, to rules.GhostState) bool {
	const halves = 2
	return rules.Manhattan(rules.Cell{X: int(from.X2), Y: int(from.Y2)}, rules.Cell{X: int(to.X2), Y: int(to.Y2)}) > halves
}

func (t *sonarRefereeState) Scene() scene.Scene {
	out := t.refereeState.Scene()
	model := t.sonar.models.Walled()
	if len(t.heat) > 0 {
		out.AddHeat(model.Sum(t.heat), model.Place)
	}
	return out
}

// Truth returns where the ghosts are, for the stepper.
func (t *sonarRefereeState) Truth() []lens.Truth {
	return xslices.Map(t.state.GhostStates, func(g rules.GhostState) lens.Truth {
		return lens.Truth{Label: g.Cell().String(), Piece: &scene.Piece{At: g.Cell().Point(), Role: scene.Enemy}}
	})
}

// hideGhosts takes the ghosts out of a scene.
func hideGhosts(s scene.Scene) scene.Scene {
	ghostly := func(role scene.Role) bool { return role == scene.Enemy || role == scene.Prey }
	s.Pieces = slices.DeleteFunc(s.Pieces, func(p scene.Piece) bool { return ghostly(p.Role) })
	s.Legend = slices.DeleteFunc(s.Legend, func(k scene.Key) bool { return ghostly(k.Role) })
	return s
}

// observerTurns ends a game on observer, which nothing else would.
const observerTurns = 100

// sonarRules are the rules in belief mode.
type sonarRules struct {
	beliefRules
	models *agents.SonarModels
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
	s := &sonarRules{models: agents.NewSonarModels(r.Config, options.Int(rules.WidthOption.Name))}
	s.beliefRules = beliefRules{r, options.Int(rules.MapsOption.Name), s.place}
	return s, nil
}

// Traits ranks by the Brier score, as a filter that only watches has no say in the score.
func (r *sonarRules) Traits() games.Traits {
	traits := r.plainRules.Traits()
	traits.Scoring.RankedBy = brierCurve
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

// place sets up a game. It is played in a copy of the maze whose ghost marks are
// the true starts, to which an eaten ghost returns.
func (r *sonarRules) place(starts []rules.Cell) games.State {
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
