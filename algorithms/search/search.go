package search

import (
	"context"
	"math"
	"unsafe"

	"github.com/frontier/frontier/algorithms/trace"
)

// Solve searches a problem. The same problem and options give the same result
// and the same events, unless ctx ends the search. The observer may be nil.
func Solve[S any, K comparable](ctx context.Context, p Problem[S, K], o Options, observe Observer[S]) Result[S] {
	s := searcher[S, K]{problem: p, options: o, observe: observe, reached: newTable[K]()}
	defer s.release()
	if informed, ok := p.(Informed[S]); ok && o.Algorithm.Informed() {
		s.heuristic = informed
	}
	if selective, ok := p.(Selective[S]); ok && o.Partial && o.Algorithm == AStar {
		s.selective = selective
	}
	s.frontier.inOrder = o.Algorithm == BFS && o.Ties != Newest

	bound := math.Inf(1)
	switch o.Algorithm {
	case IDS:
		bound = 0
	case IDAStar:
		bound = o.F(0, s.estimate(p.Start()))
	}
	for {
		s.bound, s.nextBound = bound, math.Inf(1)
		s.result.Status = s.round(ctx)
		if bound = s.nextBound; s.result.Status != Exhausted || math.IsInf(bound, 1) {
			break
		}
	}
	if s.result.Status != Found && observe != nil {
		s.tell(trace.Event{Kind: trace.Stop, Why: reasons[s.result.Status], Opens: true}, trace.None, trace.None)
	}
	return s.result
}

var reasons = [...]trace.Reason{
	Exhausted: trace.Exhausted, OutOfNodes: trace.OutOfNodes, OutOfMemory: trace.OutOfMemory, Cancelled: trace.Cancelled,
}

type searcher[S any, K comparable] struct {
	problem   Problem[S, K]
	heuristic Informed[S]  // nil if h is 0
	selective Selective[S] // nil unless expansions are partial
	estimates []float64    // the h of each of nodes, kept only then
	options   Options
	result    Result[S]
	nextCheck int // the count of expansions at which the budgets are next looked at

	nodes    nodes[S]
	frontier frontier
	waiting  int // the frontier's size, without the evicted nodes still in it
	reached  table[K]

	bound     float64 // on depth for IDS, on f for IDAStar, else infinite
	nextBound float64 // the least that this round has refused

	observe Observer[S]
	numbers []int32 // the trace's number for each of nodes, which reuses indices
	made    int32
}

// manySteps is the successors of one node after which the budgets are looked at at once.
const manySteps = 256

// round is best-first search (figure 3.7 of the book's fourth edition) within
// the present bound.
func (s *searcher[S, K]) round(ctx context.Context) Status {
	s.restart()
	start := s.problem.Start()
	if s.offer(trace.None, &Step[S]{State: start}, s.problem.Key(start), 0, 0) {
		return Found
	}
	var steps []Step[S]
	for s.waiting > 0 {
		n, node := s.pop()
		if !s.options.EarlyGoal && s.problem.IsGoal(node.state) {
			s.finish(n)
			return Found
		}
		if s.options.Algorithm == IDS && float64(node.depth) >= s.bound {
			s.nextBound = s.bound + 1
			s.note(trace.Cutoff, n)
			continue
		}
		if s.result.Expanded >= s.nextCheck {
			if status, over := s.overBudget(ctx); over {
				return status
			}
		}
		s.result.Expanded++
		s.note(trace.Expand, n)
		var found bool
		if s.selective != nil {
			steps, found = s.expandPartly(n, steps)
		} else {
			steps = s.problem.Successors(node.state, steps[:0])
			found = s.offerAll(n, node, steps)
		}
		if found {
			return Found
		}
		if len(steps) > manySteps {
			s.nextCheck = s.result.Expanded
		}
	}
	return Exhausted
}

