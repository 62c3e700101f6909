package agents

import (
	"testing"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

func TestTheChaseTableIsTheValueOfCopsAndRobbers(t *testing.T) {
	longest := 0
	for hunter := range rules.AllCells.All {
		for prey := range (rules.AllCells &^ hunter.Set()).All {
			want := 0
			for flight := range (rules.Neighbours[prey] | prey.Set()).All {
				want = max(want, 1+soonest(rules.Neighbours[hunter]|hunter.Set(), flight))
			}
			if longest = max(longest, want); int(chase[hunter][prey]) != want {
				t.Fatalf("the chase from %v to %v takes %d turns, want %d", hunter.Hex(), prey.Hex(), chase[hunter][prey], want)
			}
		}
	}
	if longest != longestChase {
		t.Errorf("the longest chase takes %d turns", longest)
	}
}
