package adversarial_test

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
)

// twoPly is the tree of figure 5.2 of the book. A position is the moves made so far, as in "ba".
type twoPly struct{}

var leafValues = map[string]float64{
	"aa": 3, "ab": 12, "ac": 8,
	"ba": 2, "bb": 4, "bc": 6,
	"ca": 14, "cb": 5, "cc": 2,
}

func (twoPly) Key(moves string) string    { return moves }
func (twoPly) Value(moves string) float64 { return leafValues[moves] }

func (twoPly) ToMove(moves string) adversarial.Player {
	return []adversarial.Player{adversarial.Max, adversarial.Min, adversarial.Nobody}[len(moves)]
}

func (twoPly) Successors(moves string, into []adversarial.Step[string]) []adversarial.Step[string] {
	for _, move := range "abc" {
		into = append(into, adversarial.Step[string]{State: moves + string(move), Action: move})
	}
	return into
}

// Alpha-beta finds the move and the value that minimax does, and looks at fewer leaves.
func ExampleSearch() {
	for _, prune := range []bool{false, true} {
		r := adversarial.Search(context.Background(), twoPly{}, "", adversarial.Options{Prune: prune}, nil)
		fmt.Printf("move %s, value %v, %d leaves\n", r.Move.State, r.Value, r.Leaves)
	}
	// Output:
	// move a, value 3, 9 leaves
	// move a, value 3, 7 leaves
}
