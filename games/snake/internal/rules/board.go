package rules

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Cell is a column and a row, from (0,0) at the top left.
type Cell = snakegrid.Cell

// Direction is a way to move, and the action of an agent.
type Direction = snakegrid.Direction

// The directions.
const (
	Up    = snakegrid.Up
	Down  = snakegrid.Down
	Left  = snakegrid.Left
	Right = snakegrid.Right
)

// The sides that a board may have, and the course's.
const (
	MinSide     = 6
	MaxSide     = 60
	ClassicSide = 30
)

// Spot numbers a board's cells in reading order.
type Spot int16

// Nowhere stands for no cell.
const Nowhere Spot = -1

// Board is the geometry that all positions of one size share.
type Board struct {
	Width, Height int
	Cells         []Cell
	Next          [][4]Spot // by direction; Nowhere past an edge
	ground        []scene.Piece
}

// NewBoard returns an empty board.
func NewBoard(width, height int) *Board {
	b := &Board{Width: width, Height: height, ground: snakegrid.Ground(width, height)}
	for i := range width * height {
		c := Cell{X: i % width, Y: i / width}
		var next [4]Spot
		for _, d := range snakegrid.Directions {
			next[d] = b.SpotOf(c.Toward(d))
		}
		b.Cells = append(b.Cells, c)
		b.Next = append(b.Next, next)
	}
	return b
}

// SpotOf returns a cell's number, or Nowhere off the board.
func (b *Board) SpotOf(c Cell) Spot {
	if c.X < 0 || c.Y < 0 || c.X >= b.Width || c.Y >= b.Height {
		return Nowhere
	}
	return Spot(c.Y*b.Width + c.X)
}

// Distance returns the Manhattan distance between two cells.
func (b *Board) Distance(from, to Spot) int { return snakegrid.Manhattan(b.Cells[from], b.Cells[to]) }

// DirectionTo returns the direction from a cell to its neighbour.
func (b *Board) DirectionTo(from, to Spot) Direction {
	return snakegrid.Between(b.Cells[from], b.Cells[to])
}

// Points returns the places of cells in a scene.
func (b *Board) Points(spots ...Spot) []scene.Point {
	return xslices.Map(spots, func(at Spot) scene.Point { return snakegrid.Point(b.Cells[at]) })
}

// ClassicStart returns the course's first position on a square board, without food.
func ClassicStart(side int) *State {
	return NewState(NewBoard(side, side), []Cell{{X: 4, Y: 4}, {X: 4, Y: 3}, {X: 4, Y: 2}, {X: 4, Y: 1}})
}

// ParseStart reads a first position, which may be without food.
func ParseStart(name, text string) (*State, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".*@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	w, h := picture.Width, picture.Height
	if min(w, h) < MinSide || max(w, h) > MaxSide {
		return nil, input.At(name, 0, "the board is %d by %d; each side must be from %d to %d", w, h, MinSide, MaxSide)
	}
	snakes, err := picture.Snakes()
	if err != nil {
		return nil, err
	}
	foods := picture.Find("*")
	switch {
	case len(snakes) == 0:
		return nil, input.At(name, 0, "there is no snake; draw one, as in >>>@")
	case len(snakes) > 1:
		return nil, picture.Errorf(snakes[1][0], "this is a second head; keep one")
	case len(snakes[0]) < StartLength || len(snakes[0]) == w*h:
		return nil, picture.Errorf(snakes[0][0], "the snake's length is %d; it must be from %d to %d", len(snakes[0]), StartLength, w*h-1)
	case len(foods) > 1:
		return nil, picture.Errorf(foods[1], "this is a second food; keep one")
	}
	s := NewState(NewBoard(w, h), snakes[0])
	if len(foods) == 1 {
		s.FoodSpot = s.SpotOf(foods[0])
	}
	return s, nil
}
