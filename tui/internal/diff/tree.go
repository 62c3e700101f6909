package diff

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/live"
)

func treeSearch(recording *lens.TreeRecording) lens.TreeSearch {
	return recording.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search
}

// searchedTree is one side's game tree.
type searchedTree struct {
	live.Thinking
	recording *lens.TreeRecording
	observed  bool
	shapeOnly bool      // its values and leaves cannot be seen
	roots     []int32   // of the rounds
	limits    []float64 // their depth limits
}

func readTree(t live.Thinking, recording *lens.TreeRecording) searchedTree {
	s := searchedTree{Thinking: t, recording: recording, observed: treeSearch(recording).Observed, shapeOnly: treeSearch(recording).ShapeOnly}
	for position := 1; position < t.Limit; position++ {
		if e := recording.Event(position); e.Kind == trace.Round {
			s.roots = append(s.roots, recording.Event(position+1).Node)
			s.limits = append(s.limits, e.A)
		}
	}
	return s
}

// treePair walks two game trees at once. Nodes are paired by the moves that lead to them,
// so the order of the moves is no difference until it makes one search cut what the other searches.
type treePair struct {
	ctx   context.Context
	sides [2]searchedTree
	tie   Finding
}

func compareTrees(ctx context.Context, sides [2]live.Thinking, recordings [2]*lens.TreeRecording) Finding {
	f := treePair{ctx: ctx, sides: [2]searchedTree{readTree(sides[0], recordings[0]), readTree(sides[1], recordings[1])}}
	left, right := f.sides[0], f.sides[1]
	switch {
	case len(left.roots) == 0 || len(right.roots) == 0:
		return Finding{}
	case left.observed && !left.shapeOnly && !right.observed:
		return compareWithProgram(ctx, 0, left, right)
	case right.observed && !right.shapeOnly && !left.observed:
		return compareWithProgram(ctx, 1, right, left)
	case left.limits[0] != right.limits[0]: // at most one deepens, and only the last round decides
		if !left.Whole && len(left.roots) > 1 || !right.Whole && len(right.roots) > 1 {
			return Finding{}
		}
		left.roots = left.roots[len(left.roots)-1:]
		right.roots = right.roots[len(right.roots)-1:]
	}
	rounds := min(len(left.roots), len(right.roots))
	for round := range rounds {
		if found := f.compare([2]lens.TreeHistory{left.recording.Node(left.roots[round]), right.recording.Node(right.roots[round])}); found.Real {
			return found
		}
	}
	for i, s := range [2]searchedTree{left, right} {
		if other := f.sides[1-i]; len(s.roots) > rounds && other.Whole {
			return f.found(i, max(1, s.recording.Node(s.roots[rounds]).Entered), other.Limit, "%s starts another search from the root, where %s has finished.", s.Agent, other.Agent)
		}
	}
	return f.decisions()
}

// found is a difference that shows at a position of one side, and at one of the other.
func (t *treePair) found(side, own, other int, format string, args ...any) Finding {
	positions := pair(side, stepEnd(t.sides[side].recording, own), stepEnd(t.sides[1-side].recording, other))
	return Finding{Real: true, Lead: side, Positions: positions, Sentence: fmt.Sprintf(format, args...)}
}

func place(n lens.TreeHistory) string {
	if n.Parent == trace.None {
		return "the root"
	}
	return n.Label
}

// compare returns the first difference at or below a node that both sides have entered.
func (t *treePair) compare(nodes [2]lens.TreeHistory) Finding {
	if t.ctx.Err() != nil {
		return Finding{}
	}
	for i, n := range nodes {
		other := nodes[1-i]
		stops := n.First == n.End && other.First < other.End && n.Valued > 0
		switch {
		case stops && t.sides[1-i].shapeOnly && !t.sides[i].observed: // a built-in search may be unable to go as deep
			t.tie = Finding{Kind: Allowed, Sentence: fmt.Sprintf("%s searches below %s, where %s stops. Its values cannot be seen.", t.sides[1-i].Agent, place(n), t.sides[i].Agent)}
			return Finding{}
		case stops:
			return t.found(i, n.Valued, other.Entered, "%s %s, and %s searches on below it.", t.sides[i].Agent, t.describeLeaf(i, n), t.sides[1-i].Agent)
		case n.Player == adversarial.Chance && other.Player == adversarial.Min && n.First < n.End && !t.sides[1-i].shapeOnly:
			return t.found(i, n.Entered, other.Entered, "At %s, %s averages over the opponent's moves, and %s takes the worst of them.", place(n), t.sides[i].Agent, t.sides[1-i].Agent)
		}
	}
	if nodes[0].First < nodes[0].End || nodes[0].Valued == 0 || nodes[1].Valued == 0 {
		return t.compareMoves(nodes)
	}
	if a, b := t.sides[0].recording.Event(nodes[0].Valued), t.sides[1].recording.Event(nodes[1].Valued); !same(a.A, b.A) && !math.IsNaN(a.A+b.A) && a.Kind == trace.Leaf && b.Kind == trace.Leaf {
		return t.found(0, nodes[0].Valued, nodes[1].Valued, "%s values %s at %s, and %s at %s.", t.sides[0].Agent, place(nodes[0]), text.Number(a.A), t.sides[1].Agent, text.Number(b.A))
	}
	return Finding{}
}

