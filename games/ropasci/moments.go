package ropasci

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

var (
	_ games.Reviewer = duelRules{}
	_ games.Reviewer = puzzleRules{}
)

var (
	captureMoment    = games.MomentKind{Name: "capture", One: "capture", Many: "captures", Gain: true}
	deathMoment      = games.MomentKind{Name: "death", One: "token lost", Many: "tokens lost"}
	invincibleMoment = games.MomentKind{Name: "invincible", Gain: true}
	deadEndMoment    = games.MomentKind{Name: "dead-end"}
)

// TrackMoments is as for games.Reviewer.
func (r duelRules) TrackMoments(func(step int) games.State) games.MomentTracker {
	before := r.start
	var told [2]bool // that the side is invincible
	return func(step int, after games.State) []games.Moment {
		s := after.(*duelRefereeState)
		if s.played.Forfeit != "" {
			return nil
		}
		tokens := before.Tokens()
		for side := range Side(2) {
			tokens = moveToken(tokens, side, s.duel.Last(side))
		}
		moments := battles(step, tokens, 2)
		for side := range Side(2) {
			if s.duel.Position.Invincible(side) && !told[side] {
				told[side] = true
				say := fmt.Sprintf("From turn %d %s has a token that %s can no longer beat.", step, side.Name(), side.Other().Name())
				moments = append(moments, games.Moment{Step: step, Kind: invincibleMoment, Seat: int(side), Say: say})
			}
		}
		before = s.duel
		return moments
	}
}

// moveToken plays a legal action on a list of tokens, without its battle.
func moveToken(tokens []rules.Token, side Side, a Action) []rules.Token {
	if a.Verb == rules.Throw {
		return append(tokens, rules.Token{Side: side, Symbol: a.Symbol, At: a.To})
	}
	i := slices.IndexFunc(tokens, func(t rules.Token) bool { return t.Side == side && t.At == a.From })
	tokens[i].At = a.To
	return tokens
}

// battles returns a moment for each of the tokens that is beaten on its hex. It is a capture for the
// other side if that has a seat and a token that beats it, and otherwise a loss for its own.
func battles(step int, tokens []rules.Token, seats int) (moments []games.Moment) {
	for _, t := range tokens {
		beatenBy := func(side Side) bool {
			return slices.Contains(tokens, rules.Token{Side: side, Symbol: t.Symbol.Predator(), At: t.At})
		}
		loser, winner, other := t.Symbol.Name(), t.Symbol.Predator().Name(), t.Side.Other()
		m := games.Moment{Step: step, Kind: deathMoment, Seat: int(t.Side)}
		switch {
		case beatenBy(other) && int(other) < seats:
			m.Loss = &games.Moment{Step: step, Kind: deathMoment, Seat: int(t.Side), Cause: "to " + other.Name()}
			m.Kind, m.Seat = captureMoment, int(other)
			m.Say = fmt.Sprintf("%s's %s captures %s's %s at %v.", other.Name(), winner, t.Side.Name(), loser, t.At)
		case beatenBy(other):
			m.Cause = "to " + other.Name()
			m.Say = fmt.Sprintf("%s's %s is lost to %s's %s at %v.", t.Side.Name(), loser, other.Name(), winner, t.At)
		case beatenBy(t.Side):
			m.Cause = "to its own side"
			m.Say = fmt.Sprintf("%s's %s is lost to its own %s at %v.", t.Side.Name(), loser, winner, t.At)
		default:
			continue
		}
		m.Seat = min(m.Seat, seats-1)
		moments = append(moments, m)
	}
	return moments
}

// TellMove is as for games.Reviewer.
func (duelRules) TellMove(before, after games.State, seat int) string {
	s := after.(*duelRefereeState)
	if s.played.Forfeit != "" {
		return "no turn is played, as " + s.played.Forfeit + " forfeits"
	}
	return before.(*duelRefereeState).duel.Position.Label(Side(seat), s.duel.Last(Side(seat)).Move())
}

// Advisers is as for games.Reviewer.
func (duelRules) Advisers(int) (names []string, note string) {
	return []string{agents.Equilibrium, agents.AlphaBeta, agents.Champion}, ""
}

// SeatName is as for games.Reviewer.
func (duelRules) SeatName(seat int) string { return Side(seat).Name() }

// Blame is as for games.Reviewer.
func (duelRules) Blame(remark string) (seat int, isFault bool) {
	if strings.HasPrefix(remark, Lower.Name()) {
		return int(Lower), true
	}
	return int(Upper), true
}

// TrackMoments is as for games.Reviewer.
func (r puzzleRules) TrackMoments(func(step int) games.State) games.MomentTracker {
	before := r.start
	return func(step int, after games.State) []games.Moment {
		s := after.(*puzzleRefereeState)
		if s.played.Forfeit {
			return nil
		}
		waiting := before.Tokens() // in the order in which the rules give them their actions
		var moved []rules.Token
		for _, a := range s.played.Upper {
			i := slices.IndexFunc(waiting, func(t rules.Token) bool { return t.Side == Upper && t.At == a.From })
			moved = append(moved, rules.Token{Side: Upper, Symbol: waiting[i].Symbol, At: a.To})
			waiting = slices.Delete(waiting, i, i+1)
		}
		moments := battles(step, append(moved, waiting...), 1)
		why := s.puzzle.WhyUnwinnable()
		if why != "" && before.WhyUnwinnable() == "" {
			moments = append(moments, games.Moment{Step: step, Kind: deadEndMoment, Say: fmt.Sprintf("After turn %s the puzzle cannot be won, as %s.", text.Count(step), why)})
		}
		before = s.puzzle
		return moments
	}
}

// TellMove is as for games.Reviewer.
func (puzzleRules) TellMove(before, after games.State, _ int) string {
	played := after.(*puzzleRefereeState).played
	if played.Forfeit {
		return "an invalid turn"
	}
	return before.(*puzzleRefereeState).puzzle.Label(played.Upper)
}

// Advisers is as for games.Reviewer.
func (puzzleRules) Advisers(int) (names []string, note string) {
	return []string{agents.Shortest, "astar", agents.Greedy}, ""
}

// SeatName is as for games.Reviewer.
func (puzzleRules) SeatName(int) string { return Upper.Name() }

// Blame is as for games.Reviewer.
func (puzzleRules) Blame(string) (seat int, isFault bool) { return 0, true }
