package agents

import (
	"fmt"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// CellSpace numbers the cells in which a filter thinks that a ghost can be, by x and then y.
type CellSpace struct {
	Maze   *rules.Maze
	Cells  []rules.Cell
	States []int32 // by spot; -1 for a cell that is no state
}

// NewCellSpace returns the space of the cells that are not blocked.
func NewCellSpace(m *rules.Maze, blocked func(rules.Cell) bool) *CellSpace {
	s := &CellSpace{Maze: m, States: make([]int32, len(m.IsWall))}
	for x := range m.Width() {
		for y := range m.Height() {
			c := rules.Cell{X: x, Y: y}
			s.States[m.Spot(c)] = -1
			if !blocked(c) {
				s.States[m.Spot(c)] = int32(len(s.Cells))
				s.Cells = append(s.Cells, c)
			}
		}
	}
	return s
}

// State returns the number of a cell of the space.
func (s *CellSpace) State(c rules.Cell) int { return int(s.States[s.Maze.Spot(c)]) }

// Place returns where a state is drawn.
func (s *CellSpace) Place(state int) scene.Point { return s.Cells[state].Point() }

// Sum returns how many ghosts each cell is expected to hold.
func (s *CellSpace) Sum(beliefs [][]float64) []float64 {
	total := make([]float64, len(s.Cells))
	for _, b := range beliefs {
		for state, p := range b {
			total[state] += p
		}
	}
	return total
}

// adapter shows the beliefs about so many ghosts.
func (s *CellSpace) adapter(ghosts int) lens.BeliefAdapter {
	a := lens.BeliefAdapter{Noun: "cell", Label: func(state int) string { return s.Cells[state].String() }, Place: s.Place}
	for i := range ghosts {
		a.Subjects = append(a.Subjects, fmt.Sprintf("ghost %d", i+1))
	}
	return a
}
