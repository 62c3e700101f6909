package observe

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

var playerNames = [...]string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance", adversarial.Nobody: "nobody"}

// explain is the recording's Line. A step is told by the event of its op.
func (t *treeRecorder) explain(position int, fine bool) lens.Line {
	first := position
	for !fine && first > 1 && !t.recording.Event(first).Opens {
		first--
	}
	op := t.ops[t.opAt[position-1]]
	e := t.recording.Event(position)
	for at := first; at <= position; at++ {
		if event := t.recording.Event(at); event.Kind == op.kind {
			e = event
		}
	}
	node := op.node
	if e.Node != trace.None {
		node = t.shown[e.Node]
	}
	if position <= 2 && !fine {
		e = t.recording.Event(1)
	}
	line := lens.Line{Kind: eventKinds[e.Kind], Sentence: t.explainEvent(e, node, op), Fields: t.fields(e, node, op)}
	if last := t.recording.Event(position); last.Kind == trace.Backup && !fine && len(t.anomaliesIn(first-1, position)) == 0 {
		line.Sentence = strings.TrimSpace(line.Sentence + " " + t.explainBackup(last))
	}
	return t.withAnomalies(line, first-1, position)
}

func (t *treeRecorder) fields(e trace.Event, node int32, op treeOp) (fields []lens.Field) {
	n := &t.nodes[node]
	switch e.Kind {
	case trace.Round:
		return nil
	case trace.Leaf, trace.Backup, trace.Cut, trace.Return, trace.Decide:
		fields = appendKnown(fields, "value", e.A)
	}
	if bound := map[trace.Reason]string{trace.AtMost: "upper", trace.AtLeast: "lower"}[e.Why]; bound != "" {
		fields = append(fields, lens.Field{Name: "bound", Value: bound})
	}
	if n.derived || n.worked && (e.Kind == trace.Return || e.Kind == trace.Decide) {
		fields = append(fields, lens.Field{Name: "derived", Value: true})
	}
	fields = append(fields, lens.Field{Name: "node", Value: t.name(node)})
	if state := t.state(node); state != "" {
		fields = append(fields, lens.Field{Name: "state", Value: state})
	}
	if len(n.children) > 0 || t.known {
		fields = append(fields, lens.Field{Name: "player", Value: strings.ToLower(playerNames[n.player])})
	}
	fields = append(fields, lens.Field{Name: "id", Value: t.ids[node]})
	if n.parent != none {
		fields = append(fields, lens.Field{Name: "parent", Value: t.ids[n.parent]})
	}
	fields = appendKnown(fields, "alpha", n.alpha)
	fields = appendKnown(fields, "beta", n.beta)
	return appendWhere(fields, t.whereOfStep(e, node, op))
}

// whereOfStep places an expansion at the game's call for the successors, if there was one.
func (t *treeRecorder) whereOfStep(e trace.Event, node int32, op treeOp) lens.Where {
	if told, found := t.expansionAt(t.log, node); found && e.Kind == trace.Expand {
		return told.where
	}
	return op.where
}

// name is a node's move and label, as in its row.
func (t *treeRecorder) name(node int32) string {
	n := &t.nodes[node]
	name := t.adapter.Label(node)
	if t.adapter.Action != nil && n.parent != none {
		name = strings.TrimSpace(t.adapter.Action(n.parent, t.log.model.nodes[n.known].action) + " " + name)
	}
	return cmp.Or(name, "root")
}

// phrase names a node within a sentence.
func (t *treeRecorder) phrase(node int32) string {
	if t.nodes[node].parent == none {
		return "the root"
	}
	return t.name(node)
}

// mover names the player at a node, as in "MIN" or "the ghost (MIN)".
func (t *treeRecorder) mover(node int32) string {
	role := playerNames[t.nodes[node].player]
	if t.adapter.Mover != nil {
		return t.adapter.Mover(node) + " (" + role + ")"
	}
	return role
}

func (t *treeRecorder) windowPhrase(node int32) string {
	n := &t.nodes[node]
	if math.IsNaN(n.alpha) || math.IsNaN(n.beta) {
		return ""
	}
	return fmt.Sprintf(", with α = %s and β = %s", text.Number(n.alpha), text.Number(n.beta))
}

// resultPhrase says what a node returned, and what that is worth to the root's player.
func (t *treeRecorder) resultPhrase(node int32) string {
	n := &t.nodes[node]
	switch {
	case math.IsNaN(n.value):
		return "no number"
	case n.negated && n.value != 0:
		return fmt.Sprintf("%s, which is %s for the root's player,", text.Number(-n.value), text.Number(n.value))
	}
	return text.Number(n.value)
}

