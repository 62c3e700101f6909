package pacman

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
)

// drawStarts puts each hidden ghost on any of the free cells but Pacman's. Two may share one.
func (r *rules) drawStarts(free []Cell, world *rand.Rand) []Cell {
	free = slices.DeleteFunc(slices.Clone(free), func(c Cell) bool { return c == r.start.Pacman() })
	starts := make([]Cell, len(r.start.ghosts))
	for i := range starts {
		starts[i] = free[world.IntN(len(free))]
	}
	return starts
}

// readStarts returns the starts in a record's first frame, and refuses those that could not be drawn.
func (r *rules) readStarts(data json.RawMessage) ([]Cell, error) {
	var f struct {
		frame
		Starts [][2]int `json:"starts"`
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	starts := cellsOf(f.Starts)
	if len(starts) != len(r.start.ghosts) || slices.ContainsFunc(starts, r.start.maze.Wall) || slices.Contains(starts, r.start.Pacman()) {
		return nil, errors.New("the ghosts cannot start there")
	}
	return starts, nil
}
