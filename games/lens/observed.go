package lens

import (
	"sort"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
)

// Observation is what a recording knows besides its events, if it is of a program that was watched from outside.
// Such a recording never grows: while the program runs, its Watch is given a longer one now and then.
type Observation struct {
	// Name tells the recording from the program's others, as in "search of frontier in astar, puzzle.py:12".
	// It stays the same as the program runs on.
	Name string
	// Names are what [Watch.Wanted] may call it: its functions and its container.
	Names []string
	// Execution is nil if the program has only sent events.
	Execution Execution
	// Moments has the moment of the Execution at which each event happened, in rising order.
	Moments []int32
	// Anomalies are in the order of their positions.
	Anomalies []Anomaly
	// Explain takes the place of [Recording.Line].
	Explain func(position int, fine bool) Line
	// Truncated says that the program went on after its record was full.
	Truncated bool
	// Weight is the memory that all this holds, counted in events.
	Weight int
}

// MomentAt returns the moment of the event that led to a position.
func (o *Observation) MomentAt(position int) int {
	return int(o.Moments[min(max(position, 1), len(o.Moments))-1])
}

// PositionAt returns the position after all the events up to a moment.
func (o *Observation) PositionAt(moment int) int {
	return sort.Search(len(o.Moments), func(i int) bool { return int(o.Moments[i]) > moment })
}

// AnomaliesIn returns the anomalies after one position and up to another.
func (o *Observation) AnomaliesIn(after, upTo int) []Anomaly {
	first := sort.Search(len(o.Anomalies), func(i int) bool { return o.Anomalies[i].Position > after })
	end := sort.Search(len(o.Anomalies), func(i int) bool { return o.Anomalies[i].Position > upTo })
	return o.Anomalies[first:max(first, end)]
}

// Anomaly is something in a program's thinking that does not add up.
type Anomaly struct {
	Kind     AnomalyKind
	Position int // of the event that shows it
	Where    Where
	Sentence string
}

// AnomalyKind says what does not add up.
type AnomalyKind string

// The kinds of anomaly. A correct program may expand a state again; the others are mistakes.
const (
	WrongValue    AnomalyKind = "wrong-value"     // a value is not the maximum or the minimum of its children's
	WrongCut      AnomalyKind = "unjustified-cut" // the bounds do not justify a cut
	WrongBounds   AnomalyKind = "wrong-bounds"    // a node is given an alpha or a beta that cannot be right
	OutOfOrder    AnomalyKind = "out-of-order"    // a node was taken before one with a better priority
	IgnoresCost   AnomalyKind = "ignores-g"       // the priority of an A* leaves out the cost so far
	FailsTest     AnomalyKind = "fails-test"      // the first step that the solution of a course's test does not allow
	ExpandedAgain AnomalyKind = "expanded-again"  // a state is expanded for a second time
	BeliefOff     AnomalyKind = "belief-off"      // an update of a belief departs from the exact step
)

// Order is how an observed frontier is kept.
type Order string

// The orders.
const (
	Unordered Order = "" // it could not be worked out
	Stack     Order = "stack"
	Queue     Order = "queue"
	Priority  Order = "priority"
)

// ObservedSearch describes a program's search. The g and h of its Push events are NaN where they are not known.
type ObservedSearch struct {
	Observation
	Title, Conventions string
	Order              Order
	// Inferred says that no container was seen, and that the states generated and not yet expanded stand in for it.
	Inferred   bool
	HasG, HasH bool
	// Rank returns a node's place in the order of leaving, the lowest first.
	Rank func(node int32) float64
	// Priority returns a node's priority as the program had it, or "", and its first number, or NaN.
	Priority func(node int32) (string, float64)
	// Generated returns the count of successors by a position.
	Generated func(position int) int
}

// ObserveSearch returns an empty recording of a program's search, and the observer that fills it.
func ObserveSearch[S any](o *ObservedSearch, a SearchAdapter[S]) (*SearchRecording, search.Observer[S]) {
	recording, observe := watchSearch(&Watch{}, search.Options{Algorithm: search.UCS}, a)
	recording.title = o.Title
	recording.conventions = o.Conventions
	recording.observation = &o.Observation
	recording.observed = o
	return recording, observe
}

// ObservedTree describes a program's game tree. A number of its events is NaN where it is not known.
type ObservedTree struct {
	Observation
	Search TreeSearch
	// Note returns a word for a node's row at a position, such as "derived", or "".
	Note func(node int32, position int) string
}

// ObserveTree returns an empty recording of a program's game tree, and the observer that fills it.
func ObserveTree[S any](o *ObservedTree, a TreeAdapter[S]) (*TreeRecording, adversarial.Observer[S]) {
	o.Search.Observed = true
	recording, observe := watchTree(&Watch{}, o.Search, a)
	recording.observation = &o.Observation
	recording.observed = o
	return recording, observe
}
