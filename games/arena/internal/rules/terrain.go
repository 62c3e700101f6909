package rules

import (
	"slices"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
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

// The board's size, in cells.
const (
	Side      = 30
	CellCount = Side * Side
)

// Spot numbers the cells in reading order.
type Spot int16

// Nowhere stands for no cell.
const Nowhere Spot = -1

// SpotOf returns a cell's number, or Nowhere off the board.
func SpotOf(c Cell) Spot {
	if c.X < 0 || c.Y < 0 || c.X >= Side || c.Y >= Side {
		return Nowhere
	}
	return Spot(c.Y*Side + c.X)
}

// Cell returns the column and the row.
func (at Spot) Cell() Cell { return Cell{X: int(at) % Side, Y: int(at) / Side} }

// Point returns the place in a scene.
func (at Spot) Point() scene.Point { return snakegrid.Point(at.Cell()) }

// Beside returns the next cell in a direction, round the edge if need be.
func (at Spot) Beside(d Direction) Spot {
	c := at.Cell().Toward(d)
	return SpotOf(Cell{X: (c.X + Side) % Side, Y: (c.Y + Side) % Side})
}

func cellsOf(spots []Spot) []Cell { return xslices.Map(spots, Spot.Cell) }

// Terrain is what never changes once a game is set up.
type Terrain struct {
	Obstacles []Spot
	portals   [][2]Spot

	IsObstacle, IsPortal [CellCount]bool
	Next                 [CellCount][4]Spot // where a head comes to, by direction
	Previous             [CellCount][4]Spot // and where it comes from
	fixed                []scene.Piece
}

func newTerrain() *Terrain {
	t := &Terrain{fixed: snakegrid.Ground(Side, Side)}
	for at := range Spot(CellCount) {
		for _, d := range snakegrid.Directions {
			t.join(at, d, at.Beside(d))
		}
	}
	return t
}

func (t *Terrain) join(from Spot, d Direction, to Spot) {
	t.Next[from][d], t.Previous[to][d] = to, from
}

func (t *Terrain) addObstacle(at Spot) {
	t.Obstacles = append(t.Obstacles, at)
	t.IsObstacle[at] = true
	t.fixed[at].Role = scene.Wall
}

func (t *Terrain) addPortal(ends [2]Spot) {
	for i, entry := range ends {
		t.IsPortal[entry] = true
		t.fixed[entry].Role = scene.Portal
		t.fixed[entry].Team = len(t.portals)
		for _, d := range snakegrid.Directions {
			t.join(entry.Beside(d), d.Opposite(), ends[1-i])
		}
	}
	t.portals = append(t.portals, ends)
}

// DirectionTo returns the direction that takes a head from one cell to another, if one does.
func (t *Terrain) DirectionTo(from, to Spot) (Direction, bool) {
	if d := slices.Index(t.Next[from][:], to); d >= 0 {
		return Direction(d), true
	}
	return Right, false
}

// WrappedDistance returns the steps between two cells through the edges, but not through portals.
func WrappedDistance(a, b Spot) int {
	from, to := a.Cell(), b.Cell()
	dx, dy := max(from.X-to.X, to.X-from.X), max(from.Y-to.Y, to.Y-from.Y)
	return min(dx, Side-dx) + min(dy, Side-dy)
}

// PortalDistance gives the steps to one cell through edges and portals, as if nothing were in the way.
type PortalDistance struct {
	Goal      Spot
	shortcuts []shortcut
}

// shortcut is a portal's entry, and the steps that are left after taking it.
type shortcut struct {
	entry Spot
	rest  int
}

// DistanceTo returns the distance to a goal.
func (t *Terrain) DistanceTo(goal Spot) PortalDistance {
	d := PortalDistance{Goal: goal}
	for _, ends := range t.portals {
		d.shortcuts = append(d.shortcuts, shortcut{ends[0], WrappedDistance(ends[1], goal)}, shortcut{ends[1], WrappedDistance(ends[0], goal)})
	}
	for range d.shortcuts { // each round allows one more jump
		for i := range d.shortcuts {
			d.shortcuts[i].rest = d.From(d.shortcuts[i^1].entry)
		}
	}
	return d
}

// From returns the steps from a cell to the goal.
func (d PortalDistance) From(from Spot) int {
	least := WrappedDistance(from, d.Goal)
	for _, s := range d.shortcuts {
		toEntry := WrappedDistance(from, s.entry)
		if toEntry == 0 { // a head that has come out here must step off and on again
			toEntry = 2
		}
		least = min(least, toEntry+s.rest)
	}
	return least
}
