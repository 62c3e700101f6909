package lens

import (
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// TreeAdapter says how the positions of a game tree look. Its functions are called
// while the search runs on another goroutine, so positions must never change.
type TreeAdapter[S any] struct {
	// Label names a position in a few words. It may be nil, or return "".
	Label func(state S) string
	// Action names a move from a position. It may be nil, or return "".
	Action func(from S, action int32) string
	// Outcome says in a word or two what a move has led to, for a drawing of the tree. If it is nil, Label does.
	Outcome func(state S) string
	// Lost reports whether a finished game is lost for MAX. It may be nil.
	Lost func(state S) bool
	// Scale says what the values count, as in "the score". It may be "".
	Scale string
	// Mover names who is to move, as in "the ghost". If it is nil, that is MAX or MIN.
	Mover func(state S) string
	// GameNoun names what has ended at a terminal node, as in "the duel". If it is "", that is "the game".
	GameNoun string
	// Scene shows the last position of a path from the root. Only a board that shows
	// the tree itself has a use for all, which is every node of the round so far.
	Scene func(path []S, all iter.Seq2[S, TreeNode]) scene.Scene
}

// TreeSearch describes the search that a TreeRecording records.
type TreeSearch struct {
	Title, Conventions string
	Prunes             bool // α and β mean something
	Samples            bool // it is a Monte Carlo search
	Strict             bool // it does not cut on equality
	InTurns            bool // depths count the root player's moves
	Averages           bool // it takes MIN to move at random
	Deepens            bool // it searches to each depth in turn
	Endless            bool // it is exact, and deepens because play can go on for ever
	Limited            bool // it estimates positions at a depth limit
	Orders, Table      bool // as in [adversarial.Options]
	Observed           bool // it was seen from outside
	ShapeOnly          bool // of an observed tree: its values were not seen
}

// TreeNode is what is known of a node at one position of the recording.
type TreeNode struct {
	Player adversarial.Player
	Stage  Stage
	// Value is its value so far, or the mean of its play-outs, if Valued.
	Value  float64
	Valued bool
	Sign   string // "≤" or "≥" if Value is a bound, "Σ" if it is part of a sum, else ""
	Best   bool   // it is on the best line so far
}

// Stage is how far a search has come with a node.
type Stage uint8

// The stages.
const (
	NotEntered Stage = iota // generated, but not yet entered
	Open                    // entered, and not yet finished
	Finished                // or, in a Monte Carlo search, visited
	Skipped                 // cut off by alpha-beta
)

// TreeRecording is the recorded thinking of a search of a game tree.
type TreeRecording struct {
	baseRecording
	observed *ObservedTree // nil unless it was seen from outside
	search   TreeSearch
	gameNoun string
	scale    string

	outcome func(node int32) string
	lost    func(node int32) bool // nil if the game does not say
	label   func(node int32) string
	move    func(node int32) string
	mover   func(node int32) string
	scene   func(path []int32, all iter.Seq2[int32, TreeNode]) scene.Scene

	nodes   pages[treeNode]
	visits  map[int32][]int32            // by node, the indices of its Visit events
	rounds  []int32                      // the root of each
	deepest int32                        // the greatest ply so far
	players [adversarial.Nobody + 1]bool // those who have had a node so far
	listing *listing                     // its pseudocode, once asked for
	listed  [adversarial.Nobody + 1]bool // the players for which that was written
	losses  map[int32]bool               // what isForcedLoss has found
}

// Lens is as for [Recording].
func (*TreeRecording) Lens() Kind { return Tree }

// treeNode holds the indices of a node's events, or never for those it has not had.
type treeNode struct {
	created, entered, valued, backedUp, cut int32
	first, count                            int32 // its children are count nodes from first on
	ply                                     int32
}

// WatchTree returns the observer that records a search on w, or nil if w is nil.
func WatchTree[S any](w *Watch, search TreeSearch, a TreeAdapter[S]) adversarial.Observer[S] {
	if w == nil {
		return nil
	}
	_, observe := watchTree(w, search, a)
	return observe
}

func watchTree[S any](w *Watch, search TreeSearch, a TreeAdapter[S]) (*TreeRecording, adversarial.Observer[S]) {
	var states pages[S]
	r := &TreeRecording{search: search, gameNoun: a.GameNoun, scale: a.Scale, visits: map[int32][]int32{}, losses: map[int32]bool{}}
	r.init(w, search.Title, search.Conventions)
	r.label, r.mover = byNode(&states, a.Label), byNode(&states, a.Mover)
	r.outcome = r.label
	if a.Outcome != nil {
		r.outcome = byNode(&states, a.Outcome)
	}
	if a.Lost != nil {
		r.lost = func(n int32) bool { return a.Lost(*states.at(n)) }
	}
	r.move = func(n int32) string {
		if e := r.creation(n); a.Action != nil && e.Parent != trace.None {
			return a.Action(*states.at(e.Parent), e.Action)
		}
		return ""
	}
	r.scene = func(path []int32, all iter.Seq2[int32, TreeNode]) scene.Scene {
		return a.Scene(states.pick(path), func(yield func(S, TreeNode) bool) {
			all(func(n int32, node TreeNode) bool { return yield(*states.at(n), node) })
		})
	}
	return r, func(e trace.Event, state S) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.record(e) {
			return
		}
		r.index(e)
		if e.Kind == trace.Child {
			states.add(state)
			if e.Node == 0 {
				w.attach(r)
			}
		}
	}
}

