package lens

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// Diagram draws the search tree as it stood at a position. A node is Finished once it has left the frontier, NotEntered while
// it waits there, and Skipped if it was kept out or replaced. The successors that the step has dropped are Skipped too.
func (r *SearchRecording) Diagram(q DiagramQuery) Diagram {
	r.mu.Lock()
	defer r.mu.Unlock()
	position := r.shownPosition(q.Position)
	s := searchSource{r: r, position: position, events: r.stepEvents(position), next: trace.None}
	current, _ := r.currentNode(position, s.events)
	first := min(r.roundAt(position).firstNode, r.nodes.length-1)
	s.path = r.pathTo(max(current, first))
	if next := r.frontier(position, 1); len(next) > 0 && (r.observed == nil || r.observed.Order != Unordered) {
		s.next = next[0]
	}
	path := s.path
	if q.Focus >= first && q.Focus < r.nodeCountAt(position) {
		path = r.pathTo(q.Focus)
	}
	var wanted []int32
	lead := map[int32]int32{}
	if s.next != trace.None {
		wanted = r.pathTo(s.next)
		for i, node := range wanted[1:] {
			lead[wanted[i]] = node
		}
	}
	d := drawDiagram(s, q, path, wanted, lead, 0)
	d.Above = int(r.nodes.at(d.Nodes[0].ID).depth)
	d.Depth = int(r.deepest) + 1
	return d
}

// Select returns the board and the label of a node of a Diagram.
func (r *SearchRecording) Select(position int, node int32) (scene.Scene, string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	node = max(0, min(node, r.nodes.length-1)) // a program's recording may have been replaced
	return r.sceneOf(r.clamp(position), node, nil), r.label(node)
}

// searchSource is a search tree at one position.
type searchSource struct {
	r        *SearchRecording
	position int
	events   []trace.Event // of the step
	path     []int32       // to the node of the step
	next     int32         // the head of the frontier
}

// droppedID turns the place of a Drop among the step's events into an ID, and that ID back into the place.
func droppedID(i int32) int32 { return trace.None - 1 - i }

func (s searchSource) children(node int32) []int32 {
	if node < 0 {
		return nil
	}
	var list []int32
	for child := s.r.nodes.at(node).lastChild; child != trace.None; child = s.r.nodes.at(child).elderSibling {
		if int(s.r.nodes.at(child).created) < s.position {
			list = append(list, child)
		}
	}
	slices.Reverse(list)
	for i, e := range s.events {
		if e.Kind == trace.Drop && e.Parent == node && e.Node != trace.None {
			list = append(list, droppedID(int32(i)))
		}
	}
	return list
}

func (s searchSource) name(node int32, detail detail) string {
	return detail.shorten(cmp.Or(s.r.brief(node), s.r.label(node)))
}

func (s searchSource) describe(node int32, unfolded bool, detail detail) DiagramNode {
	r := s.r
	if node < 0 {
		return s.describeDropped(s.events[droppedID(node)], detail)
	}
	creation, until := r.creation(node), int(r.entries.at(node).until)
	n := DiagramNode{Edge: s.name(node, detail), Value: s.rank(node), Current: node == s.path[len(s.path)-1], OnPath: onLine(s.path, node)}
	n.Fresh = int(r.nodes.at(node).created) >= s.position-len(s.events)
	remark := ""
	switch {
	case creation.Kind == trace.Prune && r.observed == nil:
		n.Stage, remark = Skipped, "pruned"
	case creation.Kind == trace.Prune:
		n.Stage = Finished
	case until > s.position && node == s.next:
		remark = "next"
	case until > s.position:
	case r.log.At(until-1).Kind == trace.Evict:
		n.Stage, remark = Skipped, "replaced"
	default:
		n.Stage = Finished
		remark = s.repeatOf(until)
		n.Warning = remark != ""
	}
	switch {
	case unfolded:
		n.Aside = remark
	case remark == "" && len(s.children(node)) > 0:
		n.Note = "…"
	default:
		n.Note = remark
	}
	return n
}

// repeatOf returns a word for the expansion that follows a position, if its state has been expanded before.
func (s searchSource) repeatOf(popped int) string {
	if popped >= s.position || s.r.log.At(popped).Kind != trace.Expand {
		return ""
	}
	return map[trace.Reason]string{trace.Reopening: "again", trace.OnPath: "cycle"}[s.r.log.At(popped).Why]
}

func (s searchSource) describeDropped(drop trace.Event, detail detail) DiagramNode {
	n := DiagramNode{Edge: s.name(drop.Node, detail), Note: "seen"}
	n.Stage = Skipped
	if onLine(s.path, drop.Node) {
		n.Note = "cycle"
	}
	return n
}

// rank writes the number by which the frontier is ordered. Where that is the depth, the drawing shows it already.
func (s searchSource) rank(node int32) string {
	row, a := s.r.row(node), s.r.options.Algorithm
	switch {
	case s.r.observed != nil && math.IsNaN(row.F):
		return ""
	case s.r.observed != nil:
		return shortNumber(row.F)
	case a == search.UCS:
		return "g=" + text.Number(row.G)
	case a == search.Greedy:
		return "h=" + text.Number(row.H)
	case a.Informed():
		return "f=" + text.Number(row.F)
	}
	return ""
}
