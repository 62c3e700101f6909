package diagram

import (
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

const longestName = 150 // pixels

var (
	nameFont       = font{size: 14, bold: true, anchor: centred}
	noteFont       = font{size: 12, anchor: centred}
	costFont       = font{size: 13}
	searchFont     = font{size: 12, bold: true, colour: blue}
	edgeStyle      = stroked(muted, 1.3)
	graphPathStyle = stroked(routeColour, 4)
	currentStyle   = stroked(ink, 3)
)

// graph is a Graph board whose nodes stand where the scene puts them.
type graph struct {
	Drawing
	scene  *scene.Scene
	nodes  []scene.Node
	edges  []scene.Edge
	boxes  []box // by node
	curves []curve
	tags   []box
	extent box
}

func drawGraph(s *scene.Scene) Drawing {
	g := graph{scene: s}
	note := g.chooseNodes()
	g.placeNodes()
	for _, edge := range g.edges {
		g.curves = append(g.curves, g.route(edge))
	}
	onPath := g.drawEdges()
	for i, edge := range g.edges {
		g.labelEdge(i, edge)
	}
	roles := map[scene.Point]scene.Role{}
	for _, shade := range s.Shades {
		roles[shade.At] = shade.Role
	}
	for i, node := range g.nodes {
		g.drawNode(node, g.boxes[i], roles[node.At])
	}
	for _, label := range s.Labels {
		i := g.nodeAt(label.At)
		if i >= 0 && !math.IsNaN(label.Value) && s.LabelName != "h" { // which a node has as its note
			g.tagNode(i, s.LabelName+"="+text.Number(label.Value))
		}
	}
	board := g.cropped(g.extent)
	return withLegend(Column(8, Sentence(s.Network.Caption, max(340, board.Width)), board), g.keys(onPath), note)
}

func (g *graph) nodeAt(at scene.Point) int {
	return slices.IndexFunc(g.nodes, func(n scene.Node) bool { return n.At == at })
}

func (g *graph) keys(hasPath bool) []key {
	var keys []key
	if slices.ContainsFunc(g.nodes, func(n scene.Node) bool { return n.Kind == scene.Start }) {
		keys = append(keys, key{"start", func(d *Drawing, at point) { d.startMark(at.shift(6, 0)) }})
	}
	keys = append(keys, keysOf(g.scene, func(d *Drawing, role scene.Role, at point) {
		switch role {
		case scene.Route:
			lineSample(graphPathStyle)(d, at)
		case scene.Selected, scene.Player:
			boxSample(currentStyle)(d, at)
		case scene.Goal:
			boxSample(searchStyle(0))(d, at)
			d.rect(boxAround(at, sampleSide-6, 8), 2, stroked(ink, 1))
		default:
			boxSample(nodeStyle(role))(d, at)
		}
	})...)
	if slices.ContainsFunc(g.scene.Pieces, func(p scene.Piece) bool { return p.Role == scene.Player }) {
		keys = append(keys, key{"this step", boxSample(currentStyle)})
	}
	if hasPath && !slices.ContainsFunc(g.scene.Legend, func(k scene.Key) bool { return k.Role == scene.Route }) {
		keys = append(keys, key{"path", lineSample(graphPathStyle)})
	}
	return keys
}

func nodeStyle(role scene.Role) style {
	if heatColours[role] != "" {
		return filled(white).outlined(heatColours[role], 4)
	}
	return searchStyle(role)
}

// nodeSize returns the size of a node's box. That of one with a bar does not depend on its share.
func (g *graph) nodeSize(node scene.Node) (width, height float64) {
	width, height = max(34, min(nameFont.width(node.Name), longestName)+18), 32
	if node.Note != "" {
		width, height = max(width, min(noteFont.width(node.Note), longestName)+16), 42
	}
	if g.scene.Network.Bars {
		width, height = max(96, min(nameFont.width(node.Name), longestName)+18), 60
	}
	return width, height
}

func (g *graph) drawNode(node scene.Node, b box, role scene.Role) {
	const corner = 12
	g.rect(b, corner, nodeStyle(role))
	if node.Kind == scene.Goal {
		g.rect(b.grown(-3), corner-3, stroked(ink, 1))
	}
	if node.Kind == scene.Start {
		g.startMark(point{b.low.x - 2, b.middle().y})
	}
	if slices.ContainsFunc(g.scene.Pieces, func(p scene.Piece) bool { return p.At == node.At }) {
		g.rect(b, corner, currentStyle)
	}
	at := point{b.middle().x, b.low.y + 16}
	if node.Note != "" {
		at.y -= 2
	}
	g.text(at, nameFont, nameFont.fit(node.Name, longestName))
	g.text(at.shift(0, 15), noteFont, noteFont.fit(node.Note, longestName))
	if g.scene.Network.Bars {
		g.bar(box{point{b.low.x + 10, b.high.y - 18}, b.high.shift(-10, -9)}, node.Share)
	}
}

// startMark draws a triangle that points at a place from the left.
func (d *Drawing) startMark(tip point) {
	d.polygon(filled(ink), tip, tip.shift(-11, -7), tip.shift(-11, 7))
}

func (d *Drawing) bar(b box, share float64) {
	d.rect(b, 0, filled(rule))
	b.high.x = b.low.x + clamp(share, 0, 1)*(b.high.x-b.low.x)
	d.rect(b, 0, filled(blue))
}

// drawEdges reports whether any edge is on a path.
func (g *graph) drawEdges() (anyOnPath bool) {
	walked := map[[2]scene.Point]bool{}
	for _, path := range g.scene.Paths {
		for i := 1; i < len(path.Points); i++ {
			walked[[2]scene.Point{path.Points[i-1], path.Points[i]}] = true
		}
	}
	for i, edge := range g.edges {
		from, to := g.nodes[edge.From].At, g.nodes[edge.To].At
		s := edgeStyle
		if walked[[2]scene.Point{from, to}] || !edge.Directed && walked[[2]scene.Point{to, from}] || edge.State == scene.Best {
			s, anyOnPath = graphPathStyle, true
		}
		c := g.curves[i]
		if edge.Directed {
			head := 7 + 2*s.width
			g.arrowhead(c.at(1-head/c.length()), c[3], head, s.stroke)
			c = c.part(0, 1-0.7*head/c.length())
		}
		g.path(fmt.Sprintf("M%sC%s %s %s", c[0], c[1], c[2], c[3]), s)
	}
	return anyOnPath
}

func (g *graph) labelEdge(i int, edge scene.Edge) {
	if edge.Label == "" {
		return
	}
	var places []point
	for _, t := range []float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74} {
		places = append(places, g.curves[i].at(t))
	}
	g.placeTag(places, costFont, costFont.fit(edge.Label, longestName/2), i)
}

