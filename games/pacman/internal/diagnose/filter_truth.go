package diagnose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// indexOrder is how a transition matrix is indexed.
type indexOrder bool

const (
	fromFirst indexOrder = true  // T[i, j, k, l] goes from (i, j) to (k, l), as in the templates since 2023
	toFirst   indexOrder = false // it goes from (k, l) to (i, j), as in the template of 2022
)

// arrange turns a square matrix from the order fromFirst into this one, or back.
func (o indexOrder) arrange(matrix []float64, size int) []float64 {
	if o == fromFirst {
		return matrix
	}
	turned := make([]float64, len(matrix))
	for i, p := range matrix {
		turned[i%size*size+i/size] = p
	}
	return turned
}

// model returns a model over every cell of the maze, with Pacman where the call has him.
func (c *filterCall) model(a agents.Assumptions) *agents.DistanceModel {
	m := c.maze()
	model := c.models.ModelOver(agents.NewCellSpace(m, m.Outside), m.Wall, a)
	model.Pacman = c.pacman
	return model
}

// transitions returns the right transition matrix, in the order fromFirst.
func (c *filterCall) transitions(a agents.Assumptions) []float64 {
	model := c.model(a)
	size := c.size()
	matrix := make([]float64, size*size)
	for _, from := range c.models.Floor.Cells {
		for _, t := range model.Transitions(c.index(from)) {
			matrix[c.index(from)*size+t.To] = t.P
		}
	}
	return matrix
}

// likelihoods returns the right observation matrix.
func (c *filterCall) likelihoods(a agents.Assumptions) []float64 {
	model := c.model(a)
	return c.overFloor(func(at rules.Cell) float64 { return model.Likelihood(c.evidence, c.index(at)) })
}

// posterior returns the right update of the call's belief.
func (c *filterCall) posterior(a agents.Assumptions) []float64 {
	return scaledToOne(weighed(predicted(c.belief, c.transitions(a)), c.likelihoods(a)))
}

// predicted moves a belief by a transition matrix in the order fromFirst.
func predicted(belief, transitions []float64) []float64 {
	size := len(belief)
	next := make([]float64, size)
	for from, p := range belief {
		floats.AddScaled(next, p, transitions[from*size:(from+1)*size])
	}
	return next
}

func weighed(belief, likelihoods []float64) []float64 {
	return floats.MulTo(make([]float64, len(belief)), belief, likelihoods)
}

// scaledToOne returns a copy that sums to 1, unless the sum is 0.
func scaledToOne(weights []float64) []float64 {
	scaled := slices.Clone(weights)
	if total := floats.Sum(weights); total != 0 {
		floats.Scale(1/total, scaled)
	}
	return scaled
}

// gapBetween returns how far a number is off. One that is not finite is further off than any probability.
func gapBetween(got, want float64) float64 {
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	return math.Abs(got - want)
}

// worstEntry returns the first entry that is furthest off, and by how much.
func worstEntry(got, want []float64) (worst int, gap float64) {
	const tie = 1e-9
	for i := range got {
		if g := gapBetween(got[i], want[i]); g > gap+tie {
			worst, gap = i, g
		}
	}
	return worst, gap
}

func agree(got, want []float64) bool {
	_, gap := worstEntry(got, want)
	return gap <= info8006.Tolerance
}

// onFloor returns a copy of a matrix over the cells, with 0 in the walls.
func (c *filterCall) onFloor(matrix []float64) []float64 {
	return c.overFloor(func(at rules.Cell) float64 { return matrix[c.index(at)] })
}

// overFloor returns the matrix that has a value for each free cell, and 0 in the walls.
func (c *filterCall) overFloor(value func(rules.Cell) float64) []float64 {
	matrix := make([]float64, c.size())
	for _, at := range c.models.Floor.Cells {
		matrix[c.index(at)] = value(at)
	}
	return matrix
}
