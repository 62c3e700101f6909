package pacman

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

// drawStarts puts each hidden ghost on any of the free cells but Pacman's. Two may share one.
func (r *plainRules) drawStarts(free []rules.Cell, world *rand.Rand) []rules.Cell {
	free = slices.DeleteFunc(slices.Clone(free), func(c rules.Cell) bool { return c == r.Initial.Pacman() })
	starts := make([]rules.Cell, len(r.Initial.GhostStates))
	for i := range starts {
		starts[i] = free[world.IntN(len(free))]
	}
	return starts
}

// readStarts returns the starts in a record's first frame, and refuses those that could not be drawn.
func (r *plainRules) readStarts(data json.RawMessage) ([]rules.Cell, error) {
	var f struct {
		frame
		Starts [][2]int `json:"starts"`
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	starts := wire.CellsOf(f.Starts)
	if len(starts) != len(r.Initial.GhostStates) || slices.ContainsFunc(starts, r.Initial.Maze().Wall) || slices.Contains(starts, r.Initial.Pacman()) {
		return nil, errors.New("the ghosts cannot start there")
	}
	return starts, nil
}
