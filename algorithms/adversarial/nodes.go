package adversarial

import (
	"github.com/frontier/frontier/algorithms/trace"
)

// searcher is one search in progress.
type searcher[S any, K comparable] struct {
	recorder[S]
	transpositions[K]
	game       Game[S, K]
	endless    Endless[S] // nil unless unfinished leaves are valued at their ceiling
	scored     Scored[S]
	options    Options
	done       <-chan struct{}
	rootPlayer Player
	result     Result[S]

	nodes []*node[S] // one for each ply, used again and again
	moves []Step[S]  // of every node on the path, in one stack
	keys  []K        // of every node on the path; kept only for an observer

	expanded map[uint64]bool // the hashed keys of this round's expansions; kept only for an observer

	cutOff      bool    // the depth limit has been met below the present node
	safest      int     // the root's move with the highest floor
	safestFloor float64 // that floor
}

// node is a position on the path that is being searched.
type node[S any] struct {
	step   *Step[S] // the move that leads to it, with the position
	player Player
	ply    int
	depth  int    // how much further the search may look
	number int32  // in the trace
	serial serial // in the transposition table

	// These are set by expand.
	moves        []Step[S]
	firstChild   int32 // the number of the first move's node
	childDepth   int
	best         int  // the first of the best moves so far
	cutOffBefore bool // searcher.cutOff as it was
}

// child returns the node that a move leads to. It is valid until the next node of its ply is asked for.
func (s *searcher[S, K]) child(n *node[S], i int) *node[S] {
	c := s.nodes[n.ply+1]
	c.step, c.depth, c.number = &n.moves[i], n.childDepth, n.firstChild+int32(i)
	return c
}

// enter begins the visit of a node.
func (s *searcher[S, K]) enter(n *node[S], alpha, beta float64) {
	s.result.Depth = max(s.result.Depth, n.ply)
	if s.observe != nil {
		s.tellEnter(n, alpha, beta)
	}
	n.player = s.player(n.step.State)
}

// usesDepth reports whether a node's move counts toward the depth limit.
func (s *searcher[S, K]) usesDepth(n *node[S]) bool {
	return !s.options.InTurns || n.player == s.rootPlayer
}

func (s *searcher[S, K]) atDepthLimit(n *node[S]) bool { return n.depth == 0 && s.usesDepth(n) }

// evaluate returns the value of a leaf: the game's result or, at the depth limit, an estimate.
func (s *searcher[S, K]) evaluate(n *node[S]) bounds {
	var v bounds
	var why trace.Reason
	switch {
	case n.player == Nobody:
		v, why = exactly(s.game.Value(n.step.State)), trace.GameOver
	case s.endless != nil:
		v, why = unfinished(s.endless.UpperBound(n.step.State)), trace.Unfinished
	default:
		v, why = exactly(s.game.Value(n.step.State)), trace.Estimated
	}
	s.cutOff = s.cutOff || n.player != Nobody
	s.result.Leaves++
	s.tell(trace.Event{Kind: trace.Leaf, Why: why, Node: n.number, A: v.value})
	return v
}

// expand gives a node its moves, in the order in which to try them. It reports false if a budget has run out.
func (s *searcher[S, K]) expand(n *node[S]) bool {
	s.result.Status = overBudget(s.result.Expanded, s.options.MaxNodes, s.done)
	if s.stopped() {
		return false
	}
	from := len(s.moves)
	s.moves = s.game.Successors(n.step.State, s.moves)
	n.moves, n.firstChild, n.best = s.moves[from:], s.nodeCount, 0
	s.result.Expanded++
	s.result.Generated += len(n.moves)

	n.childDepth = n.depth
	if s.usesDepth(n) && n.depth != unlimited {
		n.childDepth--
	}
	n.cutOffBefore, s.cutOff = s.cutOff, false
	if len(s.nodes) == n.ply+1 {
		s.nodes = append(s.nodes, &node[S]{ply: n.ply + 1})
	}

	if n.player == Chance && s.game.ToMove(n.step.State) == Min {
		makeEquallyLikely(n.moves)
	}
	if s.options.Order && n.player != Chance && len(n.moves) > 1 {
		s.order(n)
	}
	if s.observe != nil {
		s.tellExpand(n)
	}
	return true
}

// backUp notes that a node's ith move, whose value is v, has changed the node's value from old to updated. It returns updated.
func (s *searcher[S, K]) backUp(n *node[S], i int, v, old, updated bounds) bounds {
	if updated.value != old.value {
		n.best = i
	}
	if n.ply == 0 && (i == 0 || v.floor > s.safestFloor) {
		s.safest, s.safestFloor = i, v.floor
	}
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Backup, Why: v.kind(), Node: n.firstChild + int32(i), Parent: n.number, A: v.value, B: updated.value})
	}
	return updated
}

func (s *searcher[S, K]) cut(n *node[S], value, bound float64) {
	s.result.Cuts++
	s.tell(trace.Event{Kind: trace.Cut, Opens: true, Node: n.number, A: value, B: bound})
}

// leave ends the visit of an expanded node, and returns its value.
func (s *searcher[S, K]) leave(n *node[S], v bounds) bounds {
	s.moves = s.moves[:len(s.moves)-len(n.moves)]
	if !s.stopped() {
		if n.serial != unknown {
			s.remember(n, v)
		}
		if s.observe != nil {
			s.tell(trace.Event{Kind: trace.Return, Why: v.kind(), Opens: true, Node: n.number, A: v.value})
		}
	}
	s.cutOff = s.cutOff || n.cutOffBefore
	return v
}

// stopped reports whether a budget has run out. The values that are returned from then on mean nothing.
func (s *searcher[S, K]) stopped() bool { return s.result.Status != Decided }

// overBudget returns why there may be no further expansion, or Decided if there may.
func overBudget(expanded, most int, done <-chan struct{}) Status {
	if most > 0 && expanded >= most {
		return OutOfNodes
	}
	if expanded%64 == 0 {
		select {
		case <-done:
			return Cancelled
		default:
		}
	}
	return Decided
}
