package ropasci

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// duelTable is a two-player game in progress, as the referee sees it.
type duelTable struct {
	duel   Duel
	played duelFrame
	styles [2]string
}

// duelFrame is one turn: both actions, or the side that lost by having no legal one.
type duelFrame struct {
	Upper   Action    `json:"upper,omitzero"`
	Lower   Action    `json:"lower,omitzero"`
	Forfeit string    `json:"forfeit,omitempty"`
	Styles  [2]string `json:"styles,omitzero"` // of the built-in agents, in the first turn
}

// String tells the frame in clauses, for the check.
func (f duelFrame) String() string {
	if f.Forfeit != "" {
		return f.Forfeit + " forfeits the game"
	}
	return fmt.Sprintf("Upper plays %v; Lower plays %v", f.Upper, f.Lower)
}

// styled is the action of a built-in agent, with the truth for the belief lens.
type styled struct {
	Action
	style string
}

func (t *duelTable) View(int) any { return t.duel }
func (t *duelTable) Over() bool   { return t.played.Forfeit != "" || t.duel.ending.Condition > 0 }
func (t *duelTable) Frame() any   { return t.played }

func (t *duelTable) Clone() games.State { return new(*t) }

func (t *duelTable) Standing(seat int) (float64, games.Outcome) {
	side, e := Side(seat), t.duel.ending
	switch {
	case !t.Over():
		return 0, ""
	case e.Drawn:
		return 0.5, games.Draw
	case t.played.Forfeit == side.String(), t.played.Forfeit == "" && e.Winner != side:
		return 0, games.Loss
	}
	return 1, games.Win
}

// Adjudicate scores a duel that was cut short as a tournament counts it. A side that could not
// go on loses, an error is worse than a spent budget, and two that ended alike draw.
func (*duelTable) Adjudicate(mine, theirs games.Outcome) float64 {
	switch {
	case mine == theirs:
		return 0.5
	case mine == games.Win, theirs == games.Failed:
		return 1
	}
	return 0
}

// Play is one turn. A side without a legal action loses; if both lack one, Upper does.
func (t *duelTable) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	var chosen [2]Action
	for side, action := range actions {
		if s, isStyled := action.(styled); isStyled {
			action, t.styles[side] = s.Action, s.style
		}
		a, isAction := action.(Action)
		why := "it has no legal action to play"
		if b := t.duel.check(Side(side), a); isAction && b == nil {
			chosen[side] = a
			continue
		} else if isAction {
			why = b.Why
		}
		t.played = duelFrame{Forfeit: Side(side).String()}
		return games.Remarks(side, games.Illegal, fmt.Sprintf("%s forfeits the game: %s.", Side(side).name(), why))
	}
	if t.played = (duelFrame{Upper: chosen[Upper], Lower: chosen[Lower]}); t.duel.turns == 0 {
		t.played.Styles = t.styles
	}
	t.duel, _ = t.duel.Next(chosen[Upper], chosen[Lower]) // both have been checked
	return nil
}

func (t *duelTable) Redo(data json.RawMessage) (err error) {
	var f duelFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	switch {
	case t.Over():
		return errors.New("the game was over before this turn")
	case f.Forfeit == "":
		t.duel, err = t.duel.Next(f.Upper, f.Lower)
	case f.Forfeit != Upper.String() && f.Forfeit != Lower.String():
		return errors.New("a forfeit must be upper's or lower's")
	}
	if t.played = f; t.duel.turns == 1 && f.Forfeit == "" {
		t.styles = f.Styles
	}
	return err
}

func (t *duelTable) Scene() scene.Scene { return t.duel.scene() }

// Truth is the style of Upper's opponent, which the referee knows once that has moved.
func (t *duelTable) Truth() []lens.Truth {
	return []lens.Truth{{Label: cmp.Or(t.styles[Lower], "unknown")}}
}

// Narrate tells of the latest turn, and of the ending.
func (t *duelTable) Narrate() string {
	d := t.duel
	switch e := d.ending; {
	case t.played.Forfeit != "":
		return t.played.Forfeit + " forfeits the game"
	case e.Condition == 1 && !e.Drawn:
		return fmt.Sprintf("%v, as %s has neither tokens nor throws", e, e.Winner.other().name())
	case e.Condition == 3:
		return fmt.Sprintf("%v, as it has an invincible token and %s has only one token", e, e.Winner.other().name())
	case e.Condition > 0:
		return e.String()
	case d.turns == 0:
		return ""
	}
	return fmt.Sprintf("Upper: %v. Lower: %v", d.last[Upper], d.last[Lower])
}

// puzzleTable is a puzzle in progress, as the referee sees it.
type puzzleTable struct {
	puzzle    Puzzle
	played    puzzleFrame
	appraisal string // of a program's solution
}

// puzzleFrame is one turn: its actions, or that they were not legal.
type puzzleFrame struct {
	Upper   []Action `json:"upper,omitempty"`
	Forfeit bool     `json:"forfeit,omitempty"`
	// InvalidPlan says that the turn is legal, but its solution is not valid. It cannot end the puzzle.
	InvalidPlan bool `json:"invalid_plan,omitempty"`
}

func (f puzzleFrame) String() string {
	if f.Forfeit {
		return "the turn is invalid"
	}
	clauses := make([]string, len(f.Upper))
	for i, a := range f.Upper {
		clauses[i] = a.String()
	}
	return strings.Join(clauses, "; ")
}

func (t *puzzleTable) View(int) any       { return t.puzzle }
func (t *puzzleTable) Frame() any         { return t.played }
func (t *puzzleTable) Clone() games.State { return new(*t) }
func (t *puzzleTable) Scene() scene.Scene { return t.puzzle.scene() }

func (t *puzzleTable) Over() bool {
	if t.played.InvalidPlan {
		return false
	}
	return t.played.Forfeit || t.puzzle.Won() || t.puzzle.hopeless() != ""
}

func (t *puzzleTable) won() bool { return t.puzzle.Won() && !t.played.InvalidPlan }

func (t *puzzleTable) Standing(int) (float64, games.Outcome) {
	var outcome games.Outcome
	if t.won() {
		outcome = games.Win
	} else if t.Over() {
		outcome = games.Loss
	}
	return float64(t.puzzle.turns), outcome
}

// Play is one turn. An illegal one loses the puzzle.
func (t *puzzleTable) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	var turn []Action
	invalidPlan := false
	switch a := actions[0].(type) {
	case []Action:
		turn = a
	case appraised:
		turn, t.appraisal = a.actions, a.appraisal
	case games.InvalidStep:
		turn, _ = a.Action.([]Action)
		invalidPlan = true
	}
	next, err := t.puzzle.Next(turn)
	if err != nil {
		t.played = puzzleFrame{Forfeit: true}
		return games.Remarks(0, games.Illegal, fmt.Sprintf("Upper loses by an invalid turn: %v.", err))
	}
	t.puzzle, t.played = next, puzzleFrame{Upper: slices.Clone(turn), InvalidPlan: invalidPlan}
	return nil
}

func (t *puzzleTable) Redo(data json.RawMessage) (err error) {
	var f puzzleFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the puzzle was over before this turn")
	}
	if t.played = f; !f.Forfeit {
		t.puzzle, err = t.puzzle.Next(f.Upper)
	}
	return err
}

// Narrate tells of the latest turn, or why the puzzle is lost.
func (t *puzzleTable) Narrate() string {
	if why := t.puzzle.hopeless(); why != "" {
		return "the puzzle cannot be won, as " + why
	}
	if t.Over() {
		return ""
	}
	return t.played.String()
}
