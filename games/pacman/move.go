package pacman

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

var (
	moveNames = [...]string{"North", "South", "East", "West", "Stop"}
	offsets   = [...]Cell{North: {0, 1}, South: {0, -1}, East: {1, 0}, West: {-1, 0}, Stop: {}}
	leftOf    = [...]Move{North: West, South: East, East: North, West: South, Stop: Stop}
	reverseOf = [...]Move{North: South, South: North, East: West, West: East, Stop: Stop}
	facings   = [...]scene.Facing{North: scene.Up, South: scene.Down, East: scene.Right, West: scene.Left, Stop: scene.Nowhere}
)

func (m Move) String() string {
	if m > Stop {
		return fmt.Sprintf("Move(%d)", m)
	}
	return moveNames[m]
}

// MarshalText writes the move's name.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move's name, which is case-sensitive.
func (m *Move) UnmarshalText(text []byte) error {
	i := slices.Index(moveNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a move", text)
	}
	*m = Move(i)
	return nil
}

// moveSet has one bit for each move.
type moveSet uint8

func (s moveSet) has(m Move) bool        { return m <= Stop && s&(1<<m) != 0 }
func (s moveSet) with(m Move) moveSet    { return s | 1<<m }
func (s moveSet) without(m Move) moveSet { return s &^ (1 << m) }

// all yields the moves in the game's order.
func (s moveSet) all() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// first returns the first move, or Stop if there is none.
func (s moveSet) first() Move { return Move(bits.TrailingZeros8(uint8(s.with(Stop)))) }

func (s moveSet) count() int { return bits.OnesCount8(uint8(s)) }

// Cell is a square of the maze. The origin is at the bottom left, and North is y+1.
type Cell struct{ X, Y int }

func (c Cell) String() string     { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }
func (c Cell) point() scene.Point { return scene.At(c.X, c.Y) }

func manhattan(a, b Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }
