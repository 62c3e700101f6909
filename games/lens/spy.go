package lens

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// Sighted is a state that an agent's own program was seen to make. A spy records
// such a program's calls in a reel, which holds only what was observed: no g, no h and no values.
type Sighted[S any] struct {
	State  S
	Parent *Sighted[S] // nil if it is not known
	Action int32

	node    int32   // one more than its latest node in the reel, or 0
	waiting []int32 // those of its nodes that are in the frontier
}

// Order is how an observed frontier is kept.
type Order string

// The orders.
const (
	Unordered Order = "" // the frontier was not seen; generated states stand in for it
	Stack     Order = "stack"
	Queue     Order = "queue"
	Priority  Order = "priority"
)

// observed is what a SearchReel knows besides its events, if a spy recorded it.
type observed struct {
	order      Order
	priorities map[int32]string // by node, as the program wrote them
	calls      pages[call]      // one for each expansion
}

type call struct {
	where      string
	successors int32
	generated  int32 // by this call and all before it
}

// SearchSpy records a search that is seen only from outside.
type SearchSpy[S any] struct {
	reel    *SearchReel
	observe search.Observer[S]
	place   func(S) (scene.Point, uint64)
	made    int32

	frontier int // which of the program's containers is taken for it, or 0 for none
	size     int
	popped   *Sighted[S] // in this step, and not yet expanded
	// Without a container, successors join the frontier only once it is plain that no
	// container is about to get them, and only the first at each place.
	pending []*Sighted[S]
	first   map[[2]any]*Sighted[S]
}

// SpySearch returns a spy that records on w, which must not be nil. The adapter must have a Place.
func SpySearch[S any](w *Watch, title string, a SearchAdapter[S]) *SearchSpy[S] {
	s := &SearchSpy[S]{place: a.Place, first: map[[2]any]*Sighted[S]{}}
	s.reel, s.observe = watchSearch(w, search.Options{Algorithm: search.UCS}, a)
	s.reel.title, s.reel.seen = title, &observed{priorities: map[int32]string{}}
	s.keepAs(Unordered)
	return s
}

func (s *SearchSpy[S]) keepAs(order Order) {
	s.reel.mu.Lock()
	defer s.reel.mu.Unlock()
	s.reel.seen.order = order
	s.reel.options.Ties = map[Order]search.Ties{Stack: search.Newest, Priority: search.LowestH}[order]
}

func (s *SearchSpy[S]) tell(e trace.Event) {
	var none S
	s.observe(e, none)
}

// add makes a node for a state, in the frontier if the event is a Push.
func (s *SearchSpy[S]) add(e trace.Event, n *Sighted[S]) {
	if s.made == 0 {
		s.tell(trace.Event{Kind: trace.Round, Node: trace.None, Parent: trace.None, A: math.Inf(1)})
	}
	e.Node, e.Parent, e.Action = s.made, trace.None, n.Action
	if n.Parent != nil && n.Parent.node == 0 { // it was passed through, and its node only completes the path
		s.add(trace.Event{Kind: trace.Prune, Opens: e.Opens}, n.Parent)
		e.Node, e.Opens = s.made, false
	}
	if n.Parent != nil {
		e.Parent = n.Parent.node - 1
	}
	s.observe(e, n.State)
	if s.made++; e.Kind == trace.Push {
		n.waiting, s.size = append(n.waiting, e.Node), s.size+1
	}
	n.node = s.made
}

// remove takes a state out of the frontier, and reports whether it was there.
func (s *SearchSpy[S]) remove(e trace.Event, n *Sighted[S]) bool {
	if len(n.waiting) == 0 {
		return false
	}
	e.Node, n.waiting, s.size = n.waiting[0], n.waiting[1:], s.size-1
	s.tell(e)
	return true
}

func (s *SearchSpy[S]) key(n *Sighted[S]) [2]any {
	at, layer := s.place(n.State)
	return [2]any{at, layer}
}

