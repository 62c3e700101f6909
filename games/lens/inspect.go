package lens

import (
	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
)

// Event returns the event that led to a position, from 1 to Len. It is for code that
// analyses a whole recording. To show one moment, use a View.
func (t *baseRecording) Event(position int) trace.Event {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.At(position - 1)
}

// Tally returns the counts of the events up to a position.
func (t *baseRecording) Tally(position int) trace.Tally {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.Tally(position)
}

// Node returns the node that an event names.
func (r *SearchRecording) Node(node int32) SearchRow {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.row(node)
}

// Identity returns a number for a node's state, as [SearchAdapter] describes it.
func (r *SearchRecording) Identity(node int32) uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.identity(node)
}

// TreeHistory is all that has been recorded of one node of a game tree.
type TreeHistory struct {
	Label       string
	Player      adversarial.Player
	Parent      int32
	Probability float64 // if the parent is a chance node
	First, End  int32   // its children are the nodes from First up to End
	// The positions that its events led to, or 0 for those that it has not had.
	Entered, Valued, BackedUp, Cut int
}

// Node returns the history of the node that an event names.
func (r *TreeRecording) Node(node int32) TreeHistory {
	r.mu.Lock()
	defer r.mu.Unlock()
	after := func(index int32) int {
		if index == never {
			return 0
		}
		return int(index) + 1
	}
	n := r.nodes.at(node)
	creation := r.creation(node)
	return TreeHistory{
		Label: r.name(node), Player: r.player(node), Parent: creation.Parent, Probability: creation.A, First: n.first, End: n.first + n.count,
		Entered: after(n.entered), Valued: after(n.valued), BackedUp: after(n.backedUp), Cut: after(n.cut),
	}
}
