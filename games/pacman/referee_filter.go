package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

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
)

// filterRefereeState is a game of the filter project in progress.
type filterRefereeState struct {
	rules  *filterRules
	state  rules.FilterState
	played filterFrame
	heat   [][]float64 // the exact belief about each ghost, or nil once it is eaten; never changed in place
	beliefMeasures
}

// filterFrame is a frame with what chance decided. An eaten ghost's move is Stop.
type filterFrame struct {
	frame
	Starts   [][2]int `json:"starts,omitempty"`
	Readings []int    `json:"distances,omitempty"` // none after the turn that ends the game
}

func (f filterFrame) String() string { return withReadings(f.frame, f.Readings) }

func (t *filterRefereeState) Over() bool { return t.state.Known.Over() }

func (t *filterRefereeState) Clone() games.State {
	clone := *t
	clone.beliefMeasures = t.clone()
	return &clone
}

func (t *filterRefereeState) Frame() any { return t.played }

func (t *filterRefereeState) View(int) any {
	return rules.Distances{Known: t.state.Known, Readings: slices.Clone(t.played.Readings), Eaten: t.state.Eaten()}
}

func (t *filterRefereeState) ProgramView(seat int) any {
	return rules.FilterProgramView{Distances: t.View(seat).(rules.Distances), Hidden: t.state.Ghosts}
}

func (t *filterRefereeState) Standing(int) (float64, games.Outcome) {
	return float64(t.state.Known.Points), t.state.Known.Outcome()
}

// Position is as for diagnose.FilterState.
func (t *filterRefereeState) Position() rules.FilterState { return t.state }

// Play is one turn: Pacman, each ghost, and then the sensor. In place of an illegal move
// Pacman stops, as he does in the project's engine.
func (t *filterRefereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	action := actions[0]
	if a, filters := action.(agents.FilterAction); filters {
		remarks = t.judge(a)
		action = a.Move
		if a.Answer != "" {
			action = a.Answer
		}
	}
	move, isMove := action.(rules.Move)
	if !isMove || !t.state.Known.LegalSet(0).Has(move) {
		move = rules.Stop
		if action != nil { // the referee has reported the fault behind a nil
			remarks = append(remarks, games.Remark{Kind: games.Illegal, Text: fmt.Sprintf("Illegal move %v; Pacman plays Stop instead.", action)})
		}
	}
	t.turns++
	t.turn(move, func(ghost int) rules.Move {
		return rules.DrawMove(t.state.GhostChances(ghost, t.rules.models.Away), world)
	})
	if !t.Over() {
		readings := make([]int, len(t.state.Ghosts))
		for i := range readings {
			readings[i] = t.state.Distance(i) + rules.DrawNoise(world)
		}
		t.observe(readings)
	}
	return remarks
}

// judge holds an agent's beliefs against the ghosts that are left.
func (t *filterRefereeState) judge(a agents.FilterAction) (remarks []games.Remark) {
	var ghosts []rules.GhostState
	for _, g := range t.state.Ghosts {
		if !g.Eaten {
			ghosts = append(ghosts, t.rules.Initial.Maze().GhostAt(t.rules.Initial.Maze().Spot(g.At)))
		}
	}
	if a.Beliefs != nil || a.Problem != "" {
		t.measure(a.BeliefAction, ghosts, t.rules.mapEvery)
	}
	if a.Problem != "" {
		remarks = games.Remarks(0, games.Junk, "The agent "+a.Problem+".")
	}
	for _, i := range a.Restarted {
		remarks = append(remarks, restartNotice(t.played.Readings[i], i))
	}
	for _, text := range a.Notices {
		remarks = append(remarks, games.Remark{Kind: games.Notice, Text: text})
	}
	return remarks
}

