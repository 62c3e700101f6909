package lens

import (
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
)

// DiagramQuery asks for a drawing of the part of a tree that is round one node. Widths are counted
// in the characters of a monospaced font, so a diagram serves a terminal and a vector image alike.
type DiagramQuery struct {
	Position int
	// Focus is the node to draw round. With trace.None, or one that is not in the tree there, it is that of the step.
	Focus  int32
	Width  int
	Levels int // the most rows of nodes
}

// Diagram is a window on a tree, laid out from the top down. No two texts of a level overlap.
type Diagram struct {
	Nodes []DiagramNode // each after its parent, and siblings from the left
	// Movers has, for each level, those who make the moves that lead to it. A search has none.
	Movers [][]Mover
	Margin int    // the width on the left that is free for the movers' names. A narrow diagram may have too little
	Above  int    // the levels above the window
	Depth  int    // the levels of the whole tree, as far as it has been recorded
	Scale  string // what the values count, or ""
}

// Mover is a player of a game tree.
type Mover struct {
	Name   string
	Player adversarial.Player
}

// DiagramNode is a node and the edge into it. From the top down it has its Edge, its mark followed by its Value,
// and its Note, each centred on X. The Aside stands to the right of the value.
type DiagramNode struct {
	TreeNode
	ID     int32 // below trace.None for a successor that never became a node
	Parent int   // its place in Nodes, or -1
	Level  int
	X      int

	Edge  string // the move, or in a search the state
	Mover Mover  // who has made the move
	Value string
	Aside string // such as its α and β
	Note  string // only under a node whose children are not drawn

	Current bool // the step is about it
	OnPath  bool // it leads to the node of the step
	Rising  bool // its value has just been passed to its parent
	Fresh   bool // the step has added it
	Warning bool // its Note or its Aside calls for attention
	// Omitted, if not 0, says that it stands for so many siblings, of which ID is the nearest.
	Omitted int
}

// diagramSource is a tree at one position.
type diagramSource interface {
	children(node int32) []int32
	// describe returns all of a node but its place. It is told whether the node's children are drawn.
	describe(node int32, unfolded bool, detail detail) DiagramNode
}

// detail is how much is written of each node.
type detail int

const (
	fullDetail  detail = iota
	someDetail         // asides only where they happen to fit
	leastDetail        // and edges only with their moves, cut short
)

const (
	// mostDrawn is the most nodes of a diagram, however wide it may be.
	mostDrawn = 400
	// mostTried is the most nodes that are tried for unfolding in vain.
	mostTried = 24
	// narrow is the width below which the nodes may take the room of the movers' names.
	narrow = 56
	// widestGap is the most space that is put between neighbours where there is room.
	widestGap = 7
)

// window chooses the nodes of a diagram.
type window struct {
	source        diagramSource
	path          []int32 // from the top of the window to the focus
	width, levels int

	detail detail
	// The most children that are drawn of the node where the step is, and of any other.
	nearSiblings, siblings int
	near                   int32
	unfolded               map[int32]bool // the nodes whose children are drawn
	lead                   map[int32]int32

	childLists map[int32][]int32
	described  map[description]DiagramNode
}

type description struct {
	node     int32
	unfolded bool
	detail   detail
}

// drawDiagram lays out as much of a tree as fits. The path from the root to the focus has its siblings first, then
// the wanted nodes are unfolded, and then the others, the nearest to the focus first. Where a node has too many children, those
// are drawn that are round the one on the path or else round its lead.
func drawDiagram(source diagramSource, q DiagramQuery, path, wanted []int32, lead map[int32]int32, margin int) Diagram {
	w := window{
		source: source, width: q.Width - margin, levels: max(1, q.Levels), lead: lead,
		unfolded: map[int32]bool{}, childLists: map[int32][]int32{}, described: map[description]DiagramNode{},
	}
	needed := len(path)
	if len(w.children(path[len(path)-1])) > 0 && w.levels > 1 {
		needed++
	}
	above := max(0, needed-w.levels)
	w.path = path[above:]
	for i, node := range w.path {
		w.unfolded[node] = i+1 < w.levels
		if i > 0 {
			w.lead[w.path[i-1]] = node
		}
	}
	if q.Width < narrow {
		w.width = q.Width
	}
	w.fitPath()
	w.unfoldMore(wanted)
	gap := widestGap
	for gap > leastGap && w.layOut(gap).width > q.Width-margin {
		gap--
	}
	l := w.layOut(gap)
	margin = max(0, min(margin, q.Width-l.width))
	d := Diagram{Nodes: l.centred(margin, q.Width, w.path[len(w.path)-1]), Above: above, Margin: margin}
	d.dropCrowdedAsides(q.Width)
	return d
}

