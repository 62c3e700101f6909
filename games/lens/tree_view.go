package lens

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// smallTree is the most nodes of a round that is shown unfolded whole.
const smallTree = 40

// TreeQuery asks for one screenful of a tree.
type TreeQuery struct {
	Position int
	// Selected is the node to show on the board, or trace.None for that of the step.
	// Move shifts the selection from there by so many rows.
	Selected int32
	Move     int
	Reveal   bool // the way to Selected is unfolded
	// Unfolded holds the viewer's choices. Any other node is unfolded if it leads to
	// the node of the step or, once the move is chosen, is on the best line.
	Unfolded    map[int32]bool
	First, Rows int // the window, which is moved if the selection is outside it
}

// TreeView is a tree at one position.
type TreeView struct {
	Search   TreeSearch
	Rows     []TreeRow // the window
	First    int       // its place among all the rows that are not folded away
	Selected int32
	Scene    scene.Scene // of the selected node

	Limit float64 // the round's depth limit, or infinity
	// Named says that the game has names for its players.
	Named bool

	Expanded, Leaves, Cuts, Hits int
}

// TreeRow is one node.
type TreeRow struct {
	TreeNode
	ID    int32
	Label string
	// Mover is who has made the move that the label names, or Nobody if it names none.
	Mover adversarial.Player
	// HasNextSibling has an entry for each level from the root's children down to this node:
	// whether the ancestor there has later siblings. They make the tree's lines.
	HasNextSibling []bool
	Children       int
	Unfolded       bool

	Alpha, Beta float64 // if Windowed
	Windowed    bool
	Visits      int    // in a Monte Carlo search
	Cut         string // the comparison that cut its later children, or that cut it
	Note        string // such as "table" or "repeat"
}

// View returns the tree as it stood at a position. The cost depends on how much of
// it is unfolded, and not on its size.
func (r *TreeRecording) View(q TreeQuery) TreeView {
	r.mu.Lock()
	defer r.mu.Unlock()
	position := r.shownPosition(q.Position)
	tally := r.log.Tally(position)
	current, decided := r.currentNode(position)
	path := r.pathTo(current)
	root := path[0]
	round, _ := slices.BinarySearch(r.rounds, root)
	v := TreeView{
		Search: r.search, Named: r.mover(root) != "", Limit: r.log.At(int(r.nodes.at(root).created) - 1).A,
		Expanded: tally.Count(trace.Expand), Leaves: tally.Count(trace.Leaf), Cuts: tally.Count(trace.Cut), Hits: tally.Count(trace.Hit),
	}
	end := r.nodes.length // of the round's nodes
	if round+1 < len(r.rounds) {
		end = r.rounds[round+1]
	}

	best := r.bestLine(path, decided, position)
	var revealed []int32
	if q.Reveal && q.Selected >= 0 && q.Selected < r.nodes.length {
		revealed = r.pathTo(q.Selected)
	}
	unfolded := func(node int32) bool {
		if choice, chosen := q.Unfolded[node]; chosen {
			return choice
		}
		return end-root <= smallTree || onLine(path, node) || onLine(revealed, node) || decided && onLine(best, node)
	}
	listed := r.list(nil, root, position, unfolded)

	// If the selected node is folded away or belongs to another step, select the deepest visible one on the path.
	at := slices.Index(listed, q.Selected)
	for i := len(path) - 1; at < 0; i-- {
		at = slices.Index(listed, path[i])
	}
	at = max(0, min(at+q.Move, len(listed)-1))
	margin := min(3, max(0, q.Rows-1)/2)
	v.Selected = listed[at]
	v.First = max(0, min(max(q.First, at+margin-q.Rows+1), at-margin, len(listed)-q.Rows))
	for _, node := range listed[v.First:min(len(listed), v.First+max(0, q.Rows))] {
		row := r.row(node, position)
		row.Best = len(best) > 1 && onLine(best, node)
		row.Unfolded = unfolded(node)
		v.Rows = append(v.Rows, row)
	}
	v.Scene = r.scene(r.pathTo(v.Selected), func(yield func(int32, TreeNode) bool) {
		for node := root; node < min(end, int32(tally.Count(trace.Child))); node++ {
			s := r.nodeAt(node, position)
			s.Best = len(best) > 1 && onLine(best, node)
			if !yield(node, s) {
				return
			}
		}
	})
	return v
}

// bestLine returns the best line so far from the root of a path. Once the move is decided, it begins with that path.
func (r *TreeRecording) bestLine(path []int32, decided bool, position int) []int32 {
	best := []int32{path[0]}
	if decided {
		best = slices.Clone(path)
	}
	for next := r.bestChild(best[len(best)-1], position); next != trace.None; next = r.bestChild(next, position) {
		best = append(best, next)
	}
	return best
}

