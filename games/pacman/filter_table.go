package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// Distances is what an agent finds in games.Turn.View in the filter project of 2022 onward, in place of a State.
type Distances struct {
	Known    State  // the position without its ghosts
	Readings []int  // the noisy distance to each ghost, taken after its last move; none on the first turn
	Eaten    []bool // by ghost; the reading of an eaten one means nothing
}

// filterTable is a game of the filter project in progress.
type filterTable struct {
	rules  *filterRules
	state  filterState
	played filterFrame
	heat   [][]float64 // the exact belief about each ghost, or nil once it is eaten; never changed in place
	gauge  gauge
}

// filterFrame is a frame with what chance decided. An eaten ghost's move is Stop.
type filterFrame struct {
	frame
	Starts   [][2]int `json:"starts,omitempty"`
	Readings []int    `json:"distances,omitempty"` // none after the turn that ends the game
}

func (f filterFrame) String() string {
	say := f.frame.String()
	for i, reading := range f.Readings {
		say += fmt.Sprintf("; the reading of ghost %d is %d", i+1, reading)
	}
	return say
}

// filterAction is the action of an agent that keeps beliefs.
type filterAction struct {
	estimate          // its beliefs are those about the ghosts that are left
	answer   string   // what a program gave in place of a move, if it gave none
	notices  []string // sentences for the referee to pass on
}

// filterGuestView is what a program is shown. The course's interface hides nothing from it.
type filterGuestView struct {
	Distances
	ghosts []edibleGhost
}

func (t *filterTable) Over() bool { return t.state.known.over() }
func (t *filterTable) Frame() any { return t.played }

func (t *filterTable) View(int) any {
	return Distances{t.state.known, slices.Clone(t.played.Readings), t.state.eaten()}
}

func (t *filterTable) ProgramView(seat int) any {
	return filterGuestView{t.View(seat).(Distances), t.state.ghosts}
}

func (t *filterTable) Clone() games.State {
	clone := *t
	clone.gauge = t.gauge.clone()
	return &clone
}

func (t *filterTable) Standing(int) (float64, games.Outcome) {
	return float64(t.state.known.score), t.state.known.outcome()
}

// Position is as for diagnose.FilterState.
func (t *filterTable) Position() filterState { return t.state }

// Play is one turn: Pacman, each ghost, and then the sensor. In place of an illegal move
// Pacman stops, as he does in the project's engine.
func (t *filterTable) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	action := actions[0]
	if a, filters := action.(filterAction); filters {
		remarks = t.measure(a)
		action = a.move
		if a.answer != "" {
			action = a.answer
		}
	}
	move, isMove := action.(Move)
	if !isMove || !t.state.known.legal(0).has(move) {
		move = Stop
		if action != nil { // the referee has reported the fault behind a nil
			remarks = append(remarks, games.Remark{Kind: games.Illegal, Text: fmt.Sprintf("Illegal move %v; Pacman plays Stop instead.", action)})
		}
	}
	t.gauge.turns++
	t.turn(move, func(_ int, chances [Stop + 1]float64) Move { return draw(chances, world) })
	if !t.Over() {
		readings := make([]int, len(t.state.ghosts))
		for i := range readings {
			readings[i] = t.state.distance(i) + drawNoise(world)
		}
		t.hear(readings)
	}
	return remarks
}

// measure holds an agent's beliefs against the ghosts that are left.
func (t *filterTable) measure(a filterAction) (remarks []games.Remark) {
	var ghosts []ghost
	for _, g := range t.state.ghosts {
		if !g.eaten {
			ghosts = append(ghosts, t.rules.start.maze.ghostAt(t.rules.start.maze.spot(g.at)))
		}
	}
	if a.beliefs != nil || a.problem != "" {
		t.gauge.measure(a.estimate, ghosts, t.rules.mapEvery)
	}
	if a.problem != "" {
		remarks = games.Remarks(0, games.Junk, "The agent "+a.problem+".")
	}
	for _, i := range a.restarted {
		text := fmt.Sprintf("The reading %d of ghost %d was impossible under the belief, so the filter started again from the prior.", t.played.Readings[i], i+1)
		remarks = append(remarks, games.Remark{Kind: games.Notice, Text: text})
	}
	for _, text := range a.notices {
		remarks = append(remarks, games.Remark{Kind: games.Notice, Text: text})
	}
	return remarks
}

