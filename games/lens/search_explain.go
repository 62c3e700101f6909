package lens

import (
	"fmt"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var searchKinds = map[trace.Kind]string{
	trace.Round: "round", trace.Push: "push", trace.Pop: "pop", trace.Expand: "expand", trace.Goal: "goal",
	trace.Drop: "drop", trace.Prune: "prune", trace.Evict: "evict", trace.Cutoff: "cutoff", trace.Stop: "stop",
}

// Line tells what led to a position.
func (r *SearchRecording) Line(position int, fine bool) Line {
	if r.observed != nil {
		return r.observed.Explain(min(max(position, 1), r.Len()), fine)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	events := r.stepEvents(position)
	e := events[len(events)-1]
	var say string
	switch {
	case fine || len(events) == 1 && e.Kind != trace.Goal:
		say = r.explainEvent(position, e)
	case events[0].Kind == trace.Round:
		say = r.explainRound(position) + " " + r.explainEvent(position, e)
		e = events[0]
	default:
		e = events[min(1, len(events)-1)] // what followed the Pop
		say = r.explainStep(position, events)
	}
	return Line{Kind: searchKinds[e.Kind], Sentence: say, Fields: r.fields(position, e)}
}

func (r *SearchRecording) fields(position int, e trace.Event) []Field {
	var fields []Field
	if e.Node != trace.None {
		row := r.row(e.Node)
		fields = []Field{{"node", row.Label}, {"g", row.G}, {"h", Finite(row.H)}, {"f", Finite(row.F)}, {"depth", row.Depth}, {"id", e.Node}}
		if parent := r.creation(e.Node).Parent; parent != trace.None {
			fields = append(fields, Field{"parent", parent})
		}
	}
	if r.options.Algorithm.Deepens() {
		fields = append(fields, Field{"bound", Finite(r.roundAt(position).bound)})
	}
	t := r.log.Tally(position)
	return append(fields, Field{"expanded", t.Count(trace.Expand)}, Field{"generated", r.generated(position)}, Field{"frontier", t.Frontier})
}

// explainStep tells of a node's whole turn.
func (r *SearchRecording) explainStep(position int, events []trace.Event) string {
	pop := events[0]
	if pop.Kind == trace.Goal {
		return r.explainEvent(position, pop)
	}
	label := r.label(pop.Node)
	switch events[1].Kind {
	case trace.Goal:
		return fmt.Sprintf("Took %s: %s. It is a goal: %s.", label, r.explainPriority(pop), r.explainPath(pop.Node))
	case trace.Cutoff:
		return fmt.Sprintf("Took %s. It is no goal and lies at the depth limit of %s, so it is not expanded.", label, text.Number(r.roundAt(position).bound))
	default:
		say := fmt.Sprintf("Expanded %s: %s. %s.%s", label, r.explainPriority(pop), r.explainSuccessors(position, events[2:]), r.explainRepeat(events[1]))
		if r.remark != "" && r.nodes.at(pop.Node).depth > 0 {
			say += " " + r.remark
		}
		return say
	}
}

// explainRepeat returns a sentence to append if an expansion is not its state's first.
func (r *SearchRecording) explainRepeat(expansion trace.Event) string {
	which := " This is the state's second expansion"
	if expansion.A > 1 {
		which = " The state has been expanded " + text.Count(int(expansion.A)) + " times before"
	}
	switch {
	case expansion.Why == trace.OnPath:
		return which + ": the path has gone round a cycle, which tree search does not notice."
	case expansion.Why != trace.Reopening:
		return ""
	case r.options.Mode == search.Graph:
		return which + ": a better path to it has turned up."
	}
	return which + ": tree search does not remember the other paths."
}

// explainPriority says why a popped node was at the front.
func (r *SearchRecording) explainPriority(pop trace.Event) string {
	row := r.row(pop.Node)
	o := r.options
	if row.Depth == 0 && r.creation(pop.Node).Why != trace.Deferred {
		why := "it was the only node in the frontier"
		if o.Algorithm == search.Greedy {
			return why + ", with h = " + text.Number(row.H)
		} else if o.Algorithm.Informed() {
			return why + ", with " + r.sayF(row.G, row.H)
		}
		return why
	}
	var why string
	switch o.Algorithm {
	case search.BFS:
		why = fmt.Sprintf("its depth of %s was the lowest", text.Count(row.Depth))
	case search.UCS:
		why = fmt.Sprintf("its g = %s was the lowest", text.Number(row.G))
	case search.Greedy:
		why = fmt.Sprintf("its h = %s was the lowest", text.Number(row.H))
	case search.AStar:
		why = fmt.Sprintf("its %s was the lowest", r.sayF(row.G, row.H))
	default:
		why = fmt.Sprintf("its depth of %s was the greatest", text.Count(row.Depth))
	}
	switch {
	case pop.Why != trace.Tied:
		return why
	case o.Chooser != nil:
		return why + " (a tie, broken as chosen)"
	case o.TiesByName():
		return why + " (a tie: alphabetical order)"
	case o.Ties == search.Newest:
		return why + " (a tie: newest first)"
	case o.Ties == search.LowestH:
		return why + " (a tie: lowest h first)"
	}
	return why + " (a tie: oldest first)"
}

func (r *SearchRecording) sayF(g, h float64) string {
	weight := ""
	if w := r.options.Weight; w != 0 && w != 1 {
		weight = text.Number(w) + "×"
	}
	return fmt.Sprintf("f = %s + %s%s = %s", text.Number(g), weight, text.Number(h), text.Number(r.options.F(g, h)))
}

func (r *SearchRecording) explainPath(goal int32) string {
	row := r.row(goal)
	return fmt.Sprintf("the path has %s and costs %s", text.Plural(row.Depth, "step"), text.Number(row.G))
}

func (r *SearchRecording) explainSuccessors(position int, events []trace.Event) string {
	if len(events) == 0 {
		return "It has no successors"
	}
	if last := events[len(events)-1]; last.Why == trace.Deferred {
		some := "No successor keeps that f"
		if len(events) > 1 {
			some = r.explainSuccessors(position, events[:len(events)-1])
		}
		return fmt.Sprintf("%s. It is queued again for the rest, with %s", some, r.sayF(last.A, last.B))
	}
	added := xslices.Count(events, func(e trace.Event) bool { return e.Kind == trace.Push })
	counts := map[trace.Reason]int{}
	for _, e := range events {
		counts[e.Why]++
	}
	list := func(reasons map[trace.Reason]string) string {
		var parts []string
		for reason := trace.Plain; reason <= trace.DeadEnd; reason++ {
			if phrase := reasons[reason]; phrase != "" && counts[reason] > 0 {
				parts = append(parts, text.Count(counts[reason])+" "+phrase)
			}
		}
		return text.List(parts)
	}
	say := "Added " + text.Plural(added, "successor")
	if added == 0 {
		say = "Added nothing"
	}
	if notes := list(map[trace.Reason]string{
		trace.Replacing: "replacing an older entry", trace.Reopening: "reopening an explored state",
	}); notes != "" {
		say += " (" + notes + ")"
	}
	if dropped := list(map[trace.Reason]string{
		trace.Waiting: "already in the frontier", trace.Explored: "already explored", trace.OnPath: "already on the path (a cycle)",
		trace.OverBound: "above the bound of " + text.Number(r.roundAt(position).bound), trace.DeadEnd: "with no way to a goal",
	}); dropped != "" {
		say += "; dropped " + dropped
	}
	return say
}

func (r *SearchRecording) explainRound(position int) string {
	bound := text.Number(r.roundAt(position).bound)
	again := r.roundAt(position).began > 0
	switch {
	case !r.options.Algorithm.Deepens():
		return "The search begins."
	case r.options.Algorithm == search.IDS && again:
		return "No goal within the depth limit, so the search starts again with a limit of " + bound + "."
	case r.options.Algorithm == search.IDS:
		return "The search begins with a depth limit of " + bound + "."
	case again:
		return "No goal within the bound, so the search starts again with the lowest f that it dropped, " + bound + "."
	}
	return "The search begins with the start's own f, " + bound + ", as its bound."
}

// explainEvent tells of one fine step.
func (r *SearchRecording) explainEvent(position int, e trace.Event) string {
	switch e.Kind {
	case trace.Round:
		return r.explainRound(position)
	case trace.Stop:
		return r.explainStop(position, e.Why)
	case trace.Push, trace.Prune, trace.Drop:
		return r.explainSuccessor(position, e)
	}
	label := r.label(e.Node)
	switch {
	case e.Kind == trace.Pop:
		return fmt.Sprintf("Took %s from the frontier: %s.", label, r.explainPriority(e))
	case e.Kind == trace.Goal && r.options.EarlyGoal:
		return fmt.Sprintf("Goal test on generation: %s is a goal, and %s.", label, r.explainPath(e.Node))
	case e.Kind == trace.Goal:
		return fmt.Sprintf("Goal test: %s is a goal, and %s.", label, r.explainPath(e.Node))
	case e.Kind == trace.Cutoff:
		return fmt.Sprintf("%s is no goal and lies at the depth limit of %s, so it is not expanded.", label, text.Number(r.roundAt(position).bound))
	case e.Kind == trace.Evict && r.options.Algorithm == search.DFS:
		return fmt.Sprintf("%s is reached again, deeper, so its older entry leaves the frontier.", label)
	case e.Kind == trace.Evict:
		return fmt.Sprintf("A better path to %s has g = %s, so its entry with g = %s leaves the frontier.", label, text.Number(e.A), text.Number(r.creation(e.Node).A))
	case r.options.EarlyGoal:
		return fmt.Sprintf("%s was tested when it was generated, so it is expanded at once.%s", label, r.explainRepeat(e))
	}
	return fmt.Sprintf("Goal test: %s is no goal, so it is expanded.%s", label, r.explainRepeat(e))
}

func (r *SearchRecording) explainSuccessor(position int, e trace.Event) string {
	lead := "The start is " + r.label(e.Node)
	if e.Parent != trace.None {
		lead = "A successor is " + r.label(e.Node)
		if action := r.action(e.Parent, e.Action); action != "" {
			lead = action + " leads to " + r.label(e.Node)
		}
	}
	cost := "g = " + text.Number(e.A)
	if r.options.Algorithm == search.Greedy {
		cost = "h = " + text.Number(e.B)
	} else if r.options.Algorithm.Informed() {
		cost = r.sayF(e.A, e.B)
	}
	old := text.Number(r.creation(e.Node).A)
	switch e.Why {
	case trace.Waiting:
		return fmt.Sprintf("%s, with g = %s: dropped, as it is already in the frontier with g = %s.", lead, text.Number(e.A), old)
	case trace.Explored:
		return fmt.Sprintf("%s, with g = %s: dropped, as it was already explored with g = %s.", lead, text.Number(e.A), old)
	case trace.OnPath:
		return lead + ": dropped, as it is already on the path and would close a cycle."
	case trace.OverBound:
		return fmt.Sprintf("%s: dropped, as its %s is above the bound of %s.", lead, cost, text.Number(r.roundAt(position).bound))
	case trace.DeadEnd:
		return lead + ": dropped, as its h is infinite, so no goal lies beyond it."
	case trace.Deferred:
		return fmt.Sprintf("The other successors of %s are not made yet: it is queued again with their lowest %s.", r.label(e.Node), cost)
	case trace.Reopening:
		return fmt.Sprintf("%s, explored before but by a worse path: it rejoins the frontier with %s.", lead, cost)
	}
	return fmt.Sprintf("%s: it joins the frontier with %s.", lead, cost)
}

func (r *SearchRecording) explainStop(position int, why trace.Reason) string {
	tally := r.log.Tally(position)
	done := text.Plural(tally.Count(trace.Expand), "expansion")
	switch why {
	case trace.OutOfNodes:
		return "Stopped at the node budget, after " + done + ", with no goal found."
	case trace.OutOfMemory:
		return "Stopped at the memory budget, after " + done + ", with no goal found."
	case trace.Cancelled:
		return "Cancelled after " + done + "."
	}
	return "The frontier is empty after " + done + ": no goal can be reached."
}
