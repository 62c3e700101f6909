package diagram

import (
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/layouts/text"
)

// The most that is drawn of a tree.
const (
	widestTree    = 1500 // pixels
	mostTreeNodes = 160
	mostLevels    = 10
)

// placed is a node that is drawn.
type placed struct {
	*Node
	children []*placed
	at       point // the middle of its shape; until the layout is done, x counts from its parent's

	shape, room          box // round its middle
	above, inside, below []string
}

func (p *placed) walk(visit func(*placed)) {
	visit(p)
	for _, child := range p.children {
		child.walk(visit)
	}
}

// tree is a drawing of a tree.
type tree struct {
	Drawing
	extent box
}

// fit lays out as much of a tree as can be read. It returns the top of that, and a note if it is not all.
func (t *tree) fit(root *Node) (*placed, string) {
	path := pathToCurrent(root)
	if path == nil {
		path = []*Node{root}
	}
	path = path[max(0, len(path)-mostLevels):]
	order := byInterest(path)
	for count := min(len(order), mostTreeNodes); ; count -= 1 + count/10 {
		count = max(count, len(path))
		kept := map[*Node]bool{}
		for _, node := range order[:count] {
			kept[node] = true
		}
		top := cutTo(path[0], kept)
		t.layOut(top)
		if t.extent.high.x-t.extent.low.x > widestTree && count > len(path) {
			continue
		}
		total := countNodes(root)
		if count == total {
			return top, ""
		}
		return top, fmt.Sprintf("The tree is cut to %d of its %s nodes.", count, text.Count(total))
	}
}

func pathToCurrent(n *Node) []*Node {
	if n.Current {
		return []*Node{n}
	}
	for _, child := range n.Children {
		below := pathToCurrent(child)
		if below != nil {
			return slices.Insert(below, 0, n)
		}
	}
	return nil
}

func countNodes(n *Node) int {
	count := 1
	for _, child := range n.Children {
		count += countNodes(child)
	}
	return count
}

// byInterest lists the nodes under the top of a path, each after its parent: the path, its nodes' children with those nearest to it first,
// and then the rest level by level.
func byInterest(path []*Node) []*Node {
	order := slices.Clone(path)
	depths := map[*Node]int{}
	for distance, more := 0, true; more; distance++ {
		more = false
		for depth, parent := range slices.Backward(path) {
			taken := -1
			if depth+1 < len(path) {
				taken = slices.Index(parent.Children, path[depth+1])
			}
			for _, i := range []int{taken - distance - 1, taken + distance + 1} {
				if i >= 0 && i < len(parent.Children) && len(order) < 2*mostTreeNodes {
					order = append(order, parent.Children[i])
					depths[parent.Children[i]] = depth + 1
					more = true
				}
			}
		}
	}
	for i := len(path); i < len(order) && len(order) <= mostTreeNodes; i++ {
		for _, child := range order[i].Children {
			if depths[order[i]] < mostLevels {
				order = append(order, child)
				depths[child] = depths[order[i]] + 1
			}
		}
	}
	return order
}

// cutTo returns a subtree with only the nodes that are kept. A stand-in takes the place of each run of other children.
func cutTo(n *Node, kept map[*Node]bool) *placed {
	p := &placed{Node: n}
	omitted := 0
	for i, child := range n.Children {
		if kept[child] {
			p.children = append(p.children, cutTo(child, kept))
			continue
		}
		omitted++
		if i+1 == len(n.Children) || kept[n.Children[i+1]] {
			p.children = append(p.children, &placed{Node: &Node{Omitted: true, Name: "+" + text.Count(omitted)}})
			omitted = 0
		}
	}
	return p
}

// layOut places each node over the middle of its children, with subtrees as near as their outlines allow.
func (t *tree) layOut(top *placed) {
	top.spread()
	t.extent = top.room
	for level, y := []*placed{top}, 0.0; len(level) > 0; {
		var next []*placed
		var room box
		reach := 0.0 // of the widest edge to the next level
		for _, p := range level {
			room = room.union(p.room)
		}
		y -= room.low.y
		for _, p := range level {
			p.at.y = y
			t.extent = t.extent.union(p.room.moved(p.at).grown(3))
			for _, child := range p.children {
				reach = max(reach, math.Abs(child.at.x))
				if child.Edge != "" {
					reach = max(reach, 140)
				}
				child.at.x += p.at.x
			}
			next = append(next, p.children...)
		}
		y += room.high.y + clamp(28+reach/6, 38, 84)
		level = next
	}
}

// outline is the left and the right edge of a subtree at each level, counted from its top node.
type outline [][2]float64

// spread places a node's children relative to it, and returns the outline of its subtree.
func (p *placed) spread() outline {
	const siblingGap, cousinGap = 10, 18
	p.measure()
	var below outline
	for _, child := range p.children {
		edges := child.spread()
		for level := range min(len(below), len(edges)) {
			gap := float64(cousinGap)
			if level == 0 {
				gap = siblingGap
			}
			child.at.x = max(child.at.x, below[level][1]+gap-edges[level][0])
		}
		for level, edge := range edges {
			if level == len(below) {
				below = append(below, [2]float64{edge[0] + child.at.x, 0})
			}
			below[level][1] = edge[1] + child.at.x
		}
	}
	if len(p.children) > 0 {
		middle := p.children[len(p.children)-1].at.x / 2
		for _, child := range p.children {
			child.at.x -= middle
		}
		for level := range below {
			below[level] = [2]float64{below[level][0] - middle, below[level][1] - middle}
		}
	}
	return slices.Insert(below, 0, [2]float64{p.room.low.x, p.room.high.x})
}
