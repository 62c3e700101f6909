package snake

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// refereeState is a game in progress, as the referee sees it.
type refereeState struct {
	rules   *refereeRules
	state   *rules.State
	answer  games.Action // to the position before: a Direction, a string or nil
	placed  bool         // the food is new
	reading int          // of the sensor, if the food is hidden
	scores  []float64    // after every curveStep frames
	warned  bool         // of an answer that is no command
}

var (
	_ games.Measurer = (*refereeState)(nil)
	_ games.Narrator = (*refereeState)(nil)
	_ games.Revealer = (*refereeState)(nil)
)

func (t *refereeState) Over() bool { return t.state.Over() }

func (t *refereeState) View(int) any {
	if t.rules.sensor != nil {
		return rules.Sensed{Known: t.state.WithoutFood(), Reading: t.reading}
	}
	return t.state
}

func (t *refereeState) Clone() games.State {
	clone := *t
	clone.state, clone.scores = t.state.Clone(), slices.Clip(t.scores)
	return &clone
}

func (t *refereeState) Standing(int) (float64, games.Outcome) {
	var outcome games.Outcome
	if t.state.Won() {
		outcome = games.Win
	} else if t.state.Dead {
		outcome = games.Loss
	}
	return float64(t.state.Score()), outcome
}

// Narrate is as for games.Narrator: how the snake died.
func (t *refereeState) Narrate() string {
	switch s := t.state; {
	case !s.Dead:
		return ""
	case s.SpotOf(s.Head()) == rules.Nowhere:
		return "The snake ran off the board"
	}
	return fmt.Sprintf("The snake ran into itself at %v", t.state.Head())
}

// Play is one frame. The action is a Direction or its name. Anything else keeps the
// heading, with one remark in a game unless it is one of the course's words for that.
func (t *refereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	answer, isCommand := parseAction(actions[0])
	if !isCommand && !t.warned {
		t.warned = true
		remarks = games.Remarks(0, games.Junk, fmt.Sprintf("%#v is no command, so the snake goes straight on. The commands are UP, DOWN, LEFT, RIGHT and NONE.", actions[0]))
	}
	if t.move(answer) {
		t.state.FoodSpot = t.rules.placeFood(t.state, world)
	}
	t.sense(world)
	return remarks
}

// parseAction returns an action as a record keeps it, and whether it is a command.
func parseAction(action games.Action) (answer games.Action, isCommand bool) {
	switch a := action.(type) {
	case rules.Direction:
		if a <= rules.Right {
			return action, true
		}
	case string:
		if d, known := snakegrid.ParseDirection(a); known {
			return d, true
		}
		return a, a == "NONE" || a == "RESET"
	}
	return nil, action == nil
}

// move plays an answer, and reports whether a new food must be placed.
func (t *refereeState) move(answer games.Action) bool {
	s := t.state
	d, steers := answer.(rules.Direction)
	if !steers {
		d = s.Heading()
	}
	t.answer = answer
	t.placed = s.Advance(d)
	if s.Frame() == (len(t.scores)+1)*t.curveStep() {
		t.scores = append(t.scores, float64(s.Score()))
	}
	return t.placed
}

// curveStep is how many frames lie between two points of the score's curve. The
// slowest sound way to fill a board then has about one point for each cell.
func (t *refereeState) curveStep() int { return len(t.state.Cells) / 4 }

// Measures gives the score as the game went on. A game that has ended between two
// points has its final score at the next.
func (t *refereeState) Measures(int) ([]games.Curve, []games.HeatMap) {
	s := t.state
	values := slices.Clip(t.scores)
	if s.Over() && s.Frame()%t.curveStep() != 0 {
		values = append(values, float64(s.Score()))
	}
	if len(values) == 0 {
		return nil, nil
	}
	return []games.Curve{{Name: "score", Unit: scoring.Unit, Every: t.curveStep(), Values: values}}, nil
}

func (t *refereeState) Scene() scene.Scene {
	if t.rules.sensor == nil || t.Over() {
		return t.state.Scene()
	}
	return t.rules.sensor.Scene(t.state.WithoutFood(), t.reading)
}

func (t *refereeState) sense(world *rand.Rand) {
	if t.rules.sensor != nil {
		s := t.state
		t.reading = t.rules.sensor.Read(s.Distance(s.HeadSpot(), s.FoodSpot), world)
	}
}

// Truth is as for games.Revealer.
func (t *refereeState) Truth() []lens.Truth {
	food := t.state.Food()
	return []lens.Truth{{Label: food.String(), Piece: &scene.Piece{At: snakegrid.Point(food), Role: scene.Fruit}}}
}
