package textbook

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// model is a hidden Markov model, and the readings that were seen of it.
type model struct {
	states, readings   []string
	prior              []float64
	transition, sensor [][]float64 // a row for each state
	evidence           []int
	truth              []int // the state behind each reading; nil if it was not given
}

// fewStates is the most states that a diagram shows with all their numbers.
const fewStates = 3

// moves returns the transitions out of a state that can happen.
func (m *model) moves(from int) (moves []belief.Transition) {
	for to, p := range m.transition[from] {
		if p > 0 {
			moves = append(moves, belief.Transition{To: to, P: p})
		}
	}
	return moves
}

// place puts the states on a circle, the first on its left.
func (m *model) place(state int) scene.Point {
	turn := float64(state) / float64(len(m.states))
	if len(m.states) == 3 {
		turn -= 1.0 / 12 // so that the triangle stands on a side
	}
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return scene.Point{X: -cos, Y: -sin}
}

// diagram draws the states with a belief, and the transitions. Of many states it
// draws only the likeliest transitions.
func (m *model) diagram(shares []float64) scene.Scene {
	net := scene.Network{Bars: true}
	for from, name := range m.states {
		net.Nodes = append(net.Nodes, scene.Node{At: m.place(from), Name: name, Share: shares[from], Note: lens.Probability(shares[from])})
		moves := m.moves(from)
		slices.SortStableFunc(moves, func(a, b belief.Transition) int { return cmp.Compare(b.P, a.P) })
		if len(m.states) > 2*fewStates {
			moves = moves[:min(len(moves), fewStates)]
		}
		for _, move := range moves {
			net.Edges = append(net.Edges, scene.Edge{From: from, To: move.To, Label: lens.Probability(move.P), Directed: true})
		}
	}
	return scene.Scene{Board: scene.Graph, Width: 1, Height: 1, Network: net, Focus: m.place(0)}
}
