package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// Sonar is what an agent finds in games.Turn.View in belief mode, in place of a State.
type Sonar struct {
	Known    State  // the position without its ghosts
	Readings []Cell // one for each ghost, taken after its last move; none on the first turn
	Scared   bool   // a ghost was scared on that move
	Eaten    []int  // the ghosts, from 0, that were eaten in that turn and are back where they started
}

// sonarTable is a game in belief mode.
type sonarTable struct {
	table
	sonar    *sonarRules
	starts   []Cell // until the first turn
	readings []Cell
	scared   bool
	eaten    []int
	heat     [][]float64 // the exact belief about each ghost, for the picture; never changed in place
	gauge    gauge
}

// sonarFrame is a frame with what chance decided in belief mode.
type sonarFrame struct {
	frame
	Starts   [][2]int `json:"starts,omitempty"`
	Readings [][2]int `json:"readings,omitempty"`
}

func (f sonarFrame) String() string {
	say := f.frame.String()
	for i, reading := range cellsOf(f.Readings) {
		say += fmt.Sprintf("; the reading of ghost %d is %v", i+1, reading)
	}
	return say
}

func pairsOf(cells []Cell) (pairs [][2]int) {
	for _, c := range cells {
		pairs = append(pairs, [2]int{c.X, c.Y})
	}
	return pairs
}

func cellsOf(pairs [][2]int) (cells []Cell) {
	for _, p := range pairs {
		cells = append(cells, Cell{p[0], p[1]})
	}
	return cells
}

func (t *sonarTable) Frame() any { return sonarFrame{t.played, pairsOf(t.starts), pairsOf(t.readings)} }

func (t *sonarTable) View(int) any {
	known := t.state.withoutGhosts(t.rules.start.maze)
	return Sonar{known, slices.Clone(t.readings), t.scared, slices.Clone(t.eaten)}
}

// ProgramView is the whole position, as a BeliefStateAgent draws its own readings from it.
func (t *sonarTable) ProgramView(int) any { return t.state }

func (t *sonarTable) Clone() games.State {
	clone := *t
	clone.gauge = t.gauge.clone()
	return &clone
}

func (t *sonarTable) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	e, filters := actions[0].(estimate)
	if filters {
		t.gauge.measure(e, t.state.ghosts, t.sonar.mapEvery)
		if e.problem != "" {
			remarks = games.Remarks(0, games.Junk, "The agent "+e.problem+". That counts as the worst entropy and error.")
		}
		for _, i := range e.restarted {
			remarks = append(remarks, games.Remark{Kind: games.Notice, Text: t.impossible(i)})
		}
		actions = []games.Action{e.move}
	}
	t.gauge.turns++
	before := t.state
	remarks = append(remarks, t.table.Play(actions, world)...)
	readings, w := make([]Cell, len(t.state.ghosts)), t.sonar.models.w
	for i, g := range t.state.ghosts {
		readings[i] = Cell{g.cell().X - w + world.IntN(2*w+1), g.cell().Y - w + world.IntN(2*w+1)}
	}
	restarted := t.hear(before, readings)
	if !filters { // a person goes by the heat map; an agent tells of its own filter
		for _, i := range restarted {
			remarks = append(remarks, games.Remark{Kind: games.Notice, Text: t.impossible(i)})
		}
	}
	return remarks
}

func (t *sonarTable) impossible(ghost int) string {
	return fmt.Sprintf("The reading %v of ghost %d was impossible under the belief, so the filter started again from the prior.", t.readings[ghost], ghost+1)
}

func (t *sonarTable) Redo(data json.RawMessage) error {
	var f sonarFrame
	before := t.state
	if err := errors.Join(json.Unmarshal(data, &f), t.table.Redo(data)); err != nil {
		return err
	}
	readings := cellsOf(f.Readings)
	if !slices.EqualFunc(readings, t.state.ghosts, func(r Cell, g ghost) bool { return t.sonar.models.walled().near(r, g.cell()) }) {
		return errors.New("the sonar cannot give these readings")
	}
	t.hear(before, readings)
	return nil
}

// hear takes the readings of the turn just played from a position. It returns the
// ghosts whose readings were impossible under the heat map.
func (t *sonarTable) hear(before State, readings []Cell) (restarted []int) {
	scared := func(g ghost) bool { return g.scared > 0 }
	t.starts, t.readings, t.eaten = nil, readings, nil
	t.scared = slices.ContainsFunc(before.ghosts, scared) || slices.ContainsFunc(t.state.ghosts, scared)
	model := *t.sonar.models.walled()
	model.slow = t.scared
	filter, heat := belief.NewExact(&model), make([][]float64, len(readings))
	for i, reading := range readings {
		if filter.Set(t.heat[i]); jumped(before.ghosts[i], t.state.ghosts[i]) {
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
func jumped(from, to ghost) bool {
	const halves = 2
	return manhattan(Cell{int(from.x2), int(from.y2)}, Cell{int(to.x2), int(to.y2)}) > halves
}

func (t *sonarTable) Scene() scene.Scene {
	out, model := t.table.Scene(), t.sonar.models.walled()
	if len(t.heat) > 0 {
		out.AddHeat(model.sum(t.heat), model.place)
	}
	return out
}

// Truth returns where the ghosts are, for the stepper.
func (t *sonarTable) Truth() []lens.Truth {
	truth := make([]lens.Truth, len(t.state.ghosts))
	for i, g := range t.state.ghosts {
		truth[i] = lens.Truth{Label: g.cell().String(), Piece: &scene.Piece{At: g.cell().point(), Role: scene.Enemy}}
	}
	return truth
}

func (t *sonarTable) Measures(int) ([]games.Curve, []games.HeatMap) {
	return t.gauge.curves(), t.gauge.heatMaps()
}

// hideGhosts takes the ghosts out of a scene.
func hideGhosts(s scene.Scene) scene.Scene {
	ghostly := func(role scene.Role) bool { return role == scene.Enemy || role == scene.Prey }
	s.Pieces = slices.DeleteFunc(s.Pieces, func(p scene.Piece) bool { return ghostly(p.Role) })
	s.Legend = slices.DeleteFunc(s.Legend, func(k scene.Key) bool { return ghostly(k.Role) })
	return s
}
