package diagnose

import (
	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

// update is one ghost's belief before and after a reading. A belief has a number for every cell, by x and then y.
type update struct {
	maze          *rules.Maze
	turn, ghost   int
	w             int
	p             float64
	reading       rules.Cell
	before, after []float64 // before is nil at the first, as the course's own prior is not the handout's
	total         float64   // of after, with any padding
	walls         wallModel // that predict goes by
}

// wallModel is what a filter takes to stop a ghost.
type wallModel int

const (
	allWalls wallModel = iota // as in the game
	// The handout of 2018 says to ignore the walls. It does not say what happens at the maze's edge.
	noWalls
	onlyEdge
	onlyBorder
)

var handoutWalls = []wallModel{noWalls, onlyEdge, onlyBorder}

// blocked reports whether the model keeps a ghost out of a cell.
func (u update) blocked(c rules.Cell) bool {
	m := u.maze
	switch u.walls {
	case allWalls:
		return m.Wall(c)
	case onlyEdge: // which padding puts further out
		return u.w <= 1 && m.Outside(c)
	case onlyBorder:
		return u.w <= 1 && (c.X < 1 || c.Y < 1 || c.X >= m.Width()-1 || c.Y >= m.Height()-1)
	}
	return false
}

// under returns a filter that goes by another model of the walls.
func under(walls wallModel, filter func(update) []float64) func(update) []float64 {
	return func(u update) []float64 {
		u.walls = walls
		return filter(u)
	}
}

func (t *trial) updates() (all []update) {
	for turn, d := range t.turns {
		for ghost, after := range d.belief.Beliefs {
			u := update{maze: d.from.Maze(), turn: turn, ghost: ghost, after: after, total: d.belief.Totals[ghost]}
			u.w = games.Values(t.options).Int("w")
			u.p = games.Values(t.options).Float("p")
			if earlier := t.turns[max(0, turn-1)].belief.Cropped; len(d.belief.Readings) == len(d.belief.Beliefs) && earlier != nil {
				u.before = earlier[ghost]
				u.reading = wire.CellsOf(d.belief.Readings)[ghost]
			}
			all = append(all, u)
		}
	}
	return all
}

func (u update) cell(i int) rules.Cell {
	return rules.Cell{X: i / u.maze.Height(), Y: i % u.maze.Height()}
}
func (u update) index(c rules.Cell) int { return c.X*u.maze.Height() + c.Y }

// onFloor returns a belief normalised over the cells that a ghost can move in, or nil if it has nothing there.
func (u update) onFloor(belief []float64) []float64 {
	kept := make([]float64, len(belief))
	total := 0.0
	for i, p := range belief {
		if u.maze.Exits[u.maze.Spot(u.cell(i))] != 0 {
			kept[i] = p
			total += p
		}
	}
	if total == 0 {
		return nil
	}
	for i := range kept {
		kept[i] /= total
	}
	return kept
}

// transposed returns a belief with x for y, or nothing unless the maze is square.
func (u update) transposed(belief []float64) []float64 {
	swapped := make([]float64, len(belief))
	for i, p := range belief {
		c := u.cell(i)
		if u.maze.Width() == u.maze.Height() {
			swapped[u.index(rules.Cell{X: c.Y, Y: c.X})] = p
		}
	}
	return swapped
}

type chances = [rules.Stop + 1]float64

func (u update) eastward(legal rules.MoveSet) chances { return rules.Eastward(legal, u.p) }

// predict moves a belief by the chances of each move or, backward, reads the same table the wrong way round.
func (u update) predict(belief []float64, of func(legal rules.MoveSet) chances, backward bool) []float64 {
	next := make([]float64, len(belief))
	for i := range belief {
		c := u.cell(i)
		if u.blocked(c) {
			continue
		}
		legal := rules.OpenMoves(c, u.blocked)
		for move := range legal.All() {
			if u.maze.Outside(c.After(move)) {
				continue
			}
			from, to := i, u.index(c.After(move))
			if backward {
				from, to = to, from
			}
			next[to] += belief[from] * of(legal)[move]
		}
	}
	return next
}

// correct keeps what lies within a square, given by how far it reaches below and above the reading.
func (u update) correct(belief []float64, reading rules.Cell, below, above int) []float64 {
	kept := make([]float64, len(belief))
	for i, p := range belief {
		if c := u.cell(i); min(c.X-reading.X, c.Y-reading.Y) >= -below && max(c.X-reading.X, c.Y-reading.Y) <= above {
			kept[i] = p
		}
	}
	return kept
}

func (u update) sensed(belief []float64) []float64 { return u.correct(belief, u.reading, u.w, u.w) }
func (u update) predicted() []float64              { return u.predict(u.before, u.eastward, false) }
func (u update) exact() []float64                  { return u.sensed(u.predicted()) }

// favouring is the update of a ghost that prefers another move than East.
func (u update) favouring(move rules.Move) []float64 {
	return u.sensed(u.predict(u.before, func(legal rules.MoveSet) (c chances) {
		bias := 0.0
		if legal.Has(move) {
			bias = u.p
		}
		for m := range legal.All() {
			c[m] = (1 - bias) / float64(legal.Count())
		}
		c[move] += bias
		return c
	}, false))
}

// gap returns the share of the agent's belief that lies elsewhere than in another, and whether both can be compared.
func (u update) gap(other func(update) []float64) (share float64, known bool) {
	if u.before == nil {
		return 0, false
	}
	ours := u.onFloor(other(u))
	theirs := u.onFloor(u.after)
	if ours == nil || theirs == nil {
		return 1, ours != nil
	}
	return floats.Distance(ours, theirs, 1) / 2, true
}
