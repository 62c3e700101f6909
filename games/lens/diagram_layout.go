package lens

import (
	"slices"

	"github.com/mattn/go-runewidth"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/text"
)

// leastGap is the least space between the texts of neighbours.
const leastGap = 2

var textWidths = runewidth.Condition{StrictEmojiNeutral: true}

// Left returns the column at which a text begins that is centred on the node.
func (n *DiagramNode) Left(text string) int { return n.X - (textWidths.StringWidth(text)-1)/2 }

// MarkLeft returns the column of the node's mark. Its Value begins two further on, and its Aside two after the Value.
func (n *DiagramNode) MarkLeft() int { return n.Left(n.marked()) }

// marked stands for the mark and the value, in measuring.
func (n *DiagramNode) marked() string {
	if n.Value == "" {
		return "*"
	}
	return "* " + n.Value
}

// span is the columns from left up to right.
type span struct{ left, right int }

func (s span) union(t span) span { return span{min(s.left, t.left), max(s.right, t.right)} }

func (n *DiagramNode) spanOf(text string) span {
	left := n.Left(text)
	return span{left, left + textWidths.StringWidth(text)}
}

// contour returns the room that a node takes on its own level and, with a note, on the next.
func (n *DiagramNode) contour(detail detail) []span {
	own := n.spanOf(n.marked())
	if n.Aside != "" && detail == fullDetail {
		own.right += 2 + textWidths.StringWidth(n.Aside)
	}
	contour := []span{own.union(n.spanOf(n.Edge))}
	if n.Note != "" {
		contour = append(contour, n.spanOf(n.Note))
	}
	return contour
}

// layout is a window's nodes in their places.
type layout struct {
	nodes       []DiagramNode
	left, width int
}

// layOut places the nodes as Reingold and Tilford do: each subtree as near to the one on its left as
// their contours allow, and each node over the middle of its children.
func (w *window) layOut(gap int) layout {
	var l layout
	contour := w.place(&l, w.path[0], -1, gap)
	whole := contour[0]
	for _, s := range contour {
		whole = whole.union(s)
	}
	l.left, l.width = whole.left, whole.right-whole.left
	for i := range l.nodes[1:] { // so far each X is counted from the parent's
		n := &l.nodes[i+1]
		n.X += l.nodes[n.Parent].X
	}
	return l
}

func (l *layout) add(n DiagramNode, parent int) int {
	n.Parent = parent
	if parent >= 0 {
		n.Level = l.nodes[parent].Level + 1
	}
	l.nodes = append(l.nodes, n)
	return len(l.nodes) - 1
}

// place adds a subtree, and returns its contour by level with its top at 0.
func (w *window) place(l *layout, node int32, parent, gap int) []span {
	unfolded := w.unfolded[node] && len(w.children(node)) > 0
	self := l.add(w.describe(node, unfolded), parent)
	contour := l.nodes[self].contour(w.detail)
	if !unfolded {
		return contour
	}
	var below []span
	var placed []int
	join := func(child int, next []span) {
		x := 0
		for level := range min(len(below), len(next)) {
			x = max(x, below[level].right+gap-next[level].left)
		}
		for level, s := range next {
			s = span{s.left + x, s.right + x}
			if level == len(below) {
				below = append(below, s)
			}
			below[level] = below[level].union(s)
		}
		l.nodes[child].X = x
		placed = append(placed, child)
	}
	omit := func(nearest int32, count int) {
		child := l.add(w.standIn(nearest, count), self)
		join(child, l.nodes[child].contour(w.detail))
	}
	shown, before, after := w.shownChildren(node)
	if len(before) > 0 {
		omit(before[len(before)-1], len(before))
	}
	for _, child := range shown {
		join(len(l.nodes), w.place(l, child, self, gap))
	}
	if len(after) > 0 {
		omit(after[0], len(after))
	}
	middle := l.nodes[placed[len(placed)-1]].X / 2
	for _, child := range placed { // an edge that is nearly straight is made so
		if offset := l.nodes[child].X - middle; offset >= -1 && offset <= 1 {
			middle = l.nodes[child].X
			break
		}
	}
	for _, child := range placed {
		l.nodes[child].X -= middle
	}
	contour = contour[:1]
	for _, s := range below {
		contour = append(contour, span{s.left - middle, s.right - middle})
	}
	return contour
}

// standIn returns the node that stands for siblings that are left out.
func (w *window) standIn(nearest int32, count int) DiagramNode {
	n := w.describe(nearest, false)
	standIn := DiagramNode{ID: nearest, Edge: "+" + text.Count(count), Mover: n.Mover, Omitted: count}
	standIn.Player = adversarial.Nobody
	if n.Stage == Skipped && n.Mover.Name != "" {
		standIn.Stage = Skipped
	}
	return standIn
}

// centred returns the nodes in the middle of the width right of a margin or, if they are too wide, with the focus there.
func (l layout) centred(margin, width int, focus int32) []DiagramNode {
	shift := margin + (width-margin-l.width)/2 - l.left
	if l.width > width {
		shift = width/2 - l.nodes[slices.IndexFunc(l.nodes, func(n DiagramNode) bool { return n.ID == focus })].X
	}
	for i := range l.nodes {
		l.nodes[i].X += shift
	}
	return l.nodes
}

// dropCrowdedAsides removes those that would run into the next node of their level, or off the edge.
func (d *Diagram) dropCrowdedAsides(width int) {
	for i := range d.Nodes {
		n := &d.Nodes[i]
		room := width
		for _, other := range d.Nodes[i+1:] {
			if other.Level == n.Level {
				room = min(room, other.MarkLeft()-1)
			}
		}
		if n.spanOf(n.marked()).right+2+textWidths.StringWidth(n.Aside) > room {
			n.Aside = ""
		}
	}
}

// shorten cuts a label to the most that a detail allows.
func (d detail) shorten(label string) string {
	return textWidths.Truncate(label, [...]int{fullDetail: 24, someDetail: 16, leastDetail: 9}[d], "…")
}
