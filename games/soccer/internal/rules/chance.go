package rules

import "math/rand/v2"

// Chance is all that luck decides in a cycle.
type Chance interface {
	// Next picks the side whose next decision runs.
	Next() Side
	// Contest reports whether a grab at an owned ball succeeds.
	Contest() bool
	// Offender picks the place in a list of the player to ban.
	Offender(side Side, listed []int) int
	// LineUp says where the teams stand at a kick-off.
	LineUp() *LineUp
}

// RandomChance is Chance from a random stream.
type RandomChance struct {
	Random *rand.Rand
	Varied bool // each kick-off has a line-up of its own
	coins  uint64
	left   int
}

func (d *RandomChance) toss() bool {
	if d.left == 0 {
		d.coins, d.left = d.Random.Uint64(), 64
	}
	d.left--
	return d.coins>>d.left&1 == 0
}

// Next tosses a coin.
func (d *RandomChance) Next() Side {
	if d.toss() {
		return Red
	}
	return Blue
}

// Contest tosses a coin.
func (d *RandomChance) Contest() bool { return d.toss() }

// Offender picks any of the listed players.
func (d *RandomChance) Offender(_ Side, listed []int) int { return d.Random.IntN(len(listed)) }

// A varied line-up moves each player by at most this much. Team-mates then still
// stand too far apart for the crowd rule to catch two of them.
const shiftX, shiftY = 25, 80

// LineUp returns the standard line-up, shifted at random if Varied is set.
func (d *RandomChance) LineUp() *LineUp {
	if !d.Varied {
		return &StandardLineUp
	}
	varied := StandardLineUp
	for n := range varied {
		p := &varied[n]
		p.X = min(0, p.X+d.Random.IntN(2*shiftX+1)-shiftX)
		p.Y += d.Random.IntN(2*shiftY+1) - shiftY
	}
	return &varied
}
