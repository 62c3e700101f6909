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
	Sentence  string
	Positions [2]int // where each recording shows it
	Lead      int    // the side whose step it is
}

// First compares two agents' thinking in one turn, as far as it has been recorded.
// What it returns means nothing once ctx is done.
func First(ctx context.Context, sides [2]live.Thinking) Finding {
	for i, side := range sides {
		if other := sides[1-i]; side.Recording != nil && other.Recording == nil && other.Whole {
			say := "%s thinks in this turn, and %s moves without any thinking that can be seen."
			if _, searches := side.Recording.(*lens.SearchRecording); searches && side.Before > 0 {
				say = "%s searches again in this turn, which adds to its count of nodes. %s moves with no more search."
			}
			return Finding{Real: true, Lead: i, Sentence: fmt.Sprintf(say, side.Agent, other.Agent)}
		}
	}
	switch left := sides[0].Recording.(type) {
	case nil:
		return Finding{}
	case *lens.SearchRecording:
		if right, alike := sides[1].Recording.(*lens.SearchRecording); alike {
			return compareSearches(ctx, sides, [2]*lens.SearchRecording{left, right})
		}
	case *lens.TreeRecording:
		if right, alike := sides[1].Recording.(*lens.TreeRecording); alike && !treeSearch(left).Samples && !treeSearch(right).Samples {
			return compareTrees(ctx, sides, [2]*lens.TreeRecording{left, right})
		}
	case *lens.BeliefRecording:
		if right, alike := sides[1].Recording.(*lens.BeliefRecording); alike {
			return compareBeliefs(sides, [2]*lens.BeliefRecording{left, right})
		}
	}
	if sides[1].Recording == nil {
		return Finding{}
	}
	return compareSentences(ctx, sides)
}

// compareSentences compares thinking that has no frontier or tree to compare, such as
// random play-outs or a payoff matrix, by the sentence of each step.
func compareSentences(ctx context.Context, sides [2]live.Thinking) Finding {
	left, right := sides[0].Recording, sides[1].Recording
	steps := [2]int{left.StepAt(sides[0].Limit), right.StepAt(sides[1].Limit)}
	for step := 1; step <= max(steps[0], steps[1]) && ctx.Err() == nil; step++ {
		at := [2]int{left.End(step), right.End(step)}
		for i, side := range sides {
			if step > steps[i] && !side.Whole {
				return Finding{}
			} else if step > steps[i] {
				return Finding{Real: true, Positions: at, Lead: 1 - i, Sentence: fmt.Sprintf("%s has finished, and %s goes on.", side.Agent, sides[1-i].Agent)}
			}
		}
		if left.Line(at[0], false).Sentence != right.Line(at[1], false).Sentence {
			return Finding{Real: true, Positions: at, Sentence: "This is the first step in which the two do not do the same."}
		}
	}
	return Finding{}
}

// counted is a recording whose events can be counted.
type counted interface {
	lens.Recording
	Tally(position int) trace.Tally
}

// Expansions returns how many nodes a recording has expanded by a position.
func Expansions(recording lens.Recording, position int) int {
	tally := recording.(counted).Tally(position)
	return tally.Count(trace.Expand)
}

// AfterExpansion returns the position at which the step of a recording's nth expansion is
// complete, or its end if it has fewer.
func AfterExpansion(recording lens.Recording, n int) int {
	return stepEnd(recording, sort.Search(recording.Len(), func(position int) bool { return Expansions(recording, position) >= n }))
}

func stepEnd(recording lens.Recording, position int) int {
	return recording.End(recording.StepAt(position))
}

// same reports whether two numbers differ by no more than rounding.
func same(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*max(1, min(math.Abs(a), math.Abs(b)))
}

// pair puts one side's position and the other's in the order of the sides.
func pair(side, own, other int) (positions [2]int) {
	positions[side], positions[1-side] = own, other
	return positions
}
