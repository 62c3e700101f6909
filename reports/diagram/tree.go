package diagram

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

// Node is a node of a game tree or a search tree, with its subtree. Any text may be empty.
type Node struct {
	// Kind is Max, Min, Chance or Leaf in a game tree. In a search tree it is Goal or none.
	Kind scene.Role
	// State is Unseen, Skipped or none. In a search tree it may also be Explored or Frontier.
	State scene.Role

	Name        string
	Value       string // such as "≤2", or in a search tree "393=140+253"
	Alpha, Beta string
	Remark      string // stands below, such as why it was cut
	Edge        string // stands on the edge from its parent, such as a probability or a cost

	Best    bool // the edge from its parent is on the best line, or on the path
	Current bool // the step is about it
	// Omitted marks a stand-in for nodes that are left out. Its Name says how many.
	Omitted  bool
	Children []*Node
}

// TreeNodes returns a Node for each of a Tiered network's, in the same order. The first is the root, to be given to [Tree] once they have been added to.
func TreeNodes(s *scene.Scene) []*Node {
	nodes := make([]*Node, len(s.Network.Nodes))
	for i, n := range s.Network.Nodes {
		nodes[i] = &Node{Kind: n.Kind, State: n.State, Name: n.Name, Value: n.Note}
		for _, piece := range s.Pieces {
			nodes[i].Current = nodes[i].Current || piece.At == n.At
		}
	}
	for _, edge := range s.Network.Edges {
		child := nodes[edge.To]
		child.Edge, child.Best = edge.Label, edge.State == scene.Best
		nodes[edge.From].Children = append(nodes[edge.From].Children, child)
	}
	return nodes
}

// Tree draws a tree from the top down, with its legend. One that is too large to read is cut round its current node, with a note.
func Tree(root *Node) Drawing {
	var t tree
	top, note := t.fit(root)
	t.drawEdges(top)
	t.drawNodes(top)
	return withLegend(t.cropped(t.extent), treeKeys(top), note)
}

const shapeRadius = 18

var (
	valueFont  = font{size: 14, bold: true}
	boundFont  = font{size: 12, colour: blue, anchor: rightEnd}
	labelFont  = font{size: 12, anchor: centred}
	remarkFont = font{size: 11, colour: muted, anchor: centred}

	bestStyle = stroked(green, 4)
	cutStyle  = stroked(red, 2)
)

// signed sets a number with a true minus, which does not run into the sign before it.
func signed(number string) string { return strings.ReplaceAll(number, "-", "−") }

func (n *Node) isPlayer() bool {
	return n.Kind == scene.Max || n.Kind == scene.Min || n.Kind == scene.Chance
}

// nameFitsShape reports whether a player's name is written inside its shape, and not above it.
func (n *Node) nameFitsShape() bool { return n.isPlayer() && labelFont.width(n.Name) <= 16 }

// measure works out the room that a node takes round the middle of its shape.
func (p *placed) measure() {
	n := p.Node
	p.shape = boxAround(point{}, 2*shapeRadius, 2*shapeRadius-4)
	switch {
	case n.Omitted:
		p.shape = boxAround(point{}, smallFont.width(n.Name)+4, 20)
	case n.Kind == scene.Leaf:
		p.shape = boxAround(point{}, max(28, valueFont.width(signed(n.Value))+10), 26)
	case !n.isPlayer():
		p.inside = labelFont.wrap(n.Name, clamp(labelFont.widest(strings.Fields(n.Name))+1, 110, 160), 3)
		lines := float64(len(p.inside) + min(1, len(n.Value)))
		p.shape = boxAround(point{}, max(20, labelFont.widest(p.inside), remarkFont.width(n.Value))+14, 14*max(1, lines)+10)
	}
	p.room = p.shape
	if n.isPlayer() && n.Value != "" {
		p.room.high.x += 2 + valueFont.width(signed(n.Value))
	}
	if n.Alpha != "" || n.Beta != "" {
		p.room.low.x -= 2 + max(boundFont.width("α="+signed(n.Alpha)), boundFont.width("β="+signed(n.Beta)))
	}
	if !n.Omitted && !n.nameFitsShape() && p.inside == nil && n.Name != n.Value {
		p.above = labelFont.wrap(n.Name, clamp(labelFont.widest(strings.Fields(n.Name))+1, 84, 130), 3)
	}
	p.below = remarkFont.wrap(n.Remark, 96, 2)
	width := max(labelFont.widest(p.above), remarkFont.widest(p.below), smallFont.width(n.Edge))
	p.room = p.room.union(boxAround(point{}, width, 0))
	p.room.low.y -= 14 * float64(len(p.above))
	p.room.high.y += 13 * float64(len(p.below))
	if len(p.above) > 0 {
		p.room.low.y -= 4
	}
}

