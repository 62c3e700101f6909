package observe

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// treeRecorder makes one recording of some game trees, each as a round.
type treeRecorder struct {
	recorder
	*gameTrees
	adapter   lens.TreeAdapter[int32] // of the nodes of gameTrees
	recording *lens.TreeRecording
	observe   adversarial.Observer[int32]

	boards cache[string, [][]string] // by a state's text
	labels cache[int32, string]

	ids     []int32 // the number of each node in the recording, or none
	shown   []int32 // the node with each number
	running []float64
	opAt    []int32       // by event
	cutAt   map[int32]int // by node, the position of its cut
	faultAt map[int32]int // by node, the position of its anomaly
}

func recordTrees(r recorder, trees *gameTrees) lens.Recording {
	t := &treeRecorder{recorder: r, gameTrees: trees, cutAt: map[int32]int{}, faultAt: map[int32]int{}}
	t.addUntriedMoves()
	t.ids = slices.Repeat([]int32{none}, len(t.nodes))
	t.running = slices.Repeat([]float64{math.NaN()}, len(t.nodes))
	t.adapter = t.chooseAdapter()
	o := &lens.ObservedTree{Search: lens.TreeSearch{Title: r.title, Conventions: t.conventions(), Prunes: t.bounded, ShapeOnly: t.shapeOnly}, Note: t.rowNote}
	t.recording, t.observe = lens.ObserveTree(o, t.adapter)
	for i := range t.ops {
		t.recordOp(int32(i))
	}
	o.Observation = t.observation(t.explain)
	o.Name = "game tree"
	if len(t.functions) > 0 {
		first := slices.MinFunc(t.functions, func(a, b *function) int { return a.line - b.line })
		o.Name = fmt.Sprintf("game tree of %s, %s", first.name, first.where(first.line))
		o.Names = t.names()
	}
	if t.known {
		t.review(t.recording, func(id int32) int32 { return t.nodes[t.shown[id]].known })
	}
	return t.recording
}

// addUntriedMoves adds the successors that the game made for a node, and that the program did not search.
func (t *treeRecorder) addUntriedMoves() {
	if !t.known || len(t.functions) == 0 {
		return
	}
	for node := range int32(len(t.nodes)) {
		tried := t.nodes[node].children
		e, found := t.expansionAt(t.log, node)
		if !found || len(tried) > 0 && (t.nodes[tried[0]].known < e.first || t.nodes[tried[0]].known >= e.end) {
			continue
		}
		for state := e.first; state < e.end; state++ {
			if !slices.ContainsFunc(tried, func(child int32) bool { return t.nodes[child].known == state }) {
				t.addNode(treeNode{parent: node, call: none, body: none, known: state, player: t.log.model.toMove(state)})
			}
		}
	}
}

func (t *treeRecorder) conventions() string {
	var parts []string
	switch {
	case t.shapeOnly:
		parts = append(parts, "values cannot be seen")
	case t.unjudged:
		parts = append(parts, "its results, which are no minimax values")
	case t.negamax:
		parts = append(parts, "negamax: values are the root player's")
	default:
		parts = append(parts, "its own values")
	}
	if t.isCached() {
		parts = append(parts, "cached calls are not seen")
	}
	expanded := xslices.Count(t.ops, func(op treeOp) bool { return op.kind == trace.Expand })
	if apart := t.expansionsApart(t.known, expanded); apart > 0 {
		parts = append(parts, text.Plural(apart, "expansion")+" elsewhere")
	}
	if len(t.roots) > 1 {
		parts = append(parts, text.Count(len(t.roots))+" trees")
	}
	return strings.Join(parts, ", ")
}

// hasAllMoves reports whether a node's children include the moves that were not searched.
func (t *treeRecorder) hasAllMoves(node int32) bool {
	_, expanded := t.expansionAt(t.log, node)
	return expanded || len(t.functions) == 0
}

func (t *treeRecorder) rowNote(id int32, position int) string {
	node := t.shown[id]
	reached := func(positions map[int32]int) bool { return positions[node] > 0 && positions[node] <= position }
	switch {
	case reached(t.faultAt):
		return "does not add up"
	case t.nodes[node].derived || t.nodes[node].worked:
		return "derived"
	case reached(t.cutAt) && !t.hasAllMoves(node):
		return "cut"
	}
	return ""
}

func (t *treeRecorder) tell(e trace.Event, op int32) {
	node := int32(none)
	if e.Kind == trace.Child {
		node = t.shown[e.Node]
	}
	t.observe(e, node)
	t.addMoment(t.ops[op].moment)
	t.opAt = append(t.opAt, op)
}

func (t *treeRecorder) show(node, op int32) {
	n := &t.nodes[node]
	t.ids[node] = int32(len(t.shown))
	t.shown = append(t.shown, node)
	e := trace.Event{Kind: trace.Child, Why: trace.MaxMoves + trace.Reason(n.player), Node: t.ids[node], Parent: trace.None, A: math.NaN()}
	if t.known {
		e.Action = t.log.model.nodes[n.known].action
	}
	if t.known && len(n.children) == 0 && t.log.model.toMove(n.known) == adversarial.Nobody {
		e.Why = trace.GameOver
	}
	if n.parent != none {
		e.Parent = t.ids[n.parent]
		if parent := &t.nodes[n.parent]; parent.player == adversarial.Chance && parent.even {
			e.A = 1 / float64(len(parent.children))
		}
	}
	t.tell(e, op)
}

