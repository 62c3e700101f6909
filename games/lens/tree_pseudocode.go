package lens

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// treeListing writes minimax with only the lines that its options, and the players of its tree, use.
func treeListing(s TreeSearch, hasMin, hasChance bool) *listing {
	l := &listing{}
	window, whole, moves := "", "", "moves(node)"
	if s.Prunes {
		window, whole = ", α, β", ", -∞, ∞"
	}
	if s.Orders {
		moves = "moves(node), best first"
	}
	above, below := "≥", "≤"
	if s.Strict {
		above, below = ">", "<"
	}
	l.add("enter", 0, "def value(node%s):", window)
	l.add("over", 1, "if game over: return its score")
	l.addIf(s.Limited, "limit", 1, "if at depth limit: return estimate")
	l.addIf(s.Endless, "limit", 1, "if at depth limit: return best case")
	l.addIf(s.Table, "hit", 1, "if node in table: return its value")
	l.add("MAX expand", 1, "if MAX moves: v = -∞")
	l.add("MAX child", 2, "for child in %s:", moves)
	l.add("MAX backup", 3, "v = max(v, value(child%s))", window)
	l.addIf(s.Prunes, "MAX bound", 3, "α = max(α, v)")
	l.addIf(s.Prunes, "MAX cut", 3, "if v %s β: break  # cut", above)
	if hasMin {
		l.add("MIN expand", 1, "if MIN moves: v = ∞")
		l.add("MIN child", 2, "for child in %s:", moves)
		l.add("MIN backup", 3, "v = min(v, value(child%s))", window)
		l.addIf(s.Prunes, "MIN bound", 3, "β = min(β, v)")
		l.addIf(s.Prunes, "MIN cut", 3, "if v %s α: break  # cut", below)
	}
	if hasChance {
		l.add("chance expand", 1, "if chance moves: v = 0")
		l.add("chance child", 2, "for child, p in moves(node):")
		l.add("chance backup", 3, "v += p × value(child%s)", whole)
	}
	l.add("return", 1, "return v")
	switch {
	case s.Endless:
		l.add("round", 0, "for limit in 1, 2, … until proved:")
		l.add("", 1, "value(root%s)", whole)
	case s.Deepens:
		l.add("round", 0, "for limit in 1, 2, … within budget:")
		l.add("", 1, "value(root%s)", whole)
	default:
		l.add("decide", 0, "play the best move by value(root%s)", whole)
		return l
	}
	l.add("decide", 0, "play the best move of the root")
	return l
}

func monteCarloListing() *listing {
	l := &listing{}
	l.add("round", 0, "for each play-out:")
	l.add("root", 1, "node = root")
	l.add("", 1, "while node is visited and not over:")
	l.add("expand", 2, "if node has no children: add them")
	l.add("enter", 2, "node = its child with the best UCB1")
	l.add("draw", 2, "at a chance node, draw one instead")
	l.add("leaf", 1, "v = value after random moves from node")
	l.add("", 1, "for n in node and all above it:")
	l.add("visit", 2, "visits(n) += 1; total(n) += v")
	l.add("decide", 0, "play the most visited move of the root")
	return l
}

// pseudocodeListing returns the listing for the players that the tree has had so far.
func (r *TreeRecording) pseudocodeListing() *listing {
	switch {
	case r.listing != nil && r.listed == r.players:
	case r.search.Samples:
		r.listing = monteCarloListing()
	default:
		r.listing = treeListing(r.search, r.players[adversarial.Min] || !r.search.Averages, r.players[adversarial.Chance] || r.search.Averages)
	}
	r.listed = r.players
	return r.listing
}

// lineLabel returns that of the line which an event has run.
func (r *TreeRecording) lineLabel(e trace.Event) string {
	begins := e.Kind == trace.Round || e.Kind == trace.Child && e.Parent == trace.None
	switch {
	case e.Kind == trace.Stop, begins && !r.search.Endless && !r.search.Deepens && !r.search.Samples:
		return "decide"
	case begins:
		return "round"
	case r.search.Samples:
		return r.monteCarloLabel(e)
	case e.Kind == trace.Leaf && e.Why == trace.GameOver:
		return "over"
	case e.Kind == trace.Leaf:
		return "limit"
	case e.Kind == trace.Child, e.Kind == trace.Backup:
		return playerNames[r.player(e.Parent)] + " " + treeKinds[e.Kind]
	case e.Kind == trace.Expand, e.Kind == trace.Cut:
		return playerNames[r.player(e.Node)] + " " + treeKinds[e.Kind]
	}
	return treeKinds[e.Kind]
}