// tagNode writes a search's number beside a node.
func (g *graph) tagNode(i int, label string) {
	room := g.boxes[i].grown(2)
	size := tagBox(point{}, searchFont, label).high
	middle, low, high := room.middle(), room.low.minus(size), room.high.plus(size)
	g.placeTag([]point{
		{middle.x, low.y}, {middle.x, high.y}, {high.x, middle.y}, {room.high.x, low.y}, {room.low.x, low.y},
		{room.high.x, high.y}, {room.low.x, high.y}, {low.x - 10, middle.y},
	}, searchFont, label, -1)
}

// placeTag writes a text at the first of the places where it hides least. It may hide its own edge.
func (g *graph) placeTag(places []point, f font, label string, ownEdge int) {
	best, least := places[0], math.Inf(1)
	for _, at := range places {
		b := tagBox(at, f, label)
		hidden := 0.0
		for _, other := range slices.Concat(g.boxes, g.tags) {
			hidden += b.grown(1).sharedArea(other)
		}
		for i, c := range g.curves {
			if i != ownEdge && c.crosses(b) {
				hidden += 40
			}
		}
		if hidden < least {
			best, least = at, hidden
		}
		if hidden == 0 {
			break
		}
	}
	g.tag(best, f, label)
	g.tags = append(g.tags, tagBox(best, f, label))
	g.extent = g.extent.union(tagBox(best, f, label))
}
