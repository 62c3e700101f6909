package diff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/xslices"
)

// backedUp is the values that a node's children have given it so far.
type backedUp struct {
	player adversarial.Player
	all    []float64
	result float64 // what the program made of them in the end
}

// best returns the node's value so far, or NaN if it has none. Many programs mark a cycle by
// an infinite value and pass over it, so such a value counts only if the program returns it.
func (b backedUp) best() float64 {
	values := xslices.Filter(b.all, func(x float64) bool { return !math.IsInf(x, 0) || x == b.result })
	switch {
	case len(values) == 0:
		return math.NaN()
	case b.player == adversarial.Max:
		return slices.Max(values)
	case b.player == adversarial.Min:
		return slices.Min(values)
	}
	return floats.Sum(values) / float64(len(values))
}

// narrow returns the window of the node's next child.
func (b backedUp) narrow(w window) window {
	best := b.best()
	if b.player == adversarial.Max && best > w.alpha {
		w.alpha = best
	}
	if b.player == adversarial.Min && best < w.beta {
		w.beta = best
	}
	return w
}

// reaches returns the bound at which alpha-beta cuts at the node, and whether its value so far has come to that.
func (b backedUp) reaches(w window) (bound float64, reached bool) {
	if b.player == adversarial.Max {
		return w.beta, b.best() >= w.beta
	}
	return w.alpha, b.player == adversarial.Min && b.best() <= w.alpha
}

// cutRelation says how a player's value stands to its bound at a cut.
func cutRelation(player adversarial.Player) string {
	if player == adversarial.Min {
		return "has fallen to α"
	}
	return "reaches β"
}