func (t *treeRecorder) explainEvent(e trace.Event, node int32, op treeOp) string {
	n := &t.nodes[node]
	who := cmp.Or(t.whereOfStep(e, node, op).String(), "The program")
	switch e.Kind {
	case trace.Round:
		if t.shapeOnly {
			return "The program's calls for successors are shown as a tree. Its values and cuts cannot be seen."
		}
		return "The search begins at the root."
	case trace.Child:
		if n.parent == none {
			return "At the root, " + t.mover(node) + " is to move."
		}
		return fmt.Sprintf("One move of %s leads to %s.", t.mover(n.parent), t.name(node))
	case trace.Enter:
		return "Down to " + t.phrase(node) + t.windowPhrase(node) + "."
	case trace.Expand:
		return t.explainExpansion(who, node)
	case trace.Leaf:
		return fmt.Sprintf("%s returns %s for %s, without looking deeper.", who, t.resultPhrase(node), t.phrase(node))
	case trace.Backup:
		return cmp.Or(t.explainBackup(e), "The value goes up to "+t.phrase(n.parent)+".")
	case trace.Cut:
		return t.explainCut(who, e, node)
	case trace.Return:
		if n.worked {
			return fmt.Sprintf("%s returns %s for the root, and no value.", who, shorten(t.log.readable(t.log.endOf(&t.log.calls[n.call]).result), maxLabel))
		}
		if n.fault == uncalled {
			return fmt.Sprintf("%s returns %s for %s. No call gave that value.", who, t.resultPhrase(node), t.phrase(node))
		}
		return fmt.Sprintf("%s returns %s for %s.", who, t.resultPhrase(node), t.phrase(node))
	}
	return t.explainDecision(node)
}

func (t *treeRecorder) explainExpansion(who string, node int32) string {
	n := &t.nodes[node]
	switch {
	case t.hasAllMoves(node):
		return fmt.Sprintf("%s asked for the moves of %s at %s%s, and got %s.", who, t.mover(node), t.phrase(node), t.windowPhrase(node), text.Count(len(n.children)))
	case n.derived:
		return fmt.Sprintf("%s tries each move of the root itself, outside the recursion, as %s.", who, t.mover(node))
	case len(n.children) == 0:
		return fmt.Sprintf("%s is called for %s%s. The record ends before it returns.", who, t.phrase(node), t.windowPhrase(node))
	}
	return fmt.Sprintf("%s is called for %s, where %s is to move%s.", who, t.phrase(node), t.mover(node), t.windowPhrase(node))
}

func (t *treeRecorder) explainBackup(e trace.Event) string {
	parent := t.shown[e.Parent]
	player := t.nodes[parent].player
	if math.IsNaN(e.B) || math.IsNaN(e.A) {
		return ""
	}
	if player == adversarial.Chance {
		return fmt.Sprintf("Its share brings the mean above it to %s.", text.Number(e.B))
	}
	return fmt.Sprintf("The best so far for %s above it is %s.", playerNames[player], text.Number(e.B))
}

func (t *treeRecorder) explainCut(who string, e trace.Event, node int32) string {
	if math.IsNaN(e.B) {
		return fmt.Sprintf("%s skips the other moves of %s at %s.", who, t.mover(node), t.phrase(node))
	}
	comparison := " ≥ β = "
	if t.nodes[node].player == adversarial.Min {
		comparison = " ≤ α = "
	}
	return fmt.Sprintf("%s cuts at %s, as %s%s%s: any other move of %s is skipped.", who, t.phrase(node), text.Number(e.A), comparison, text.Number(e.B), t.mover(node))
}

func (t *treeRecorder) explainDecision(node int32) string {
	n := &t.nodes[node]
	if math.IsNaN(n.value) {
		return "The search is over, and the root's value is not known."
	}
	if n.derived || n.worked {
		extreme := [...]string{adversarial.Max: "highest", adversarial.Min: "lowest"}[n.player]
		return fmt.Sprintf("The root is worth %s. That is derived: it is the %s of its children's values.", text.Number(n.value), extreme)
	}
	say := "The root is worth " + text.Number(n.value) + "."
	if n.call != none {
		if result := t.log.endOf(&t.log.calls[n.call]).result; math.IsNaN(numberIn(result)) {
			say += " The call returns " + shorten(t.log.readable(result), maxLabel) + "."
		}
	}
	return say
}
