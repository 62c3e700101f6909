package lens

import (
	"cmp"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
)

// TreeSpy records a search of a game tree that is seen only from outside: its shape,
// and none of its values.
type TreeSpy[S any] struct {
	reel    *TreeReel
	observe adversarial.Observer[S]
	toMove  func(S) adversarial.Player
	made    int32
}

// SpyTree returns a spy that records on w, which must not be nil.
func SpyTree[S any](w *Watch, title string, toMove func(S) adversarial.Player, a TreeAdapter[S]) *TreeSpy[S] {
	s := &TreeSpy[S]{toMove: toMove}
	s.reel, s.observe = watchTree(w, TreeSearch{Title: title, Conventions: "values cannot be seen", Observed: true}, a)
	return s
}

func (s *TreeSpy[S]) add(n *Sighted[S], parent int32) {
	player := trace.MaxMoves + trace.Reason(s.toMove(n.State))
	s.observe(trace.Event{Kind: trace.Child, Why: player, Node: s.made, Parent: parent, Action: n.Action}, n.State)
	s.made++
	n.node = s.made
}

// Expand records a call for the moves of the named mover. A state that is in no tree
// yet, or is expanded a second time, becomes the root of a new round.
func (s *TreeSpy[S]) Expand(n *Sighted[S], mover, where string, successors []*Sighted[S]) {
	var none S
	rooted := n.node == 0
	if rooted {
		s.observe(trace.Event{Kind: trace.Round, Opens: s.made > 0, Node: trace.None, Parent: trace.None, A: math.Inf(1)}, none)
		s.add(n, trace.None)
	}
	node := n.node - 1
	s.reel.mu.Lock()
	if !s.reel.truncated {
		s.reel.calls = append(s.reel.calls, treeCall{cmp.Or(where, "The agent"), mover})
	}
	s.reel.mu.Unlock()
	s.observe(trace.Event{Kind: trace.Enter, Opens: !rooted || node == 0, Node: node}, none)
	s.observe(trace.Event{Kind: trace.Expand, Node: node, A: float64(len(successors))}, none)
	for _, successor := range successors {
		s.add(successor, node)
	}
	n.node = 0
}

type treeCall struct{ where, mover string }

// observedLine is Line for a tree that a spy recorded.
func (r *TreeReel) observedLine(position int, events []trace.Event, fine bool) Line {
	e := observedSubject(events)
	if fine {
		e = events[len(events)-1]
	}
	line := Line{Kind: treeKinds[e.Kind], Say: "The agent's calls are shown as a tree. Its values and cuts cannot be seen."}
	if e.Kind == trace.Round {
		return line
	}
	line.Fields = r.fields(position, e)
	if e.Kind != trace.Expand {
		line.Say = r.sayEvent(position, e)
		return line
	}
	tally := r.log.Tally(position)
	c := r.calls[tally.Count(trace.Expand)-1]
	line.Say = fmt.Sprintf("%s asked for the moves of %s at %s, and got %s.", c.where, c.mover, r.place(e.Node), Count(int(e.A)))
	line.Fields = append(line.Fields, Field{"where", c.where})
	return line
}
