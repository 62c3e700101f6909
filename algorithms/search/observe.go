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
