package pacman

import (
	"math/bits"
	"math/rand/v2"
)

// The temperaments of the filter project's ghosts.
const (
	fearless  = "fearless"
	afraid    = "afraid"
	terrified = "terrified"
)

var temperaments = []string{fearless, afraid, terrified}

// awayWeights says how many times likelier each temperament makes a move away from Pacman than one toward him.
var awayWeights = map[string]float64{fearless: 1, afraid: 2, terrified: 8}

// fleeing is how a ghost of the filter project chooses among its moves.
type fleeing struct {
	away float64 // the weight of a move away from Pacman; one toward him weighs 1
	// ontoIsAway is the engine's quirk. It measures from where a move leaves the ghost,
	// and an eaten ghost is put far outside the maze, so a move onto Pacman counts as one away.
	ontoIsAway bool
}

// chances returns the probability of each of a ghost's moves. It stops only if it has no other.
func (f fleeing) chances(ghost, pacman Cell, legal moveSet) (chances [Stop + 1]float64) {
	if legal == 0 {
		chances[Stop] = 1
		return chances
	}
	total := 0.0
	for move := range legal.all() {
		to := ghost.after(move)
		chances[move] = 1
		if manhattan(to, pacman) >= manhattan(ghost, pacman) || to == pacman && f.ontoIsAway {
			chances[move] = f.away
		}
		total += chances[move]
	}
	for move := range legal.all() {
		chances[move] /= total
	}
	return chances
}

// after returns the cell that a move leads to.
func (c Cell) after(m Move) Cell { return Cell{c.X + offsets[m].X, c.Y + offsets[m].Y} }

// mostNoise is how far the distance sensor can be off. Its noise is Binomial(4, 0.5) - 2.
const mostNoise = 2

// noiseChance returns the probability that a reading exceeds the true distance by some amount.
func noiseChance(noise int) float64 {
	if noise < -mostNoise || noise > mostNoise {
		return 0
	}
	return [...]float64{1, 4, 6, 4, 1}[noise+mostNoise] / 16
}

// drawNoise tosses four coins.
func drawNoise(world *rand.Rand) int {
	return bits.OnesCount(world.UintN(16)) - mostNoise
}
