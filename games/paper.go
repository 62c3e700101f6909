package games

import (
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
)

// Paper is a whole problem, as an exam states it. One of its fields is set. Its lists are not to be changed.
type Paper struct {
	Graph *PaperGraph
	Tree  []PaperNode // by the numbers that are the actions of moves to them; the root is 0
	Model *PaperModel
}

// PaperGraph is a search problem whose states are the numbers of its nodes.
type PaperGraph struct {
	Problem interface {
		search.Problem[int32, uint64]
		search.Informed[int32]
		search.Named[int32]
	}
	Names []string
	HasH  bool
	// Costs returns the true cost from each node to a goal.
	Costs func() []float64
	// Following returns the same rules, in which a search breaks its ties by these answers of a [search.Chooser].
	Following func(choices []int) Rules
}

// PaperNode is a node of a game tree.
type PaperNode struct {
	Label    string
	Kind     scene.Role // Max, Min, Chance or Leaf
	Value    float64    // of a leaf, or else the estimate for a search that stops here
	Chance   float64    // of being drawn, if its parent is a chance node
	Children []int32
}

// PaperModel is a hidden Markov model with its evidence.
type PaperModel struct {
	States, Readings   []string
	Prior              []float64
	Transition, Sensor [][]float64 // a row for each state
	Evidence           []int
}
