package rules

import "math/rand/v2"

// Chance decides where things fall.
type Chance interface {
	// Place returns the first cell of a row that fits. There is one.
	Place(s *State, length int) Spot
}

// RandomChance is chance from a random source.
type RandomChance struct{ *rand.Rand }

// Place is as for Chance.
func (c RandomChance) Place(s *State, length int) Spot {
	for {
		if at := Spot(c.IntN(CellCount)); s.fits(at, length) {
			return at
		}
	}
}

// RecordedChance is chance as it was recorded.
type RecordedChance struct {
	Cells  []Cell
	broken bool // it ran out, or gave a cell that was not free
}

// Place is as for Chance.
func (c *RecordedChance) Place(s *State, length int) Spot {
	at := Nowhere
	if len(c.Cells) > 0 {
		at = SpotOf(c.Cells[0])
		c.Cells = c.Cells[1:]
	}
	c.broken = c.broken || at == Nowhere || !s.fits(at, length)
	return max(at, 0)
}

// Matched reports whether the rules asked for just the recorded cells, and each was free.
func (c *RecordedChance) Matched() bool { return !c.broken && len(c.Cells) == 0 }
