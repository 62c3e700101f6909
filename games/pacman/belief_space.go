package pacman

import (
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// cellSpace numbers the cells in which a filter thinks that a ghost can be, by x and then y.
type cellSpace struct {
	maze   *rules.Maze
	cells  []rules.Cell
	states []int32 // by spot; -1 for a cell that is no state
}

// newCellSpace returns the space of the cells that are not blocked.
func newCellSpace(m *rules.Maze, blocked func(rules.Cell) bool) *cellSpace {
	s := &cellSpace{maze: m, states: make([]int32, len(m.IsWall))}
	for x := range m.Width() {
		for y := range m.Height() {
			c := rules.Cell{X: x, Y: y}
			s.states[m.Spot(c)] = -1
			if !blocked(c) {
				s.states[m.Spot(c)] = int32(len(s.cells))
				s.cells = append(s.cells, c)
			}
		}
	}
	return s
}

// state returns the number of a cell of the space.
func (s *cellSpace) state(c rules.Cell) int { return int(s.states[s.maze.Spot(c)]) }

func (s *cellSpace) place(state int) scene.Point { return s.cells[state].Point() }

// sum returns how many ghosts each cell is expected to hold.
func (s *cellSpace) sum(beliefs [][]float64) []float64 {
	total := make([]float64, len(s.cells))
	for _, b := range beliefs {
		for state, p := range b {
			total[state] += p
		}
	}
	return total
}
