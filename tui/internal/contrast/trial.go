package contrast

import (
	"container/heap"
	"context"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

// trial goes through one search, and checks each of its choices against the reference, the other search's rule.
type trial struct {
	side       int
	own, judge *rule
	agreed     int // the expansions before the two parted
	alike      bool

	nodes      []triedNode
	waiting    queue
	expanded   map[uint64]int32 // by state, its latest node to be expanded in this round
	made       map[uint64]bool  // the states that have had a node in this round
	round      int
	expansions int
	last       int                // the position of the latest expansion in this round
	popped     int                // and of the latest pop
	costs      map[uint64]float64 // of the steps from that expansion, by the judge
	goalMade   bool
}

type triedNode struct {
	standing
	parent         int32
	expandedAt     int32
	gone, deferred bool
}

// run returns the first choice that breaks the rule, among so many expansions.
func (t *trial) run(ctx context.Context, most int) Finding {
	t.expanded = map[uint64]int32{}
	t.made = map[uint64]bool{}
	t.costs = map[uint64]float64{}
	for position := 1; position <= t.own.Limit; position++ {
		if t.expansions > most || position%1024 == 0 && ctx.Err() != nil {
			return Finding{}
		}
		e := t.own.reel.Event(position)
		if e.Kind == trace.Expand {
			if f := t.lostSuccessor(); f.Real {
				return f
			}
		}
		if e.Kind == trace.Pop {
			if say := t.thrownAway(); say != "" {
				return t.finding(t.popped, say)
			}
			t.popped = position
		}
		if say := t.hear(position, e); say != "" {
			return t.finding(position, say)
		}
	}
	if say := t.stoppedShort(); say != "" {
		return t.finding(t.own.Limit, say)
	}
	return Finding{}
}

// finding shows a step beside the one in which the judge has come as far.
func (t *trial) finding(position int, say string) Finding {
	own := stepEnd(t.own.reel, position)
	count := Expansions(t.own.reel, own)
	if before := t.own.reel.End(t.own.reel.StepAt(own) - 1); Expansions(t.own.reel, before) == count {
		count++ // it expands nothing in that step, where the judge may
	}
	return Finding{Real: true, Say: say, Lead: t.side, Positions: pair(t.side, own, min(t.judge.Limit, AfterExpansion(t.judge.reel, count)))}
}

func (t *trial) label(node int32) string { return t.own.reel.Node(node).Label }

// hear applies one event, and says how it breaks the rule if it does.
func (t *trial) hear(position int, e trace.Event) string {
	own, judge := t.own, t.judge
	bounded := judge.observed || judge.options.Algorithm == own.options.Algorithm
	switch e.Kind {
	case trace.Round:
		return t.restart(e.A)
	case trace.Push, trace.Prune:
		t.add(e)
		if e.Why == trace.OverBound && !bounded {
			return fmt.Sprintf("%s drops %s, as its f = %s is above the bound of this round. %s has no such bound.",
				own.Agent, t.label(e.Node), lens.Number(own.options.F(e.A, e.B)), judge.Agent)
		} else if e.Why == trace.Deferred && !judge.options.Partial {
			return fmt.Sprintf("%s makes only some successors of %s, and queues it again for the rest. %s makes them all at once.", own.Agent, t.label(e.Node), judge.Agent)
		}
	case trace.Pop, trace.Evict:
		t.nodes[e.Node].gone = true
	case trace.Cutoff:
		if !bounded {
			return fmt.Sprintf("%s does not expand %s, which lies at its depth limit. %s has no such limit.", own.Agent, t.label(e.Node), judge.Agent)
		}
	case trace.Expand:
		return t.expand(position, e.Node)
	case trace.Goal:
		if !own.options.EarlyGoal {
			return t.outOfOrder("takes the goal", e.Node)
		} else if !judge.observed && !judge.options.EarlyGoal {
			return fmt.Sprintf("%s stops as soon as it has generated the goal, %s. %s tests a node only when it leaves the frontier.", own.Agent, t.label(e.Node), judge.Agent)
		}
	case trace.Stop:
		if e.Why != trace.Exhausted && len(judge.expanded) > t.expansions {
			return fmt.Sprintf("%s runs out of its budget, and %s goes on.", own.Agent, judge.Agent)
		}
	}
	return ""
}

func (t *trial) restart(bound float64) string {
	own, judge := t.own, t.judge
	t.waiting, t.last, t.popped = nil, 0, 0
	t.round++
	clear(t.expanded)
	clear(t.made)
	switch {
	case own.observed && t.round > 1 && !judge.options.Algorithm.Deepens() && len(judge.bounds) == 1:
		return fmt.Sprintf("%s begins another search, with an empty frontier. %s searches once.", own.Agent, judge.Agent)
	case own.observed || judge.observed || t.expansions > t.agreed: // a tie can change the bounds that follow
	case own.options.Algorithm == judge.options.Algorithm && t.round <= len(judge.bounds) && !same(bound, judge.bounds[t.round-1]):
		return fmt.Sprintf("In round %d the bound of %s is %s, and that of %s is %s.", t.round, own.Agent, lens.Number(bound), judge.Agent, lens.Number(judge.bounds[t.round-1]))
	}
	return ""
}

// add notes a new node, with the numbers that the judge would give it.
func (t *trial) add(e trace.Event) {
	n := triedNode{standing: standing{state: t.own.states[e.Node], h: math.NaN()}, parent: e.Parent, deferred: e.Why == trace.Deferred}
	if h, known := t.judge.estimate[n.state]; known {
		n.h = h
	}
	if e.Parent != trace.None {
		cost, known := t.costs[n.state]
		if !known {
			cost = t.judge.cost
		}
		n.g, n.depth = t.nodes[e.Parent].g+cost, t.nodes[e.Parent].depth+1
	}
	if t.alike {
		n.g, n.h = e.A, e.B
	}
	t.nodes = append(t.nodes, n)
	t.made[n.state] = true
	t.goalMade = t.goalMade || t.judge.goal != trace.None && n.state == t.judge.states[t.judge.goal]
	if rank := t.judge.rank(n.standing); e.Kind == trace.Push && !math.IsNaN(rank) {
		heap.Push(&t.waiting, ranked{rank, e.Node})
	}
}

func (t *trial) expand(position int, node int32) string {
	own, judge, n := t.own, t.judge, &t.nodes[node]
	earlier, repeated := t.expanded[n.state]
	t.expansions++
	n.gone, n.expandedAt = true, int32(position)
	t.last = position
	t.expanded[n.state] = node
	clear(t.costs)
	if !t.alike {
		judge.successors(n.state, func(node int32, cost float64) { t.costs[judge.states[node]] = cost })
	}
	switch before := t.nodes[earlier]; {
	case n.deferred:
		return ""
	case own.observed && judge.options.EarlyGoal && t.goalMade:
		return fmt.Sprintf("%s goes on to expand %s, though it has generated a goal. %s stops as soon as it has.", own.Agent, t.label(node), judge.Agent)
	case !repeated, own.observed && judge.options.Algorithm.Deepens(): // a program's rounds may not show
	case judge.options.Mode == search.Acyclic && t.onPath(node):
		return fmt.Sprintf("%s expands %s, which is already on the path to it. %s drops such cycles.", own.Agent, t.label(node), judge.Agent)
	case !judge.allowsAgain(before.standing, n.standing):
		return fmt.Sprintf("%s expands %s again: it expanded the same state at step %s, at depth %s, and is now at depth %s. %s does not expand it twice.",
			own.Agent, t.label(node), lens.Count(own.Step(int(before.expandedAt))), lens.Count(before.depth), lens.Count(n.depth), judge.Agent)
	}
	return t.outOfOrder("expands", node)
}

func (t *trial) onPath(node int32) bool {
	for above := t.nodes[node].parent; above != trace.None; above = t.nodes[above].parent {
		if t.nodes[above].state == t.nodes[node].state {
			return true
		}
	}
	return false
}

// best returns the waiting node that the judge would take, if there is one. Programs
// often leave nodes of expanded states in the frontier, and those do not count.
func (t *trial) best() (ranked, bool) {
	for len(t.waiting) > 0 {
		n := t.nodes[t.waiting[0].node]
		if _, done := t.expanded[n.state]; !n.gone && !done {
			return t.waiting[0], true
		}
		heap.Pop(&t.waiting)
	}
	return ranked{}, false
}

// outOfOrder says which node the judge would have taken in place of one, unless they tie.
func (t *trial) outOfOrder(verb string, node int32) string {
	best, some := t.best()
	if rank := t.judge.rank(t.nodes[node].standing); !some || math.IsNaN(rank) || rank < best.rank || same(rank, best.rank) {
		return ""
	}
	return fmt.Sprintf("%s %s %s. In its place %s would take %s, by %s against %s.",
		t.own.Agent, verb, t.label(node), t.judge.Agent, t.label(best.node), t.judge.sayRank(t.nodes[best.node].standing), t.judge.sayRank(t.nodes[node].standing))
}

// lostSuccessor checks the latest expansion for a successor that the search has never generated.
// In some games a state's successors depend on the path to it, so two built-in searches are checked only until they diverge.
func (t *trial) lostSuccessor() (f Finding) {
	own, judge := t.own, t.judge
	if t.last == 0 || own.options.Partial || judge.options.Algorithm.Deepens() || !own.observed && (judge.observed || t.expansions > t.agreed) {
		return f
	}
	node := own.reel.Event(t.last).Node
	judge.successors(own.states[node], func(successor int32, _ float64) {
		if !f.Real && !t.made[judge.states[successor]] {
			f = Finding{Real: true, Lead: t.side, Positions: pair(t.side, stepEnd(own.reel, t.last), stepEnd(judge.reel, judge.expanded[own.states[node]]))}
			f.Say = fmt.Sprintf("Both expand %s, but %s drops the successor %s, though that state has never been in its frontier. %s keeps it.",
				t.label(node), own.Agent, judge.reel.Node(successor).Label, judge.Agent)
		}
	})
	return f
}

// thrownAway checks a program's latest pop, and says if that was of a new state and led to no expansion.
func (t *trial) thrownAway() string {
	if t.popped == 0 || !t.own.observed || t.judge.options.Algorithm.Deepens() {
		return ""
	}
	node := t.own.reel.Event(t.popped).Node
	_, done := t.expanded[t.nodes[node].state]
	if _, needed := t.judge.expanded[t.nodes[node].state]; done || !needed {
		return ""
	}
	return fmt.Sprintf("%s takes %s and throws it away, though it has never expanded that state. %s expands it.", t.own.Agent, t.label(node), t.judge.Agent)
}

// stoppedShort says which node a program has left waiting that the judge had to expand before it could take its goal.
func (t *trial) stoppedShort() string {
	judge := t.judge
	best, some := t.best()
	if a := judge.options.Algorithm; !some || !t.own.observed || !t.own.Whole || judge.goal == trace.None || judge.options.EarlyGoal || a.DepthFirst() || a == search.Greedy {
		return ""
	}
	row := judge.reel.Node(judge.goal)
	goal := standing{g: row.G, h: row.H, depth: row.Depth}
	left := t.nodes[best.node].standing
	if _, needed := judge.expanded[left.state]; !needed || best.rank > judge.rank(goal) || same(best.rank, judge.rank(goal)) {
		return ""
	}
	say := fmt.Sprintf("%s stops while %s waits, at %s. %s expands that before it takes its goal, at %s.",
		t.own.Agent, t.label(best.node), judge.sayRank(left), judge.Agent, judge.sayRank(goal))
	if t.last > 0 && t.nodes[t.own.reel.Event(t.last).Node].depth+1 >= goal.depth {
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
