package ropasci

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// controls move a cursor over the board. A person picks up a token and puts it down,
// or throws one at the cursor. In the puzzle every token is moved so, and then the turn is played.
type controls struct {
	side    Side
	throws  bool
	cursor  Hex
	column  int // that up and down keep to, in half hexes
	holding bool
	from    Hex
	chosen  []Action // so far in this turn of the puzzle
	refusal string   // why the last key did nothing
}

var _ games.Guide = (*controls)(nil)

// tokenLister is the view of either game.
type tokenLister interface{ Tokens() []Token }

func newControls(side Side, throws bool, cursor Hex) *controls {
	c := &controls{side: side, throws: throws}
	c.moveCursor(cursor)
	return c
}

func (c *controls) Keys() []games.KeyHelp {
	keys := []games.KeyHelp{{Keys: []string{"up", "left", "down", "right"}, Does: "aim"}}
	if c.throws {
		keys = append(keys, games.KeyHelp{Keys: []string{"r", "p", "s"}, Does: "throw"})
	}
	return append(keys,
		games.KeyHelp{Keys: []string{"enter"}, Does: "take, put"},
		games.KeyHelp{Keys: []string{"n"}, Does: "next token"},
		games.KeyHelp{Keys: []string{"u"}, Does: "undo"},
	)
}

func (c *controls) moveCursor(to Hex) { c.cursor, c.column = to, 2*to.Q+to.R }

// moveRow goes a row up or down, to the hex nearest the column.
func (c *controls) moveRow(by int) {
	if r := c.cursor.R + by; r >= -rules.Radius && r <= rules.Radius {
		c.cursor = Hex{R: r, Q: max(-rules.Radius, -rules.Radius-r, min((c.column-r)>>1, rules.Radius, rules.Radius-r))}
	}
}

// moveAlong goes a hex left or right, if there is one.
func (c *controls) moveAlong(by int) {
	if to := (Hex{R: c.cursor.R, Q: c.cursor.Q + by}); to.OnBoard() {
		c.moveCursor(to)
	}
}

// movable returns the hex of each own token that has yet to move.
func (c *controls) movable(s games.State) (places []Hex) {
	for _, t := range s.View(int(c.side)).(tokenLister).Tokens() {
		if t.Side == c.side {
			places = append(places, t.At)
		}
	}
	for _, a := range c.chosen {
		if i := slices.Index(places, a.From); i >= 0 {
			places = slices.Delete(places, i, i+1)
		}
	}
	return places
}

// options returns what the token in hand may do.
func (c *controls) options(s games.State) []Action {
	if p, isPuzzle := s.View(0).(Puzzle); isPuzzle {
		return p.Legal(c.from)
	}
	return slices.DeleteFunc(s.View(0).(Duel).Legal(c.side), func(a Action) bool { return a.Verb == Throw || a.From != c.from })
}

// Press never makes an illegal action: no game should be lost to a wrong key.
func (c *controls) Press(s games.State, key string) (games.Action, bool) {
	c.refusal = ""
	switch key {
	case "up":
		c.moveRow(1)
	case "down":
		c.moveRow(-1)
	case "left":
		c.moveAlong(-1)
	case "right":
		c.moveAlong(1)
	case "n", "tab":
		if places := slices.Compact(c.movable(s)); len(places) > 0 {
			if c.holding {
				c.cursor = c.from
			}
			i := slices.Index(places, c.cursor)
			if c.holding || i < 0 {
				i++
			}
			c.take(places[i%len(places)])
		}
	case "u", "backspace":
		if n := len(c.chosen); n > 0 && (!c.holding || c.cursor == c.from) {
			c.take(c.chosen[n-1].From)
			c.chosen = c.chosen[:n-1]
		} else {
			c.holding = false
		}
	case "enter", " ":
		return c.confirm(s)
	case "r", "p", "s":
		return c.throw(s, key)
	}
	return nil, false
}

// Click is Press of enter at a place.
func (c *controls) Click(s games.State, at scene.Point) (games.Action, bool) {
	c.moveCursor(rules.HexAt(at))
	return c.Press(s, "enter")
}

func (c *controls) take(at Hex) {
	c.moveCursor(at)
	c.holding, c.from = true, at
}

func (c *controls) throw(s games.State, letter string) (games.Action, bool) {
	d, isDuel := s.View(0).(Duel)
	if !isDuel {
		return nil, false
	}
	symbol, _ := rules.SymbolOf(letter)
	a := Action{Verb: Throw, Symbol: symbol, To: c.cursor}
	if b := d.Check(c.side, a); b != nil {
		c.refusal = b.Why + "."
		return nil, false
	}
	c.holding = false
	return a, true
}

func (c *controls) confirm(s games.State) (games.Action, bool) {
	var options []Action
	if c.holding {
		options = c.options(s)
	}
	switch i := slices.IndexFunc(options, func(a Action) bool { return a.To == c.cursor }); {
	case i >= 0 && c.throws:
		c.holding = false
		return options[i], true
	case i >= 0:
		c.holding = false
		c.chosen = append(c.chosen, options[i])
		if rest := c.movable(s); len(rest) > 0 {
			c.take(rest[0])
			break
		}
		turn := c.chosen
		c.chosen = nil
		return turn, true
	case c.holding && c.cursor == c.from:
		c.holding = false
	case slices.Contains(c.movable(s), c.cursor):
		c.take(c.cursor)
	case c.holding:
		c.refusal = fmt.Sprintf("The token at %v cannot reach %v.", c.from, c.cursor)
	default:
		c.refusal = fmt.Sprintf("You have no token to move at %v.", c.cursor)
	}
	return nil, false
}

// Guide draws the cursor and what can be done, and says what to do next.
func (c *controls) Guide(s games.State, board *scene.Scene, latest bool) string {
	if !latest {
		return ""
	}
	var open []Hex
	key := scene.Key{Role: scene.Target, Text: "in reach"}
	say := fmt.Sprintf("You are %s, at %v. ", c.side.Name(), c.cursor)
	switch d, _ := s.View(0).(Duel); {
	case c.holding:
		open = xslices.Map(c.options(s), func(a Action) Hex { return a.To })
		say += fmt.Sprintf("Enter puts the token from %v on a marked hex.", c.from)
	case d.Position.ThrowsLeft[c.side] > 0:
		for target := range d.Position.Zone(c.side).All {
			open = append(open, target.Hex())
		}
		key.Text = "throw zone"
		say += "Throw with r, p or s, or take a token with enter."
	default:
		say += "Take a token with enter or n."
	}
	if len(c.chosen) > 0 {
		board.Paths = nil
		for _, a := range c.chosen {
			rules.DrawPlan(board, a)
		}
	}
	for _, h := range open {
		board.Shades = append(board.Shades, scene.Shade{At: h.Point(), Role: scene.Target})
	}
	if len(open) > 0 {
		board.Legend = append(board.Legend, key)
	}
	board.Pieces = append(board.Pieces, scene.Piece{At: c.cursor.Point(), Role: scene.Selected})
	return cmp.Or(c.refusal, say)
}
