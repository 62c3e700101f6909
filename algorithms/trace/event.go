// Package trace is what an algorithm emits while it is observed: small events of
// one fixed size, and a log that keeps them. It knows nodes only by number.
//
// Its names are exported to cross Frontier's own layers. Beyond what the manual and the
// examples show, they are unsupported for other programs, and may change in any release.
package trace

// None stands for no node.
const None = -1

// Event is one thing that an algorithm did. Nodes are numbered from 0 in the
// order they are made. What A and B hold depends on the Kind.
type Event struct {
	Kind   Kind
	Why    Reason
	Opens  bool // it is the first event of a step; each event is a fine step
	Node   int32
	Parent int32
	Action int32 // the problem's number for the move from Parent to Node
	A, B   float64
}

// Kind says what happened.
type Kind uint8

// What a search does.
const (
	Round  Kind = iota // the search starts, or starts again, with an empty frontier; A is its bound
	Push               // a new Node joins the frontier; A is its g, B its h
	Pop                // Node leaves the frontier, to be tested and expanded
	Expand             // the successors of Node are asked for; in a search, A is how often its state has been expanded in this round before
	Goal               // Node passes the goal test
	Drop               // a successor of Parent, whose g is A, repeats the state of Node
	Prune              // a new Node is kept out of the frontier; A is its g, B its h
	Evict              // Node leaves the frontier for a successor of Parent, whose g is A
	Cutoff             // Node is at the depth limit and is not expanded
	Stop               // the algorithm ends without an answer
)

// What a search of a game tree does. It also uses Round, Expand and Stop. A value's
// Why says whether it is exact or a bound.
const (
	Child  Kind = iota + Stop + 1 // a new Node is a successor of Parent; Why is its player, A its probability
	Enter                         // the search goes down to Node, within the window from A to B
	Leaf                          // Node has the value A without being expanded
	Hit                           // Node has the value A by the transposition table
	Backup                        // the value A of Node reaches Parent, whose own is now B
	Cut                           // the children of Node not yet entered are skipped, as its value A has reached the bound B
	Return                        // Node is finished, with the value A
	Visit                         // a play-out has passed through Node, which now has B visits and the mean value A
	Decide                        // the root takes Action, to Node, for the value A
)

// What a filter does, for the hidden thing that Node numbers.
const (
	Predict  Kind = iota + Decide + 1 // the belief moves by the transition model
	Observe                           // a reading arrives
	Correct                           // the belief is weighed by the reading; A is the normaliser
	Resample                          // the particles are drawn anew by their weights
	kinds
)

// Reason says why.
type Reason uint8

// The reasons in a search.
const (
	Plain       Reason = iota
	Replacing          // Push: in place of the node just evicted
	Reopening          // Push: by a better path to a state already expanded. Expand: the state has been expanded before
	Tied               // Pop: the next in the frontier has the same priority
	Waiting            // Drop: the state is in the frontier
	Explored           // Drop: the state has already left the frontier
	OnPath             // Drop, Expand: the state is an ancestor's
	OverBound          // Prune: f is above the round's bound
	DeadEnd            // Prune: h is infinite
	Exhausted          // Stop: nothing is left to try
	OutOfNodes         // Stop
	OutOfMemory        // Stop
	Cancelled          // Stop
)

// The reasons in a game tree. An Enter's is OnPath if the position repeats an
// ancestor's, and an exact value's is Plain.
const (
	MaxMoves    Reason = iota + Cancelled + 1 // Child
	MinMoves                                  // Child
	ChanceMoves                               // Child
	GameOver                                  // Child, Leaf
	Estimated                                 // Leaf: it is at the depth limit
	Unfinished                                // Leaf: the same, and valued at the most it could be worth
	PlayedOut                                 // Leaf: B random moves from it led to that value
	AtMost                                    // Hit, Return, Backup: a cut has left the value a bound
	AtLeast                                   // the same
	Proved                                    // Decide: no deeper search could change the value
	PlaysOn                                   // Round, Decide: MIN can force a loss, and is now taken to move at random
)

// Deferred is the reason of a Push that queues a partly expanded node again, as a new one.
const Deferred Reason = 128
