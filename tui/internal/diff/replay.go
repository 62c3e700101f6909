package diff

import (
	"container/heap"
	"context"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// replay goes through one search, and checks each of its choices against the reference, the other search's rule.
type replay struct {
	side           int
	own, reference *rule
	agreed         int // the expansions before the two parted
	alike          bool

	nodes      []replayNode
	frontier   queue
	expanded   map[uint64]int32 // by state, its latest node to be expanded in this round
	made       map[uint64]bool  // the states that have had a node in this round
	round      int
	expansions int
	last       int                // the position of the latest expansion in this round
	popped     int                // and of the latest pop
	costs      map[uint64]float64 // of the steps from that expansion, by the reference
	goalMade   bool
}

type replayNode struct {
	nodeCosts
	parent         int32
	expandedAt     int32
	gone, deferred bool
}

// run returns the first choice that breaks the rule, among so many expansions.
func (r *replay) run(ctx context.Context, most int) Finding {
	r.expanded = map[uint64]int32{}
	r.made = map[uint64]bool{}
	r.costs = map[uint64]float64{}
	for position := 1; position <= r.own.Limit; position++ {
		if r.expansions > most || position%1024 == 0 && ctx.Err() != nil {
			return Finding{}
		}
		e := r.own.recording.Event(position)
		if e.Kind == trace.Expand {
			if f := r.missingSuccessor(); f.Real {
				return f
			}
		}
		if e.Kind == trace.Pop {
			if say := r.discardedPop(); say != "" {
				return r.finding(r.popped, say)
			}
			r.popped = position
		}
		if say := r.apply(position, e); say != "" {
			return r.finding(position, say)
		}
	}
	if say := r.stoppedEarly(); say != "" {
		return r.finding(r.own.Limit, say)
	}
	return Finding{}
}

// finding shows a step beside the one in which the reference has come as far.
func (r *replay) finding(position int, say string) Finding {
	own := stepEnd(r.own.recording, position)
	count := Expansions(r.own.recording, own)
	if before := r.own.recording.End(r.own.recording.StepAt(own) - 1); Expansions(r.own.recording, before) == count {
		count++ // it expands nothing in that step, where the reference may
	}
	return Finding{Real: true, Sentence: say, Lead: r.side, Positions: pair(r.side, own, min(r.reference.Limit, AfterExpansion(r.reference.recording, count)))}
}

func (r *replay) label(node int32) string { return r.own.recording.Node(node).Label }

// apply applies one event, and says how it breaks the rule if it does.
func (r *replay) apply(position int, e trace.Event) string {
	own, reference := r.own, r.reference
	bounded := reference.observed || reference.options.Algorithm == own.options.Algorithm
	switch e.Kind {
	case trace.Round:
		return r.restart(e.A)
	case trace.Push, trace.Prune:
		r.add(e)
		if e.Why == trace.OverBound && !bounded {
			return fmt.Sprintf("%s drops %s, as its f = %s is above the bound of this round. %s has no such bound.",
				own.Agent, r.label(e.Node), text.Number(own.options.F(e.A, e.B)), reference.Agent)
		} else if e.Why == trace.Deferred && !reference.options.Partial {
			return fmt.Sprintf("%s makes only some successors of %s, and queues it again for the rest. %s makes them all at once.", own.Agent, r.label(e.Node), reference.Agent)
		}
	case trace.Pop, trace.Evict:
		r.nodes[e.Node].gone = true
	case trace.Cutoff:
		if !bounded {
			return fmt.Sprintf("%s does not expand %s, which lies at its depth limit. %s has no such limit.", own.Agent, r.label(e.Node), reference.Agent)
		}
	case trace.Expand:
		return r.expand(position, e.Node)
	case trace.Goal:
		if !own.options.EarlyGoal {
			return r.outOfOrder("takes the goal", e.Node)
		} else if !reference.observed && !reference.options.EarlyGoal {
			return fmt.Sprintf("%s stops as soon as it has generated the goal, %s. %s tests a node only when it leaves the frontier.", own.Agent, r.label(e.Node), reference.Agent)
		}
	case trace.Stop:
		if e.Why != trace.Exhausted && len(reference.expanded) > r.expansions {
			return fmt.Sprintf("%s runs out of its budget, and %s goes on.", own.Agent, reference.Agent)
		}
	}
	return ""
}

func (r *replay) restart(bound float64) string {
	own, reference := r.own, r.reference
	r.frontier, r.last, r.popped = nil, 0, 0
	r.round++
	clear(r.expanded)
	clear(r.made)
	switch {
	case own.observed && r.round > 1 && !reference.options.Algorithm.Deepens() && len(reference.bounds) == 1:
		return fmt.Sprintf("%s begins another search, with an empty frontier. %s searches once.", own.Agent, reference.Agent)
	case own.observed || reference.observed || r.expansions > r.agreed: // a tie can change the bounds that follow
	case own.options.Algorithm == reference.options.Algorithm && r.round <= len(reference.bounds) && !same(bound, reference.bounds[r.round-1]):
		return fmt.Sprintf("In round %d the bound of %s is %s, and that of %s is %s.", r.round, own.Agent, text.Number(bound), reference.Agent, text.Number(reference.bounds[r.round-1]))
	}
	return ""
}

// add notes a new node, with the numbers that the reference would give it.
func (r *replay) add(e trace.Event) {
	n := replayNode{nodeCosts: nodeCosts{state: r.own.states[e.Node], h: math.NaN()}, parent: e.Parent, deferred: e.Why == trace.Deferred}
	if h, known := r.reference.estimate[n.state]; known {
		n.h = h
	}
	if e.Parent != trace.None {
		cost, known := r.costs[n.state]
		if !known {
			cost = r.reference.cost
		}
		n.g, n.depth = r.nodes[e.Parent].g+cost, r.nodes[e.Parent].depth+1
	}
	if r.alike {
		n.g, n.h = e.A, e.B
	}
	r.nodes = append(r.nodes, n)
	r.made[n.state] = true
	r.goalMade = r.goalMade || r.reference.goal != trace.None && n.state == r.reference.states[r.reference.goal]
	if rank := r.reference.rank(n.nodeCosts); e.Kind == trace.Push && !math.IsNaN(rank) {
		heap.Push(&r.frontier, ranked{rank, e.Node})
	}
}

func (r *replay) expand(position int, node int32) string {
	own, reference, n := r.own, r.reference, &r.nodes[node]
	earlier, repeated := r.expanded[n.state]
	r.expansions++
	n.gone, n.expandedAt = true, int32(position)
	r.last = position
	r.expanded[n.state] = node
	clear(r.costs)
	if !r.alike {
		reference.successors(n.state, func(node int32, cost float64) { r.costs[reference.states[node]] = cost })
	}
	switch before := r.nodes[earlier]; {
	case n.deferred:
		return ""
	case own.observed && reference.options.EarlyGoal && r.goalMade:
		return fmt.Sprintf("%s goes on to expand %s, though it has generated a goal. %s stops as soon as it has.", own.Agent, r.label(node), reference.Agent)
	case !repeated, own.observed && reference.options.Algorithm.Deepens(): // a program's rounds may not show
	case reference.options.Mode == search.Acyclic && r.onPath(node):
		return fmt.Sprintf("%s expands %s, which is already on the path to it. %s drops such cycles.", own.Agent, r.label(node), reference.Agent)
	case !reference.allowsAgain(before.nodeCosts, n.nodeCosts):
		return fmt.Sprintf("%s expands %s again: it expanded the same state at step %s, at depth %s, and is now at depth %s. %s does not expand it twice.",
			own.Agent, r.label(node), text.Count(own.Step(int(before.expandedAt))), text.Count(before.depth), text.Count(n.depth), reference.Agent)
	}
	return r.outOfOrder("expands", node)
}

func (r *replay) onPath(node int32) bool {
	for above := r.nodes[node].parent; above != trace.None; above = r.nodes[above].parent {
		if r.nodes[above].state == r.nodes[node].state {
			return true
		}
	}
	return false
}

// best returns the waiting node that the reference would take, if there is one. Programs
// often leave nodes of expanded states in the frontier, and those do not count.
func (r *replay) best() (ranked, bool) {
	for len(r.frontier) > 0 {
		n := r.nodes[r.frontier[0].node]
		if _, done := r.expanded[n.state]; !n.gone && !done {
			return r.frontier[0], true
		}
		heap.Pop(&r.frontier)
	}
	return ranked{}, false
}

// outOfOrder says which node the reference would have taken in place of one, unless they tie.
func (r *replay) outOfOrder(verb string, node int32) string {
	best, some := r.best()
	if rank := r.reference.rank(r.nodes[node].nodeCosts); !some || math.IsNaN(rank) || rank < best.rank || same(rank, best.rank) {
		return ""
	}
	say := fmt.Sprintf("%s %s %s. In its place %s would take %s, by %s against %s.",
		r.own.Agent, verb, r.label(node), r.reference.Agent, r.label(best.node), r.reference.describeRank(r.nodes[best.node].nodeCosts), r.reference.describeRank(r.nodes[node].nodeCosts))
	if r.own.hasCosts {
		say += fmt.Sprintf(" %s has %s against %s.", r.own.Agent, r.ownRank(best.node), r.ownRank(node))
	}
	return say
}

// ownRank writes the numbers that the search itself gave a node.
func (r *replay) ownRank(node int32) string {
	row := r.own.recording.Node(node)
	return r.own.describeRank(nodeCosts{g: row.G, h: row.H, depth: row.Depth})
}

// missingSuccessor checks the latest expansion for a successor that the search has never generated.
// In some games a state's successors depend on the path to it, so two built-in searches are checked only until they diverge.
func (r *replay) missingSuccessor() (f Finding) {
	own, reference := r.own, r.reference
	if r.last == 0 || own.options.Partial || reference.options.Algorithm.Deepens() || !own.observed && (reference.observed || r.expansions > r.agreed) {
		return f
	}
	node := own.recording.Event(r.last).Node
	reference.successors(own.states[node], func(successor int32, _ float64) {
		if !f.Real && !r.made[reference.states[successor]] {
			f = Finding{Real: true, Lead: r.side, Positions: pair(r.side, stepEnd(own.recording, r.last), stepEnd(reference.recording, reference.expanded[own.states[node]]))}
			f.Sentence = fmt.Sprintf("Both expand %s, but %s drops the successor %s, though that state has never been in its frontier. %s keeps it.",
				r.label(node), own.Agent, reference.recording.Node(successor).Label, reference.Agent)
		}
	})
	return f
}

// discardedPop checks a program's latest pop, and says if that was of a new state and led to no expansion.
func (r *replay) discardedPop() string {
	if r.popped == 0 || !r.own.observed || r.reference.options.Algorithm.Deepens() {
		return ""
	}
	node := r.own.recording.Event(r.popped).Node
	_, done := r.expanded[r.nodes[node].state]
	if _, needed := r.reference.expanded[r.nodes[node].state]; done || !needed {
		return ""
	}
	return fmt.Sprintf("%s takes %s and throws it away, though it has never expanded that state. %s expands it.", r.own.Agent, r.label(node), r.reference.Agent)
}

// stoppedEarly says which node a program has left waiting that the reference had to expand before it could take its goal.
func (r *replay) stoppedEarly() string {
	reference := r.reference
	best, some := r.best()
	if a := reference.options.Algorithm; !some || !r.own.observed || !r.own.Whole || reference.goal == trace.None || reference.options.EarlyGoal || a.DepthFirst() || a == search.Greedy {
		return ""
	}
	row := reference.recording.Node(reference.goal)
	goal := nodeCosts{g: row.G, h: row.H, depth: row.Depth}
	left := r.nodes[best.node].nodeCosts
	if _, needed := reference.expanded[left.state]; !needed || best.rank > reference.rank(goal) || same(best.rank, reference.rank(goal)) {
		return ""
	}
	say := fmt.Sprintf("%s stops while %s waits, at %s. %s expands that before it takes its goal, at %s.",
		r.own.Agent, r.label(best.node), reference.describeRank(left), reference.Agent, reference.describeRank(goal))
	if r.last > 0 && r.nodes[r.own.recording.Event(r.last).Node].depth+1 >= goal.depth {
		say += " A goal test on generation would stop so early."
	}
	return say
}

type ranked struct {
	rank float64
	node int32
}

// queue is a heap of nodes, the lowest rank first and then the oldest.
type queue []ranked

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)   { *q = append(*q, x.(ranked)) }

func (q queue) Less(i, j int) bool {
	return q[i].rank < q[j].rank || q[i].rank == q[j].rank && q[i].node < q[j].node
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
