package search

import (
	"context"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
)

// Solve searches a problem. The same problem and options give the same result
// and the same events, unless ctx ends the search. The observer may be nil.
func Solve[S any, K comparable](ctx context.Context, p Problem[S, K], o Options, observe Observer[S]) Result[S] {
	s := searcher[S, K]{problem: p, options: o, strategy: *strategies[o.Algorithm], observe: observe, reached: newTable[K]()}
	defer s.release()
	if s.strategy.informed {
		s.heuristic, _ = p.(Informed[S])
	}
	if o.Ties == Alphabetical {
		s.named, _ = p.(Named[S])
	}
	if o.Partial && o.Algorithm == AStar {
		s.selective, _ = p.(Selective[S])
	}
	s.frontier.inOrder = o.Algorithm == BFS && o.Ties != Newest && o.Chooser == nil
	s.result.Status = s.deepen(ctx)
	s.noteStop()
	return s.result
}

// searcher is one search in progress. Nodes are known by their indices.
type searcher[S any, K comparable] struct {
	problem   Problem[S, K]
	heuristic Informed[S] // nil if h is 0
	named     Named[S]    // nil unless ties are alphabetical
	options   Options
	strategy  strategy
	result    Result[S]
	nextCheck int // the count of expansions at which the budgets are next looked at

	nodes      nodes[S]
	frontier   frontier
	waiting    int // the frontier's size, without the evicted nodes still in it
	reached    table[K]
	expanding  expansion[K]
	successors []Step[S] // of that expansion

	limit     float64 // of this round; infinite if the strategy has no bound
	nextLimit float64 // the lowest depth or f that has exceeded the limit

	selective Selective[S] // nil unless expansions are partial
	estimates []float64    // the h of each of nodes, kept only then
	leftOut   float64      // the lowest estimate among the successors that the expansion has left out

	observe   Observer[S]
	numbers   []int32 // the trace's number for each of nodes, which reuses indices
	nodeCount int32
	// How often a state has been expanded in this round: in graph search by its latest node, and otherwise by its key.
	expansions     []int32
	treeExpansions map[K]int32
}

// expansion is what the successors of the node being expanded have in common.
type expansion[K comparable] struct {
	path
	// grandparent is that node's parent, or trace.None if it has none or repeated states are not dropped.
	grandparent    int32
	grandparentKey K
}

// expand returns a node's successors, which stay valid until the next call.
func (s *searcher[S, K]) expand(n int32, from *node[S]) []Step[S] {
	s.result.Expanded++
	if s.observe != nil {
		s.tellExpand(n, from)
	}
	if s.selective != nil {
		s.successors, s.leftOut = s.selective.SuccessorsWithin(from.state, s.estimates[n], s.successors[:0])
	} else {
		s.successors = s.problem.Successors(from.state, s.successors[:0])
	}
	if s.named != nil {
		slices.SortStableFunc(s.successors, func(a, b Step[S]) int { return s.named.NameRank(a.State) - s.named.NameRank(b.State) })
	}
	if len(s.successors) > manySuccessors {
		s.nextCheck = s.result.Expanded
	}
	s.expanding.path, s.expanding.grandparent = path{from.g, from.depth}, trace.None
	if s.options.Mode != Tree && from.parent != trace.None {
		s.expanding.grandparent = from.parent
		s.expanding.grandparentKey = s.problem.Key(s.nodes.at(from.parent).state)
	}
	return s.successors
}

// isEarlyGoal reports whether a node that has just been inserted, if one has, ends the search.
func (s *searcher[S, K]) isEarlyGoal(n int32) bool {
	return s.options.EarlyGoal && s.isGoal(n)
}

func (s *searcher[S, K]) isGoal(n int32) bool {
	return n != trace.None && s.problem.IsGoal(s.nodes.at(n).state)
}

// found puts the path to a goal into the result.
func (s *searcher[S, K]) found(goal int32) Status {
	last := s.nodes.at(goal)
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Goal, Opens: s.options.EarlyGoal}, goal, last.parent)
	}
	s.result.Cost = last.g
	s.result.Path = make([]Step[S], last.depth)
	for n := last; n.parent != trace.None; n = s.nodes.at(n.parent) {
		s.result.Path[n.depth-1] = Step[S]{State: n.state, Action: n.action, Cost: n.g - s.nodes.at(n.parent).g}
	}
	return Found
}
