package pacman

import (
	"bytes"

	"github.com/frontier/frontier/games/scene"
)

// spot is a cell as an index: y*width + x.
type spot = int32

// unreached is the distance to a cell that no path leads to.
const unreached = -1

// Maze is a layout: the walls, and where everything starts. It never changes.
type Maze struct {
	width, height int
	wall          []bool
	exits         []moveSet // the moves out of each floor cell, without Stop
	strides       [5]spot   // what each move adds to a spot
	floor         int       // how many cells are not wall

	pacman spot
	ghosts []spot // in the order they move

	// Dots and capsules are items, numbered with the dots first.
	items  []spot
	dots   int
	itemAt []int32 // by spot; -1 for none

	capsuleCost int32 // the points that a capsule takes from the score, which depends on the edition

	walls    []scene.Piece
	warnings []string
}

// Width returns the number of columns.
func (m *Maze) Width() int { return m.width }

// Height returns the number of rows.
func (m *Maze) Height() int { return m.height }

// Wall reports whether a cell is a wall. Everything outside the maze is.
func (m *Maze) Wall(c Cell) bool {
	return c.X < 0 || c.Y < 0 || c.X >= m.width || c.Y >= m.height || m.wall[m.spot(c)]
}

func (m *Maze) spot(c Cell) spot { return spot(c.Y*m.width + c.X) }
func (m *Maze) cell(s spot) Cell { return Cell{int(s % spot(m.width)), int(s / spot(m.width))} }

// link fills in what follows from the walls and the items.
func (m *Maze) link() {
	m.exits, m.itemAt = make([]moveSet, len(m.wall)), make([]int32, len(m.wall))
	for move, offset := range offsets {
		m.strides[move] = m.spot(offset)
	}
	for s := range spot(len(m.wall)) {
		m.itemAt[s] = -1
		if m.wall[s] {
			m.walls = append(m.walls, scene.Piece{At: m.cell(s).point(), Role: scene.Wall})
			continue
		}
		m.floor++
		for move := range Stop {
			if !m.wall[s+m.strides[move]] {
				m.exits[s] = m.exits[s].with(move)
			}
		}
	}
	for item, s := range m.items {
		m.itemAt[s] = int32(item)
	}
}

// distancesFrom returns the length of the shortest way from one cell to each.
func (m *Maze) distancesFrom(from spot) []int32 { return m.distancesAvoiding(from, "") }

// distancesAvoiding is distancesFrom for ways that pass over none of some items.
func (m *Maze) distancesAvoiding(from spot, avoided itemSet) []int32 {
	distance := make([]int32, len(m.wall))
	for i := range distance {
		distance[i] = unreached
	}
	distance[from] = 0
	queue := append(make([]spot, 0, m.floor), from)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for move := range m.exits[at].all() {
			if next := at + m.strides[move]; distance[next] == unreached && !avoided.has(m.itemAt[next]) {
				distance[next], queue = distance[at]+1, append(queue, next)
			}
		}
	}
	return distance
}

// itemSet has one bit for each item of a maze. It is a string so that states can
// share it and compare it.
type itemSet string

func allItems(count int) itemSet {
	bits := make([]byte, (count+7)/8)
	for item := range count {
		bits[item/8] |= 1 << (item % 8)
	}
	return itemSet(bits)
}

// has reports whether the set holds an item. It holds none with a number beyond its size, or of -1.
func (s itemSet) has(item int32) bool {
	return uint32(item)/8 < uint32(len(s)) && s[item/8]&(1<<(item%8)) != 0
}

func (s itemSet) without(item int32) itemSet {
	bits := []byte(s)
	bits[item/8] &^= 1 << (item % 8)
	return itemSet(bits)
}

// dotsAmong returns a set without its capsules.
func (m *Maze) dotsAmong(items itemSet) itemSet {
	for capsule := int32(m.dots); int(capsule) < len(m.items); capsule++ {
		if items.has(capsule) {
			items = items.without(capsule)
		}
	}
	return items
}

// capsulesAmong counts the capsules in a set.
func (m *Maze) capsulesAmong(items itemSet) (count int) {
	for capsule := int32(m.dots); int(capsule) < len(m.items); capsule++ {
		if items.has(capsule) {
			count++
		}
	}
	return count
}

// scoring returns those of the items that change the score when they are eaten.
func (m *Maze) scoring(items itemSet) itemSet {
	if m.capsuleCost > 0 {
		return items
	}
	return m.dotsAmong(items)
}

// wallRow draws a row of the maze with % for a wall, and the given symbol for any other cell.
func (m *Maze) wallRow(y int, floor byte) []byte {
	row := bytes.Repeat([]byte{floor}, m.width)
	for x := range row {
		if m.Wall(Cell{x, y}) {
			row[x] = '%'
		}
	}
	return row
}