// turn plays a legal move of Pacman and then each ghost's, until the game ends or a ghost's
// move is one that it never makes. It reports whether none was.
func (t *filterRefereeState) turn(pacman rules.Move, choose func(ghost int) rules.Move) bool {
	t.played = filterFrame{frame: frame{Pacman: pacman}}
	t.state.MovePacman(pacman)
	for i := 0; i < len(t.state.Ghosts) && !t.Over(); i++ {
		move := choose(i)
		if t.state.GhostChances(i, t.rules.models.Away)[move] == 0 {
			return false
		}
		t.played.Ghosts = append(t.played.Ghosts, move)
		t.state.MoveGhost(i, move)
	}
	t.played.Score = t.state.Known.Score()
	return true
}

func (t *filterRefereeState) Redo(data json.RawMessage) error {
	var f filterFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	legal := t.state.Known.LegalSet(0).Has(f.Pacman) && t.turn(f.Pacman, f.ghostMove)
	if err := f.check(t.played.frame, legal); err != nil || t.Over() {
		return err
	}
	impossible := errors.New("the sensor cannot give these readings")
	if len(f.Readings) != len(t.state.Ghosts) {
		return impossible
	}
	for i, reading := range f.Readings {
		if rules.NoiseChance(reading-t.state.Distance(i)) == 0 {
			return impossible
		}
	}
	t.observe(f.Readings)
	return nil
}

// observe takes the readings of the turn just played, and brings the heat map up to date.
func (t *filterRefereeState) observe(readings []int) {
	t.played.Readings = readings
	model := t.rules.models.Model(agents.ExactModel)
	model.Pacman = t.state.Known.Pacman()
	filter := belief.NewExact(model)
	heat := make([][]float64, len(readings))
	for i, reading := range readings {
		if !t.state.Ghosts[i].Eaten {
			filter.Set(t.heat[i])
			filter.Update(reading, nil)
			heat[i] = slices.Clone(filter.Belief())
		}
	}
	t.heat = heat
}

func (t *filterRefereeState) Scene() scene.Scene {
	out := t.View(0).(rules.Distances).Scene()
	if !t.Over() {
		out.AddHeat(t.rules.models.Floor.Sum(t.heat), t.rules.models.Floor.Place)
	}
	if !t.rules.visible && !t.Over() {
		return out
	}
	role := scene.Prey
	for i, g := range t.state.Ghosts {
		if g.Eaten {
			continue
		}
		if g.Edible == 0 {
			role = scene.Enemy
		}
		out.Pieces = append(out.Pieces, scene.Piece{At: g.At.Point(), Role: role, Team: i, Facing: rules.Facings[g.Heading]})
	}
	if t.state.GhostsLeft() > 0 {
		out.Legend = slices.Insert(out.Legend, 1, scene.Key{Role: role, Text: "ghost"})
	}
	return out
}

// Truth returns where the ghosts are, for the stepper.
func (t *filterRefereeState) Truth() []lens.Truth {
	truth := make([]lens.Truth, len(t.state.Ghosts))
	for i, g := range t.state.Ghosts {
		truth[i] = lens.Truth{Label: "eaten"}
		if !g.Eaten {
			truth[i] = lens.Truth{Label: g.At.String(), Piece: &scene.Piece{At: g.At.Point(), Role: scene.Prey}}
		}
	}
	return truth
}

// filterRules are the rules of the course's filter project from 2022: the ghosts are
// hidden and edible, and a sensor gives a noisy distance to each.
type filterRules struct {
	beliefRules
	models  *agents.DistanceModels
	visible bool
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
	f := &filterRules{models: agents.NewDistanceModels(r.Config), visible: options.Bool(rules.VisibleOption.Name)}
	f.beliefRules = beliefRules{r, options.Int(rules.MapsOption.Name), f.place}
	return f, nil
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

func (r *filterRules) place(starts []rules.Cell) games.State {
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

func (r *filterRules) Agent(seat games.Seat) (games.Agent, error) {
	switch {
	case seat.Process != nil:
		return info8006.HostFilter(r.models, seat)
	case beliefagent.Asked(seat):
		return agents.NewHunter(r.models, seat), nil
	}
	return agents.NewRandomAgent(seat.Random), nil
}
