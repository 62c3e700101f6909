package rules

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/frontier/frontier/games/scene"
)

// Move is a step of Pacman or a ghost, and so also a heading. It is the game's
// games.Action.
type Move uint8

// The moves, in the order that the game always lists them.
const (
	North Move = iota
	South
	East
	West
	Stop
)

// Tables by move.
var (
	MoveNames = [...]string{"North", "South", "East", "West", "Stop"}
	Offsets   = [...]Cell{North: {0, 1}, South: {0, -1}, East: {1, 0}, West: {-1, 0}, Stop: {}}
	leftOf    = [...]Move{North: West, South: East, East: North, West: South, Stop: Stop}
	reverseOf = [...]Move{North: South, South: North, East: West, West: East, Stop: Stop}
	Facings   = [...]scene.Facing{North: scene.Up, South: scene.Down, East: scene.Right, West: scene.Left, Stop: scene.Nowhere}
)

func (m Move) String() string {
	if m > Stop {
		return fmt.Sprintf("Move(%d)", m)
	}
	return MoveNames[m]
}

// MarshalText writes the move's name.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move's name, which is case-sensitive.
func (m *Move) UnmarshalText(text []byte) error {
	i := slices.Index(MoveNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a move", text)
	}
	*m = Move(i)
	return nil
}

// MoveSet has one bit for each move.
type MoveSet uint8

// Has reports whether the set holds a move.
func (s MoveSet) Has(m Move) bool { return m <= Stop && s&(1<<m) != 0 }

// With returns the set with a move added.
func (s MoveSet) With(m Move) MoveSet { return s | 1<<m }

// Without returns the set with a move taken out.
func (s MoveSet) Without(m Move) MoveSet { return s &^ (1 << m) }

// All yields the moves in the game's order.
func (s MoveSet) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// First returns the first move, or Stop if there is none.
func (s MoveSet) First() Move { return Move(bits.TrailingZeros8(uint8(s.With(Stop)))) }

// Count returns the number of moves.
func (s MoveSet) Count() int { return bits.OnesCount8(uint8(s)) }

// Cell is a square of the maze. The origin is at the bottom left, and North is y+1.
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

// Point returns the cell as a place in a scene.
func (c Cell) Point() scene.Point { return scene.At(c.X, c.Y) }

// Manhattan returns the distance between two cells if there were no walls.
func Manhattan(a, b Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

// OpenMoves returns the moves out of a cell that lead to one that is not blocked, without Stop.
func OpenMoves(from Cell, blocked func(Cell) bool) (legal MoveSet) {
	for move := range Stop {
		if !blocked(from.After(move)) {
			legal = legal.With(move)
		}
	}
	return legal
}

// After returns the cell that a move leads to.
func (c Cell) After(m Move) Cell { return Cell{c.X + Offsets[m].X, c.Y + Offsets[m].Y} }
