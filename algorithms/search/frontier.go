package search

import "github.com/frontier/frontier/algorithms/trace"

// push makes a node, adds it to the frontier and, given a slot, marks its state as reached.
func (s *searcher[S, K]) push(parent int32, step *Step[S], p path, h float64, slot *slot, why trace.Reason) int32 {
	n := s.nodes.add()
	child := s.nodes.at(n)
	child.state, child.parent, child.action = step.State, parent, step.Action
	child.g, child.depth, child.waiting = p.g, p.depth, true
	if !s.frontier.inOrder {
		priority := s.strategy.priority(&s.options, p.g, h, int(p.depth))
		tie := s.options.tie(h)
		if s.named != nil {
			tie = float64(s.named.NameRank(step.State))
		}
		s.frontier.push(priority, tie, n, s.options.Ties == Newest)
		if s.selective != nil {
			s.estimates = append(s.estimates, h)
		}
	}
	if s.observe != nil {
		s.inheritExpansions(n, slot)
	}
	if slot != nil {
		s.reached.set(slot, n)
	}
	s.waiting++
	s.result.PeakFrontier = max(s.result.PeakFrontier, s.waiting)
	s.result.Depth = max(s.result.Depth, int(p.depth))
	if s.observe != nil {
		s.numbers = append(s.numbers[:n], s.nodeCount)
		s.tellNew(trace.Event{Kind: trace.Push, Why: why, Action: step.Action, A: p.g, B: h}, parent, step.State)
	}
	return n
}

// pop takes the best waiting node out of the frontier.
func (s *searcher[S, K]) pop() (int32, *node[S]) {
	if len(s.frontier.heap) > s.waiting {
		s.discardEvicted()
	}
	if s.options.Chooser != nil {
		s.promoteChosen()
	}
	first := s.frontier.pop()
	n, priority := first.node, first.priority
	best := s.nodes.at(n)
	best.waiting = false
	s.waiting--
	if priority > s.result.Bound && s.options.Algorithm == AStar {
		s.result.Bound = priority
	}
	if s.options.Mode != Graph && s.strategy.depthFirst {
		// Whatever is deeper than the deepest waiting node is finished with.
		for s.nodes.at(s.nodes.length-1).depth > best.depth {
			s.nodes.length--
		}
	}
	if s.observe != nil {
		s.discardEvicted() // so that tellPop compares with the next node that is really waiting
		s.tellPop(n, priority)
	}
	return n, best
}

// evict takes a state's old node, if it has one, out of the frontier. It returns why the new one is pushed.
func (s *searcher[S, K]) evict(old, parent int32, g float64) trace.Reason {
	if old == trace.None {
		return trace.Plain
	}
	return s.evictNode(old, parent, g)
}

func (s *searcher[S, K]) evictNode(old, parent int32, g float64) trace.Reason {
	if !s.nodes.at(old).waiting {
		return trace.Reopening
	}
	s.nodes.at(old).waiting = false // the heap keeps it until it comes to the top
	s.waiting--
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Evict, A: g}, old, parent)
	}
	return trace.Replacing
}

// discardEvicted makes the frontier's best node one that is still waiting.
func (s *searcher[S, K]) discardEvicted() {
	for len(s.frontier.heap) > s.waiting && !s.nodes.at(s.frontier.heap[0].node).waiting {
		s.frontier.pop()
	}
}