func (t *treePair) describeLeaf(side int, n lens.TreeHistory) string {
	e := t.sides[side].recording.Event(n.Valued)
	if e.Kind == trace.Hit {
		return fmt.Sprintf("takes the value %s of %s from its table", text.Number(e.A), place(n))
	}
	if t.sides[side].observed {
		return fmt.Sprintf("stops at %s, with the value %s", place(n), text.Number(e.A))
	}
	return fmt.Sprintf("stops at %s, at its depth limit, with the value %s", place(n), text.Number(e.A))
}

// moves pairs the children of a node by their labels, in the order of the first side.
// A move that one side has not made has no label there.
func (t *treePair) moves(nodes [2]lens.TreeHistory) (paired [][2]lens.TreeHistory) {
	paired = xslices.Map(t.sides[0].children(nodes[0]), func(n lens.TreeHistory) [2]lens.TreeHistory { return [2]lens.TreeHistory{n} })
	for rank, n := range t.sides[1].children(nodes[1]) {
		i := slices.IndexFunc(paired, func(p [2]lens.TreeHistory) bool { return p[0].Label == n.Label && p[1].Label == "" })
		if i < 0 {
			i = len(paired)
			paired = append(paired, [2]lens.TreeHistory{})
		} else if i != rank && t.tie.Sentence == "" {
			t.tie = t.found(0, nodes[0].Entered, nodes[1].Entered, "they try the moves at %s in different orders.", place(nodes[0]))
			t.tie.Real = false
		}
		paired[i][1] = n
	}
	return paired
}

func (t *treePair) compareMoves(nodes [2]lens.TreeHistory) Finding {
	for _, move := range t.moves(nodes) {
		if move[0].Entered > 0 && move[1].Entered > 0 {
			if found := t.compare(move); found.Real {
				return found
			}
			continue
		}
		for side := range move {
			if move[1-side].Entered == 0 {
				continue
			}
			if found := t.leftOut(side, nodes[side], move[side], move[1-side]); found.Real {
				return found
			}
		}
	}
	return Finding{}
}

// leftOut explains why one side has not entered a move that the other has, unless it may yet.
func (t *treePair) leftOut(side int, parent, move, entered lens.TreeHistory) Finding {
	own, other := t.sides[side], t.sides[1-side]
	if other.shapeOnly && move.Player == adversarial.Nobody || own.shapeOnly && entered.First == entered.End {
		return Finding{}
	}
	verb := "searches"
	if other.shapeOnly {
		verb = "expands"
	}
	switch {
	case move.Label == "" && parent.First < parent.End:
		return t.found(side, parent.Entered, entered.Entered, "At %s, %s %s the move %s, which %s does not have.", place(parent), other.Agent, verb, entered.Label, own.Agent)
	case parent.Cut > 0:
		cut := own.recording.Event(parent.Cut)
		if math.IsNaN(cut.B) {
			return t.found(side, parent.Cut, entered.Entered, "At %s, %s cuts %s, and %s %s it.", place(parent), own.Agent, entered.Label, other.Agent, verb)
		}
		return t.found(side, parent.Cut, entered.Entered, "At %s, %s cuts %s, as the value %s %s = %s. %s %s it.",
			place(parent), own.Agent, entered.Label, text.Number(cut.A), cutRelation(parent.Player), text.Number(cut.B), other.Agent, verb)
	case !own.Whole:
		return Finding{}
	case own.observed:
		return t.found(side, parent.Entered, entered.Entered, "At %s, %s never expands %s, and %s does. A cut, a depth limit or a check for cycles would explain it.",
			place(parent), own.Agent, entered.Label, other.Agent)
	}
	return t.found(side, own.Limit, entered.Entered, "%s has stopped before it came to %s, which %s %s.", own.Agent, entered.Label, other.Agent, verb)
}

// decisions compares the moves chosen at the roots of two trees that are alike.
func (t *treePair) decisions() Finding {
	left, right := t.sides[0], t.sides[1]
	a, b := left.recording.Event(left.Limit), right.recording.Event(right.Limit)
	if a.Kind != trace.Decide || b.Kind != trace.Decide || a.Node == trace.None || b.Node == trace.None || math.IsNaN(a.A+b.A) {
		return t.tie
	}
	moves := [2]string{left.recording.Node(a.Node).Label, right.recording.Node(b.Node).Label}
	found := t.found(0, left.Limit, right.Limit, "%s chooses %s, worth %s, and %s chooses %s, worth %s.", left.Agent, moves[0], text.Number(a.A), right.Agent, moves[1], text.Number(b.A))
	found.Real = !same(a.A, b.A)
	if found.Real || moves[0] != moves[1] {
		return found
	}
	return t.tie
}