// drawEdges slants each edge only as far down as the tallest sibling's name, so that it crosses none.
func (t *tree) drawEdges(p *placed) {
	from := p.at.shift(0, p.room.high.y)
	top := 0.0
	for _, child := range p.children {
		top = min(top, child.room.low.y)
	}
	for _, child := range p.children {
		t.line(p.styleOfEdgeTo(child.Node), slices.Compact([]point{from, child.at.shift(0, top), child.at.shift(0, child.room.low.y)})...)
		t.drawEdges(child)
	}
	for _, child := range p.children {
		to := child.at.shift(0, top)
		if p.isPlayer() && child.State == scene.Skipped && p.State != scene.Skipped {
			t.cutMark(from.toward(to, 0.55), to.minus(from).unit())
		}
		t.tag(from.toward(to, 0.72), smallFont, child.Edge)
	}
}

func (n *Node) styleOfEdgeTo(child *Node) style {
	switch {
	case child.Omitted:
		return stroked(faint, 1.3).dashed("1 4").rounded()
	case child.Best && n.isPlayer():
		return bestStyle.rounded()
	case child.Best:
		return graphPathStyle.rounded()
	case child.State == scene.Skipped:
		return stroked(faint, 1.3).dashed("4 3")
	case child.State == scene.Unseen:
		return stroked(faint, 1)
	}
	return edgeStyle
}

// cutMark draws two strokes across an edge that runs some way.
func (d *Drawing) cutMark(at, way point) {
	across := way.normal().times(6)
	for _, along := range []float64{-2.5, 2.5} {
		middle := at.plus(way.times(along))
		d.line(cutStyle, middle.plus(across), middle.minus(across))
	}
}

func (t *tree) drawNodes(p *placed) {
	colour := ""
	if p.State == scene.Skipped || p.State == scene.Unseen {
		colour = muted
	}
	shape := p.shape.moved(p.at)
	switch {
	case p.Omitted:
		t.text(p.at, smallFont.anchored(centred), p.Name)
	case p.isPlayer():
		t.drawPlayer(p, colour)
	case p.Kind == scene.Leaf:
		t.rect(shape, 2, shapeStyle(p.Node))
		t.text(p.at, font{size: 14, colour: colour, bold: colour == "", anchor: centred}, signed(p.Value))
	default:
		t.drawState(p, colour)
	}
	for i, line := range p.above {
		t.text(p.at.shift(0, p.room.low.y+8+14*float64(i)), labelFont.coloured(colour), line)
	}
	for i, line := range p.below {
		t.text(point{p.at.x, shape.high.y + 8 + 13*float64(i)}, remarkFont, line)
	}
	if p.Alpha != "" || p.Beta != "" {
		t.text(point{shape.low.x - 2, p.at.y - 7}, boundFont, "α="+signed(p.Alpha))
		t.text(point{shape.low.x - 2, p.at.y + 7}, boundFont, "β="+signed(p.Beta))
	}
	for _, child := range p.children {
		t.drawNodes(child)
	}
}

