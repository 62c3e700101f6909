package lens

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// searchListing writes a search's loop, with only the lines that its options use.
func searchListing(o search.Options) *listing {
	l := &listing{}
	level := 0
	switch o.Algorithm {
	case search.IDS:
		l.add("round", 0, "for limit in 0, 1, 2, …:")
		level++
	case search.IDAStar:
		l.add("round", 0, "for bound in f(start), lowest f dropped, …:")
		level++
	}
	l.add("start", level, "frontier = [start]")
	l.addIf(o.EarlyGoal, "start is goal", level, "if start is a goal: return its path")
	l.add("loop", level, "while frontier is not empty:")
	l.add("pop", level+1, "node = pop %s", popPhrase(o))
	l.addIf(!o.EarlyGoal, "goal", level+1, "if node is a goal: return its path")
	l.addIf(o.Algorithm == search.IDS, "cutoff", level+1, "if depth(node) == limit: continue")
	partial := o.Partial && o.Algorithm == search.AStar
	l.addIf(!partial, "expand", level+1, "for child in successors(node):")
	l.addIf(partial, "expand", level+1, "for child in successors that keep f:")
	l.addIf(o.Mode != search.Tree, "drop", level+2, "if %s: continue", dropPhrase(o))
	l.addIf(o.Algorithm.Informed(), "dead end", level+2, "if h(child) == ∞: continue")
	l.addIf(o.Algorithm == search.IDAStar, "over bound", level+2, "if f(child) > bound: continue")
	replaces := o.Mode == search.Graph && o.Algorithm != search.BFS && o.Algorithm != search.Greedy
	l.addIf(replaces, "evict", level+2, "remove any older entry of child")
	l.add("push", level+2, "add child to frontier")
	l.addIf(o.EarlyGoal, "goal", level+2, "if child is a goal: return its path")
	l.addIf(partial, "defer", level+1, "put node back, with the next higher f")
	l.add("stop", 0, "return failure")
	return l
}

func popPhrase(o search.Options) string {
	switch {
	case o.Algorithm == search.BFS:
		return "the shallowest"
	case o.Algorithm == search.UCS:
		return "the lowest g"
	case o.Algorithm == search.Greedy:
		return "the lowest h"
	case o.Algorithm.DepthFirst():
		return "the deepest"
	case o.Weight != 0 && o.Weight != 1:
		return "the lowest f = g + " + text.Number(o.Weight) + " × h"
	}
	return "the lowest f = g + h"
}

// dropPhrase says which repeated states are dropped.
func dropPhrase(o search.Options) string {
	switch {
	case o.Mode == search.Acyclic:
		return "child is on the path here"
	case o.Algorithm == search.BFS, o.Algorithm == search.Greedy:
		return "child was reached before"
	case o.Algorithm == search.DFS:
		return "explored, or waiting as deep"
	case o.Algorithm == search.IDS:
		return "reached in as few steps"
	case o.Algorithm == search.AStar && o.NoReopen:
		return "explored, or waiting as cheaply"
	}
	return "reached as cheaply before"
}

// lineLabel returns that of the line which an event has run.
func (r *SearchRecording) lineLabel(e trace.Event) string {
	switch {
	case e.Kind == trace.Round && !r.options.Algorithm.Deepens(), e.Kind == trace.Push && e.Parent == trace.None && e.Why != trace.Deferred:
		return "start"
	case e.Kind == trace.Prune && e.Parent == trace.None:
		return "start"
	case e.Kind == trace.Goal && e.Parent == trace.None && r.options.EarlyGoal:
		return "start is goal"
	case e.Why == trace.Deferred:
		return "defer"
	case e.Why == trace.DeadEnd:
		return "dead end"
	case e.Why == trace.OverBound:
		return "over bound"
	}
	return searchKinds[e.Kind]
}

// Pseudocode is as for [Scripted].
func (r *SearchRecording) Pseudocode(position int, fine bool) Pseudocode {
	r.mu.Lock()
	defer r.mu.Unlock()
	events := shownEvents(r.stepEvents(r.clamp(position)), fine)
	var ran []string
	for _, e := range events {
		ran = append(ran, r.lineLabel(e))
		if e.Kind == trace.Expand && !r.options.EarlyGoal {
			ran = append(ran, "goal")
		}
	}
	main := mainSearchEvent(events)
	if fine && main.Kind == trace.Expand && !r.options.EarlyGoal { // that fine step is the goal test, and the successors follow it
		return r.listing.at("goal", "goal")
	}
	return r.listing.at(r.lineLabel(main), ran...)
}

// mainSearchEvent returns the event for which a step is named: what followed the Pop, if it has one.
func mainSearchEvent(events []trace.Event) trace.Event {
	if events[0].Kind == trace.Pop && len(events) > 1 {
		return events[1]
	}
	return events[0]
}

// Variables is as for [Scripted].
func (r *SearchRecording) Variables(position int, fine bool) []Variable {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	events := r.stepEvents(position)
	ran := func(kinds ...trace.Kind) bool {
		return slices.ContainsFunc(shownEvents(events, fine), func(e trace.Event) bool { return slices.Contains(kinds, e.Kind) })
	}
	var variables []Variable
	if r.options.Algorithm.Deepens() {
		name := "bound"
		if r.options.Algorithm == search.IDS {
			name = "limit"
		}
		variables = append(variables, Variable{Name: name, Value: text.Number(r.roundAt(position).bound), Changed: ran(trace.Round)})
	}
	if first := events[0]; first.Kind == trace.Pop {
		variables = append(variables, Variable{Name: "node", Value: r.withNumbers(first.Node, r.creation(first.Node).A), Changed: ran(trace.Pop)})
	}
	if child, g, exists := r.latestChild(events); exists {
		variables = append(variables, Variable{Name: "child", Value: r.withNumbers(child, g), Changed: ran(trace.Push, trace.Prune, trace.Drop, trace.Evict)})
	}
	waiting := text.Plural(r.log.Tally(position).Frontier, "node")
	return append(variables, Variable{Name: "frontier", Value: waiting, Changed: ran(trace.Round, trace.Push, trace.Pop, trace.Evict)})
}

// latestChild returns a node with the state of a step's latest successor, and that successor's g.
func (r *SearchRecording) latestChild(events []trace.Event) (node int32, g float64, exists bool) {
	for _, e := range slices.Backward(events) {
		switch {
		case e.Parent == trace.None, e.Why == trace.Deferred:
		case e.Kind == trace.Push, e.Kind == trace.Prune, e.Kind == trace.Drop, e.Kind == trace.Evict:
			return e.Node, e.A, true
		case e.Kind == trace.Goal && r.options.EarlyGoal:
			return e.Node, r.creation(e.Node).A, true
		}
	}
	return 0, 0, false
}

func (r *SearchRecording) withNumbers(node int32, g float64) string {
	value := fmt.Sprintf("%s, g=%s", cmp.Or(r.brief(node), r.label(node)), text.Number(g))
	if r.options.Algorithm.Informed() {
		value += ", h=" + text.Number(r.creation(node).B)
	}
	return value
}
