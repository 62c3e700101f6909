package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// frame is one tick of a record, with a letter for each seat.
type frame struct {
	Moves  string       `json:"moves"`
	Aims   string       `json:"aims,omitempty"`
	Placed []rules.Cell `json:"placed,omitempty"` // the tails of new snakes, and then bonuses
}

// String describes the frame in clauses, for the check.
func (f frame) String() string {
	var clauses []string
	for seat, letter := range f.Moves {
		clauses = append(clauses, fmt.Sprintf("snake %c goes %v", scene.TeamLetter(seat), rules.Direction(strings.IndexRune(moveLetters, letter))))
	}
	return strings.Join(clauses, "; ")
}

const (
	moveLetters = "UDLR"
	aimLetters  = rules.BonusSymbols + "-"
	unknownAim  = '?'
)

func (t *refereeState) Frame() any {
	if t.played == 0 {
		return t.state.World()
	}
	moves := xslices.Map(t.moves[:len(t.state.Snakes)], func(d rules.Direction) byte { return moveLetters[d] })
	return frame{string(moves), strings.TrimRight(string(t.aims[:len(moves)]), string(unknownAim)), t.placed}
}

func (t *refereeState) Redo(data json.RawMessage) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	if len(f.Moves) != len(t.state.Snakes) || strings.Trim(f.Moves, moveLetters) != "" {
		return fmt.Errorf("there must be one of the letters %s for each snake", moveLetters)
	}
	for i := range len(f.Moves) {
		t.moves[i] = rules.Direction(strings.IndexByte(moveLetters, f.Moves[i]))
		t.aims[i] = unknownAim
		if i < len(f.Aims) {
			t.aims[i] = f.Aims[i]
		}
	}
	chance := &rules.RecordedChance{Cells: f.Placed}
	t.placed = f.Placed
	t.tick(chance)
	if !chance.Matched() {
		return errors.New("these places do not fit the crashes and the bonuses taken")
	}
	return nil
}