// index keeps the tables up to date with the event just recorded.
func (r *TreeRecording) index(e trace.Event) {
	i := int32(r.log.Len() - 1)
	switch e.Kind {
	case trace.Child:
		n := treeNode{created: i, entered: never, valued: never, backedUp: never, cut: never}
		if e.Parent != trace.None {
			n.ply = r.nodes.at(e.Parent).ply + 1
		}
		r.nodes.add(n)
		r.deepest = max(r.deepest, n.ply)
		r.players[r.player(e.Node)] = true
		if e.Parent == trace.None {
			r.rounds = append(r.rounds, e.Node)
		} else if parent := r.nodes.at(e.Parent); parent.count == 0 {
			parent.first, parent.count = e.Node, 1
		} else {
			parent.count++
		}
	case trace.Enter:
		r.nodes.at(e.Node).entered = min(i, r.nodes.at(e.Node).entered)
	case trace.Leaf, trace.Hit, trace.Return:
		r.nodes.at(e.Node).valued = i
	case trace.Backup:
		r.nodes.at(e.Node).backedUp = i
	case trace.Cut:
		r.nodes.at(e.Node).cut = i
	case trace.Visit:
		r.visits[e.Node] = append(r.visits[e.Node], i)
	}
}

func (r *TreeRecording) creation(node int32) trace.Event {
	return r.log.At(int(r.nodes.at(node).created))
}

// event returns one of a node's events, and whether it has happened by a position.
func (r *TreeRecording) event(index int32, position int) (trace.Event, bool) {
	if int(index) >= position {
		return trace.Event{}, false
	}
	return r.log.At(int(index)), true
}

func (r *TreeRecording) player(node int32) adversarial.Player {
	return adversarial.Player(r.creation(node).Why - trace.MaxMoves)
}

// children returns the range of a node's children that exist at a position.
func (r *TreeRecording) children(node int32, position int) (first, end int32) {
	n := r.nodes.at(node)
	if n.count == 0 {
		return 0, 0
	}
	return n.first, n.first + max(0, min(n.count, int32(position)-r.nodes.at(n.first).created))
}

func (r *TreeRecording) pathTo(node int32) []int32 {
	var path []int32
	for ; node != trace.None; node = r.creation(node).Parent {
		path = append(path, node)
	}
	slices.Reverse(path)
	return path
}