func (r *TreeRecording) monteCarloLabel(e trace.Event) string {
	switch {
	case e.Kind == trace.Child:
		return "expand"
	case e.Kind == trace.Enter && e.Node == 0:
		return "root"
	case e.Kind == trace.Enter && r.player(e.Parent) == adversarial.Chance:
		return "draw"
	}
	return treeKinds[e.Kind]
}

// Pseudocode is as for [Scripted].
func (r *TreeRecording) Pseudocode(position int, fine bool) Pseudocode {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	events := shownEvents(r.stepEvents(position), fine)
	ran := xslices.Map(events, r.lineLabel)
	if last := events[len(events)-1]; last.Kind == trace.Backup && r.narrows(last, position) {
		ran = append(ran, playerNames[r.player(last.Parent)]+" bound")
	}
	return r.pseudocodeListing().at(r.lineLabel(mainTreeEvent(events)), ran...)
}

// narrows reports whether the Backup that led to a position has changed α or β.
func (r *TreeRecording) narrows(backup trace.Event, position int) bool {
	oldAlpha, oldBeta := r.window(backup.Parent, position-1)
	alpha, beta := r.window(backup.Parent, position)
	return r.search.Prunes && (alpha != oldAlpha || beta != oldBeta)
}

// Variables is as for [Scripted]. They are those of the call in which the last event has happened.
func (r *TreeRecording) Variables(position int, fine bool) []Variable {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.shownPosition(position)
	events := shownEvents(r.stepEvents(position), fine)
	if r.search.Samples {
		return r.monteCarloVariables(position, events)
	}
	last := events[len(events)-1]
	node, decided := r.currentNode(position)
	if decided && node == last.Parent { // there was no move to choose
		return []Variable{{Name: "value", Value: text.Number(last.A)}}
	}
	if decided {
		return []Variable{{Name: "move", Value: r.name(node), Changed: true}, {Name: "value", Value: text.Number(last.A)}}
	}
	if last.Kind == trace.Backup {
		node = last.Parent
	}
	variables := []Variable{{Name: "node", Value: r.name(node), Changed: events[0].Kind == trace.Enter && events[0].Node == node}}
	if last.Kind == trace.Backup {
		variables = append(variables, Variable{Name: "child", Value: r.name(last.Node) + ", worth " + valuePhrase(last), Changed: true})
	}
	if backup, some := r.lastBackup(node, position); some {
		before, had := r.lastBackup(node, position-1)
		variables = append(variables, Variable{Name: "v", Value: text.Number(backup.B), Changed: !had || before.B != backup.B})
	} else if start, expanded := r.startValue(node, position); expanded {
		variables = append(variables, Variable{Name: "v", Value: text.Number(start), Changed: true})
	}
	if r.search.Prunes && int(r.nodes.at(node).entered) < position {
		alpha, beta := r.window(node, position)
		oldAlpha, oldBeta := r.window(node, position-1)
		variables = append(variables,
			Variable{Name: "α", Value: text.Number(alpha), Changed: alpha != oldAlpha},
			Variable{Name: "β", Value: text.Number(beta), Changed: beta != oldBeta})
	}
	if r.search.Endless || r.search.Deepens {
		limit := r.log.At(int(r.nodes.at(r.pathTo(node)[0]).created) - 1).A
		variables = append(variables, Variable{Name: "limit", Value: text.Number(limit), Changed: events[0].Kind == trace.Round})
	}
	return variables
}

// startValue returns the v with which a node begins, and whether it has any moves by a position.
func (r *TreeRecording) startValue(node int32, position int) (float64, bool) {
	first, end := r.children(node, position)
	starts := [...]float64{adversarial.Max: math.Inf(-1), adversarial.Min: math.Inf(1), adversarial.Chance: 0, adversarial.Nobody: 0}
	return starts[r.player(node)], first < end
}

func (r *TreeRecording) monteCarloVariables(position int, shown []trace.Event) []Variable {
	ran := func(kind trace.Kind) bool {
		return slices.ContainsFunc(shown, func(e trace.Event) bool { return e.Kind == kind })
	}
	node, _ := r.currentNode(position)
	variables := []Variable{{Name: "node", Value: r.name(node), Changed: ran(trace.Enter)}}
	for _, e := range r.stepEvents(position) {
		if e.Kind == trace.Leaf {
			variables = append(variables, Variable{Name: "v", Value: text.Number(e.A), Changed: ran(trace.Leaf)})
		}
	}
	if last := shown[len(shown)-1]; last.Kind == trace.Visit {
		variables = append(variables,
			Variable{Name: "n", Value: r.name(last.Node), Changed: true},
			Variable{Name: "visits", Value: text.Count(int(last.B)), Changed: true})
	}
	return variables
}
