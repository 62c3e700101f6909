package agents

import (
	"math"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
)

// backUp is the value of an attack by the definition, and counts the chance nodes.
func backUp(p treeState, turns int, average bool, chances *int) float64 {
	mover := attackTree{}.ToMove(p)
	if mover == adversarial.Nobody || mover == adversarial.Max && turns == 0 {
		return attackTree{}.Value(p)
	}
	if mover == adversarial.Max {
		turns--
	}
	var values []float64
	sum := 0.0
	for _, step := range (attackTree{}).Successors(p, nil) {
		values = append(values, backUp(step.State, turns, average, chances))
		sum += values[len(values)-1]
	}
	switch {
	case mover == adversarial.Max:
		return slices.Max(values)
	case mover == adversarial.Chance:
		*chances++
	case !average:
		return slices.Min(values)
	}
	return sum / float64(len(values))
}

func TestTreesHaveTheValueOfTheDefinition(t *testing.T) {
	chances := 0
	for _, s := range possessions(40) {
		root := treeState{State: s, holder: s.Ball.Number, rootCycle: s.Cycle}
		for _, average := range []bool{false, true} {
			r := adversarial.Search(t.Context(), attackTree{}, root, adversarial.Options{Depth: 2, InTurns: true, Prune: !average, Average: average}, nil)
			if want := backUp(root, 2, average, &chances); math.Abs(r.Value-want) > 1e-9 {
				t.Errorf("cycle %d, averaging %v: the value is %v, want %v", s.Cycle, average, r.Value, want)
			}
		}
	}
	if chances == 0 {
		t.Error("no grab was contested")
	}
}