// lastVisit returns a node's latest Visit by a position, if it has had one.
func (r *TreeRecording) lastVisit(node int32, position int) (trace.Event, bool) {
	visits := r.visits[node]
	if n, _ := slices.BinarySearch(visits, int32(position)); n > 0 {
		return r.log.At(int(visits[n-1])), true
	}
	return trace.Event{}, false
}

// lastBackup returns the latest Backup to a node by a position, if there has been one.
func (r *TreeRecording) lastBackup(node int32, position int) (trace.Event, bool) {
	first, end := r.children(node, position)
	done := sort.Search(int(end-first), func(i int) bool { return int(r.nodes.at(first+int32(i)).backedUp) >= position })
	if done == 0 {
		return trace.Event{}, false
	}
	return r.event(r.nodes.at(first+int32(done)-1).backedUp, position)
}

var signs = map[trace.Reason]string{trace.AtMost: "≤", trace.AtLeast: "≥", trace.Unfinished: "≤"}

// nodeAt returns what is known of a node at a position, apart from Best.
func (r *TreeRecording) nodeAt(node int32, position int) TreeNode {
	n := r.nodes.at(node)
	s := TreeNode{Player: r.player(node)}
	if r.search.ShapeOnly && int(n.entered) < position {
		s.Stage = Finished
		return s
	}
	if r.search.Samples {
		if e, visited := r.lastVisit(node, position); visited {
			s.Stage, s.Value, s.Valued = Finished, e.A, true
		}
		return s
	}
	if e, valued := r.event(n.valued, position); valued {
		s.Stage, s.Value, s.Valued, s.Sign = Finished, e.A, !math.IsNaN(e.A), signs[e.Why]
	} else if int(n.entered) < position {
		s.Stage = Open
		if e, some := r.lastBackup(node, position); some && !math.IsNaN(e.B) {
			s.Value, s.Valued, s.Sign = e.B, true, r.signSoFar(e)
		}
	} else if parent := r.creation(node).Parent; parent != trace.None && int(r.nodes.at(parent).cut) < position {
		s.Stage = Skipped
	}
	return s
}

// signSoFar says how an open node's final value relates to its value so far. It returns
// "≈" if the value so far is itself a bound in the other direction.
func (r *TreeRecording) signSoFar(backup trace.Event) string {
	window := r.log.At(int(r.nodes.at(backup.Parent).entered))
	switch player := r.player(backup.Parent); {
	case player == adversarial.Chance:
		return "Σ"
	case player == adversarial.Max && (backup.B > window.A || backup.A == backup.B && backup.Why != trace.AtMost):
		return "≥"
	case player == adversarial.Min && (backup.B < window.B || backup.A == backup.B && backup.Why != trace.AtLeast):
		return "≤"
	}
	return "≈"
}

// window returns a node's α and β at a position. It has been entered.
func (r *TreeRecording) window(node int32, position int) (alpha, beta float64) {
	enter := r.log.At(int(r.nodes.at(node).entered))
	alpha, beta = enter.A, enter.B
	switch e, some := r.lastBackup(node, position); {
	case r.observed != nil: // the bounds that it was given; what it makes of them is its own affair
	case some && r.player(node) == adversarial.Max:
		alpha = max(alpha, e.B)
	case some && r.player(node) == adversarial.Min:
		beta = min(beta, e.B)
	}
	return alpha, beta
}

// bestChild returns the child that a node would choose at a position, or trace.None.
func (r *TreeRecording) bestChild(node int32, position int) int32 {
	best, highest := int32(trace.None), 0.0
	player := r.player(node)
	first, end := r.children(node, position)
	for child := first; child < end && player != adversarial.Chance; child++ {
		e, valued := r.event(r.nodes.at(child).backedUp, position)
		rank := e.A
		if r.search.Samples {
			e, valued = r.lastVisit(child, position)
			rank = e.B
		} else if player == adversarial.Min {
			rank = -rank
		}
		if valued && !math.IsNaN(rank) && (best == trace.None || rank > highest) {
			best, highest = child, rank
		}
	}
	return best
}
