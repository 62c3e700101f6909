package ropasci

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/course"
	"github.com/frontier/frontier/games/ropasci/internal/diagnose"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

var (
	_ games.Playable      = puzzleRules{}
	_ games.OptionChecker = puzzleRules{}
	_ games.Puzzle        = puzzleRules{}
	_ games.Examiner      = puzzleRules{}
	_ games.Answerer      = (*puzzleRefereeState)(nil)
	_ games.Narrator      = (*puzzleRefereeState)(nil)
)

// puzzleRules is the puzzle on one board.
type puzzleRules struct{ start Puzzle }

func (r puzzleRules) Traits() games.Traits {
	return games.Traits{Scoring: puzzleScoring, Warnings: r.start.Board.Warnings}
}

func (r puzzleRules) Start(*rand.Rand) games.State { return &puzzleRefereeState{puzzle: r.start} }

func (r puzzleRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &puzzleFrame{})
}

func (r puzzleRules) Controls(int) games.Controls {
	c := newControls(Upper, false, Hex{})
	if len(r.start.Upper) > 0 {
		c.take(r.start.Upper[0].Cell().Hex())
	}
	return c
}

func (r puzzleRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return course.NewSolver(r.start, seat)
	}
	return agents.NewSolver(seat), nil
}

// Verify is as for games.Puzzle.
func (r puzzleRules) Verify(solution string) games.Verification {
	return rules.Verify(r.start, solution).Verification
}

// Fewest is as for games.Puzzle.
func (r puzzleRules) Fewest(ctx context.Context) (turns int, exact bool) {
	return agents.Fewest(ctx, r.start, 0)
}

// Solve is as for games.Puzzle.
func (r puzzleRules) Solve(ctx context.Context, seat games.Seat, turn *games.Turn, limit time.Duration) ([]string, error) {
	if seat.Process != nil {
		return course.Solve(ctx, r.start, seat, turn)
	}
	return agents.Solve(ctx, r.start, seat, turn, limit)
}

// Examine is as for games.Examiner.
func (puzzleRules) Examine(ctx context.Context, f *games.Fixture) []games.Finding {
	return diagnose.Examine(ctx, f)
}

// Needs is for games.Fixture.Unused.
func (puzzleRules) Needs(option string, seats []games.Seat) string {
	if option == course.CPUBudget.Name {
		return "the two-player game; a puzzle has the time limit"
	}
	return duelRules{}.Needs(option, seats)
}

// puzzleRefereeState is a puzzle in progress, as the referee sees it.
type puzzleRefereeState struct {
	puzzle  Puzzle
	played  puzzleFrame
	comment string // of a program's solution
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
	return strings.Join(xslices.Map(f.Upper, Action.String), "; ")
}

func (s *puzzleRefereeState) View(int) any       { return s.puzzle }
func (s *puzzleRefereeState) Frame() any         { return s.played }
func (s *puzzleRefereeState) Clone() games.State { return new(*s) }
func (s *puzzleRefereeState) Scene() scene.Scene { return s.puzzle.Scene() }

func (s *puzzleRefereeState) Over() bool {
	return !s.played.InvalidPlan && (s.played.Forfeit || s.puzzle.Won() || s.puzzle.WhyUnwinnable() != "")
}

func (s *puzzleRefereeState) won() bool { return s.puzzle.Won() && !s.played.InvalidPlan }

func (s *puzzleRefereeState) Standing(int) (float64, games.Outcome) {
	var outcome games.Outcome
	if s.won() {
		outcome = games.Win
	} else if s.Over() {
		outcome = games.Loss
	}
	return float64(s.puzzle.Turns()), outcome
}

// Play is one turn. An illegal one loses the puzzle.
func (s *puzzleRefereeState) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	var turn []Action
	invalidPlan := false
	switch a := actions[0].(type) {
	case []Action:
		turn = a
	case course.CommentedTurn:
		turn, s.comment = a.Actions, a.Comment
	case games.InvalidStep:
		turn, _ = a.Action.([]Action)
		invalidPlan = true
	}
	next, err := s.puzzle.Next(turn)
	if err != nil {
		s.played = puzzleFrame{Forfeit: true}
		return games.Remarks(0, games.Illegal, fmt.Sprintf("Upper loses by an invalid turn: %v.", err))
	}
	s.puzzle = next
	s.played = puzzleFrame{Upper: slices.Clone(turn), InvalidPlan: invalidPlan}
	return nil
}

func (s *puzzleRefereeState) Redo(data json.RawMessage) (err error) {
	var f puzzleFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if s.Over() {
		return errors.New("the puzzle was over before this turn")
	}
	s.played = f
	if !f.Forfeit {
		s.puzzle, err = s.puzzle.Next(f.Upper)
	}
	return err
}

// Narrate tells of the latest turn, or why the puzzle is lost.
func (s *puzzleRefereeState) Narrate() string {
	if why := s.puzzle.WhyUnwinnable(); why != "" {
		return "the puzzle cannot be won, as " + why
	}
	if s.Over() {
		return ""
	}
	return s.played.String()
}

// Answer is the comment on a program's solution, once that has been played.
func (s *puzzleRefereeState) Answer(int) string {
	if !s.won() {
		return ""
	}
	return s.comment
}