func shapeStyle(n *Node) style {
	switch {
	case n.Current:
		return filled(yellow).outlined(ink, 3)
	case n.State == scene.Skipped:
		return filled(white).outlined(faint, 1.2).dashed("3 2")
	case n.State == scene.Unseen:
		return filled(white).outlined(faint, 1.2)
	}
	return filled(visitedColour).outlined(ink, 1.3)
}

// playerShape draws MAX as a triangle that points up, MIN as one that points down, and chance as a circle.
func (d *Drawing) playerShape(kind scene.Role, at point, radius float64, s style) {
	height := radius * 0.875
	switch kind {
	case scene.Max:
		d.polygon(s, at.shift(0, -height), at.shift(radius, height), at.shift(-radius, height))
	case scene.Min:
		d.polygon(s, at.shift(0, height), at.shift(radius, -height), at.shift(-radius, -height))
	default:
		d.circle(at, height, s)
	}
}

func (t *tree) drawPlayer(p *placed, colour string) {
	t.playerShape(p.Kind, p.at, shapeRadius, shapeStyle(p.Node))
	if p.nameFitsShape() {
		offset := map[scene.Role]float64{scene.Max: 5, scene.Min: -5}[p.Kind]
		t.text(p.at.shift(0, offset), labelFont.coloured(colour), p.Name)
	}
	t.text(p.at.shift(shapeRadius+2, 0), valueFont.coloured(colour), signed(p.Value))
}

// drawState draws a node of a search tree.
func (t *tree) drawState(p *placed, colour string) {
	const corner = 8
	shape := p.shape.moved(p.at)
	t.rect(shape, corner, searchStyle(p.State))
	if p.Kind == scene.Goal {
		t.rect(shape.grown(-3), corner-3, stroked(ink, 1))
	}
	if p.Current {
		t.rect(shape, corner, currentStyle)
	}
	at := point{p.at.x, shape.low.y + 12}
	for _, line := range p.inside {
		t.text(at, labelFont.coloured(colour), line)
		at.y += 14
	}
	t.text(at, remarkFont.coloured(colour), p.Value)
}

// treeKeys explains what a tree has.
func treeKeys(top *placed) []key {
	has := map[scene.Role]bool{}
	top.walk(func(p *placed) {
		has[p.Kind], has[p.State] = true, true
		has[scene.Best] = has[scene.Best] || p.Best && p != top
		has[scene.Selected] = has[scene.Selected] || p.Current
	})
	var keys []key
	add := func(role scene.Role, text string, sample func(*Drawing, point)) {
		if has[role] {
			keys = append(keys, key{text, sample})
		}
	}
	if !top.isPlayer() && top.Kind != scene.Leaf {
		add(scene.Explored, "explored", boxSample(searchStyle(scene.Explored)))
		add(scene.Frontier, "frontier", boxSample(searchStyle(scene.Frontier)))
		add(scene.Skipped, "dropped", boxSample(searchStyle(scene.Skipped)))
		add(scene.Selected, "this step", boxSample(currentStyle))
		add(scene.Best, "path", lineSample(graphPathStyle))
		return keys
	}
	for i, kind := range []scene.Role{scene.Max, scene.Min, scene.Chance} {
		add(kind, []string{"MAX", "MIN", "chance"}[i], func(d *Drawing, at point) { d.playerShape(kind, at, 8, shapeStyle(&Node{})) })
	}
	add(scene.Selected, "this step", boxSample(shapeStyle(&Node{Current: true})))
	add(scene.Unseen, "not reached yet", boxSample(shapeStyle(&Node{State: scene.Unseen})))
	add(scene.Best, "best line", lineSample(bestStyle))
	add(scene.Skipped, "cut", func(d *Drawing, at point) {
		lineSample(stroked(faint, 1.3))(d, at)
		d.cutMark(at, point{1, 0})
	})
	return keys
}
