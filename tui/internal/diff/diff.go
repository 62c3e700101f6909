// Package diff finds the first real difference between two agents' thinking on
// one problem. Two choices that rank alike are a tie, which is no real difference.
package diff

import (
	"context"
	"fmt"
	"math"
	"sort"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

// Finding is the first real difference of a turn or, if it has none, the first tie. The
// zero Finding says that the two agree throughout.
type Finding struct {
	Real      bool
	Say       string
	Positions [2]int // where each reel shows it
	Lead      int    // the side whose step it is
}

// First compares two agents' thinking in one turn, as far as it has been recorded.
// What it returns means nothing once ctx is done.
func First(ctx context.Context, sides [2]live.Thinking) Finding {
	for i, side := range sides {
		if other := sides[1-i]; side.Reel != nil && other.Reel == nil && other.Whole {
			say := "%s thinks in this turn, and %s moves without any thinking that can be seen."
			if _, searches := side.Reel.(*lens.SearchReel); searches && side.Before > 0 {
				say = "%s searches again in this turn, which adds to its count of nodes. %s moves with no more search."
			}
			return Finding{Real: true, Lead: i, Say: fmt.Sprintf(say, side.Agent, other.Agent)}
		}
	}
	switch left := sides[0].Reel.(type) {
	case nil:
		return Finding{}
	case *lens.SearchReel:
		if right, alike := sides[1].Reel.(*lens.SearchReel); alike {
			return compareSearches(ctx, sides, [2]*lens.SearchReel{left, right})
		}
	case *lens.TreeReel:
		if right, alike := sides[1].Reel.(*lens.TreeReel); alike && !treeSearch(left).Samples && !treeSearch(right).Samples {
			return compareTrees(ctx, sides, [2]*lens.TreeReel{left, right})
		}
	case *lens.BeliefReel:
		if right, alike := sides[1].Reel.(*lens.BeliefReel); alike {
			return compareBeliefs(sides, [2]*lens.BeliefReel{left, right})
		}
	}
	if sides[1].Reel == nil {
		return Finding{}
	}
	return compareSentences(ctx, sides)
}

// compareSentences compares thinking that has no frontier or tree to compare, such as
// random play-outs or a payoff matrix, by the sentence of each step.
func compareSentences(ctx context.Context, sides [2]live.Thinking) Finding {
	left, right := sides[0].Reel, sides[1].Reel
	steps := [2]int{left.StepAt(sides[0].Limit), right.StepAt(sides[1].Limit)}
	for step := 1; step <= max(steps[0], steps[1]) && ctx.Err() == nil; step++ {
		at := [2]int{left.End(step), right.End(step)}
		for i, side := range sides {
			if step > steps[i] && !side.Whole {
				return Finding{}
			} else if step > steps[i] {
				return Finding{Real: true, Positions: at, Lead: 1 - i, Say: fmt.Sprintf("%s has finished, and %s goes on.", side.Agent, sides[1-i].Agent)}
			}
		}
		if left.Line(at[0], false).Say != right.Line(at[1], false).Say {
			return Finding{Real: true, Positions: at, Say: "This is the first step in which the two do not do the same."}
		}
	}
	return Finding{}
}

// counted is a reel whose events can be counted.
type counted interface {
	lens.Reel
	Tally(position int) trace.Tally
}

// Expansions returns how many nodes a reel has expanded by a position.
func Expansions(reel lens.Reel, position int) int {
	tally := reel.(counted).Tally(position)
	return tally.Count(trace.Expand)
}

// AfterExpansion returns the position at which the step of a reel's nth expansion is
// complete, or its end if it has fewer.
func AfterExpansion(reel lens.Reel, n int) int {
	return stepEnd(reel, sort.Search(reel.Len(), func(position int) bool { return Expansions(reel, position) >= n }))
}

func stepEnd(reel lens.Reel, position int) int { return reel.End(reel.StepAt(position)) }

// same reports whether two numbers differ by no more than rounding.
func same(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*max(1, min(math.Abs(a), math.Abs(b)))
}

// pair puts one side's position and the other's in the order of the sides.
func pair(side, own, other int) (positions [2]int) {
	positions[side], positions[1-side] = own, other
	return positions
}
