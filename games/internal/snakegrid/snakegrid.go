// Package snakegrid is what the two snake games share: cells and directions, the
// keyboard, the drawing of a body, and the reading of a board.
package snakegrid

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/scene"
)

// Direction is a way to move. Its text is its name in capitals, as both courses spell it.
type Direction uint8

// The directions, in the order that successors come in.
const (
	Up Direction = iota
	Down
	Left
	Right
)

// Directions lists them all.
var Directions = [4]Direction{Up, Down, Left, Right}

var names = []string{"UP", "DOWN", "LEFT", "RIGHT"}

// ParseDirection returns the direction of exactly the given name, if there is one.
func ParseDirection(name string) (Direction, bool) {
	i := slices.Index(names, name)
	return Direction(max(i, 0)), i >= 0
}

func (d Direction) String() string {
	if d > Right {
		return fmt.Sprintf("direction %d", uint8(d))
	}
	return names[d]
}

// MarshalText returns the direction's name.
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a direction's name.
func (d *Direction) UnmarshalText(text []byte) error {
	parsed, known := ParseDirection(string(text))
	*d = parsed
	if !known {
		return fmt.Errorf("%q is no direction", text)
	}
	return nil
}

// Opposite returns the way back.
func (d Direction) Opposite() Direction { return d ^ 1 }

// AnyDirection returns one of the open directions, each as likely, or the given one if none is open.
func AnyDirection(random *rand.Rand, choice Direction, open func(Direction) bool) Direction {
	seen := 0
	for _, d := range Directions {
		if open(d) {
			seen++
			if random.IntN(seen) == 0 {
				choice = d
			}
		}
	}
	return choice
}

// Cell is a column and a row, from the top left. In JSON it is [x, y].
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

// MarshalJSON writes [x, y].
func (c Cell) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", c.X, c.Y), nil }

// UnmarshalJSON reads [x, y].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return fmt.Errorf("%.40s is no cell", data)
	}
	c.X, c.Y = pair[0], pair[1]
	return nil
}

var offsets = [4]Cell{Up: {0, -1}, Down: {0, 1}, Left: {-1, 0}, Right: {1, 0}}

// Toward returns the next cell in a direction, which may be off the board.
func (c Cell) Toward(d Direction) Cell { return Cell{c.X + offsets[d].X, c.Y + offsets[d].Y} }

// Manhattan returns the steps between two cells on an empty board with no way round its edges.
func Manhattan(a, b Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

// Point returns a cell's place in a scene.
func Point(c Cell) scene.Point { return scene.At(c.X, c.Y) }

// Facing returns a direction as a scene has it.
func Facing(d Direction) scene.Facing {
	return [4]scene.Facing{Up: scene.Up, Down: scene.Down, Left: scene.Left, Right: scene.Right}[d]
}

// Ground returns the pieces that cover an empty board.
func Ground(width, height int) []scene.Piece {
	pieces := make([]scene.Piece, width*height)
	for i := range pieces {
		x, y := i%width, i/width
		pieces[i] = scene.Piece{At: scene.At(x, y), Role: scene.Ground}
		if x == 0 || y == 0 || x == width-1 || y == height-1 || x%5 == 0 && y%5 == 0 {
			pieces[i].Team = scene.Landmark
		}
	}
	return pieces
}

// AppendSnake appends a piece for each cell of a snake, whose head is its first cell
// and is drawn last. Look gives the role and the team of the i-th.
func AppendSnake(pieces []scene.Piece, cells []Cell, heading Direction, look func(i int) (scene.Role, int)) []scene.Piece {
	for i, c := range slices.Backward(cells) {
		piece := scene.Piece{At: Point(c), Facing: Facing(heading)}
		piece.Role, piece.Team = look(i)
		if i > 0 {
			piece.Facing = scene.Nowhere // across an edge or a portal
			for _, d := range Directions {
				if c.Toward(d) == cells[i-1] {
					piece.Facing = Facing(d)
				}
			}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
