package contrast

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

func treeSearch(reel *lens.TreeReel) lens.TreeSearch {
	return reel.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search
}

// searchedTree is one side's game tree.
type searchedTree struct {
	live.Thinking
	reel     *lens.TreeReel
	observed bool
	roots    []int32   // of the rounds
	limits   []float64 // their depth limits
}

func readTree(t live.Thinking, reel *lens.TreeReel) searchedTree {
	s := searchedTree{Thinking: t, reel: reel, observed: treeSearch(reel).Observed}
	for position := 1; position < t.Limit; position++ {
		if e := reel.Event(position); e.Kind == trace.Round {
			s.roots = append(s.roots, reel.Event(position+1).Node)
			s.limits = append(s.limits, e.A)
		}
	}
	return s
}

// forest walks two game trees at once. Nodes are paired by the moves that lead to them,
// so the order of the moves is no difference until it makes one search cut what the other searches.
type forest struct {
	done  <-chan struct{}
	sides [2]searchedTree
	tie   Finding
}

func trees(ctx context.Context, sides [2]live.Thinking, reels [2]*lens.TreeReel) Finding {
	f := forest{done: ctx.Done(), sides: [2]searchedTree{readTree(sides[0], reels[0]), readTree(sides[1], reels[1])}}
	left, right := f.sides[0], f.sides[1]
	switch {
	case len(left.roots) == 0 || len(right.roots) == 0:
		return Finding{}
	case left.limits[0] != right.limits[0]: // at most one deepens, and only the last round decides
		if !left.Whole && len(left.roots) > 1 || !right.Whole && len(right.roots) > 1 {
			return Finding{}
		}
		left.roots = left.roots[len(left.roots)-1:]
		right.roots = right.roots[len(right.roots)-1:]
	}
	rounds := min(len(left.roots), len(right.roots))
	for round := range rounds {
		if found := f.compare([2]lens.TreeHistory{left.reel.Node(left.roots[round]), right.reel.Node(right.roots[round])}); found.Real {
			return found
		}
	}
	for i, s := range [2]searchedTree{left, right} {
		if other := f.sides[1-i]; len(s.roots) > rounds && other.Whole {
			return f.found(i, max(1, s.reel.Node(s.roots[rounds]).Entered), other.Limit, "%s starts another search from the root, where %s has finished.", s.Agent, other.Agent)
		}
	}
	return f.decisions()
}

// found is a difference that shows at a position of one side, and at one of the other.
func (f *forest) found(side, own, other int, format string, args ...any) Finding {
	positions := pair(side, stepEnd(f.sides[side].reel, own), stepEnd(f.sides[1-side].reel, other))
	return Finding{Real: true, Lead: side, Positions: positions, Say: fmt.Sprintf(format, args...)}
}

func place(n lens.TreeHistory) string {
	if n.Parent == trace.None {
		return "the root"
	}
	return n.Label
}

// compare returns the first difference at or below a node that both sides have entered.
func (f *forest) compare(nodes [2]lens.TreeHistory) Finding {
	select {
	case <-f.done:
		return Finding{}
	default:
	}
	for i, n := range nodes {
		if other := nodes[1-i]; n.First == n.End && other.First < other.End && n.Valued > 0 {
			return f.found(i, n.Valued, other.Entered, "%s %s, and %s searches on below it.", f.sides[i].Agent, f.sayLeaf(i, n), f.sides[1-i].Agent)
		} else if n.Player == adversarial.Chance && other.Player == adversarial.Min && n.First < n.End && !f.sides[1-i].observed {
			return f.found(i, n.Entered, other.Entered, "At %s, %s averages over the opponent's moves, and %s takes the worst of them.", place(n), f.sides[i].Agent, f.sides[1-i].Agent)
		}
	}
	if nodes[0].First < nodes[0].End || nodes[0].Valued == 0 || nodes[1].Valued == 0 {
		return f.compareMoves(nodes)
	}
	if a, b := f.sides[0].reel.Event(nodes[0].Valued), f.sides[1].reel.Event(nodes[1].Valued); !same(a.A, b.A) && a.Kind == trace.Leaf && b.Kind == trace.Leaf {
		return f.found(0, nodes[0].Valued, nodes[1].Valued, "%s values %s at %s, and %s at %s.", f.sides[0].Agent, place(nodes[0]), lens.Number(a.A), f.sides[1].Agent, lens.Number(b.A))
	}
	return Finding{}
}

