package lens

import (
	"cmp"
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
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

// observedSearch is what a SearchRecording knows besides its events, if the search is that of a student's program.
type observedSearch struct {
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
type Notes struct{ recording *SearchRecording }

// ObserveSearch is [WatchSearch] for a program that is seen only from outside. Its recording holds
// only what was observed: no g and no h. The Watch must not be nil.
func ObserveSearch[S any](w *Watch, title string, a SearchAdapter[S]) (search.Observer[S], Notes) {
	recording, observe := watchSearch(w, search.Options{Algorithm: search.UCS}, a)
	recording.mu.Lock()
	defer recording.mu.Unlock()
	recording.title = title
	recording.observed = &observedSearch{priorities: map[int32]string{}}
	return observe, Notes{recording}
}

// Order notes how the frontier is kept.
func (n Notes) Order(order Order) {
	n.recording.mu.Lock()
	defer n.recording.mu.Unlock()
	n.recording.observed.order = order
	n.recording.options.Ties = map[Order]search.Ties{Stack: search.Newest, Priority: search.LowestH}[order]
}

// Priority notes a node's priority, as the program wrote it.
func (n Notes) Priority(node int32, priority string) {
	n.recording.mu.Lock()
	defer n.recording.mu.Unlock()
	if !n.recording.truncated {
		n.recording.observed.priorities[node] = priority
	}
}

// Call notes where in the program the next expansion is made, and how many successors it gets.
func (n Notes) Call(where string, successors int) {
	n.recording.mu.Lock()
	defer n.recording.mu.Unlock()
	calls := &n.recording.observed.calls
	c := call{where, int32(successors), int32(successors)}
	if calls.length > 0 {
		before := calls.at(calls.length - 1)
		c.generated += before.generated
		if before.where == where {
			c.where = before.where // so that they share one string
		}
	}
	if !n.recording.truncated {
		calls.add(c)
	}
}

// Conventions is as for [Recording].
func (r *SearchRecording) Conventions() string {
	if r.observed == nil {
		return r.conventions
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.observed.order == Unordered {
		return "the order is unknown"
	}
	return fmt.Sprint("the agent's own ", r.observed.order.container())
}

func (o Order) container() string {
	return map[Order]string{Unordered: "frontier", Stack: "Stack", Queue: "Queue", Priority: "PriorityQueue"}[o]
}

// ObserveTree is [WatchTree] for a program that is seen only from outside. Its recording holds the
// tree's shape, and no values. Before each expansion, call is to be told where in the program
// it is made and whose moves it asks for. The Watch must not be nil.
func ObserveTree[S any](w *Watch, title string, a TreeAdapter[S]) (observe adversarial.Observer[S], call func(where, mover string)) {
	recording, observe := watchTree(w, TreeSearch{Title: title, Conventions: "values cannot be seen", Observed: true}, a)
	return observe, func(where, mover string) {
		recording.mu.Lock()
		defer recording.mu.Unlock()
		if !recording.truncated {
			recording.calls = append(recording.calls, treeCall{cmp.Or(where, "The agent"), mover})
		}
	}
}

type treeCall struct{ where, mover string }

// observedLine is Line for a tree seen from outside.
func (r *TreeRecording) observedLine(position int, events []trace.Event, fine bool) Line {
	e := mainObservedEvent(events)
	if fine {
		e = events[len(events)-1]
	}
	line := Line{Kind: treeKinds[e.Kind], Sentence: "The agent's calls are shown as a tree. Its values and cuts cannot be seen."}
	if e.Kind == trace.Round {
		return line
	}
	line.Fields = r.fields(position, e)
	if e.Kind != trace.Expand {
		line.Sentence = r.explainEvent(position, e)
		return line
	}
	tally := r.log.Tally(position)
	c := r.calls[tally.Count(trace.Expand)-1]
	line.Sentence = fmt.Sprintf("%s asked for the moves of %s at %s, and got %s.", c.where, c.mover, r.nodePhrase(e.Node), text.Count(int(e.A)))
	line.Fields = append(line.Fields, Field{"where", c.where})
	return line
}
