package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// The most that is drawn of a graph.
const (
	mostGraphNodes = 50
	mostGraphEdges = 150
)

// chooseNodes keeps the nodes nearest the focus, and the edges among them. It returns a note if any are left out.
func (g *graph) chooseNodes() string {
	network := &g.scene.Network
	distance := func(i int) float64 {
		return math.Hypot(network.Nodes[i].At.X-g.scene.Focus.X, network.Nodes[i].At.Y-g.scene.Focus.Y)
	}
	order := make([]int, len(network.Nodes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	for count := min(len(order), mostGraphNodes); ; count-- {
		g.keep(slices.Sorted(slices.Values(order[:count])))
		if len(g.edges) <= mostGraphEdges || count == 1 {
			break
		}
	}
	if len(g.nodes) == len(network.Nodes) {
		return ""
	}
	return fmt.Sprintf("The graph is cut to the nearest %d of its %s nodes.", len(g.nodes), text.Count(len(network.Nodes)))
}

func (g *graph) keep(nodes []int) {
	g.nodes, g.edges = nil, nil
	places := map[int]int{}
	for place, i := range nodes {
		places[i] = place
		g.nodes = append(g.nodes, g.scene.Network.Nodes[i])
	}
	for _, edge := range g.scene.Network.Edges {
		from, hasFrom := places[edge.From]
		to, hasTo := places[edge.To]
		if hasFrom && hasTo {
			edge.From, edge.To = from, to
			g.edges = append(g.edges, edge)
		}
	}
}

// nodeGap is the least room between two nodes, in which an edge's cost has to fit.
const nodeGap = 36

// placeNodes stretches the scene's places over an area that suits the nodes' number and size.
func (g *graph) placeNodes() {
	places := make([]point, len(g.nodes))
	area := 0.0
	var bounds box
	for i, node := range g.nodes {
		places[i] = point{node.At.X, node.At.Y}
		if g.scene.YUp {
			places[i].y = -node.At.Y
		}
		if i == 0 {
			bounds = box{places[0], places[0]}
		}
		bounds = bounds.union(box{places[i], places[i]})
		width, height := g.nodeSize(node)
		area += (width + 76) * (height + 76)
	}
	span := bounds.high.minus(bounds.low)
	const flat = 1e-6
	shape := clamp(span.x/max(span.y, flat*flat), 1.2, 1.8)
	size := point{math.Sqrt(area * shape), math.Sqrt(area / shape)}
	for i, node := range g.nodes {
		at := places[i].minus(bounds.low)
		width, height := g.nodeSize(node)
		g.boxes = append(g.boxes, boxAround(point{at.x / max(span.x, flat) * size.x, at.y / max(span.y, flat) * size.y}, width, height))
	}
	for range 200 {
		if !g.separateNodes() {
			break
		}
	}
	g.extent = g.boxes[0]
	for _, b := range g.boxes {
		g.extent = g.extent.union(b.grown(18))
	}
}

// separateNodes pushes apart the nodes that are too near each other, and reports whether there were any.
func (g *graph) separateNodes() (moved bool) {
	for i := range g.boxes {
		for j := range i {
			shared := g.boxes[i].grown(nodeGap).overlap(g.boxes[j])
			if shared.x <= 0 || shared.y <= 0 {
				continue
			}
			push := g.boxes[i].middle().minus(g.boxes[j].middle()).unit().times(min(shared.x, shared.y)/2 + 0.5)
			g.boxes[i] = g.boxes[i].moved(push)
			g.boxes[j] = g.boxes[j].moved(push.times(-1))
			moved = true
		}
	}
	return moved
}

// route returns an edge's curve from the rim of one node to that of the other. It bends round other nodes and other edges of the same two.
func (g *graph) route(edge scene.Edge) curve {
	from, to := g.boxes[edge.From], g.boxes[edge.To]
	best := g.loop(from)
	if edge.From != edge.To {
		best = g.leastBlocked(edge)
	}
	first, last := 0.0, 1.0
	for first < 0.5 && from.grown(-3).holds(best.at(first)) {
		first += 0.005
	}
	tip := to.grown(-3)
	if edge.Directed {
		tip = to
	}
	for last > 0.5 && tip.holds(best.at(last)) {
		last -= 0.005
	}
	for t := 0.25; t < 1; t += 0.25 {
		g.extent = g.extent.union(boxAround(best.at(t), 16, 16))
	}
	return best.part(first, last)
}

func (g *graph) leastBlocked(edge scene.Edge) curve {
	from, to := g.boxes[edge.From].middle(), g.boxes[edge.To].middle()
	bends := []float64{0, 24, -24, 48, -48, 72, -72}
	if slices.ContainsFunc(g.edges, func(e scene.Edge) bool { return e.From == edge.To && e.To == edge.From }) {
		bends = []float64{24, 48, 72}
	}
	var best curve
	least := math.MaxInt
	for _, bend := range bends {
		side := to.minus(from).unit().normal().times(bend)
		c := curve{from, from.toward(to, 1.0/3).plus(side), from.toward(to, 2.0/3).plus(side), to}
		blocked := 0
		for i, b := range g.boxes {
			if i != edge.From && i != edge.To && c.crosses(b.grown(5)) {
				blocked++
			}
		}
		for i, other := range g.curves {
			if g.edges[i].From == edge.From && g.edges[i].To == edge.To && other.crosses(boxAround(c.at(0.5), 12, 12)) {
				blocked++
			}
		}
		if blocked < least {
			best, least = c, blocked
		}
		if blocked == 0 {
			break
		}
	}
	return best
}

// loop returns an edge from a node to itself, on the side that faces away from the others.
func (g *graph) loop(b box) curve {
	var centre point
	for _, other := range g.boxes {
		centre = centre.plus(other.middle().times(1 / float64(len(g.boxes))))
	}
	at := b.middle()
	way := at.minus(centre).unit()
	half := b.high.minus(at)
	rim := min(half.x/math.Abs(way.x), half.y/math.Abs(way.y))
	far := at.plus(way.times(1.33 * (rim + 42)))
	side := way.normal().times(62)
	return curve{at, far.plus(side), far.minus(side), at}
}

// curve is a cubic Bézier curve.
type curve [4]point

// blossom is de Casteljau's construction with another parameter at each level.
func (c curve) blossom(t, u, v float64) point {
	a, b, d := c[0].toward(c[1], t), c[1].toward(c[2], t), c[2].toward(c[3], t)
	return a.toward(b, u).toward(b.toward(d, u), v)
}

func (c curve) at(t float64) point { return c.blossom(t, t, t) }

// part returns the stretch between two parameters.
func (c curve) part(from, to float64) curve {
	return curve{c.at(from), c.blossom(from, from, to), c.blossom(from, to, to), c.at(to)}
}

// length is an upper bound, which is near for a curve that bends little.
func (c curve) length() float64 {
	return max(1, c[1].minus(c[0]).length()+c[2].minus(c[1]).length()+c[3].minus(c[2]).length())
}

func (c curve) crosses(b box) bool {
	hull := box{c[0], c[0]}
	for _, p := range c {
		hull = hull.union(box{p, p})
	}
	shared := hull.overlap(b)
	if shared.x < 0 || shared.y < 0 {
		return false
	}
	step := 6 / c.length()
	for t := 0.0; t <= 1; t += step {
		if b.holds(c.at(t)) {
			return true
		}
	}
	return false
}