// turn plays a legal move of Pacman and then each ghost's, until the game ends or a ghost's
// move is one that it never makes. It reports whether none was.
func (t *filterTable) turn(pacman Move, choose func(ghost int, chances [Stop + 1]float64) Move) bool {
	t.played = filterFrame{frame: frame{Pacman: pacman}}
	t.state.movePacman(pacman)
	for i := 0; i < len(t.state.ghosts) && !t.Over(); i++ {
		chances := t.state.ghostChances(i, t.rules.models.away)
		move := choose(i, chances)
		if chances[move] == 0 {
			return false
		}
		t.played.Ghosts = append(t.played.Ghosts, move)
		t.state.moveGhost(i, move)
	}
	t.played.Score = t.state.known.Score()
	return true
}

func (t *filterTable) Redo(data json.RawMessage) error {
	var f filterFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	recorded := func(ghost int, _ [Stop + 1]float64) Move {
		if ghost < len(f.Ghosts) {
			return f.Ghosts[ghost]
		}
		return Stop
	}
	legal := t.state.known.legal(0).has(f.Pacman) && t.turn(f.Pacman, recorded)
	if !legal || len(f.Ghosts) != len(t.played.Ghosts) || f.Score != t.played.Score {
		return errors.New("these moves and this score cannot follow the turn before")
	}
	if t.Over() {
		return nil
	}
	impossible := errors.New("the sensor cannot give these readings")
	if len(f.Readings) != len(t.state.ghosts) {
		return impossible
	}
	for i, reading := range f.Readings {
		if noiseChance(reading-t.state.distance(i)) == 0 {
			return impossible
		}
	}
	t.hear(f.Readings)
	return nil
}

// hear takes the readings of the turn just played, and brings the heat map up to date.
func (t *filterTable) hear(readings []int) {
	t.played.Readings = readings
	model := t.rules.models.model(exactModel)
	model.pacman = t.state.known.Pacman()
	filter := belief.NewExact(model)
	heat := make([][]float64, len(readings))
	for i, reading := range readings {
		if !t.state.ghosts[i].eaten {
			filter.Set(t.heat[i])
			filter.Update(reading, nil)
			heat[i] = slices.Clone(filter.Belief())
		}
	}
	t.heat = heat
}

func (t *filterTable) Scene() scene.Scene {
	out := t.View(0).(Distances).scene()
	if !t.Over() {
		out.AddHeat(t.rules.models.floor.sum(t.heat), t.rules.models.floor.place)
	}
	if !t.rules.visible && !t.Over() {
		return out
	}
	role := scene.Prey
	for i, g := range t.state.ghosts {
		if g.eaten {
			continue
		}
		if g.edible == 0 {
			role = scene.Enemy
		}
		out.Pieces = append(out.Pieces, scene.Piece{At: g.at.point(), Role: role, Team: i, Facing: facings[g.heading]})
	}
	if t.state.left() > 0 {
		out.Legend = slices.Insert(out.Legend, 1, scene.Key{Role: role, Text: "ghost"})
	}
	return out
}

// scene describes what Pacman knows.
func (d Distances) scene() scene.Scene {
	out := d.Known.scene()
	if d.Known.maze.dots == 0 {
		out.Facts = out.Facts[:1] // the score
	}
	left := 0
	var readings []string
	for i, eaten := range d.Eaten {
		if eaten {
			continue
		}
		left++
		if d.Readings != nil {
			readings = append(readings, strconv.Itoa(d.Readings[i]))
		}
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "ghosts left", Value: strconv.Itoa(left)})
	if readings != nil {
		out.Facts = append(out.Facts, scene.Fact{Name: "sensor", Value: strings.Join(readings, ", ")})
	}
	return out
}

// Truth returns where the ghosts are, for the stepper.
func (t *filterTable) Truth() []lens.Truth {
	truth := make([]lens.Truth, len(t.state.ghosts))
	for i, g := range t.state.ghosts {
		truth[i] = lens.Truth{Label: "eaten"}
		if !g.eaten {
			truth[i] = lens.Truth{Label: g.at.String(), Piece: &scene.Piece{At: g.at.point(), Role: scene.Prey}}
		}
	}
	return truth
}

func (t *filterTable) Measures(int) ([]games.Curve, []games.HeatMap) {
	return t.gauge.curves(), t.gauge.heatMaps()
}
