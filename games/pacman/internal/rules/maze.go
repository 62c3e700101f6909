package rules

import (
	"bytes"
	"slices"

	"github.com/frontier/frontier/games/scene"
)

// Spot is a cell as an index: y*width + x.
type Spot = int32

// Unreached is the distance to a cell that no path leads to.
const Unreached = -1

// Maze is a layout: the walls, and where everything starts. It never changes.
type Maze struct {
	width, height int
	IsWall        []bool
	Exits         []MoveSet // the moves out of each floor cell, without Stop
	Strides       [5]Spot   // what each move adds to a spot
	FloorCount    int       // how many cells are not wall

	PacmanStart Spot
	GhostStarts []Spot // in the order they move

	// Dots and capsules are items, numbered with the dots first.
	Items    []Spot
	DotCount int
	ItemAt   []int32 // by spot; -1 for none

	CapsuleCost int32 // the points that a capsule takes from the score, which depends on the edition

	walls    []scene.Piece
	Warnings []string
}

// Width returns the number of columns.
func (m *Maze) Width() int { return m.width }

// Height returns the number of rows.
func (m *Maze) Height() int { return m.height }

// Wall reports whether a cell is a wall. Everything outside the maze is.
func (m *Maze) Wall(c Cell) bool {
	return m.Outside(c) || m.IsWall[m.Spot(c)]
}

// Spot returns the index of a cell.
func (m *Maze) Spot(c Cell) Spot { return Spot(c.Y*m.width + c.X) }

// Cell returns the cell of an index.
func (m *Maze) Cell(s Spot) Cell { return Cell{int(s % Spot(m.width)), int(s / Spot(m.width))} }

// buildTables fills in what follows from the walls and the items.
func (m *Maze) buildTables() {
	m.Exits = make([]MoveSet, len(m.IsWall))
	m.ItemAt = slices.Repeat([]int32{-1}, len(m.IsWall))
	for move, offset := range Offsets {
		m.Strides[move] = m.Spot(offset)
	}
	for s := range Spot(len(m.IsWall)) {
		if m.IsWall[s] {
			m.walls = append(m.walls, scene.Piece{At: m.Cell(s).Point(), Role: scene.Wall})
			continue
		}
		m.FloorCount++
		for move := range Stop {
			if !m.IsWall[s+m.Strides[move]] {
				m.Exits[s] = m.Exits[s].With(move)
			}
		}
	}
	for item, s := range m.Items {
		m.ItemAt[s] = int32(item)
	}
}

// DistancesFrom returns the length of the shortest way from one cell to each.
func (m *Maze) DistancesFrom(from Spot) []int32 { return m.DistancesAvoiding(from, "") }

// DistancesAvoiding is DistancesFrom for ways that pass over none of some items.
func (m *Maze) DistancesAvoiding(from Spot, avoided ItemSet) []int32 { return m.flood(avoided, from) }

// flood returns how far each cell is from the nearest source, by ways that pass over none of some items.
func (m *Maze) flood(avoided ItemSet, sources ...Spot) []int32 {
	distance := slices.Repeat([]int32{Unreached}, len(m.IsWall))
	for _, source := range sources {
		distance[source] = 0
	}
	queue := append(make([]Spot, 0, m.FloorCount), sources...)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for move := range m.Exits[at].All() {
			if next := at + m.Strides[move]; distance[next] == Unreached && !avoided.Has(m.ItemAt[next]) {
				distance[next] = distance[at] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

// ItemSet has one bit for each item of a maze. It is a string so that states can
// share it and compare it.
type ItemSet string

func allItems(count int) ItemSet {
	bits := make([]byte, (count+7)/8)
	for item := range count {
		bits[item/8] |= 1 << (item % 8)
	}
	return ItemSet(bits)
}

// Has reports whether the set holds an item. It holds none with a number beyond its size, or of -1.
func (s ItemSet) Has(item int32) bool {
	bit := uint(item) // a negative one is then beyond any set
	return bit/8 < uint(len(s)) && s[bit/8]&(1<<(bit%8)) != 0
}

// Without returns a copy of the set that lacks an item.
func (s ItemSet) Without(item int32) ItemSet {
	bits := []byte(s)
	bits[item/8] &^= 1 << (item % 8)
	return ItemSet(bits)
}

// DotsAmong returns a set without its capsules.
func (m *Maze) DotsAmong(items ItemSet) ItemSet {
	for capsule := int32(m.DotCount); int(capsule) < len(m.Items); capsule++ {
		if items.Has(capsule) {
			items = items.Without(capsule)
		}
	}
	return items
}

// CapsulesAmong counts the capsules in a set.
func (m *Maze) CapsulesAmong(items ItemSet) (count int) {
	for capsule := int32(m.DotCount); int(capsule) < len(m.Items); capsule++ {
		if items.Has(capsule) {
			count++
		}
	}
	return count
}

// Scoring returns those of the items that change the score when they are eaten.
func (m *Maze) Scoring(items ItemSet) ItemSet {
	if m.CapsuleCost > 0 {
		return items
	}
	return m.DotsAmong(items)
}

// WallRow draws a row of the maze with % for a wall, and the given symbol for any other cell.
func (m *Maze) WallRow(y int, floor byte) []byte {
	row := bytes.Repeat([]byte{floor}, m.width)
	for x := range row {
		if m.Wall(Cell{x, y}) {
			row[x] = '%'
		}
	}
	return row
}

// Outside reports whether a cell lies beyond the maze's border.
func (m *Maze) Outside(c Cell) bool {
	return c.X < 0 || c.Y < 0 || c.X >= m.width || c.Y >= m.height
}
