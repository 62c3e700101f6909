package ropasci

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/course"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

var (
	_ games.Playable      = duelRules{}
	_ games.OptionChecker = duelRules{}
	_ games.Adjudicator   = (*duelRefereeState)(nil)
	_ games.Narrator      = (*duelRefereeState)(nil)
	_ games.Revealer      = (*duelRefereeState)(nil)
)

// duelRules is the two-player game from one position.
type duelRules struct{ start Duel }

func (duelRules) Traits() games.Traits {
	return games.Traits{Scoring: duelScoring}
}

func (r duelRules) Start(*rand.Rand) games.State { return &duelRefereeState{duel: r.start} }

func (r duelRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &duelFrame{})
}

func (duelRules) Controls(seat int) games.Controls {
	homeRowMiddles := [...]Hex{Upper: {R: rules.Radius, Q: -rules.Radius / 2}, Lower: {R: -rules.Radius, Q: rules.Radius / 2}}
	return newControls(Side(seat), true, homeRowMiddles[seat])
}

func (duelRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return course.NewPlayer(seat)
	}
	agent, err := agents.NewPlayer(seat)
	if err != nil {
		return nil, err
	}
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		action, err := agent.Act(ctx, turn)
		if err != nil {
			return nil, err
		}
		return styledAction{action.(Action), agents.StyleName(seat.Agent)}, nil
	}), nil
}

// Needs is for games.Fixture.Unused. Every option is a budget of a program.
func (duelRules) Needs(_ string, seats []games.Seat) string {
	if !slices.ContainsFunc(seats, func(s games.Seat) bool { return s.Process != nil }) {
		return "a program of your own among the agents"
	}
	return ""
}

// duelRefereeState is a two-player game in progress, as the referee sees it.
type duelRefereeState struct {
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

// styledAction is the action of a built-in agent, with the truth for the belief lens.
type styledAction struct {
	Action
	style string
}

func (s *duelRefereeState) View(int) any { return s.duel }
func (s *duelRefereeState) Over() bool {
	return s.played.Forfeit != "" || s.duel.Ending().Condition > 0
}
func (s *duelRefereeState) Frame() any { return s.played }

func (s *duelRefereeState) Clone() games.State { return new(*s) }

func (s *duelRefereeState) Standing(seat int) (float64, games.Outcome) {
	side, e := Side(seat), s.duel.Ending()
	switch {
	case !s.Over():
		return 0, ""
	case e.Drawn:
		return 0.5, games.Draw
	case s.played.Forfeit == side.String(), s.played.Forfeit == "" && e.Winner != side:
		return 0, games.Loss
	}
	return 1, games.Win
}

// Adjudicate scores a duel that was cut short as a tournament counts it. A side that could not
// go on loses, an error is worse than a spent budget, and two that ended alike draw.
func (*duelRefereeState) Adjudicate(mine, theirs games.Outcome) float64 {
	switch {
	case mine == theirs:
		return 0.5
	case mine == games.Win, theirs == games.Failed:
		return 1
	}
	return 0
}

// Play is one turn. A side without a legal action loses; if both lack one, Upper does.
func (s *duelRefereeState) Play(actions []games.Action, _ *rand.Rand) (remarks []games.Remark) {
	var chosen [2]Action
	for side, action := range actions {
		if styled, isStyled := action.(styledAction); isStyled {
			action = styled.Action
			s.styles[side] = styled.style
		}
		a, isAction := action.(Action)
		why := "it has no legal action to play"
		if b := s.duel.Check(Side(side), a); isAction && b == nil {
			chosen[side] = a
			continue
		} else if isAction {
			why = b.Why
		}
		s.played = duelFrame{Forfeit: Side(side).String()}
		return games.Remarks(side, games.Illegal, fmt.Sprintf("%s forfeits the game: %s.", Side(side).Name(), why))
	}
	s.played = duelFrame{Upper: chosen[Upper], Lower: chosen[Lower]}
	if s.duel.Turns() == 0 {
		s.played.Styles = s.styles
	}
	s.duel, _ = s.duel.Next(chosen[Upper], chosen[Lower]) // both have been checked
	return nil
}

func (s *duelRefereeState) Redo(data json.RawMessage) (err error) {
	var f duelFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	switch {
	case s.Over():
		return errors.New("the game was over before this turn")
	case f.Forfeit == "":
		s.duel, err = s.duel.Next(f.Upper, f.Lower)
	case f.Forfeit != Upper.String() && f.Forfeit != Lower.String():
		return errors.New("a forfeit must be upper's or lower's")
	}
	s.played = f
	if s.duel.Turns() == 1 && f.Forfeit == "" {
		s.styles = f.Styles
	}
	return err
}

func (s *duelRefereeState) Scene() scene.Scene { return s.duel.Scene() }

// Truth is the style of Upper's opponent, which the referee knows once that has moved.
func (s *duelRefereeState) Truth() []lens.Truth {
	return []lens.Truth{{Label: cmp.Or(s.styles[Lower], "unknown")}}
}

// Narrate tells of the latest turn, and of the ending.
func (s *duelRefereeState) Narrate() string {
	d := s.duel
	switch e := d.Ending(); {
	case s.played.Forfeit != "":
		return s.played.Forfeit + " forfeits the game"
	case e.Condition == 1 && !e.Drawn:
		return fmt.Sprintf("%v, as %s has neither tokens nor throws", e, e.Winner.Other().Name())
	case e.Condition == 3:
		return fmt.Sprintf("%v, as it has an invincible token and %s has only one token", e, e.Winner.Other().Name())
	case e.Condition > 0:
		return e.String()
	case d.Turns() == 0:
		return ""
	}
	return fmt.Sprintf("Upper: %v. Lower: %v", d.Last(Upper), d.Last(Lower))
}
