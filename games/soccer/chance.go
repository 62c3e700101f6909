package soccer

import "math/rand/v2"

// chance is all that luck decides in a cycle.
type chance interface {
	// next picks the side whose next decision runs.
	next() Side
	// contest reports whether a grab at an owned ball succeeds.
	contest() bool
	// offender picks the place in a list of the player to ban.
	offender(side Side, listed []int) int
	// lineUp says where the teams stand at a kick-off.
	lineUp() *lineUp
}

// dice is chance from a random stream.
type dice struct {
	random *rand.Rand
	varied bool // each kick-off has a line-up of its own
	coins  uint64
	left   int
}

func (d *dice) toss() bool {
	if d.left == 0 {
		d.coins, d.left = d.random.Uint64(), 64
	}
	d.left--
	return d.coins>>d.left&1 == 0
}

func (d *dice) next() Side {
	if d.toss() {
		return Red
	}
	return Blue
}

func (d *dice) contest() bool                     { return d.toss() }
func (d *dice) offender(_ Side, listed []int) int { return d.random.IntN(len(listed)) }

// A varied line-up moves each player by at most this much. Team-mates then still
// stand too far apart for the crowd rule to catch two of them.
const shiftX, shiftY = 25, 80

func (d *dice) lineUp() *lineUp {
	if !d.varied {
		return &standardLineUp
	}
	varied := standardLineUp
	for n := range varied {
		p := &varied[n]
		p.X = min(0, p.X+d.random.IntN(2*shiftX+1)-shiftX)
		p.Y += d.random.IntN(2*shiftY+1) - shiftY
	}
	return &varied
}
