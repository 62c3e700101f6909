package arena

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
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

const (
	side  = 30
	cells = side * side
)

// spot numbers the cells in reading order.
type spot int16

const nowhere spot = -1

// spotOf returns a cell's number, or nowhere off the board.
func spotOf(c Cell) spot {
	if c.X < 0 || c.Y < 0 || c.X >= side || c.Y >= side {
		return nowhere
	}
	return spot(c.Y*side + c.X)
}

func (at spot) cell() Cell         { return Cell{X: int(at) % side, Y: int(at) / side} }
func (at spot) point() scene.Point { return snakegrid.Point(at.cell()) }

// beside returns the next cell in a direction, round the edge if need be.
func (at spot) beside(d Direction) spot {
	c := at.cell().Toward(d)
	return spotOf(Cell{X: (c.X + side) % side, Y: (c.Y + side) % side})
}

// wrapped returns the steps between two cells through the edges, but not through portals.
func wrapped(a, b spot) int {
	from, to := a.cell(), b.cell()
	dx, dy := max(from.X-to.X, to.X-from.X), max(from.Y-to.Y, to.Y-from.Y)
	return min(dx, side-dx) + min(dy, side-dy)
}

func cellsOf(spots []spot) []Cell {
	list := make([]Cell, len(spots))
	for i, at := range spots {
		list[i] = at.cell()
	}
	return list
}

func pointsOf(spots []spot) []scene.Point {
	points := make([]scene.Point, len(spots))
	for i, at := range spots {
		points[i] = at.point()
	}
	return points
}

// terrain is what never changes once a game is set up.
type terrain struct {
	obstacles []spot
	portals   [][2]spot

	obstacle, portal [cells]bool
	next             [cells][4]spot // where a head comes to, by direction
	previous         [cells][4]spot // and where it comes from
	fixed            []scene.Piece
}

func newTerrain() *terrain {
	t := &terrain{fixed: snakegrid.Ground(side, side)}
	for at := range spot(cells) {
		for _, d := range snakegrid.Directions {
			t.join(at, d, at.beside(d))
		}
	}
	return t
}

func (t *terrain) join(from spot, d Direction, to spot) {
	t.next[from][d], t.previous[to][d] = to, from
}

func (t *terrain) addObstacle(at spot) {
	t.obstacles, t.obstacle[at], t.fixed[at].Role = append(t.obstacles, at), true, scene.Wall
}

func (t *terrain) addPortal(ends [2]spot) {
	for i, entry := range ends {
		t.portal[entry], t.fixed[entry].Role, t.fixed[entry].Team = true, scene.Portal, len(t.portals)
		for _, d := range snakegrid.Directions {
			t.join(entry.beside(d), d.Opposite(), ends[1-i])
		}
	}
	t.portals = append(t.portals, ends)
}

// way returns the direction that takes a head from one cell to another, if one does.
func (t *terrain) way(from, to spot) (Direction, bool) {
	for _, d := range snakegrid.Directions {
		if t.next[from][d] == to {
			return d, true
		}
	}
	return Right, false
}

// ruler gives the steps to one cell through edges and portals, as if nothing were in the way.
type ruler struct {
	goal      spot
	shortcuts []shortcut
}

// shortcut is a portal's entry, and the steps that are left after taking it.
type shortcut struct {
	entry spot
	rest  int
}

func (t *terrain) ruler(goal spot) ruler {
	r := ruler{goal: goal}
	for _, ends := range t.portals {
		r.shortcuts = append(r.shortcuts, shortcut{ends[0], wrapped(ends[1], goal)}, shortcut{ends[1], wrapped(ends[0], goal)})
	}
	for range r.shortcuts { // each round allows one more jump
		for i := range r.shortcuts {
			r.shortcuts[i].rest = r.steps(r.shortcuts[i^1].entry)
		}
	}
	return r
}

func (r ruler) steps(from spot) int {
	least := wrapped(from, r.goal)
	for _, s := range r.shortcuts {
		toEntry := wrapped(from, s.entry)
		if toEntry == 0 { // a head that has come out here must step off and on again
			toEntry = 2
		}
		least = min(least, toEntry+s.rest)
	}
	return least
}
