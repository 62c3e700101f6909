package observe

import (
	"math"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// Node is a state that an agent's own program was seen to make.
type Node[S any] struct {
	State  S
	Parent *Node[S] // nil if it is not known
	Action int32

	latest  int32   // one more than its latest node in the recording, or 0
	waiting []int32 // those of its nodes that are in the frontier
}

// Search records a search that is seen only from outside.
type Search[S any] struct {
	notes     lens.Notes
	observe   search.Observer[S]
	place     func(S) (scene.Point, uint64)
	nodeCount int32

	frontier int // the number of the program's container that is taken to be the frontier, or 0 for none
	size     int
	popped   *Node[S] // in this step, and not yet expanded
	// Without a container, successors join the frontier only once it is plain that no
	// container is about to get them, and only the first at each place.
	pending []*Node[S]
	first   map[[2]any]*Node[S]
}

// NewSearch returns a recorder that records on w, which must not be nil. The adapter must have a Place.
func NewSearch[S any](w *lens.Watch, title string, a lens.SearchAdapter[S]) *Search[S] {
	s := &Search[S]{place: a.Place, first: map[[2]any]*Node[S]{}}
	s.observe, s.notes = lens.ObserveSearch(w, title, a)
	return s
}

func (s *Search[S]) tell(e trace.Event) {
	var none S
	s.observe(e, none)
}

// add makes a node for a state, in the frontier if the event is a Push.
func (s *Search[S]) add(e trace.Event, n *Node[S]) {
	if s.nodeCount == 0 {
		s.tell(trace.Event{Kind: trace.Round, Node: trace.None, Parent: trace.None, A: math.Inf(1)})
	}
	e.Node = s.nodeCount
	e.Parent = trace.None
	e.Action = n.Action
	if n.Parent != nil && n.Parent.latest == 0 { // the parent was never pushed, and gets a node only to complete the path
		s.add(trace.Event{Kind: trace.Prune, Opens: e.Opens}, n.Parent)
		e.Node, e.Opens = s.nodeCount, false
	}
	if n.Parent != nil {
		e.Parent = n.Parent.latest - 1
	}
	s.observe(e, n.State)
	s.nodeCount++
	if e.Kind == trace.Push {
		n.waiting = append(n.waiting, e.Node)
		s.size++
	}
	n.latest = s.nodeCount
}

// remove takes a state out of the frontier, and reports whether it was there.
func (s *Search[S]) remove(e trace.Event, n *Node[S]) bool {
	if len(n.waiting) == 0 {
		return false
	}
	e.Node = n.waiting[0]
	n.waiting = n.waiting[1:]
	s.size--
	s.tell(e)
	return true
}

func (s *Search[S]) key(n *Node[S]) [2]any {
	at, layer := s.place(n.State)
	return [2]any{at, layer}
}

// Flush records what was held back. It is to be called when the decision is over.
func (s *Search[S]) Flush() {
	for _, n := range s.pending {
		if key := s.key(n); s.first[key] == nil {
			s.first[key] = n
			s.add(trace.Event{Kind: trace.Push}, n)
		}
	}
	s.pending = nil
}

// Expand records a call of the successor function, made at a place in the program.
func (s *Search[S]) Expand(n *Node[S], where string, successors []*Node[S]) {
	s.Flush()
	if s.frontier == 0 {
		if s.nodeCount == 0 {
			s.pending = []*Node[S]{n}
			s.Flush()
		}
		s.pending = successors
		if s.remove(trace.Event{Kind: trace.Pop, Opens: true}, n) {
			s.popped = n
		}
	}
	opens := s.popped != n
	if n.latest == 0 {
		s.add(trace.Event{Kind: trace.Prune, Opens: true}, n)
		opens = false
	}
	s.notes.Call(where, len(successors))
	s.tell(trace.Event{Kind: trace.Expand, Opens: opens, Node: n.latest - 1})
	if earlier := s.first[s.key(n)]; earlier != nil && s.frontier == 0 {
		s.remove(trace.Event{Kind: trace.Evict}, earlier)
	}
	s.popped = nil
}

// Push records that a state was put in one of the program's containers, numbered from 1.
// A container is taken for the frontier if it gets a state while the frontier is empty, or if
// it gets the start after another container has held the frontier, as when a search begins anew.
func (s *Search[S]) Push(container int, order lens.Order, n *Node[S], priority string) {
	if container != s.frontier {
		if s.size > 0 && (n.Parent != nil || s.frontier == 0) {
			return
		}
		if s.size > 0 {
			s.tell(trace.Event{Kind: trace.Round, Opens: true, Node: trace.None, Parent: trace.None, A: math.Inf(1)})
			n.waiting = nil
		}
		s.frontier = container
		s.size = 0
		s.pending = nil
		s.notes.Order(order)
	}
	e := trace.Event{Kind: trace.Push}
	if order == lens.Priority {
		first, rest, _ := strings.Cut(priority+",", ",")
		second, _, _ := strings.Cut(rest, ",")
		e.A, e.B = parsePriority(first), parsePriority(second)
	}
	s.add(e, n)
	if order == lens.Priority {
		s.notes.Priority(n.latest-1, priority)
	}
}

// parsePriority reads one part of a priority. A part that is not a number counts as 0.
func parsePriority(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) {
		return 0
	}
	return value
}

// Pop records that a state was taken from a container for its turn.
func (s *Search[S]) Pop(container int, n *Node[S]) {
	if container == s.frontier && s.remove(trace.Event{Kind: trace.Pop, Opens: true}, n) {
		s.popped = n
	}
}

// Evict records that a state left a container for a better one.
func (s *Search[S]) Evict(container int, n *Node[S]) {
	if container == s.frontier {
		s.remove(trace.Event{Kind: trace.Evict}, n)
	}
}
