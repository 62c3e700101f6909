package snake

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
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
	leastSide   = 6
	mostSide    = 60
	classicSide = 30
)

// spot numbers a board's cells in reading order.
type spot int16

const nowhere spot = -1

// board is the geometry that all positions of one size share.
type board struct {
	width, height int
	cells         []Cell
	next          [][4]spot // by direction; nowhere past an edge
	ground        []scene.Piece
}

func newBoard(width, height int) *board {
	b := &board{width: width, height: height, ground: snakegrid.Ground(width, height)}
	for i := range width * height {
		c := Cell{X: i % width, Y: i / width}
		var next [4]spot
		for _, d := range snakegrid.Directions {
			next[d] = b.spot(c.Toward(d))
		}
		b.cells, b.next = append(b.cells, c), append(b.next, next)
	}
	return b
}

func (b *board) spot(c Cell) spot {
	if c.X < 0 || c.Y < 0 || c.X >= b.width || c.Y >= b.height {
		return nowhere
	}
	return spot(c.Y*b.width + c.X)
}

func (b *board) distance(from, to spot) int { return snakegrid.Manhattan(b.cells[from], b.cells[to]) }

func (b *board) way(from, to spot) Direction { return snakegrid.Between(b.cells[from], b.cells[to]) }

func (b *board) points(spots ...spot) []scene.Point {
	points := make([]scene.Point, len(spots))
	for i, at := range spots {
		points[i] = snakegrid.Point(b.cells[at])
	}
	return points
}

// classicStart returns the course's first position on a square board, without food.
func classicStart(side int) *State {
	return newState(newBoard(side, side), []Cell{{X: 4, Y: 4}, {X: 4, Y: 3}, {X: 4, Y: 2}, {X: 4, Y: 1}})
}

// parseStart reads a first position, which may be without food.
func parseStart(name, text string) (*State, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".*@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	w, h := picture.Width, picture.Height
	if min(w, h) < leastSide || max(w, h) > mostSide {
		return nil, input.At(name, 0, "the board is %d by %d; each side must be from %d to %d", w, h, leastSide, mostSide)
	}
	snakes, err := picture.Snakes()
	foods := picture.Find("*")
	switch {
	case err != nil:
		return nil, err
	case len(snakes) == 0:
		return nil, input.At(name, 0, "there is no snake; draw one, as in >>>@")
	case len(snakes) > 1:
		return nil, picture.Errorf(snakes[1][0], "this is a second head; keep one")
	case len(snakes[0]) < startLength || len(snakes[0]) == w*h:
		return nil, picture.Errorf(snakes[0][0], "the snake's length is %d; it must be from %d to %d", len(snakes[0]), startLength, w*h-1)
	case len(foods) > 1:
		return nil, picture.Errorf(foods[1], "this is a second food; keep one")
	}
	s := newState(newBoard(w, h), snakes[0])
	if len(foods) == 1 {
		s.food = s.spot(foods[0])
	}
	return s, nil
}
