package lens

import (
	"cmp"
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
)

// Order is how an observed frontier is kept.
type Order string

// The orders.
const (
	Unordered Order = "" // the frontier was not seen; generated states stand in for it
	Stack     Order = "stack"
	Queue     Order = "queue"
	Priority  Order = "priority"
)

// observed is what a SearchReel knows besides its events, if the search was seen from outside.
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

// Notes takes what is seen of a program's search besides its events.
type Notes struct{ reel *SearchReel }

// ObserveSearch is [WatchSearch] for a program that is seen only from outside. Its reel holds
// only what was observed: no g and no h. The Watch must not be nil.
func ObserveSearch[S any](w *Watch, title string, a SearchAdapter[S]) (search.Observer[S], Notes) {
	reel, observe := watchSearch(w, search.Options{Algorithm: search.UCS}, a)
	reel.mu.Lock()
	defer reel.mu.Unlock()
	reel.title, reel.seen = title, &observed{priorities: map[int32]string{}}
	return observe, Notes{reel}
}

// Order notes how the frontier is kept.
func (n Notes) Order(order Order) {
	n.reel.mu.Lock()
	defer n.reel.mu.Unlock()
	n.reel.seen.order = order
	n.reel.options.Ties = map[Order]search.Ties{Stack: search.Newest, Priority: search.LowestH}[order]
}

// Priority notes a node's priority, as the program wrote it.
func (n Notes) Priority(node int32, priority string) {
	n.reel.mu.Lock()
	defer n.reel.mu.Unlock()
	if !n.reel.truncated {
		n.reel.seen.priorities[node] = priority
	}
}

// Call notes where in the program the next expansion is made, and how many successors it gets.
func (n Notes) Call(where string, successors int) {
	n.reel.mu.Lock()
	defer n.reel.mu.Unlock()
	calls, c := &n.reel.seen.calls, call{where, int32(successors), int32(successors)}
	if calls.length > 0 {
		before := calls.at(calls.length - 1)
		if c.generated += before.generated; before.where == where {
			c.where = before.where // so that they share one string
		}
	}
	if !n.reel.truncated {
		calls.add(c)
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

// ObserveTree is [WatchTree] for a program that is seen only from outside. Its reel holds the
// tree's shape, and no values. Before each expansion, call is to be told where in the program
// it is made and whose moves it asks for. The Watch must not be nil.
func ObserveTree[S any](w *Watch, title string, a TreeAdapter[S]) (observe adversarial.Observer[S], call func(where, mover string)) {
	reel, observe := watchTree(w, TreeSearch{Title: title, Conventions: "values cannot be seen", Observed: true}, a)
	return observe, func(where, mover string) {
		reel.mu.Lock()
		defer reel.mu.Unlock()
		if !reel.truncated {
			reel.calls = append(reel.calls, treeCall{cmp.Or(where, "The agent"), mover})
		}
	}
}

type treeCall struct{ where, mover string }

// observedLine is Line for a tree seen from outside.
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
