package observe

import (
	"math"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

// Tree records a search of a game tree that is seen only from outside: its shape,
// and none of its values.
type Tree[S any] struct {
	call      func(where, mover string)
	observe   adversarial.Observer[S]
	toMove    func(S) adversarial.Player
	nodeCount int32
}

// NewTree returns a recorder that records on w, which must not be nil.
func NewTree[S any](w *lens.Watch, title string, toMove func(S) adversarial.Player, a lens.TreeAdapter[S]) *Tree[S] {
	s := &Tree[S]{toMove: toMove}
	s.observe, s.call = lens.ObserveTree(w, title, a)
	return s
}

func (s *Tree[S]) add(n *Node[S], parent int32) {
	player := trace.MaxMoves + trace.Reason(s.toMove(n.State))
	s.observe(trace.Event{Kind: trace.Child, Why: player, Node: s.nodeCount, Parent: parent, Action: n.Action}, n.State)
	s.nodeCount++
	n.latest = s.nodeCount
}

// Expand records a call for the moves of the named mover. A state that is in no tree
// yet, or is expanded a second time, becomes the root of a new round.
func (s *Tree[S]) Expand(n *Node[S], mover, where string, successors []*Node[S]) {
	var none S
	isRoot := n.latest == 0
	if isRoot {
		s.observe(trace.Event{Kind: trace.Round, Opens: s.nodeCount > 0, Node: trace.None, Parent: trace.None, A: math.Inf(1)}, none)
		s.add(n, trace.None)
	}
	node := n.latest - 1
	s.call(where, mover)
	s.observe(trace.Event{Kind: trace.Enter, Opens: !isRoot || node == 0, Node: node}, none)
	s.observe(trace.Event{Kind: trace.Expand, Node: node, A: float64(len(successors))}, none)
	for _, successor := range successors {
		s.add(successor, node)
	}
	n.latest = 0
}
