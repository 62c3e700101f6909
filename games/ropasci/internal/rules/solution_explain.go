package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// The causes of an invalid solution that are no rule's name.
const (
	ByFriend = "captured-by-friend"
	ByLower  = "captured-by-lower"
)

// playback plays a written solution, and remembers enough to explain its error by what happened before.
type playback struct {
	now      Puzzle
	turn     string    // the number of the latest turn, as it was written
	captures []capture // in order
	lostIn   string    // the turn after which the puzzle could not be won
	lostWhy  string
}

// capture is a battle in which Upper lost tokens.
type capture struct {
	turn    string
	at      Hex
	arrived []Symbol // Upper's tokens that moved there
	victims []Symbol // those of them that were captured
}

// play plays a turn, or returns the rule that it breaks.
func (p *playback) play(turn *writtenTurn) *Violation {
	next, err := p.now.Next(turn.actions)
	if b, broken := errors.AsType[*Violation](err); broken {
		return b
	}
	if len(next.Upper) < len(p.now.Upper) {
		p.noteCaptures(turn, next)
	}
	p.now, p.turn = next, turn.number
	if p.lostIn == "" && next.WhyUnwinnable() != "" {
		p.lostIn, p.lostWhy = turn.number, next.WhyUnwinnable()
	}
	return nil
}

func (p *playback) noteCaptures(turn *writtenTurn, next Puzzle) {
	var destinations CellSet
	for _, a := range turn.actions {
		destinations |= a.To.Cell().Set()
	}
	for at := range destinations.All {
		c := capture{turn: turn.number, at: at.Hex()}
		for _, a := range turn.actions {
			if a.To != c.at {
				continue
			}
			symbol, _ := p.now.UpperAt(a.From)
			c.arrived = append(c.arrived, symbol)
			if !slices.Contains(next.Upper, PieceOf(symbol, at)) {
				c.victims = append(c.victims, symbol)
			}
		}
		if len(c.victims) > 0 {
			p.captures = append(p.captures, c)
		}
	}
}

// UpperAt returns the symbol of the Upper tokens on a hex, if there are any.
func (p Puzzle) UpperAt(h Hex) (Symbol, bool) {
	u, found := xslices.Find(p.Upper, func(u Piece) bool { return u.Cell().Hex() == h })
	return u.Symbol(), found
}

// cause says whether a friend or a Lower token made the capture.
func (c capture) cause() string {
	for _, victim := range c.victims {
		if slices.Contains(c.arrived, victim.Predator()) {
			return ByFriend
		}
	}
	return ByLower
}

func (c capture) String() string {
	turn := fmt.Sprintf("in turn %.20s", c.turn)
	victim := c.victims[0]
	switch {
	case c.cause() == ByLower:
		return fmt.Sprintf("%s Upper's %s moved to %v and was captured by Lower's %s", turn, victim.Name(), c.at, victim.Predator().Name())
	case len(c.victims) == len(c.arrived):
		return fmt.Sprintf("%s Upper's %s met at %v, and with all three symbols on that hex they captured each other", turn, listSymbols(c.arrived), c.at)
	default:
		return fmt.Sprintf("%s Upper's %s met at %v, where the %s captured the %s", turn, listSymbols(c.arrived), c.at, victim.Predator().Name(), victim.Name())
	}
}

// listSymbols names two or three different symbols, each once.
func listSymbols(list []Symbol) string {
	return text.List(xslices.Map(slices.Compact(slices.Sorted(slices.Values(list))), Symbol.Name))
}

// lastCapture returns the latest capture that has a property.
func (p *playback) lastCapture(matches func(capture) bool) (capture, bool) {
	for _, c := range slices.Backward(p.captures) {
		if matches(c) {
			return c, true
		}
	}
	return capture{}, false
}

// explainBreach says why the next turn is illegal, by the earlier event that made it so if there is one.
func (p *playback) explainBreach(b *Violation, turn *writtenTurn) (why, cause string) {
	a := turn.actions[max(0, b.Action)]
	switch b.Rule {
	case "no-token":
		if c, found := p.lastCapture(func(c capture) bool { return c.turn == p.turn && c.at == a.From }); found {
			return fmt.Sprintf("the token that is to move from %v is gone: %v", a.From, c), c.cause()
		}
		if i := slices.IndexFunc(p.now.Last, func(last Action) bool { return last.From == a.From }); i >= 0 {
			if _, occupied := p.now.UpperAt(a.From); !occupied {
				return fmt.Sprintf("%s: the one that stood there moved to %v in turn %.20s", b.Why, p.now.Last[i].To, p.turn), b.Rule
			}
		}
	case "no-pivot":
		wasPivot := func(c capture) bool {
			return c.turn == p.turn && c.at.Distance(a.From) == 1 && c.at.Distance(a.To) == 1
		}
		if c, found := p.lastCapture(wasPivot); found {
			return fmt.Sprintf("the token that the swing from %v to %v goes over is gone: %v", a.From, a.To, c), c.cause()
		}
	case "after-win":
		if p.turn != "" {
			return fmt.Sprintf("the last Lower token was captured in turn %.20s, so the puzzle is won and no turn may follow", p.turn), b.Rule
		}
	}
	if p.lostIn == "" {
		return b.Why, b.Rule
	}
	loss, _ := p.explainLoss()
	return b.Why + "; " + loss, b.Rule
}

// explainNoWin says why legal turns from a start have not won.
func (p *playback) explainNoWin(start Puzzle) (why, cause string) {
	first := p.now.Tokens()[len(p.now.Upper)]
	why = fmt.Sprintf("not won after %s: Lower still has %s, such as the %s at %v",
		text.Plural(p.now.turns, "turn"), text.Plural(p.now.Lower.Size(), "token"), first.Symbol.Name(), first.At)
	switch {
	case start.WhyUnwinnable() != "":
		return why + "; the board cannot be won, as " + start.WhyUnwinnable(), "not-won"
	case p.lostIn != "":
		loss, cause := p.explainLoss()
		return why + "; " + loss, cause
	}
	return why, "not-won"
}

// explainLoss tells of the turn after which the puzzle could not be won.
func (p *playback) explainLoss() (why, cause string) {
	tookAHunter := func(c capture) bool {
		return c.turn == p.lostIn && slices.ContainsFunc(c.victims, func(s Symbol) bool { return p.now.Prey(s) != 0 })
	}
	c, found := p.lastCapture(tookAHunter)
	if !found {
		return "the puzzle cannot be won, as " + p.lostWhy, "not-won"
	}
	return fmt.Sprintf("%v, and since then %s", c, p.lostWhy), c.cause()
}