func (f *forest) sayLeaf(side int, n lens.TreeHistory) string {
	e := f.sides[side].reel.Event(n.Valued)
	if e.Kind == trace.Hit {
		return fmt.Sprintf("takes the value %s of %s from its table", lens.Number(e.A), place(n))
	}
	return fmt.Sprintf("stops at %s, at its depth limit, with the value %s", place(n), lens.Number(e.A))
}

// moves pairs the children of a node by their labels, in the order of the first side.
// A move that one side has not made has no label there.
func (f *forest) moves(nodes [2]lens.TreeHistory) (paired [][2]lens.TreeHistory) {
	for child := nodes[0].First; child < nodes[0].End; child++ {
		paired = append(paired, [2]lens.TreeHistory{f.sides[0].reel.Node(child)})
	}
	for child := nodes[1].First; child < nodes[1].End; child++ {
		n := f.sides[1].reel.Node(child)
		i := slices.IndexFunc(paired, func(p [2]lens.TreeHistory) bool { return p[0].Label == n.Label && p[1].Label == "" })
		if i < 0 {
			i = len(paired)
			paired = append(paired, [2]lens.TreeHistory{})
		} else if i != int(child-nodes[1].First) && f.tie.Say == "" {
			f.tie = f.found(0, nodes[0].Entered, nodes[1].Entered, "they try the moves at %s in different orders.", place(nodes[0]))
			f.tie.Real = false
		}
		paired[i][1] = n
	}
	return paired
}

func (f *forest) compareMoves(nodes [2]lens.TreeHistory) Finding {
	for _, move := range f.moves(nodes) {
		if move[0].Entered > 0 && move[1].Entered > 0 {
			if found := f.compare(move); found.Real {
				return found
			}
			continue
		}
		for side := range move {
			if move[1-side].Entered == 0 {
				continue
			}
			if found := f.leftOut(side, nodes[side], move[side], move[1-side]); found.Real {
				return found
			}
		}
	}
	return Finding{}
}

// leftOut explains why one side has not entered a move that the other has, unless it may yet.
func (f *forest) leftOut(side int, parent, move, entered lens.TreeHistory) Finding {
	own, other := f.sides[side], f.sides[1-side]
	if other.observed && move.Player == adversarial.Nobody || own.observed && entered.First == entered.End {
		return Finding{} // a program's leaves cannot be seen
	}
	verb := "searches"
	if other.observed {
		verb = "expands"
	}
	switch {
	case move.Label == "" && parent.First < parent.End:
		return f.found(side, parent.Entered, entered.Entered, "At %s, %s %s the move %s, which %s does not have.", place(parent), other.Agent, verb, entered.Label, own.Agent)
	case parent.Cut > 0:
		cut, relation := own.reel.Event(parent.Cut), "reaches β"
		if parent.Player == adversarial.Min {
			relation = "has fallen to α"
		}
		return f.found(side, parent.Cut, entered.Entered, "At %s, %s cuts %s, as the value %s %s = %s. %s %s it.",
			place(parent), own.Agent, entered.Label, lens.Number(cut.A), relation, lens.Number(cut.B), other.Agent, verb)
	case !own.Whole:
		return Finding{}
	case own.observed:
		return f.found(side, parent.Entered, entered.Entered, "At %s, %s never expands %s, and %s does. A cut, a depth limit or a check for cycles would explain it.",
			place(parent), own.Agent, entered.Label, other.Agent)
	}
	return f.found(side, own.Limit, entered.Entered, "%s has stopped before it came to %s, which %s %s.", own.Agent, entered.Label, other.Agent, verb)
}

// decisions compares the moves chosen at the roots of two trees that are alike.
func (f *forest) decisions() Finding {
	left, right := f.sides[0], f.sides[1]
	a, b := left.reel.Event(left.Limit), right.reel.Event(right.Limit)
	if a.Kind != trace.Decide || b.Kind != trace.Decide || a.Node == trace.None || b.Node == trace.None || math.IsNaN(a.A+b.A) {
		return f.tie
	}
	moves := [2]string{left.reel.Node(a.Node).Label, right.reel.Node(b.Node).Label}
	found := f.found(0, left.Limit, right.Limit, "%s chooses %s, worth %s, and %s chooses %s, worth %s.", left.Agent, moves[0], lens.Number(a.A), right.Agent, moves[1], lens.Number(b.A))
	found.Real = !same(a.A, b.A)
	if found.Real || moves[0] != moves[1] {
		return found
	}
	return f.tie
}