// offerAll offers each successor of a node, and reports whether the early goal
// test has ended the search.
func (s *searcher[S, K]) offerAll(n int32, from *node[S], steps []Step[S]) bool {
	// In many problems one successor in two or three only undoes the last move.
	// That is never a better path, and needs no looking up.
	var before K
	undoable := s.options.Mode != Tree && from.parent != trace.None
	if undoable {
		before = s.problem.Key(s.nodes.at(from.parent).state)
	}
	for i := range steps {
		s.result.Generated++
		step := &steps[i]
		if key := s.problem.Key(step.State); !undoable || key != before {
			if s.offer(n, step, key, from.g+step.Cost, from.depth+1) {
				return true
			}
		} else if s.observe != nil {
			s.tellDrop(from.parent, n, step.Action, from.g+step.Cost)
		}
	}
	return false
}

func (s *searcher[S, K]) restart() {
	s.nodes.length, s.waiting = 0, 0
	s.frontier.clear()
	s.reached.clear()
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Round, Opens: s.made > 0, A: s.bound}, trace.None, trace.None)
	}
}

// pop takes the best waiting node out of the frontier.
func (s *searcher[S, K]) pop() (int32, *node[S]) {
	if len(s.frontier.heap) > s.waiting {
		s.discardEvicted()
	}
	n, priority := s.frontier.pop()
	best := s.nodes.at(n)
	best.waiting = false
	s.waiting--
	if priority > s.result.Bound && s.options.Algorithm == AStar {
		s.result.Bound = priority
	}
	if s.options.Mode != Graph && s.options.Algorithm.DepthFirst() {
		// Whatever is deeper than the deepest waiting node is finished with.
		for s.nodes.at(s.nodes.length-1).depth > best.depth {
			s.nodes.length--
		}
	}
	if s.observe != nil {
		s.discardEvicted() // so that it can tell a tie
		s.tellPop(n, priority)
	}
	return n, best
}

// discardEvicted makes the frontier's best node one that is still waiting.
func (s *searcher[S, K]) discardEvicted() {
	for len(s.frontier.heap) > s.waiting && !s.nodes.at(s.frontier.heap[0].node).waiting {
		s.frontier.pop()
	}
}

// offer adds a successor of parent to the frontier, unless it is a repeat or is
// beyond the bound. It reports whether the early goal test has ended the search.
func (s *searcher[S, K]) offer(parent int32, step *Step[S], key K, g float64, depth int32) bool {
	var slot *slot
	twin := int32(trace.None)
	switch s.options.Mode {
	case Graph:
		slot = s.lookUp(key)
		twin = slot.node()
	case Acyclic:
		twin = s.ancestor(parent, key)
	}
	if twin != trace.None && (slot == nil || !s.improves(g, depth, s.nodes.at(twin))) {
		if s.observe != nil {
			s.tellDrop(twin, parent, step.Action, g)
		}
		return false
	}

	h := s.estimate(step.State)
	if why := s.refusal(g, h); why != trace.Plain {
		if s.observe != nil {
			s.tellNew(trace.Event{Kind: trace.Prune, Why: why, Action: step.Action, A: g, B: h}, parent, step.State)
		}
		return false
	}

	why := trace.Plain
	if twin != trace.None {
		why = s.supersede(twin, parent, g)
	}
	n := s.push(parent, step, g, h, depth)
	if slot != nil {
		s.reached.set(slot, n)
	}
	if s.observe != nil {
		s.numbers = append(s.numbers[:n], s.made)
		s.tellNew(trace.Event{Kind: trace.Push, Why: why, Action: step.Action, A: g, B: h}, parent, step.State)
	}
	if s.options.EarlyGoal && s.problem.IsGoal(step.State) {
		s.finish(n)
		return true
	}
	return false
}

// improves reports whether a new path to a state should take the place of the old.
func (s *searcher[S, K]) improves(g float64, depth int32, old *node[S]) bool {
	switch s.options.Algorithm {
	case DFS:
		return old.waiting && depth > old.depth // it would leave the frontier first
	case IDS:
		return depth < old.depth
	case AStar:
		return g < old.g && (old.waiting || !s.options.NoReopen)
	case UCS, IDAStar:
		return g < old.g
	}
	return false // the first path would leave the frontier no later
}

