package rules

import (
	"math/bits"
	"math/rand/v2"
)

// The temperaments of the filter project's ghosts.
const (
	Fearless  = "fearless"
	Afraid    = "afraid"
	Terrified = "terrified"
)

// GhostKinds lists them, from the boldest.
var GhostKinds = []string{Fearless, Afraid, Terrified}

// AwayWeights says how many times likelier each temperament makes a move away from Pacman than one toward him.
var AwayWeights = map[string]float64{Fearless: 1, Afraid: 2, Terrified: 8}

// Fleeing is how a ghost of the filter project chooses among its moves.
type Fleeing struct {
	Away float64 // the weight of a move away from Pacman; one toward him weighs 1
	// OntoIsAway is the engine's quirk. It measures from where a move leaves the ghost,
	// and an eaten ghost is put far outside the maze, so a move onto Pacman counts as one away.
	OntoIsAway bool
}

// Chances returns the probability of each of a ghost's moves. It stops only if it has no other.
func (f Fleeing) Chances(ghost, pacman Cell, legal MoveSet) (chances [Stop + 1]float64) {
	if legal == 0 {
		chances[Stop] = 1
		return chances
	}
	total := 0.0
	for move := range legal.All() {
		to := ghost.After(move)
		chances[move] = 1
		if Manhattan(to, pacman) >= Manhattan(ghost, pacman) || to == pacman && f.OntoIsAway {
			chances[move] = f.Away
		}
		total += chances[move]
	}
	for move := range legal.All() {
		chances[move] /= total
	}
	return chances
}

// MostNoise is how far the distance sensor can be off. Its noise is Binomial(4, 0.5) - 2.
const MostNoise = 2

// NoiseChance returns the probability that a reading exceeds the true distance by some amount.
func NoiseChance(noise int) float64 {
	if noise < -MostNoise || noise > MostNoise {
		return 0
	}
	return [...]float64{1, 4, 6, 4, 1}[noise+MostNoise] / 16
}

// DrawNoise tosses four coins.
func DrawNoise(world *rand.Rand) int {
	return bits.OnesCount(world.UintN(16)) - MostNoise
}
