package observe

import (
	"cmp"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

// explain is the recording's Line. A step is told by its expansion, if it has one.
func (s *searchRecorder) explain(position int, fine bool) lens.Line {
	first := position
	for !fine && first > 1 && !s.recording.Event(first).Opens {
		first--
	}
	main, pushed := first, 0
	for at := first; at <= position; at++ {
		switch s.recording.Event(at).Kind {
		case trace.Expand:
			main = at
		case trace.Push:
			pushed++
		}
	}
	e := s.recording.Event(main)
	line := lens.Line{Kind: eventKinds[e.Kind], Sentence: s.explainEvent(main, e, fine)}
	switch {
	case fine:
	case e.Kind == trace.Expand && s.events[main-1].op.successors != endedHere:
		line.Sentence += s.explainPushed(pushed)
	case e.Kind == trace.Round && position > first:
		line.Sentence += " " + s.explainEvent(position, s.recording.Event(position), true)
	}
	line.Fields = s.fields(position, main, e)
	return s.withAnomalies(line, first-1, position)
}

func (s *searchRecorder) fields(position, main int, e trace.Event) (fields []lens.Field) {
	if e.Node != trace.None {
		node := s.nodes[e.Node]
		n := node.get()
		fields = append(fields, lens.Field{Name: "node", Value: s.adapter.Label(node)})
		if !node.run.known {
			fields = append(fields, lens.Field{Name: "state", Value: node.stateText()})
		}
		fields = appendKnown(fields, "g", n.g)
		fields = appendKnown(fields, "h", n.h)
		fields = appendKnown(fields, "f", n.g+n.h)
		fields = append(fields, lens.Field{Name: "depth", Value: n.depth}, lens.Field{Name: "id", Value: e.Node})
		if e.Parent != trace.None {
			fields = append(fields, lens.Field{Name: "parent", Value: e.Parent})
		}
		if n.priorityText != "" {
			fields = append(fields, lens.Field{Name: "priority", Value: n.priorityText})
		}
	}
	fields = appendWhere(fields, s.events[main-1].op.where)
	totals := s.events[position-1]
	fields = append(fields, lens.Field{Name: "expanded", Value: int(totals.expanded)}, lens.Field{Name: "generated", Value: int(totals.generated)})
	if !s.runs[0].inferred {
		fields = append(fields, lens.Field{Name: "frontier", Value: int(totals.waiting)})
	}
	return fields
}

// describe names a node with its priority.
func (s *searchRecorder) describe(node runNode) string {
	n := node.get()
	label := s.adapter.Label(node)
	switch {
	case !math.IsNaN(n.g + n.h):
		return fmt.Sprintf("%s, with f = %s + %s = %s,", label, text.Number(n.g), text.Number(n.h), text.Number(n.g+n.h))
	case n.priority != nil && equal(n.priority[0], n.g):
		return fmt.Sprintf("%s, with g = %s,", label, text.Number(n.g))
	case n.priorityText != "":
		return fmt.Sprintf("%s, with priority %s,", label, n.priorityText)
	}
	return label
}

func (s *searchRecorder) explainEvent(position int, e trace.Event, fine bool) string {
	container := "its " + s.containerName()
	inferred := s.runs[0].inferred
	if e.Kind == trace.Round {
		if len(s.runs) > 1 {
			tally := s.recording.Tally(position)
			return fmt.Sprintf("Search %d of %d begins.", tally.Count(trace.Round), len(s.runs))
		}
		return "The search begins."
	}
	who := cmp.Or(s.events[position-1].op.where.String(), "The program")
	node := s.describe(s.nodes[e.Node])
	switch successors := s.events[position-1].op.successors; {
	case e.Kind == trace.Expand && successors == endedHere:
		return fmt.Sprintf("%s took %s from %s, and the search ended there.", who, node, container)
	case e.Kind == trace.Expand && successors != none:
		return fmt.Sprintf("%s expanded %s and got %s.", who, node, text.Plural(successors, "successor"))
	case e.Kind == trace.Expand && fine:
		return fmt.Sprintf("It expands %s.", s.adapter.Label(s.nodes[e.Node]))
	case e.Kind == trace.Expand:
		return fmt.Sprintf("%s took %s from %s and expanded it.", who, node, container)
	case e.Kind == trace.Pop && inferred:
		return "The program turns to " + node + "."
	case e.Kind == trace.Pop && fine:
		return fmt.Sprintf("%s took %s from %s.", who, node, container)
	case e.Kind == trace.Pop:
		return fmt.Sprintf("%s took %s from %s, and did not expand it.", who, node, container)
	case e.Kind == trace.Push && inferred && e.Parent == trace.None:
		return "It starts from " + node + ". Its frontier cannot be seen, so the list holds the states generated and not yet expanded."
	case e.Kind == trace.Push && inferred:
		return node + " was generated, for the first time."
	case e.Kind == trace.Push && e.Parent == trace.None:
		return fmt.Sprintf("It starts with %s in %s.", node, container)
	case e.Kind == trace.Push:
		return fmt.Sprintf("%s put %s in %s.", who, node, container)
	case e.Kind == trace.Evict:
		return node + " leaves without being taken, as when a better path replaces it."
	}
	return "The program has come to " + node + " outside the frontier."
}

func (s *searchRecorder) explainPushed(pushed int) string {
	if s.runs[0].inferred {
		return " New among them: " + text.Count(pushed) + "."
	}
	if pushed == 0 {
		return " It added nothing."
	}
	return fmt.Sprintf(" It added %s.", text.Plural(pushed, "node"))
}
