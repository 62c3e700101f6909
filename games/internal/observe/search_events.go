package observe

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

// toldSearch builds searches from the events of the agent protocol.
type toldSearch struct {
	*searchRun
	log      *programLog
	runs     []*searchRun
	latest   map[int32]int32   // the last node of each state
	waiting  map[int32][]int32 // the nodes of each state that are in the frontier
	size     int
	frontier int   // the number of the program's container that is taken to be the frontier
	taken    int32 // the state that was last taken, until it is expanded
	takes    int32
	first    map[uint64]int32 // without a container: the first state with each identity
}

// searchesInEvents returns the searches that a program has told of. If it tells only of expansions, the states
// generated and not yet expanded stand in for its frontier.
func searchesInEvents(l *programLog) []*searchRun {
	t := &toldSearch{log: l}
	inferred := !slices.ContainsFunc(l.model.events, func(e event) bool { return e.kind == "push" })
	t.begin(inferred)
	for _, e := range l.model.events {
		switch {
		case e.kind == "expand" && inferred:
			t.expandUnseen(e)
		case e.kind == "expand":
			t.expand(e)
		case e.kind == "push":
			t.push(e)
		case e.kind == "pop" && max(1, e.details.Frontier) == t.frontier:
			t.remove(trace.Pop, e.node, e)
		case e.kind == "evict" && max(1, e.details.Frontier) == t.frontier:
			t.remove(trace.Evict, e.node, e)
		}
	}
	for _, run := range t.runs {
		if run.order == lens.Priority {
			run.outOfOrder, _ = run.checkOrder(run.comparePriorities, math.MaxInt)
		}
	}
	return slices.DeleteFunc(t.runs, func(run *searchRun) bool { return len(run.ops) == 0 })
}

func (t *toldSearch) begin(inferred bool) {
	t.searchRun = &searchRun{known: true, inferred: inferred}
	t.runs = append(t.runs, t.searchRun)
	t.latest = map[int32]int32{}
	t.waiting = map[int32][]int32{}
	t.first = map[uint64]int32{}
	t.size = 0
	t.taken = none
}

func (t *toldSearch) addOp(kind trace.Kind, node int32, e event) {
	t.ops = append(t.ops, searchOp{kind: kind, node: node, moment: e.moment, successors: e.end - e.first, where: t.log.fullPath(e.where, e.moment)})
}

// add makes a node for a state, and one for its parent if that was never in the frontier.
func (t *toldSearch) add(kind trace.Kind, state int32, e event) int32 {
	parent := int32(none)
	if from := t.log.model.nodes[state].parent; from != none {
		known, has := t.latest[from]
		if !has {
			known = t.add(trace.Prune, from, e)
		}
		parent = known
	}
	node := t.addNode(searchNode{parent: parent, known: state, replaces: none, turn: t.takes})
	t.latest[state] = node
	t.addOp(kind, node, e)
	if kind == trace.Push {
		t.waiting[state] = append(t.waiting[state], node)
		t.size++
	}
	return node
}

func (t *toldSearch) remove(kind trace.Kind, state int32, e event) {
	nodes := t.waiting[state]
	if len(nodes) == 0 {
		return
	}
	t.waiting[state] = nodes[1:]
	t.size--
	if kind == trace.Pop {
		t.nodes[nodes[0]].taken = int32(len(t.ops))
		t.latest[state] = nodes[0]
		t.takes++
	}
	t.addOp(kind, nodes[0], e)
}

func (t *toldSearch) expand(e event) {
	node, has := t.latest[e.node]
	if !has {
		node = t.add(trace.Prune, e.node, e)
	}
	if n := &t.nodes[node]; e.details != nil && e.details.G != nil {
		n.g = orNaN(e.details.G)
		n.h = orNaN(e.details.H)
	}
	t.addOp(trace.Expand, node, e)
}

func (t *toldSearch) expandUnseen(e event) {
	identity := t.log.model.search.Identity
	if len(t.nodes) == 0 {
		t.first[identity(e.node)] = e.node
		t.add(trace.Push, e.node, e)
	}
	t.remove(trace.Pop, e.node, e)
	t.expand(e)
	if earlier, seen := t.first[identity(e.node)]; seen {
		t.remove(trace.Evict, earlier, e)
	}
	for state := e.first; state < e.end; state++ {
		if _, seen := t.first[identity(state)]; !seen {
			t.first[identity(state)] = state
			t.add(trace.Push, state, e)
		}
	}
}

// push takes a container for the frontier if it gets a state while the frontier is empty, or if it
// gets the start after another has held the frontier, as when a search begins anew.
func (t *toldSearch) push(e event) {
	d := e.details
	if container := max(1, d.Frontier); container != t.frontier {
		if t.size > 0 && t.log.model.nodes[e.node].parent != none {
			return
		}
		if t.size > 0 {
			t.begin(false)
		}
		t.frontier = container
		t.order = d.Order
	}
	n := &t.nodes[t.add(trace.Push, e.node, e)]
	n.g = orNaN(d.G)
	n.h = orNaN(d.H)
	if d.Order != lens.Priority {
		return
	}
	priority := parseValue("(" + strings.Trim(strings.ReplaceAll(strings.ReplaceAll(fmt.Sprint(d.Priority), ", ", " "), " ", ", "), "[]") + ")")
	if d.Priority == nil && d.G != nil {
		priority = parseValue(fmt.Sprint(n.g + orZero(n.h)))
	}
	n.priority, _ = priority.leadingNumbers(nil)
	n.priorityText = priorityText(priority)
}

func orZero(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}
