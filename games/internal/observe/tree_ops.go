package observe

import (
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
)

// addOps adds what happened at a node and below it, in order.
func (p treeProver) addOps(node int32) {
	n := &p.nodes[node]
	if n.derived {
		p.ops = append(p.ops, treeOp{kind: trace.Expand, node: node, moment: p.log.calls[p.nodes[n.children[0]].call].enter - 1, where: n.where})
		for _, child := range n.children {
			p.addOps(child)
		}
		last := p.log.calls[p.nodes[n.children[len(n.children)-1]].call]
		if p.log.hasGoneOn(last) {
			p.ops = append(p.ops, treeOp{kind: trace.Decide, node: node, moment: last.exit, where: n.where})
		}
		return
	}
	body := &p.log.calls[n.body]
	end := p.log.endOf(body)
	finished := p.log.calls[n.call].exit != never && !end.raised
	_, asked := p.expansionAt(p.log, node)
	isLeaf := len(n.children) == 0 && !asked
	if !isLeaf || !finished {
		p.ops = append(p.ops, treeOp{kind: trace.Expand, node: node, moment: body.enter, where: body.function.where(body.function.line)})
	}
	for _, child := range n.children {
		p.addOps(child)
	}
	if !finished {
		return
	}
	if cut, found := p.cutAt(node); found {
		p.ops = append(p.ops, cut)
	}
	op := treeOp{kind: trace.Return, node: node, moment: body.exit, where: end.where}
	if isLeaf {
		op.kind = trace.Leaf
	}
	p.ops = append(p.ops, op)
	if n.parent == none {
		op.kind = trace.Decide
		p.ops = append(p.ops, op)
	}
}

// expansionAt returns the event in which a node's call asked the game for its successors.
func (t *gameTrees) expansionAt(l *programLog, node int32) (event, bool) {
	n := &t.nodes[node]
	if !t.known || n.call == none && !n.derived {
		return event{}, false
	}
	var c call // a root outside the recursion may have asked at any time before its first child
	if !n.derived {
		c = l.calls[n.call]
	}
	end := c.exit
	if len(n.children) > 0 && t.nodes[n.children[0]].call != none {
		end = l.calls[t.nodes[n.children[0]].call].enter
	}
	for _, e := range slices.Backward(l.model.eventsIn(c.enter, end)) {
		if e.kind == "expand" && e.node == n.known {
			return e, true
		}
	}
	return event{}, false
}

// hasGoneOn reports whether a call has returned, and its caller is not about to make another like it.
func (l *programLog) hasGoneOn(c call) bool {
	returned := c.exit != never && !l.endOf(&c).raised
	return returned && (l.complete || c.parent != none && l.calls[c.parent].exit != never)
}

// cutAt returns the place at which a node left its loop over the moves, if the bounds had to do with that
// or nothing had. It may also stop for a reason of its own, such as a move that wins.
func (p treeProver) cutAt(node int32) (op treeOp, found bool) {
	n := &p.nodes[node]
	if len(n.children) == 0 || !p.bounded || n.player > adversarial.Min {
		return op, false
	}
	body := &p.log.calls[n.body]
	end := p.log.endOf(body)
	op = treeOp{kind: trace.Cut, node: node, moment: body.exit, where: end.where}
	guard := end.guard
	if body.lastBreak > p.log.calls[p.nodes[n.children[len(n.children)-1]].call].exit {
		f := fieldsOf(p.log.records[body.lastBreak])
		op.moment = body.lastBreak
		op.where.Line = f.nextInt()
		guard = f.next()
	} else if !end.inLoop {
		return op, false
	}
	_, justified := p.cutBound(node)
	names := strings.Split(guard, ",")
	byBounds := slices.ContainsFunc(names, func(name string) bool { return slices.Contains(p.boundNames, name) }) && !slices.Contains(names, "or")
	return op, justified || byBounds || guard == "" && end.inLoop
}

// best returns the highest of a MAX node's children's values, or the lowest of a MIN node's, or NaN.
func (t *gameTrees) best(node int32) float64 {
	n := &t.nodes[node]
	best := math.NaN()
	for _, child := range n.children {
		if x := t.nodes[child].value; math.IsNaN(best) || n.player == adversarial.Max && x > best || n.player == adversarial.Min && x < best {
			best = x
		}
	}
	return best
}

// cutBound returns the bound that a node's value must reach for a cut, and whether it has. The bounds
// of the first child count too, as a table may have narrowed them since the node was called.
func (t *gameTrees) cutBound(node int32) (bound float64, reached bool) {
	n := &t.nodes[node]
	first := n
	if len(n.children) > 0 {
		first = &t.nodes[n.children[0]]
	}
	best := t.best(node)
	if n.player == adversarial.Max {
		bound = n.beta
		if first.beta < bound {
			bound = first.beta
		}
		return bound, best >= bound || n.value >= bound || n.alpha >= bound
	}
	bound = n.alpha
	if first.alpha > bound {
		bound = first.alpha
	}
	return bound, best <= bound || n.value <= bound || n.beta <= bound
}
