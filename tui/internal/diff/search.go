package diff

import (
	"context"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

// compareSearches checks each of two searches against the other's rule. After a tie they expand
// different nodes, so the two sequences are not compared. Instead, each choice is checked in
// the frontier from which it was made, ranked as the other search would rank it.
func compareSearches(ctx context.Context, sides [2]live.Thinking, recordings [2]*lens.SearchRecording) Finding {
	rules := [2]*rule{inferRule(ctx, sides[0], recordings[0]), inferRule(ctx, sides[1], recordings[1])}
	if ctx.Err() != nil {
		return Finding{}
	}
	if left, right := rules[0], rules[1]; (left.observed || right.observed) && len(left.states) > 0 && len(right.states) > 0 && left.states[0] != right.states[0] {
		return Finding{Kind: Incomparable, Sentence: fmt.Sprintf("The states of %s cannot be matched with those of %s.", left.Agent, right.Agent)}
	}
	for i, r := range rules {
		if r.observed && !r.hasCosts && !rules[1-i].observed { // a program may have folded its way of breaking ties into its priorities
			r.ranking = unranked
		}
	}
	divergence, agreed := firstDivergence(rules)
	first, soonest := divergence, math.MaxInt
	if divergence.Real {
		soonest = agreed + 1
	}
	for side := range rules {
		t := replay{side: side, own: rules[side], reference: rules[1-side], agreed: agreed, alike: sameCosts(rules)}
		if f := t.run(ctx, soonest); f.Real {
			if when := Expansions(recordings[side], f.Positions[side]); when < soonest || first == divergence {
				first, soonest = f, when
			}
		}
	}
	if first.Sentence != "" && !first.Real {
		first.Sentence += describeTotals(rules)
	}
	return first
}

// describeTotals tells what ties have led to in the end.
func describeTotals(rules [2]*rule) string {
	left, right := rules[0], rules[1]
	say := fmt.Sprintf(" In all they expand %s and %s nodes", text.Count(Expansions(left.recording, left.Limit)), text.Count(Expansions(right.recording, right.Limit)))
	if left.goal != trace.None && right.goal != trace.None {
		say += fmt.Sprintf(", for paths that cost %s and %s", text.Number(left.recording.Node(left.goal).G), text.Number(right.recording.Node(right.goal).G))
	}
	return say + "."
}

// nextExpansion returns the position of the first expansion after a position, or 0.
func (r *rule) nextExpansion(position int) int {
	for position++; position <= r.Limit; position++ {
		if r.recording.Event(position).Kind == trace.Expand {
			return position
		}
	}
	return 0
}

// firstDivergence finds the first expansion at which two searches take different states, and how
// many came before it. That is a tie, unless a replay shows otherwise or neither rule is known.
func firstDivergence(rules [2]*rule) (f Finding, agreed int) {
	for at := [2]int{}; ; agreed++ {
		at = [2]int{rules[0].nextExpansion(at[0]), rules[1].nextExpansion(at[1])}
		if at[0] == 0 || at[1] == 0 {
			for i, r := range rules {
				other := rules[1-i]
				if at[i] == 0 && at[1-i] > 0 && r.Whole {
					f = Finding{Lead: 1 - i, Positions: pair(i, r.Limit, stepEnd(other.recording, at[1-i])), Real: r.ranking == unranked && other.ranking == unranked}
					f.Sentence = fmt.Sprintf("%s has finished where %s expands %s", r.Agent, other.Agent, other.recording.Node(other.recording.Event(at[1-i]).Node).Label)
					if !f.Real {
						f.Sentence += ", which ties with the goal"
					}
					f.Sentence += "."
				}
			}
			return f, agreed
		}
		left, right := rules[0].recording.Event(at[0]).Node, rules[1].recording.Event(at[1]).Node
		if rules[0].states[left] == rules[1].states[right] {
			continue
		}
		f.Positions = [2]int{stepEnd(rules[0].recording, at[0]), stepEnd(rules[1].recording, at[1])}
		f.Sentence = fmt.Sprintf("%s takes %s and %s takes %s", rules[0].Agent, rules[0].recording.Node(left).Label, rules[1].Agent, rules[1].recording.Node(right).Label)
		f.Real = rules[0].ranking == unranked && rules[1].ranking == unranked
		if f.Real {
			f.Sentence += ". Neither frontier can be seen, so this may be a tie."
		} else {
			f.Sentence += ", which rank alike."
		}
		return f, agreed
	}
}

// sameCosts reports whether two searches are one algorithm with one g and one h, going
// by the nodes that they made before they parted. Each one's own numbers are then the other's too.
func sameCosts(rules [2]*rule) bool {
	left, right := rules[0], rules[1]
	if left.observed || right.observed || left.recording.Title() != right.recording.Title() {
		return false
	}
	const enough = 1000
	for node := range int32(min(len(left.states), len(right.states), enough)) {
		if left.states[node] != right.states[node] {
			break
		}
		if a, b := left.recording.Node(node), right.recording.Node(node); !same(a.G, b.G) || !same(a.H, b.H) {
			return false
		}
	}
	return true
}