// Flush records what was held back. It is to be called when the decision is over.
func (s *SearchSpy[S]) Flush() {
	for _, n := range s.pending {
		if key := s.key(n); s.first[key] == nil {
			s.first[key] = n
			s.add(trace.Event{Kind: trace.Push}, n)
		}
	}
	s.pending = nil
}

// Expand records a call of the successor function, made at a place in the program.
func (s *SearchSpy[S]) Expand(n *Sighted[S], where string, successors []*Sighted[S]) {
	s.Flush()
	if s.frontier == 0 {
		if s.made == 0 {
			s.pending = []*Sighted[S]{n}
			s.Flush()
		}
		if s.pending = successors; s.remove(trace.Event{Kind: trace.Pop, Opens: true}, n) {
			s.popped = n
		}
	}
	opens := s.popped != n
	if n.node == 0 {
		s.add(trace.Event{Kind: trace.Prune, Opens: true}, n)
		opens = false
	}
	s.noteCall(where, len(successors))
	s.tell(trace.Event{Kind: trace.Expand, Opens: opens, Node: n.node - 1})
	if twin := s.first[s.key(n)]; twin != nil && s.frontier == 0 {
		s.remove(trace.Event{Kind: trace.Evict}, twin)
	}
	s.popped = nil
}

func (s *SearchSpy[S]) noteCall(where string, successors int) {
	s.reel.mu.Lock()
	defer s.reel.mu.Unlock()
	calls, c := &s.reel.seen.calls, call{where, int32(successors), int32(successors)}
	if calls.length > 0 {
		before := calls.at(calls.length - 1)
		if c.generated += before.generated; before.where == where {
			c.where = before.where // so that they share one string
		}
	}
	if !s.reel.truncated {
		calls.add(c)
	}
}

// Push records that a state was put in one of the program's containers, numbered from 1.
// A container is taken for the frontier if it gets a state while the frontier is empty, or if
// it gets the start after another container has held the frontier, as when a search begins anew.
func (s *SearchSpy[S]) Push(container int, order Order, n *Sighted[S], priority string) {
	if container != s.frontier {
		if s.size > 0 && (n.Parent != nil || s.frontier == 0) {
			return
		}
		if s.size > 0 {
			s.tell(trace.Event{Kind: trace.Round, Opens: true, Node: trace.None, Parent: trace.None, A: math.Inf(1)})
			n.waiting = nil
		}
		s.frontier, s.size, s.pending = container, 0, nil
		s.keepAs(order)
	}
	e := trace.Event{Kind: trace.Push}
	if order == Priority {
		first, rest, _ := strings.Cut(priority+",", ",")
		second, _, _ := strings.Cut(rest, ",")
		e.A, e.B = rank(first), rank(second)
	}
	s.add(e, n)
	s.reel.mu.Lock()
	defer s.reel.mu.Unlock()
	if order == Priority && !s.reel.truncated {
		s.reel.seen.priorities[n.node-1] = priority
	}
}

// rank reads one part of a priority. What is no number ranks as 0.
func rank(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) {
		return 0
	}
	return value
}

// Pop records that a state was taken from a container for its turn.
func (s *SearchSpy[S]) Pop(container int, n *Sighted[S]) {
	if container == s.frontier && s.remove(trace.Event{Kind: trace.Pop, Opens: true}, n) {
		s.popped = n
	}
}

// Evict records that a state left a container for a better one.
func (s *SearchSpy[S]) Evict(container int, n *Sighted[S]) {
	if container == s.frontier {
		s.remove(trace.Event{Kind: trace.Evict}, n)
	}
}

// Conventions is as for [Reel].
func (r *SearchReel) Conventions() string {
	if r.seen == nil {
		return r.conventions
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen.order == Unordered {
		return "the order is unknown"
	}
	return fmt.Sprint("the agent's own ", r.seen.order.container())
}

func (o Order) container() string {
	return map[Order]string{Unordered: "frontier", Stack: "Stack", Queue: "Queue", Priority: "PriorityQueue"}[o]
}
