package ropasci

import (
	"fmt"
	"math/bits"
)

// radius is the most that r, q or their sum may be, either way.
const radius = 4

// Hex is a place in the course's coordinates: the row R grows upward, and Q to the right.
type Hex struct{ R, Q int }

func (h Hex) String() string { return fmt.Sprintf("(%d,%d)", h.R, h.Q) }

// OnBoard reports whether h is one of the 61 hexes.
func (h Hex) OnBoard() bool {
	within := func(n int) bool { return n >= -radius && n <= radius }
	return within(h.R) && within(h.Q) && within(h.R+h.Q)
}

// Distance returns the number of slides between two hexes of an empty board.
func (h Hex) Distance(to Hex) int {
	r, q := to.R-h.R, to.Q-h.Q
	return max(r, -r, q, -q, r+q, -r-q)
}

// Symbol is rock, paper or scissors.
type Symbol uint8

// The symbols. Each beats the one before it, and Rock beats Scissors.
const (
	Rock Symbol = iota
	Paper
	Scissors
	symbols
)

const symbolLetters = "rps"

// String returns "r", "p" or "s".
func (s Symbol) String() string { return symbolLetters[s%symbols:][:1] }

func (s Symbol) name() string     { return [...]string{"rock", "paper", "scissors"}[s] }
func (s Symbol) prey() Symbol     { return [4]Symbol{Scissors, Rock, Paper}[s&3] }
func (s Symbol) predator() Symbol { return [4]Symbol{Paper, Scissors, Rock}[s&3] }

// Side is Upper or Lower, and also the number of that player's seat.
type Side uint8

// The sides.
const (
	Upper Side = iota
	Lower
)

// String returns "upper" or "lower".
func (s Side) String() string { return [...]string{"upper", "lower"}[s&1] }

func (s Side) name() string { return [...]string{"Upper", "Lower"}[s] }
func (s Side) other() Side  { return s ^ 1 }

// letter writes a symbol as pictures do: Upper's in capitals.
func (s Side) letter(symbol Symbol) string { return [...]string{"RPS", symbolLetters}[s][symbol:][:1] }

// Token is one piece on the board.
type Token struct {
	Side   Side
	Symbol Symbol
	At     Hex
}

// cell numbers a hex, by r and then q.
type cell uint8

const cells = 61

// set is a set of cells.
type set uint64

func (c cell) set() set       { return 1 << (c & 63) }
func (c cell) hex() Hex       { return hexes[c] }
func (s set) has(c cell) bool { return s&c.set() != 0 }
func (s set) size() int       { return bits.OnesCount64(uint64(s)) }
func (s set) first() cell     { return cell(bits.TrailingZeros64(uint64(s)) & 63) }

// all yields the cells in order.
func (s set) all(yield func(cell) bool) {
	for ; s != 0 && yield(s.first()); s &= s - 1 {
	}
}

const everywhere set = 1<<cells - 1

// The tables have 64 entries, so that indexing them by a masked cell needs no check.
var (
	hexes  [64]Hex
	cellAt [2*radius + 1][2*radius + 1]cell
	apart  [64][64]uint8 // the distance on an empty board
	near   [64]set       // at distance 1
	beyond [64]set       // at distance 2
	zones  [2][throws + 1]set
)

// cell returns the number of a hex that is on the board.
func (h Hex) cell() cell { return cellAt[h.R+radius][h.Q+radius] }

func init() {
	var c cell
	for r := -radius; r <= radius; r++ {
		for q := -radius; q <= radius; q++ {
			if h := (Hex{r, q}); h.OnBoard() {
				hexes[c], cellAt[r+radius][q+radius] = h, c
				c++
			}
		}
	}
	for a := range everywhere.all {
		for b := range everywhere.all {
			switch apart[a][b] = uint8(a.hex().Distance(b.hex())); apart[a][b] {
			case 1:
				near[a] |= b.set()
			case 2:
				beyond[a] |= b.set()
			}
		}
		for left := 1; left <= throws; left++ {
			if a.hex().R >= radius-(throws-left) {
				zones[Upper][left] |= a.set()
			}
			if a.hex().R <= (throws-left)-radius {
				zones[Lower][left] |= a.set()
			}
		}
	}
	chase = solveChase()
}

// reach returns where a token can slide, or swing over its friends.
func reach(from cell, friends set) set {
	targets := near[from&63]
	for pivots := targets & friends; pivots != 0; pivots &= pivots - 1 {
		targets |= near[pivots.first()] & beyond[from&63]
	}
	return targets
}

// around returns the neighbours of any of the cells.
func around(s set) (neighbours set) {
	for ; s != 0; s &= s - 1 {
		neighbours |= near[s.first()]
	}
	return neighbours
}
