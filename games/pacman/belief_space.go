package pacman

import "github.com/frontier/frontier/games/scene"

// cellSpace numbers the cells in which a filter thinks that a ghost can be, by x and then y.
type cellSpace struct {
	maze   *Maze
	cells  []Cell
	states []int32 // by spot; -1 for a cell that is no state
}

func (m *Maze) outside(c Cell) bool {
	return c.X < 0 || c.Y < 0 || c.X >= m.width || c.Y >= m.height
}

// newCellSpace returns the space of the cells that are not blocked.
func newCellSpace(m *Maze, blocked func(Cell) bool) *cellSpace {
	s := &cellSpace{maze: m, states: make([]int32, len(m.wall))}
	for x := range m.width {
		for y := range m.height {
			c := Cell{x, y}
			s.states[m.spot(c)] = -1
			if !blocked(c) {
				s.states[m.spot(c)] = int32(len(s.cells))
				s.cells = append(s.cells, c)
			}
		}
	}
	return s
}

// state returns the number of a cell of the space.
func (s *cellSpace) state(c Cell) int { return int(s.states[s.maze.spot(c)]) }

func (s *cellSpace) place(state int) scene.Point { return s.cells[state].point() }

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

// openMoves returns the moves out of a cell that lead to one that is not blocked, without Stop.
func openMoves(from Cell, blocked func(Cell) bool) (legal moveSet) {
	for move := range Stop {
		if !blocked(from.after(move)) {
			legal = legal.with(move)
		}
	}
	return legal
}