func (w *window) children(node int32) []int32 {
	list, known := w.childLists[node]
	if !known {
		list = w.source.children(node)
		w.childLists[node] = list
	}
	return list
}

func (w *window) describe(node int32, unfolded bool) DiagramNode {
	key := description{node, unfolded, w.detail}
	n, known := w.described[key]
	if !known {
		n = w.source.describe(node, unfolded, w.detail)
		n.ID = node
		w.described[key] = n
	}
	return n
}

func (w *window) fits() bool {
	l := w.layOut(leastGap)
	return l.width <= w.width && len(l.nodes) <= mostDrawn
}

// fitPath gives up the room of the asides, then siblings far from the focus, the ends of the labels, and last
// the siblings at the focus, until the path fits.
func (w *window) fitPath() {
	const fewSiblings = 3
	most := 1
	for _, node := range w.path {
		if count := len(w.children(node)); count > 0 && w.unfolded[node] {
			most = max(most, min(count, w.width/3))
			w.near = node
		}
	}
	few := min(most, fewSiblings)
	try := func(detail detail, near, others int) bool {
		w.detail, w.nearSiblings, w.siblings = detail, near, others
		return w.fits()
	}
	if try(fullDetail, most, most) || try(someDetail, most, most) {
		w.siblings = max(most, w.width/3) // so that whatever else is unfolded is whole
		if !w.fits() {
			w.siblings = most
		}
		return
	}
	for count := most - 1; count >= few; count-- {
		if try(someDetail, count, count) {
			return
		}
	}
	for _, detail := range []detail{someDetail, leastDetail} {
		for count := few; count >= 1; count-- {
			if try(detail, few, count) {
				return
			}
		}
	}
	if !try(leastDetail, 2, 1) {
		try(leastDetail, 1, 1)
	}
}

// unfoldMore unfolds whatever else fits.
func (w *window) unfoldMore(wanted []int32) {
	type candidate struct {
		node  int32
		level int
	}
	var queue []candidate
	enqueue := func(parent int32, level int) {
		shown, _, _ := w.shownChildren(parent)
		for _, child := range slices.Backward(shown) { // the later ones are the more recent
			if level+2 < w.levels && !w.unfolded[child] && len(w.children(child)) > 0 {
				queue = append(queue, candidate{child, level + 1})
			}
		}
	}
	for level, node := range slices.Backward(w.path) {
		enqueue(node, level)
	}
	for failures := 0; len(queue) > 0 && failures < mostTried; {
		next := max(0, slices.IndexFunc(queue, func(c candidate) bool { return slices.Contains(wanted, c.node) }))
		c := queue[next]
		queue = slices.Delete(queue, next, next+1)
		w.unfolded[c.node] = true
		if w.fits() {
			enqueue(c.node, c.level)
		} else {
			w.unfolded[c.node] = false
			failures++
		}
	}
}

// shownChildren returns the children of a node that are drawn if it is unfolded, and those that are left out on either side.
func (w *window) shownChildren(node int32) (shown, before, after []int32) {
	all := w.children(node)
	count := w.siblings
	if node == w.near {
		count = w.nearSiblings
	}
	if len(all) <= count {
		return all, nil, nil
	}
	lead := 0
	if child, leads := w.lead[node]; leads {
		lead = max(0, slices.Index(all, child))
	}
	first := max(0, min(lead-count/2, len(all)-count))
	return all[first : first+count], all[:first], all[first+count:]
}
