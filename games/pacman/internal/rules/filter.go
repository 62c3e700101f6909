package rules

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/layouts/xslices"
)

// FilterState is a position of the filter project.
type FilterState struct {
	Known  State         // Pacman, the items and the score; it has no ghosts
	Ghosts []EdibleGhost // shared between states, so never changed in place
}

// EdibleGhost moves by whole cells, may turn back, and stays eaten.
type EdibleGhost struct {
	At      Cell
	Heading Move
	Eaten   bool
	// Edible is for how many more of its moves it can be eaten. That is ForEver unless the maze
	// has a capsule, which in the course's engine cuts the time to that of any scared ghost.
	Edible int
}

// ForEver is the Edible of a ghost that never turns dangerous.
const ForEver = -1

// eatenCell is where the course's engine puts an eaten ghost. The sensor goes on measuring to it.
var eatenCell = Cell{-10, -10}

// Eaten reports of each ghost whether it has been eaten.
func (s *FilterState) Eaten() []bool {
	return xslices.Map(s.Ghosts, func(g EdibleGhost) bool { return g.Eaten })
}

// GhostsLeft returns how many ghosts have not been eaten.
func (s *FilterState) GhostsLeft() int {
	return xslices.Count(s.Ghosts, func(g EdibleGhost) bool { return !g.Eaten })
}

// GhostChances returns the probability of each move of a ghost, counted from 0.
func (s *FilterState) GhostChances(i int, away float64) [Stop + 1]float64 {
	g := s.Ghosts[i]
	m := s.Known.maze
	var legal MoveSet
	if !g.Eaten {
		legal = m.Exits[m.Spot(g.At)]
	}
	edibleOnArrival := g.Edible == ForEver || g.Edible > 1
	return Fleeing{Away: away, OntoIsAway: edibleOnArrival}.Chances(g.At, s.Known.Pacman(), legal)
}

// MovePacman plays a legal move.
func (s *FilterState) MovePacman(move Move) {
	before := s.Known
	s.Known.movePacman(move)
	s.Ghosts = slices.Clone(s.Ghosts)
	ateCapsule := s.Known.Items != before.Items && s.Known.DotsLeft == before.DotsLeft
	for i := range s.Ghosts {
		if ateCapsule {
			s.Ghosts[i].Edible = scaredMoves
		}
		s.collide(i)
	}
}

// MoveGhost plays a legal move.
func (s *FilterState) MoveGhost(i int, move Move) {
	s.Ghosts = slices.Clone(s.Ghosts)
	g := &s.Ghosts[i]
	if move != Stop {
		g.At = g.At.After(move)
		g.Heading = move
	}
	if g.Edible > 0 {
		g.Edible--
	}
	s.collide(i)
}

// collide settles a contact, if a ghost is on Pacman's cell. The list of ghosts must be the state's own.
func (s *FilterState) collide(i int) {
	g := &s.Ghosts[i]
	switch {
	case g.At != s.Known.Pacman():
	case g.Edible != 0:
		g.At = eatenCell
		g.Heading = Stop
		g.Eaten = true
		s.Known.Points += GhostPoints
		if s.GhostsLeft() == 0 {
			s.Known.Points += WinPoints
			s.Known.won = true
		}
	case !s.Known.won:
		s.Known.Points += LossPoints
		s.Known.lost = true
	}
}

// Distance returns the true distance from Pacman to a ghost.
func (s *FilterState) Distance(i int) int { return Manhattan(s.Known.Pacman(), s.Ghosts[i].At) }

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
