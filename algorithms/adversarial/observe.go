package adversarial

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
)

var (
	playerReasons = [...]trace.Reason{Max: trace.MaxMoves, Min: trace.MinMoves, Chance: trace.ChanceMoves, Nobody: trace.GameOver}
	stopReasons   = [...]trace.Reason{OutOfNodes: trace.OutOfNodes, Cancelled: trace.Cancelled}
)

// recorder numbers nodes for an observer, and does nothing without one.
type recorder[S any] struct {
	observe   Observer[S]
	nodeCount int32
}

func (r *recorder[S]) tell(e trace.Event) {
	if r.observe != nil {
		var none S
		r.observe(e, none)
	}
}

// tellChild tells the observer, which there must be, of a new node.
func (r *recorder[S]) tellChild(parent int32, step Step[S], player Player) {
	r.observe(trace.Event{Kind: trace.Child, Why: playerReasons[player], Node: r.nodeCount, Parent: parent, Action: step.Action, A: step.Probability}, step.State)
	r.nodeCount++
}

func (r *recorder[S]) stop(status Status) {
	r.tell(trace.Event{Kind: trace.Stop, Why: stopReasons[status], Opens: true, Node: trace.None, Parent: trace.None})
}

// noteRound tells the observer, if there is one, that a round begins. It returns the number of the round's root.
func (s *searcher[S, K]) noteRound(root Step[S], depth int, why trace.Reason) int32 {
	if s.observe == nil {
		return 0
	}
	s.expanded = map[uint64]bool{}
	limit := float64(depth)
	if depth == unlimited {
		limit = math.Inf(1)
	}
	s.tell(trace.Event{Kind: trace.Round, Why: why, Opens: s.nodeCount > 0, Node: trace.None, Parent: trace.None, A: limit})
	s.tellChild(trace.None, root, s.player(root.State))
	return s.nodeCount - 1
}

// tellEnter tells of a node's window, and whether the node repeats an ancestor.
func (s *searcher[S, K]) tellEnter(n *node[S], alpha, beta float64) {
	if !s.options.Prune { // the window has no effect
		alpha, beta = math.Inf(-1), math.Inf(1)
	}
	e := trace.Event{Kind: trace.Enter, Opens: true, Node: n.number, A: alpha, B: beta}
	key := s.game.Key(n.step.State)
	if slices.Contains(s.keys[:n.ply], key) {
		e.Why = trace.OnPath
	}
	s.keys = append(s.keys[:n.ply], key)
	s.tell(e)
}

// mostNotedPositions limits the memory with which a second expansion is noticed. No recording is as long.
const mostNotedPositions = 1 << 21

var keySeed = maphash.MakeSeed()

// tellExpand tells of a node's moves, and whether its position has been expanded before.
func (s *searcher[S, K]) tellExpand(n *node[S]) {
	e := trace.Event{Kind: trace.Expand, Node: n.number}
	hash := maphash.Comparable(keySeed, s.keys[n.ply])
	if s.expanded[hash] {
		e.Why = trace.Reopening
	} else if len(s.expanded) < mostNotedPositions {
		s.expanded[hash] = true
	}
	s.tell(e)
	for _, move := range n.moves {
		s.tellChild(n.number, move, s.player(move.State))
	}
}

// noteShare tells the observer, if there is one, that a chance node's ith move has been added to its mean.
func (s *searcher[S, K]) noteShare(n *node[S], i int, v, mean bounds) {
	s.tell(trace.Event{Kind: trace.Backup, Node: n.firstChild + int32(i), Parent: n.number, A: v.value, B: mean.value})
}
