// Package rules is the rules of RoPaSci 360: the board, the puzzle, the two-player game,
// written solutions, and their scenes.
package rules

import (
	"fmt"
	"math/bits"
)

// Radius is the most that r, q or their sum may be, either way.
const Radius = 4

// Hex is a place in the course's coordinates: the row R grows upward, and Q to the right.
type Hex struct{ R, Q int }

func (h Hex) String() string { return fmt.Sprintf("(%d,%d)", h.R, h.Q) }

// OnBoard reports whether h is one of the 61 hexes.
func (h Hex) OnBoard() bool {
	within := func(n int) bool { return n >= -Radius && n <= Radius }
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
	NumSymbols
)

const symbolLetters = "rps"

// String returns "r", "p" or "s".
func (s Symbol) String() string { return symbolLetters[s%NumSymbols:][:1] }

// Name returns the word for the symbol.
func (s Symbol) Name() string { return [...]string{"rock", "paper", "scissors"}[s] }

// Prey returns the symbol that s beats.
func (s Symbol) Prey() Symbol { return [4]Symbol{Scissors, Rock, Paper}[s&3] }

// Predator returns the symbol that beats s.
func (s Symbol) Predator() Symbol { return [4]Symbol{Paper, Scissors, Rock}[s&3] }

// Side is Upper or Lower, and also the number of that player's seat.
type Side uint8

// The sides.
const (
	Upper Side = iota
	Lower
)

// String returns "upper" or "lower".
func (s Side) String() string { return [...]string{"upper", "lower"}[s&1] }

// Name returns "Upper" or "Lower".
func (s Side) Name() string { return [...]string{"Upper", "Lower"}[s] }

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Letter writes a symbol as pictures do: Upper's in capitals.
func (s Side) Letter(symbol Symbol) string { return [...]string{"RPS", symbolLetters}[s][symbol:][:1] }

// Token is one piece on the board.
type Token struct {
	Side   Side
	Symbol Symbol
	At     Hex
}

// Cell numbers a hex, by r and then q.
type Cell uint8

// NumCells is how many hexes the board has.
const NumCells = 61

// CellSet is a set of cells.
type CellSet uint64

// Set returns the set that holds only c.
func (c Cell) Set() CellSet { return 1 << (c & 63) }

// Hex returns the coordinates of c.
func (c Cell) Hex() Hex { return hexes[c] }

// Has reports whether c is in the set.
func (s CellSet) Has(c Cell) bool { return s&c.Set() != 0 }

// Size counts the cells.
func (s CellSet) Size() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest cell.
func (s CellSet) First() Cell { return Cell(bits.TrailingZeros64(uint64(s)) & 63) }

// All yields the cells in order.
func (s CellSet) All(yield func(Cell) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// AllCells is the whole board.
const AllCells CellSet = 1<<NumCells - 1

// The tables have 64 entries, so that indexing them by a masked cell needs no check.
var (
	hexes      [64]Hex
	cellAt     [2*Radius + 1][2*Radius + 1]Cell
	Distances  [64][64]uint8 // the distance on an empty board
	Neighbours [64]CellSet   // at distance 1
	twoAway    [64]CellSet   // at distance 2
	ThrowZones [2][MaxThrows + 1]CellSet
)

// Cell returns the number of a hex that is on the board.
func (h Hex) Cell() Cell { return cellAt[h.R+Radius][h.Q+Radius] }

func init() {
	var c Cell
	for r := -Radius; r <= Radius; r++ {
		for q := -Radius; q <= Radius; q++ {
			if h := (Hex{r, q}); h.OnBoard() {
				hexes[c], cellAt[r+Radius][q+Radius] = h, c
				c++
			}
		}
	}
	for a := range AllCells.All {
		for b := range AllCells.All {
			Distances[a][b] = uint8(a.Hex().Distance(b.Hex()))
			switch Distances[a][b] {
			case 1:
				Neighbours[a] |= b.Set()
			case 2:
				twoAway[a] |= b.Set()
			}
		}
		for left := 1; left <= MaxThrows; left++ {
			if a.Hex().R >= Radius-(MaxThrows-left) {
				ThrowZones[Upper][left] |= a.Set()
			}
			if a.Hex().R <= (MaxThrows-left)-Radius {
				ThrowZones[Lower][left] |= a.Set()
			}
		}
	}
}

// Reach returns where a token can slide, or swing over its friends.
func Reach(from Cell, friends CellSet) CellSet {
	targets := Neighbours[from&63]
	for pivots := targets & friends; pivots != 0; pivots &= pivots - 1 {
		targets |= Neighbours[pivots.First()] & twoAway[from&63]
	}
	return targets
}

// Around returns the neighbours of any of the cells.
func Around(s CellSet) (neighbours CellSet) {
	for ; s != 0; s &= s - 1 {
		neighbours |= Neighbours[s.First()]
	}
	return neighbours
}
