package rules

import (
	"fmt"

	"github.com/frontier/frontier/layouts/xslices"
)

// LastTurn is the turn after which the two-player game is drawn.
const LastTurn = 360

// Ending is how a two-player game has ended. The zero Ending is that it has not.
type Ending struct {
	// Condition is the course's number for it: 1, a side has nothing left; 2, both
	// have an invincible token; 3, an invincible token faces a last one; 4, a state
	// has occurred three times; 5, turn 360 has been played.
	Condition uint8
	Drawn     bool
	Winner    Side // unless Drawn
}

// String returns the result as the course's referee prints it, or "" if there is none.
func (e Ending) String() string {
	if e.Condition > 0 && !e.Drawn {
		return "winner: " + e.Winner.String()
	}
	return [...]string{
		1: "draw: no remaining tokens or throws", 2: "draw: both players have an invincible token",
		4: "draw: same game state occurred for 3rd time", 5: "draw: maximum number of turns reached",
	}[e.Condition]
}

// Duel is the two-player game after some turns. It is a value that never changes,
// and it is what an agent in that game gets as its view.
type Duel struct {
	Position Position
	turns    int
	last     [2]Action
	ending   Ending
	past     *occurrence
}

// occurrence is a position that has occurred, in a list from the latest back.
type occurrence struct {
	Position
	times  int
	before *occurrence
}

// NewDuel returns the game before its first turn.
func NewDuel() Duel { return DuelWith(nil) }

// DuelWith returns the game before its first turn, with some tokens that count as thrown.
func DuelWith(tokens []Token) Duel {
	start := Position{ThrowsLeft: [2]uint8{MaxThrows, MaxThrows}}
	for _, t := range tokens {
		start.put(t.Side, t.Symbol, t.At.Cell())
		start.ThrowsLeft[t.Side]--
	}
	return duelFrom(start)
}

// WithoutThrows returns a first position with the same tokens, in which neither side has a throw left.
func (d Duel) WithoutThrows() Duel {
	start := d.Position
	start.ThrowsLeft = [2]uint8{}
	return duelFrom(start)
}

func duelFrom(p Position) Duel {
	return Duel{Position: p, ending: p.Ending(), past: &occurrence{Position: p, times: 1}}
}

// Turns returns how many turns have been played.
func (d Duel) Turns() int { return d.turns }

// Tokens returns the tokens on the board, by r and then q, with Upper's first on each hex.
func (d Duel) Tokens() []Token { return d.Position.Tokens() }

// Throws returns how many throws a side has left.
func (d Duel) Throws(side Side) int { return int(d.Position.ThrowsLeft[side]) }

// Last returns a side's action in the latest turn. It has no Verb before the first.
func (d Duel) Last(side Side) Action { return d.last[side] }

// Ending returns how the game has ended.
func (d Duel) Ending() Ending { return d.ending }

// Legal returns each action that a side may take, once.
func (d Duel) Legal(side Side) []Action {
	return xslices.Map(d.Position.Moves(side, nil), ActionOf)
}

// Check returns the rule that an action would break, or nil.
func (d Duel) Check(side Side, a Action) *Violation {
	friends := d.Position.At[side][AnySymbol]
	switch {
	case d.ending.Condition > 0:
		return violation("game-over", "the game is over")
	case a.Verb != Throw && (!a.From.OnBoard() || !friends.Has(a.From.Cell())):
		return violation("no-token", "%s has no token at %v", side.Name(), a.From)
	case a.Verb != Throw:
		return checkStep(a, d.Position.SymbolAt(side, a.From.Cell()).Name(), friends, 0)
	case a.Symbol >= NumSymbols:
		return violation("syntax", "a throw needs rock, paper or scissors")
	case d.Position.ThrowsLeft[side] == 0:
		return violation("no-throw", "%s has no throw left", side.Name())
	case !a.To.OnBoard():
		return violation("off-board", "%v is off the board", a.To)
	case !d.Position.Zone(side).Has(a.To.Cell()):
		return violation("throw-zone", "%v is outside %s's throw zone, which is %s", a.To, side.Name(), d.Position.zoneWords(side))
	}
	return nil
}

func (p *Position) zoneWords(side Side) string {
	if rows := MaxThrows - int(p.ThrowsLeft[side]) + 1; rows > 1 {
		return fmt.Sprintf("the %s %d rows", [...]string{"top", "bottom"}[side], rows)
	}
	return [...]string{"the top row", "the bottom row"}[side]
}

// Next plays a turn. If an action is illegal, the error is a *Violation whose Action
// is the offender's Side: Upper's, if both are.
func (d Duel) Next(upper, lower Action) (Duel, error) {
	for side, a := range [...]Action{upper, lower} {
		if b := d.Check(Side(side), a); b != nil {
			b.Action = side
			return d, b
		}
	}
	next := Duel{Position: d.Position, turns: d.turns + 1, last: [2]Action{upper, lower}}
	next.Position.Play(Upper, upper.Move(), lower.Move())
	next.past = &occurrence{Position: next.Position, times: 1}
	if next.Position.ThrowsLeft == d.Position.ThrowsLeft && next.Position.count == d.Position.count { // else no earlier state can return
		next.past.before = d.past
		next.past.times = d.times(&next.Position) + 1
	}
	next.ending = next.Position.Ending()
	switch {
	case next.ending.Condition > 0:
	case next.past.times == 3:
		next.ending = Ending{Condition: 4, Drawn: true}
	case next.turns == LastTurn:
		next.ending = Ending{Condition: 5, Drawn: true}
	}
	return next, nil
}

// times returns how often a position has occurred.
func (d Duel) times(p *Position) int {
	for m := d.past; m != nil; m = m.before {
		if m.Position == *p {
			return m.times
		}
	}
	return 0
}

// SeenTwice returns the positions that would draw the game by occurring again.
func (d Duel) SeenTwice() (positions []Position) {
	for m := d.past; m != nil; m = m.before {
		if m.times == 2 {
			positions = append(positions, m.Position)
		}
	}
	return positions
}
