package lens

import (
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// callAt returns the latest expansion by a position, if there has been one.
func (r *SearchRecording) callAt(position int) call {
	tally := r.log.Tally(position)
	if n := int32(tally.Count(trace.Expand)); n > 0 {
		return *r.observed.calls.at(n - 1)
	}
	return call{}
}

// mainObservedEvent returns the most important of a step's events so far.
func mainObservedEvent(events []trace.Event) trace.Event {
	for _, kind := range []trace.Kind{trace.Expand, trace.Pop, trace.Push, trace.Prune} {
		if i := slices.IndexFunc(events, func(e trace.Event) bool { return e.Kind == kind }); i >= 0 {
			return events[i]
		}
	}
	return events[0]
}

// observedLine is Line for a search seen from outside.
func (r *SearchRecording) observedLine(position int, events []trace.Event, fine bool) Line {
	e := mainObservedEvent(events)
	if fine {
		e = events[len(events)-1]
	}
	line := Line{Kind: searchKinds[e.Kind], Sentence: "A search begins, with an empty " + r.observed.order.container() + "."}
	if e.Node != trace.None {
		row := r.row(e.Node)
		line.Sentence = r.explainObserved(position, e, row, fine)
		line.Fields = []Field{{"node", row.Label}, {"depth", row.Depth}, {"id", e.Node}}
		if parent := r.creation(e.Node).Parent; parent != trace.None {
			line.Fields = append(line.Fields, Field{"parent", parent})
		}
		if row.Priority != "" {
			line.Fields = append(line.Fields, Field{"priority", row.Priority})
		}
	}
	if e.Kind == trace.Expand {
		line.Fields = append(line.Fields, Field{"where", r.callAt(position).where})
	}
	if e.Kind == trace.Expand && !fine {
		line.Sentence += r.explainPushed(events)
	}
	t := r.log.Tally(position)
	line.Fields = append(line.Fields, Field{"expanded", t.Count(trace.Expand)}, Field{"generated", r.generated(position)})
	if r.observed.order != Unordered {
		line.Fields = append(line.Fields, Field{"frontier", t.Frontier})
	}
	return line
}

func (r *SearchRecording) explainObserved(position int, e trace.Event, row SearchRow, fine bool) string {
	node := row.Label
	container := "its " + r.observed.order.container()
	if row.Priority != "" {
		node += ", with priority " + row.Priority + ","
	}
	switch unseen := r.observed.order == Unordered; {
	case e.Kind == trace.Expand:
		c := r.callAt(position)
		where := c.where
		if where == "" {
			where = "The agent"
		}
		return fmt.Sprintf("%s expanded %s and got %s.", where, node, text.Plural(int(c.successors), "successor"))
	case e.Kind == trace.Pop && unseen:
		return "The agent turns to " + node + "."
	case e.Kind == trace.Pop && fine:
		return fmt.Sprintf("The agent took %s from %s.", node, container)
	case e.Kind == trace.Pop:
		return fmt.Sprintf("The agent took %s from %s, and did not expand it.", node, container)
	case e.Kind == trace.Push && unseen && row.Depth == 0:
		return "The agent starts from " + node + ". Its frontier cannot be seen, so the list holds the states generated and not yet expanded."
	case e.Kind == trace.Push && unseen:
		return node + " was generated, for the first time."
	case e.Kind == trace.Push:
		return fmt.Sprintf("The agent put %s in %s.", node, container)
	case e.Kind == trace.Evict:
		return node + " gives way to another node of the same state."
	}
	return "The agent has come to " + node + " outside the frontier."
}

func (r *SearchRecording) explainPushed(events []trace.Event) string {
	pushed := 0
	for _, e := range events {
		if e.Kind == trace.Push {
			pushed++
		}
	}
	if r.observed.order == Unordered {
		return " New among them: " + text.Count(pushed) + "."
	}
	return fmt.Sprintf(" It put %s in its %s.", text.Plural(pushed, "node"), r.observed.order.container())
}