func (t *treeRecorder) recordOp(i int32) {
	op := t.ops[i]
	n := &t.nodes[op.node]
	beginsRound := t.ids[op.node] == none
	if beginsRound {
		t.tell(trace.Event{Kind: trace.Round, Opens: len(t.shown) > 0, Node: trace.None, Parent: trace.None, A: math.Inf(1)}, i)
		t.show(op.node, i)
	}
	id := t.ids[op.node]
	if op.kind == trace.Expand || op.kind == trace.Leaf {
		t.tell(trace.Event{Kind: trace.Enter, Opens: !beginsRound || id == 0, Node: id, A: n.alpha, B: n.beta}, i)
	}
	if (op.kind == trace.Expand || op.kind == trace.Leaf) && t.bounded && !t.unjudged && n.parent != none && n.call != none {
		t.checkBounds(op.node)
	}
	switch op.kind {
	case trace.Expand:
		t.tell(trace.Event{Kind: trace.Expand, Node: id}, i)
		for _, child := range n.children {
			t.show(child, i)
		}
	case trace.Cut:
		t.recordCut(i)
	case trace.Decide:
		if n.derived {
			t.tell(trace.Event{Kind: trace.Return, Opens: true, Node: id, A: n.value}, i)
		}
		t.tell(trace.Event{Kind: trace.Decide, Opens: !n.derived, Node: trace.None, Parent: id, A: n.value}, i)
	default:
		t.recordValue(i)
	}
}

// checkBounds notes a window that no correct alpha-beta would pass down. A narrower one than the
// textbook's is let through, as a table or a null-window search makes those.
func (t *treeRecorder) checkBounds(node int32) {
	n := &t.nodes[node]
	parent := &t.nodes[n.parent]
	isSibling := func(x float64) bool {
		return slices.ContainsFunc(parent.children, func(other int32) bool { return other < node && t.nodes[other].value == x })
	}
	first := &t.nodes[parent.children[0]]
	var problem string
	switch {
	case n == first && n.alpha > n.beta && parent.alpha < parent.beta:
		problem = "α is above β, so no value can lie between them."
	case n.beta-n.alpha <= 1 && n.beta >= n.alpha, parent.doubtful:
	case parent.player == adversarial.Min && n.alpha > first.alpha && isSibling(n.alpha):
		problem = "MIN has raised α, but only MAX may: MIN lowers β."
	case parent.player == adversarial.Max && n.beta < first.beta && isSibling(n.beta):
		problem = "MAX has lowered β, but only MIN may: MAX raises α."
	}
	if problem != "" {
		t.note(lens.WrongBounds, t.log.startOf(&t.log.calls[n.call]).from, "These bounds cannot be right: %s", problem)
		t.faultAt[node] = len(t.moments)
	}
}

func (t *treeRecorder) recordValue(i int32) {
	op := t.ops[i]
	n := &t.nodes[op.node]
	e := trace.Event{Kind: op.kind, Opens: op.kind == trace.Return, Node: t.ids[op.node], A: n.value}
	if _, justified := t.cutBound(op.node); justified && t.cutAt[op.node] > 0 {
		e.Why = [...]trace.Reason{adversarial.Max: trace.AtLeast, adversarial.Min: trace.AtMost}[n.player]
	}
	t.tell(e, i)
	if n.fault == worse || n.fault == floored {
		t.noteWrongValue(op)
	}
	if n.parent == none {
		return
	}
	parent := &t.nodes[n.parent]
	running := &t.running[n.parent]
	switch {
	case parent.player == adversarial.Chance && parent.even:
		*running = orZero(*running) + n.value/float64(len(parent.children))
	case parent.player <= adversarial.Min && !t.unjudged && (math.IsNaN(*running) || isBetter(parent.player, n.value, *running)):
		*running = n.value
	}
	t.tell(trace.Event{Kind: trace.Backup, Why: e.Why, Node: e.Node, Parent: t.ids[n.parent], A: n.value, B: *running}, i)
}

func (t *treeRecorder) noteWrongValue(op treeOp) {
	n := &t.nodes[op.node]
	extreme := [...]string{adversarial.Max: "maximum", adversarial.Min: "minimum"}[n.player]
	advice := ""
	if n.fault == floored {
		advice = fmt.Sprintf(" Does the best value so far start at %s?", text.Number(t.asReturned(op.node, n.value)))
	}
	t.note(lens.WrongValue, op.where, "That is not the %s of its children, which is %s.%s", extreme, text.Number(t.best(op.node)), advice)
	t.faultAt[op.node] = len(t.moments)
}

// asReturned returns a node's number as the program has it.
func (t *treeRecorder) asReturned(node int32, x float64) float64 {
	if t.nodes[node].negated {
		return 0 - x
	}
	return x
}

func (t *treeRecorder) recordCut(i int32) {
	op := t.ops[i]
	n := &t.nodes[op.node]
	if n.player > adversarial.Min || len(n.children) == 0 {
		return
	}
	if t.hasAllMoves(op.node) && !math.IsNaN(t.nodes[n.children[len(n.children)-1]].value) {
		return // no move is left to skip
	}
	bound, justified := t.cutBound(op.node)
	e := trace.Event{Kind: trace.Cut, Opens: true, Node: t.ids[op.node], A: t.best(op.node), B: math.NaN()}
	if justified {
		e.B = bound
	}
	t.tell(e, i)
	t.cutAt[op.node] = len(t.moments)
	if justified || t.unjudged || n.doubtful || math.IsNaN(bound+e.A) {
		return
	}
	rule := [...]string{
		adversarial.Max: "MAX may stop only once its value is at least β, but %s is below β = %s.",
		adversarial.Min: "MIN may stop only once its value is at most α, but %s is above α = %s.",
	}[n.player]
	t.note(lens.WrongCut, op.where, "The bounds do not justify this cut: "+rule, text.Number(e.A), text.Number(bound))
	t.faultAt[op.node] = len(t.moments)
}
