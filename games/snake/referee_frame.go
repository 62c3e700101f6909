package snake

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// frame is one step of a record. One that has only a move is stored as the move's number.
type frame struct {
	Move          *uint8      `json:"move,omitempty"`
	InvalidAnswer *string     `json:"said,omitempty"` // an answer that is no direction
	Food          *rules.Cell `json:"food,omitempty"` // if it is new
	Reading       int         `json:"reading,omitempty"`
}

func (t *refereeState) Frame() any {
	f := frame{Reading: t.reading}
	switch answer := t.answer.(type) {
	case rules.Direction:
		if !t.placed && t.reading == 0 {
			return bareMove(answer)
		}
		f.Move = new(uint8(answer))
	case string:
		f.InvalidAnswer = &answer
	}
	if t.placed {
		f.Food = new(t.state.Food())
	}
	return f
}

// bareMove is a frame in which the snake moved and nothing else happened. It is stored as a number.
type bareMove uint8

func (m bareMove) String() string { return "the snake goes " + rules.Direction(m).String() }

// String describes the frame, for the check.
func (f frame) String() string {
	say := "the snake is given no direction"
	if f.Move != nil {
		say = bareMove(*f.Move).String()
	} else if f.InvalidAnswer != nil {
		say = fmt.Sprintf("the agent answers %q", *f.InvalidAnswer)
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
	if err == nil && f.Move != nil && rules.Direction(*f.Move) > rules.Right {
		err = errors.New("a move is a number from 0 to 3")
	}
	return f, err
}

func (t *refereeState) Redo(data json.RawMessage) error {
	f, err := readFrame(data)
	if err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	var answer games.Action
	if f.Move != nil {
		answer = rules.Direction(*f.Move)
	} else if f.InvalidAnswer != nil {
		answer = *f.InvalidAnswer
	}
	t.move(answer)
	return t.redoChance(f)
}

// redoChance takes the new food and the reading from a frame.
func (t *refereeState) redoChance(f frame) error {
	t.reading = f.Reading
	if t.placed != (f.Food != nil) {
		return errors.New("there must be a new food at the start and after a meal, and at no other time")
	}
	if t.placed {
		at := t.state.SpotOf(*f.Food)
		if at == rules.Nowhere || !t.state.Free(at) {
			return fmt.Errorf("the food cannot be at %v", *f.Food)
		}
		t.state.FoodSpot = at
	}
	return nil
}
