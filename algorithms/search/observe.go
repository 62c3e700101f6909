package search

import "github.com/frontier/frontier/algorithms/trace"

// note tells the observer, if there is one, of an event that needs only its node.
func (s *searcher[S, K]) note(kind trace.Kind, n int32) {
	if s.observe != nil {
		s.tell(trace.Event{Kind: kind}, n, s.nodes.at(n).parent)
	}
}

// tell sends an event about known nodes, under the trace's numbers for them.
func (s *searcher[S, K]) tell(e trace.Event, n, parent int32) {
	var none S
	e.Node, e.Parent = s.number(n), s.number(parent)
	s.observe(e, none)
}

// tellNew sends an event about a new node, and numbers it.
func (s *searcher[S, K]) tellNew(e trace.Event, parent int32, state S) {
	e.Node, e.Parent = s.nodeCount, s.number(parent)
	s.nodeCount++
	s.observe(e, state)
}

// mostCountedStates limits the memory with which a tree search notices a second expansion. No recording is as long.
const mostCountedStates = 1 << 22

// inheritExpansions gives a new node the count of the node whose slot it is about to take, if there is one.
func (s *searcher[S, K]) inheritExpansions(n int32, slot *slot) {
	count := int32(0)
	if slot != nil && slot.node() != trace.None {
		count = s.expansions[slot.node()]
	}
	s.expansions = append(s.expansions[:n], count)
}

// tellExpand tells of an expansion, and whether its state has been expanded before.
func (s *searcher[S, K]) tellExpand(n int32, from *node[S]) {
	e := trace.Event{Kind: trace.Expand}
	key := s.problem.Key(from.state)
	before := s.expansions[n]
	s.expansions[n]++
	if s.options.Mode != Graph {
		before = s.treeExpansions[key]
		if len(s.treeExpansions) < mostCountedStates {
			s.treeExpansions[key]++
		}
	}
	if before > 0 {
		e.Why, e.A = trace.Reopening, float64(before)
	}
	if before > 0 && s.options.Mode == Tree && s.ancestor(from.parent, key) != trace.None {
		e.Why = trace.OnPath
	}
	s.tell(e, n, from.parent)
}

// uncountExpansion takes back the count of an expansion that is yet to be finished.
func (s *searcher[S, K]) uncountExpansion(n int32) {
	s.expansions[n]--
	if key := s.problem.Key(s.nodes.at(n).state); s.treeExpansions[key] > 0 {
		s.treeExpansions[key]--
	}
}

func (s *searcher[S, K]) tellPop(n int32, priority float64) {
	e := trace.Event{Kind: trace.Pop, Opens: true}
	f := &s.frontier
	tiedInHeap := len(f.heap) > 0 && f.heap[0].priority == priority
	tiedInQueue := f.inOrder && s.waiting > 0 && s.nodes.at(f.next).depth == s.nodes.at(n).depth
	if tiedInHeap || tiedInQueue {
		e.Why = trace.Tied
	}
	s.tell(e, n, s.nodes.at(n).parent)
}

// noteDrop tells the observer, if there is one, of a successor that repeats an old node.
func (s *searcher[S, K]) noteDrop(old, parent, action int32, g float64) {
	if s.observe != nil {
		s.tellDrop(old, parent, action, g)
	}
}

func (s *searcher[S, K]) tellDrop(old, parent, action int32, g float64) {
	why := trace.Explored
	if s.options.Mode == Acyclic {
		why = trace.OnPath
	} else if s.nodes.at(old).waiting {
		why = trace.Waiting
	}
	s.tell(trace.Event{Kind: trace.Drop, Why: why, Action: action, A: g}, old, parent)
}

func (s *searcher[S, K]) number(n int32) int32 {
	if n == trace.None {
		return trace.None
	}
	return s.numbers[n]
}

var stopReasons = [...]trace.Reason{
	Exhausted: trace.Exhausted, OutOfNodes: trace.OutOfNodes, OutOfMemory: trace.OutOfMemory, Cancelled: trace.Cancelled,
}

// noteStop tells the observer, if there is one, why a search has ended without a goal.
func (s *searcher[S, K]) noteStop() {
	if s.result.Status != Found && s.observe != nil {
		s.tell(trace.Event{Kind: trace.Stop, Why: stopReasons[s.result.Status], Opens: true}, trace.None, trace.None)
	}
}
