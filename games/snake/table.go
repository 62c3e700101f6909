package snake

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// table is a game in progress, as the referee sees it.
type table struct {
	rules   *rules
	state   *State
	answer  games.Action // to the position before: a Direction, a string or nil
	placed  bool         // the food is new
	reading int          // of the sensor, if the food is hidden
	scores  []float64    // after every curveStep frames
	warned  bool
}

// frame is one step of a record. One that has only a move is stored as the move's number.
type frame struct {
	Move    *uint8  `json:"move,omitempty"`
	Said    *string `json:"said,omitempty"` // an answer that is no direction
	Food    *Cell   `json:"food,omitempty"` // if it is new
	Reading int     `json:"reading,omitempty"`
}

func (t *table) Over() bool { return t.state.Over() }

func (t *table) View(int) any {
	if t.rules.sensor != nil {
		return Sensed{Known: t.state.withoutFood(), Reading: t.reading}
	}
	return t.state
}

func (t *table) Clone() games.State {
	clone := *t
	clone.state, clone.scores = t.state.Clone(), slices.Clip(t.scores)
	return &clone
}

func (t *table) Standing(int) (float64, games.Outcome) {
	var outcome games.Outcome
	if t.state.Won() {
		outcome = games.Win
	} else if t.state.dead {
		outcome = games.Loss
	}
	return float64(t.state.Score()), outcome
}

// Narrate is as for games.Narrator: how the snake died.
func (t *table) Narrate() string {
	switch s := t.state; {
	case !s.dead:
		return ""
	case s.spot(s.deadEnd) == nowhere:
		return "The snake ran off the board"
	}
	return fmt.Sprintf("The snake ran into itself at %v", t.state.deadEnd)
}

// Play is one frame. The action is a Direction or its name. Anything else keeps the
// heading, with one remark in a game unless it is one of the course's words for that.
func (t *table) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	answer, meant := understand(actions[0])
	if !meant && !t.warned {
		t.warned = true
		remarks = games.Remarks(0, games.Junk, fmt.Sprintf("%#v is no command, so the snake goes straight on. The commands are UP, DOWN, LEFT, RIGHT and NONE.", actions[0]))
	}
	if t.move(answer) {
		t.state.food = t.rules.place(t.state, world)
	}
	t.sense(world)
	return remarks
}

// understand returns an action as a record keeps it, and whether it is a command.
func understand(action games.Action) (answer games.Action, meant bool) {
	switch a := action.(type) {
	case Direction:
		if a <= Right {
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
func (t *table) move(answer games.Action) bool {
	s := t.state
	d, steers := answer.(Direction)
	if !steers {
		d = s.heading
	}
	t.answer, t.placed = answer, s.advance(d)
	if s.frame == (len(t.scores)+1)*s.curveStep() {
		t.scores = append(t.scores, float64(s.Score()))
	}
	return t.placed
}

func (t *table) Frame() any {
	f := frame{Reading: t.reading}
	switch answer := t.answer.(type) {
	case Direction:
		if !t.placed && t.reading == 0 {
			return bareMove(answer)
		}
		f.Move = new(uint8(answer))
	case string:
		f.Said = &answer
	}
	if t.placed {
		f.Food = new(t.state.Food())
	}
	return f
}

// bareMove is a frame in which the snake moved and nothing else happened. It is stored as a number.
type bareMove uint8

func (m bareMove) String() string { return "the snake goes " + Direction(m).String() }

// String tells the frame, for the check.
func (f frame) String() string {
	say := "the snake is given no direction"
	if f.Move != nil {
		say = bareMove(*f.Move).String()
	} else if f.Said != nil {
		say = fmt.Sprintf("the agent answers %q", *f.Said)
	}
	if f.Food != nil {
		say += fmt.Sprint(", and food falls at ", *f.Food)
	}
	if f.Reading != 0 {
		say += fmt.Sprint(", and the sensor reads ", f.Reading)
	}
	return say
}

func readFrame(data []byte) (f frame, err error) {
	if len(data) == 1 { // nearly every frame, and too many to leave to the decoder
		f.Move = new(data[0] - '0')
	} else {
		err = json.Unmarshal(data, &f)
	}
	if err == nil && f.Move != nil && Direction(*f.Move) > Right {
		err = errors.New("a move is a number from 0 to 3")
	}
	return f, err
}

func (t *table) Redo(data json.RawMessage) error {
	f, err := readFrame(data)
	if err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	var answer games.Action
	if f.Move != nil {
		answer = Direction(*f.Move)
	} else if f.Said != nil {
		answer = *f.Said
	}
	t.move(answer)
	return t.redoChance(f)
}

// redoChance takes the new food and the reading from a frame.
func (t *table) redoChance(f frame) error {
	if t.reading = f.Reading; t.placed != (f.Food != nil) {
		return errors.New("there must be a new food at the start and after a meal, and at no other time")
	}
	if t.placed {
		at := t.state.spot(*f.Food)
		if at == nowhere || !t.state.free(at) {
			return fmt.Errorf("the food cannot be at %v", *f.Food)
		}
		t.state.food = at
	}
	return nil
}

// curveStep is how many frames lie between two points of the score's curve. The
// slowest sound way to fill a board then has about one point for each cell.
func (b *board) curveStep() int { return len(b.cells) / 4 }

// Measures gives the score as the game went on. A game that has ended between two
// points has its final score at the next.
func (t *table) Measures(int) ([]games.Curve, []games.HeatMap) {
	s, values := t.state, slices.Clip(t.scores)
	if s.Over() && s.frame%s.curveStep() != 0 {
		values = append(values, float64(s.Score()))
	}
	if len(values) == 0 {
		return nil, nil
	}
	return []games.Curve{{Name: "score", Unit: scoring.Unit, Every: s.curveStep(), Values: values}}, nil
}
