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
	Kind      Kind // of one that is not real
	Sentence  string
	Positions [2]int // where each recording shows it
	Lead      int    // the side whose step it is
}

// Kind says why a Finding is no real difference.
type Kind int

// The kinds. The sentence of a Tie goes on from "they part by a tie:", and the others stand alone.
const (
	Tie          Kind = iota
	Allowed           // a program's own choice, such as its evaluation
	Incomparable      // the two cannot be held against each other
)

var lensNouns = map[lens.Kind]string{lens.Search: "a search", lens.Tree: "a game tree", lens.Belief: "a belief", lens.Calls: "only its calls"}

// First compares two agents' thinking in one turn, as far as it has been recorded.
// What it returns means nothing once ctx is done.
func First(ctx context.Context, sides [2]live.Thinking) Finding {
	for i, side := range sides {
		other := sides[1-i]
		if side.Recording == nil {
			continue
		}
		// A program that follows its plan has only calls to show, where a built-in agent has nothing.
		followsPlan := other.Recording == nil || other.Recording.Lens() == lens.Calls && other.Before > 0
		if side.Recording.Lens() != lens.Calls && followsPlan && other.Whole {
			say := "%s thinks in this turn, and %s moves without any thinking that can be seen."
			if _, searches := side.Recording.(*lens.SearchRecording); searches && side.Before > 0 {
				say = "%s searches again in this turn, which adds to its count of nodes. %s moves with no more search."
			}
			return Finding{Real: true, Lead: i, Sentence: fmt.Sprintf(say, side.Agent, other.Agent)}
		}
	}
	if sides[0].Recording == nil || sides[1].Recording == nil {
		return Finding{}
	}
	if left, right := sides[0].Recording.Lens(), sides[1].Recording.Lens(); left != right || left == lens.Calls {
		if left == right && sides[0].Before > 0 { // both follow their plans
			return Finding{}
		}
		return Finding{Kind: Incomparable, Sentence: fmt.Sprintf("%s shows %s, and %s %s.", sides[0].Agent, lensNouns[left], sides[1].Agent, lensNouns[right])}
	}
	switch left := sides[0].Recording.(type) {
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
	return compareSentences(ctx, sides)
}

// FirstMistake returns the first value or cut of a program's game tree that does not add up. It needs
// nothing of the other side, so it serves after two games have parted.
func FirstMistake(sides [2]live.Thinking) Finding {
	if f := mistakeOf(0, sides[0]); f.Real {
		return f
	}
	return mistakeOf(1, sides[1])
}

func mistakeOf(side int, t live.Thinking) Finding {
	if t.Recording == nil || t.Recording.Observation() == nil {
		return Finding{}
	}
	for _, a := range t.Recording.Observation().AnomaliesIn(0, t.Limit) {
		if a.Kind == lens.WrongCut || a.Kind == lens.WrongValue {
			at := stepEnd(t.Recording, a.Position)
			return Finding{Real: true, Lead: side, Positions: pair(side, at, 0), Sentence: t.Recording.Line(at, false).Sentence}
		}
	}
	return Finding{}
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
