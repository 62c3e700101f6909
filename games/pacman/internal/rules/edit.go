package rules

import (
	"bytes"
	"fmt"
	"slices"
)

// The symbols of a maze's text.
const (
	WallSymbol    = '%'
	FloorSymbol   = ' '
	DotSymbol     = '.'
	CapsuleSymbol = 'o'
	PacmanSymbol  = 'P'
	GhostSymbol   = 'G'
)

// Text returns the maze as ParseMaze reads it.
func (m *Maze) Text() string { return joinRows(m.rows()) }

func joinRows(rows [][]byte) string { return string(bytes.Join(rows, []byte("\n"))) + "\n" }

// rows returns the symbols, the top row first. Ghosts are digits only where their order needs that.
func (m *Maze) rows() [][]byte {
	rows := make([][]byte, m.height)
	for i := range rows {
		rows[i] = m.WallRow(m.height-1-i, FloorSymbol)
	}
	put := func(at Spot, symbol byte) {
		c := m.Cell(at)
		rows[m.height-1-c.Y][c.X] = symbol
	}
	for _, at := range m.Items[:m.DotCount] {
		put(at, DotSymbol)
	}
	for _, at := range m.Items[m.DotCount:] {
		put(at, CapsuleSymbol)
	}
	put(m.PacmanStart, PacmanSymbol)
	ranks, rank := []byte{GhostSymbol, '2', '3', '4'}, 0
	for i, at := range m.GhostStarts {
		if i > 0 && readsBefore(m.Cell(at), m.Cell(m.GhostStarts[i-1])) {
			rank++
		}
		put(at, ranks[rank])
	}
	return rows
}

// readsBefore reports whether the parser comes to one cell before another.
func readsBefore(a, b Cell) bool { return a.X < b.X || a.X == b.X && a.Y < b.Y }

// With returns the maze with a symbol in a cell or, if it is there already, with floor. Pacman is moved rather than added.
func (m *Maze) With(c Cell, symbol byte) (*Maze, error) {
	if c.X < 1 || c.Y < 1 || c.X > m.width-2 || c.Y > m.height-2 {
		return nil, fmt.Errorf("%v is on the border, which stays a wall", c)
	}
	rows := m.rows()
	cell := &rows[m.height-1-c.Y][c.X]
	isGhost := slices.Contains(m.GhostStarts, m.Spot(c))
	switch {
	case *cell == PacmanSymbol && symbol == PacmanSymbol:
		return m, nil
	case *cell == PacmanSymbol:
		return nil, fmt.Errorf("%v is Pacman's cell; put him elsewhere first", c)
	case symbol == PacmanSymbol:
		old := m.Cell(m.PacmanStart)
		rows[m.height-1-old.Y][old.X] = FloorSymbol
	case *cell == symbol, isGhost && symbol == GhostSymbol:
		symbol = FloorSymbol
	case symbol == GhostSymbol && len(m.GhostStarts) >= MaxGhosts:
		return nil, fmt.Errorf("a game has at most %d ghosts", MaxGhosts)
	}
	*cell = symbol
	edited, err := ParseMaze("the maze", joinRows(rows))
	if err != nil { // nothing else can be wrong with these rows
		return nil, fmt.Errorf("that change at %v would leave a dot out of Pacman's reach; open another way first", c)
	}
	return edited, nil
}
