package observe

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
)

var (
	players   = map[string]adversarial.Player{"max": adversarial.Max, "min": adversarial.Min, "chance": adversarial.Chance}
	treeKinds = map[string]trace.Kind{"leaf": trace.Leaf, "return": trace.Return, "cut": trace.Cut, "decide": trace.Decide}
)

func tellsValues(events []event) bool {
	return slices.ContainsFunc(events, func(e event) bool {
		_, found := treeKinds[e.kind]
		return found
	})
}

// treesInEvents returns the game trees that a program has told of, or nil. A state that is in no
// tree yet, or is expanded a second time, becomes the root of a new one.
func treesInEvents(l *programLog) *gameTrees {
	t := &gameTrees{known: true, shapeOnly: !tellsValues(l.model.events)}
	nodeOf := map[int32]int32{} // by state
	expanded := map[int32]bool{}
	add := func(state, parent int32) int32 {
		nodeOf[state] = t.addNode(treeNode{parent: parent, call: none, body: none, known: state, player: l.model.toMove(state)})
		return nodeOf[state]
	}
	for _, e := range l.model.events {
		node, inTree := nodeOf[e.node]
		op := treeOp{kind: trace.Expand, node: node, moment: e.moment, where: l.fullPath(e.where, e.moment)}
		kind, hasValue := treeKinds[e.kind]
		switch {
		case e.kind == "expand":
			if !inTree || expanded[node] {
				op.node = add(e.node, none)
			}
			expanded[op.node] = true
			for state := e.first; state < e.end; state++ {
				add(state, op.node)
			}
		case e.kind == "move" && inTree && expanded[node] && !t.shapeOnly:
			add(e.first, node)
			continue
		case hasValue && inTree && (kind == trace.Leaf || expanded[node]):
			op.kind = kind
		default:
			continue
		}
		t.ops = append(t.ops, op)
		if e.details != nil {
			t.noteDetails(op, e.details)
		}
	}
	if len(t.ops) == 0 {
		return nil
	}
	t.judgeTold()
	return t
}

func (t *gameTrees) noteDetails(op treeOp, e *Event) {
	n := &t.nodes[op.node]
	if player, given := players[e.Player]; given {
		n.player = player
	}
	if e.Value != nil && op.kind != trace.Cut {
		n.value = *e.Value
	}
	if (e.Alpha != nil || e.Beta != nil) && (op.kind == trace.Expand || op.kind == trace.Leaf) {
		t.bounded = true
		n.alpha = orNaN(e.Alpha)
		n.beta = orNaN(e.Beta)
	}
}

// judgeTold fills in the bounds that JSON cannot write, and marks each value that is worse than a child's.
func (t *gameTrees) judgeTold() {
	for i := range t.nodes {
		n := &t.nodes[i]
		if t.bounded && len(n.children) > 0 {
			n.alpha = orInfinity(n.alpha, -1)
			n.beta = orInfinity(n.beta, 1)
		}
		best := t.best(int32(i))
		clamped := n.value == n.alpha || n.value == n.beta
		if n.player <= adversarial.Min && !math.IsNaN(best+n.value) && !equal(best, n.value) && !clamped {
			n.fault = worse
		}
	}
}
