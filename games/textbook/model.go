package textbook

import (
	"cmp"
	"math"
	"slices"
	"strings"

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

// A diagram of more than fewStates shows only the fewMoves likeliest transitions of each.
const (
	fewStates = 6
	fewMoves  = 2
)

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
	switch len(m.states) { // a triangle or a square stands on a side
	case 3:
		turn -= 1.0 / 12
	case 4:
		turn += 1.0 / 8
	}
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return scene.Point{X: -cos, Y: -sin}
}

// evidenceCaption lists the evidence around one reading, which is in brackets. Before the first, that is -1.
func (m *model) evidenceCaption(now int) string {
	const room = 24 // characters, which suits a board in the smallest terminal
	words := func(from, to int) string {
		var list []string
		for i, reading := range m.evidence[from:to] {
			list = append(list, m.readings[reading])
			if from+i == now {
				list[i] = "[" + list[i] + "]"
			}
		}
		return strings.Join(list, " ")
	}
	from := max(0, now)
	to := from + 1
	for grew := true; grew; {
		grew = from > 0 && len(words(from-1, to)) <= room
		if grew {
			from--
		}
		if to < len(m.evidence) && len(words(from, to+1)) <= room {
			to, grew = to+1, true
		}
	}
	text := words(from, to)
	if from > 0 {
		text = "… " + text
	}
	if to < len(m.evidence) {
		text += " …"
	}
	return "evidence: " + text
}

// diagram draws the transitions, and the states with a belief, at one reading.
func (m *model) diagram(shares []float64, now int) scene.Scene {
	net := scene.Network{Bars: true, Caption: m.evidenceCaption(now)}
	for from, name := range m.states {
		net.Nodes = append(net.Nodes, scene.Node{At: m.place(from), Name: name, Share: shares[from], Note: lens.Probability(shares[from])})
		moves := m.moves(from)
		slices.SortStableFunc(moves, func(a, b belief.Transition) int { return cmp.Compare(b.P, a.P) })
		if len(m.states) > fewStates {
			moves = moves[:min(len(moves), fewMoves)]
		}
		for _, move := range moves {
			net.Edges = append(net.Edges, scene.Edge{From: from, To: move.To, Label: lens.Probability(move.P), Directed: true})
		}
	}
	return scene.Scene{Board: scene.Graph, Width: 1, Height: 1, Network: net, Focus: m.place(0)}
}