// onLine reports whether a line from the root has a node. Numbers rise along any line.
func onLine(line []int32, node int32) bool {
	_, found := slices.BinarySearch(line, node)
	return found
}

// currentNode returns the node that a position's last event is about, and whether that
// event chose the move.
func (r *TreeRecording) currentNode(position int) (node int32, decided bool) {
	for i := position - 1; i >= 0; i-- {
		switch e := r.log.At(i); {
		case e.Kind == trace.Decide && e.Node == trace.None:
			return e.Parent, true
		case e.Kind == trace.Child && e.Parent != trace.None:
			return e.Parent, false
		case e.Node != trace.None && e.Kind != trace.Visit:
			return e.Node, e.Kind == trace.Decide
		}
	}
	return 0, false
}

// list appends a node and whatever of its subtree is not folded away, in drawing order.
func (r *TreeRecording) list(into []int32, node int32, position int, unfolded func(int32) bool) []int32 {
	into = append(into, node)
	if first, end := r.children(node, position); first < end && unfolded(node) {
		for child := first; child < end; child++ {
			into = r.list(into, child, position, unfolded)
		}
	}
	return into
}

var leafNotes = map[trace.Reason]string{trace.Estimated: "estimate", trace.Unfinished: "unfinished"}

func (r *TreeRecording) row(node int32, position int) TreeRow {
	row := r.describe(node, position)
	path := r.pathTo(node)
	for i, below := range path[1:] {
		_, end := r.children(path[i], position)
		row.HasNextSibling = append(row.HasNextSibling, below < end-1)
	}
	return row
}

// describe returns a node's row, without its place in the outline.
func (r *TreeRecording) describe(node int32, position int) TreeRow {
	n := r.nodes.at(node)
	parent := r.creation(node).Parent
	first, end := r.children(node, position)
	row := TreeRow{TreeNode: r.nodeAt(node, position), ID: node, Label: r.name(node), Mover: adversarial.Nobody, Children: int(end - first)}
	if r.namesMover(node) {
		row.Mover = r.player(parent)
	}
	if parent != trace.None && r.player(parent) == adversarial.Chance && !math.IsNaN(r.creation(node).A) {
		row.Label += " p=" + text.Number(r.creation(node).A)
	}
	if r.search.Samples {
		visit, _ := r.lastVisit(node, position)
		row.Visits = int(visit.B)
		return row
	}
	if enter, entered := r.event(n.entered, position); entered {
		if enter.Why == trace.OnPath {
			row.Note = "repeat"
		} else if next, happened := r.event(n.entered+1, position); happened && next.Kind == trace.Expand && next.Why == trace.Reopening {
			row.Note = "again"
		}
		row.Windowed = r.search.Prunes && row.Player <= adversarial.Min
		if row.Windowed {
			row.Alpha, row.Beta = r.window(node, position)
			row.Windowed = !math.IsNaN(row.Alpha) && !math.IsNaN(row.Beta)
		}
	}
	if e, valued := r.event(n.valued, position); valued && e.Kind == trace.Hit {
		row.Note = "table"
	} else if valued {
		row.Note = cmp.Or(row.Note, leafNotes[e.Why])
	}
	if r.observed != nil {
		row.Note = r.observed.Note(node, position)
	}
	if row.Stage == Skipped {
		row.Cut = r.comparison(r.log.At(int(r.nodes.at(parent).cut)))
	}
	return row
}

// comparison writes why a cut was made, as in "2 ≤ α=3".
func (r *TreeRecording) comparison(cut trace.Event) string {
	var relation string
	atMin := r.player(cut.Node) == adversarial.Min
	switch {
	case math.IsNaN(cut.B): // no bound of a program's accounts for it
		return "skipped"
	case atMin && r.search.Strict:
		relation = " < α="
	case atMin:
		relation = " ≤ α="
	case r.search.Strict:
		relation = " > β="
	default:
		relation = " ≥ β="
	}
	return text.Number(cut.A) + relation + text.Number(cut.B)
}

// name is a node's move and label.
func (r *TreeRecording) name(node int32) string {
	return cmp.Or(strings.TrimSpace(r.move(node)+" "+r.label(node)), "root")
}

// namesMover reports whether a node's name is a move of a player who has a name.
func (r *TreeRecording) namesMover(node int32) bool {
	parent := r.creation(node).Parent
	return parent != trace.None && r.mover(parent) != ""
}

// Limited reports whether the round has a depth limit.
func (v TreeView) Limited() bool { return !math.IsInf(v.Limit, 1) }
