package paint

import (
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// placement is a way to put a label at a character of its edge.
type placement struct {
	corner func(at charPos, width int) charPos
	spared int  // the characters of the edge that must still be seen
	margin int  // how far it keeps from other edges, so that it is plain whose it is
	middle bool // it keeps to the middle half of the edge
}

var (
	across = func(at charPos, width int) charPos { return charPos{at.x - width/2, at.y} }
	onEdge = placement{corner: across, spared: 2, middle: true}
	// placements are in order of preference. A short edge of a map has its label beside it or, at worst, in its place.
	placements = []placement{
		onEdge,
		{corner: func(at charPos, _ int) charPos { return charPos{at.x + 1, at.y} }, spared: 1, margin: 1},
		{corner: func(at charPos, width int) charPos { return charPos{at.x - width, at.y} }, spared: 1, margin: 1},
		{corner: across, margin: 1},
	}
)

// labelEdges writes each label at its edge, near the middle, where it hides no other edge.
func (d *graphView) labelEdges(paths []edgePath) {
	crossings := map[charPos]int{}
	for _, c := range paths {
		for _, at := range c.chars {
			crossings[at]++
		}
	}
	ways, done := placements, make([]bool, len(paths))
	if d.net.Tiered { // in a fan, a label beside one edge is beside the next too
		ways = []placement{onEdge}
	}
	for _, way := range ways {
		for i, e := range d.net.Edges {
			done[i] = done[i] || e.Label == "" || d.labelEdge(e.Label, paths[i], way, crossings)
		}
	}
}

// labelEdge writes one label, and reports whether it found room.
func (d *graphView) labelEdge(label string, c edgePath, way placement, crossings map[charPos]int) bool {
	width, tries := d.c.Width(label), len(c.chars)
	if way.middle {
		tries = (tries + 1) / 2
	}
	for try := range tries {
		at := way.corner(c.chars[len(c.chars)/2+(try+1)/2*(1-try%2*2)], width)
		if _, free := d.cover(at, width, 1); !free {
			continue
		}
		hidden, others := 0, 0
		for x := -way.margin; x < width+way.margin; x++ {
			s := charPos{at.x + x, at.y}
			others += crossings[s]
			if slices.Contains(c.chars, s) {
				others--
				if x >= 0 && x < width {
					hidden++
				}
			}
		}
		if others == 0 && len(c.chars)-hidden >= way.spared {
			style := ui.Quiet
			if c.role == scene.Route {
				style = edgeStyle(c.role)
			}
			d.write(at, style, label)
			return true
		}
	}
	return false
}