// refusal returns why a node may not join the frontier, or trace.Plain if it may.
func (s *searcher[S, K]) refusal(g, h float64) trace.Reason {
	if h > math.MaxFloat64 {
		return trace.Hopeless
	}
	if s.options.Algorithm == IDAStar {
		if f := s.options.F(g, h); f > s.bound {
			s.nextBound = min(s.nextBound, f)
			return trace.OverBound
		}
	}
	return trace.Plain
}

// supersede retires the old node of a state, and returns why the new one is pushed.
func (s *searcher[S, K]) supersede(old, parent int32, g float64) trace.Reason {
	if !s.nodes.at(old).waiting {
		return trace.Reopening
	}
	s.nodes.at(old).waiting = false
	s.waiting--
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Evict, A: g}, old, parent)
	}
	return trace.Replacing
}

func (s *searcher[S, K]) push(parent int32, step *Step[S], g, h float64, depth int32) int32 {
	n := s.nodes.add()
	child := s.nodes.at(n)
	child.state, child.g, child.parent, child.action, child.depth, child.waiting = step.State, g, parent, step.Action, depth, true
	if !s.frontier.inOrder {
		priority, tie := s.options.Rank(g, h, int(depth))
		s.frontier.push(priority, tie, n, s.options.Ties == Newest)
		if s.selective != nil {
			s.estimates = append(s.estimates, h)
		}
	}
	s.waiting++
	s.result.PeakFrontier = max(s.result.PeakFrontier, s.waiting)
	s.result.Depth = max(s.result.Depth, int(depth))
	return n
}

func (s *searcher[S, K]) estimate(state S) float64 {
	if s.heuristic == nil {
		return 0
	}
	return s.heuristic.Estimate(state)
}

// ancestor returns the node with the given key on the path to n, or trace.None.
func (s *searcher[S, K]) ancestor(n int32, key K) int32 {
	for n != trace.None && s.problem.Key(s.nodes.at(n).state) != key {
		n = s.nodes.at(n).parent
	}
	return n
}

// overBudget reports whether there may be no further expansion, and why.
func (s *searcher[S, K]) overBudget(ctx context.Context) (Status, bool) {
	const every = 64
	if s.nextCheck += every; s.options.MaxNodes > 0 {
		if s.result.Expanded >= s.options.MaxNodes {
			return OutOfNodes, true
		}
		s.nextCheck = min(s.nextCheck, s.options.MaxNodes)
	}
	if ctx.Err() != nil {
		return Cancelled, true
	}
	const mostNodes = math.MaxInt32 / 2
	return OutOfMemory, s.nodes.length > mostNodes || s.options.MaxBytes > 0 && s.bytes() > s.options.MaxBytes
}

// bytes estimates the memory in use. The frontier counts double, for the room it grows into.
func (s *searcher[S, K]) bytes() int64 {
	total := int64(s.nodes.length)*int64(unsafe.Sizeof(node[S]{})) + 2*s.frontier.bytes() + s.reached.bytes() + 16*int64(len(s.estimates))
	if sized, ok := s.problem.(Sized); ok {
		total += sized.Bytes()
	}
	return total
}

// finish puts the path to a goal into the result.
func (s *searcher[S, K]) finish(goal int32) {
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Goal, Opens: s.options.EarlyGoal}, goal, s.nodes.at(goal).parent)
	}
	s.result.Cost = s.nodes.at(goal).g
	s.result.Path = make([]Step[S], s.nodes.at(goal).depth)
	for n := s.nodes.at(goal); n.parent != trace.None; n = s.nodes.at(n.parent) {
		s.result.Path[n.depth-1] = Step[S]{State: n.state, Action: n.action, Cost: n.g - s.nodes.at(n.parent).g}
	}
}
