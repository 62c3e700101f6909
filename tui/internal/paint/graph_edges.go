package paint

import (
	"math"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// weights orders the roles of edges that meet on one character.
var weights = map[scene.Role]int{scene.Skipped: -2, scene.Unseen: -1, scene.Best: 1, scene.Route: 2}

// edgePath is the characters that an edge crosses between its ends, in order.
type edgePath struct {
	role  scene.Role
	chars []charPos
	way   vector // in which it arrives
}

// vector is a place or a direction, in dots.
type vector struct{ x, y float64 }

func centre(at charPos) vector { return vector{2*float64(at.x) + 1, 4*float64(at.y) + 1.99} }

func (v vector) charPos() charPos { return charPos{int(math.Floor(v.x / 2)), int(math.Floor(v.y / 4))} }

// drawEdges draws the lines and their arrowheads, and returns each edge's path.
func (d *graphView) drawEdges() []edgePath {
	oneWay := map[[2]int]bool{}
	for _, e := range d.net.Edges {
		if e.Directed {
			oneWay[[2]int{e.From, e.To}] = true
		}
	}
	paths := make([]edgePath, len(d.net.Edges))
	for i, e := range d.net.Edges {
		role := e.State
		if d.routed[[2]int{e.From, e.To}] || !e.Directed && d.routed[[2]int{e.To, e.From}] {
			role = scene.Route
		}
		if e.From != e.To && d.inSight(d.at[e.From], d.at[e.To]) {
			paths[i] = d.plot(e, role, oneWay[[2]int{e.To, e.From}])
		}
	}
	for i, m := range d.marks {
		glyph := 0x2800 + rune(m.dots)
		if m.dots != 0 {
			if d.c.Theme.ASCII {
				glyph = m.ascii
			}
			d.c.Set(i%d.c.W, i/d.c.W, glyph, edgeStyle(m.role))
		}
	}
	for i, e := range d.net.Edges {
		if e.Directed {
			d.arrowhead(paths[i], d.at[e.To])
		}
	}
	return paths
}

func edgeStyle(role scene.Role) ui.Style {
	switch role {
	case scene.Route, scene.Best:
		return signs[role].style
	case scene.Unseen, scene.Skipped:
		return ui.Rule
	}
	return ui.Quiet
}

func (d *graphView) inSight(a, b charPos) bool {
	return max(a.x, b.x)+d.shift.x >= 0 && min(a.x, b.x)+d.shift.x < d.c.W && max(a.y, b.y)+d.shift.y >= 0 && min(a.y, b.y)+d.shift.y < d.c.H
}

// blocked reports whether a straight edge would seem to pass through another node.
func (d *graphView) blocked(e scene.Edge) bool {
	const crowd = 60 // among more nodes, curves clear nothing up
	if d.net.Tiered || len(d.at) > crowd {
		return false
	}
	a, b := centre(d.at[e.From]), centre(d.at[e.To])
	dx, dy := b.x-a.x, b.y-a.y
	for i, at := range d.at {
		p := centre(at)
		along := ((p.x-a.x)*dx + (p.y-a.y)*dy) / (dx*dx + dy*dy)
		if i != e.From && i != e.To && along > 0 && along < 1 && math.Hypot(a.x+along*dx-p.x, a.y+along*dy-p.y) < 2 {
			return true
		}
	}
	return false
}

// plot marks the dots of an edge. It keeps to its left if another comes the opposite
// way, and bows to its left round a node.
func (d *graphView) plot(e scene.Edge, role scene.Role, opposed bool) edgePath {
	from, to := d.at[e.From], d.at[e.To]
	a, b := centre(from), centre(to)
	dx, dy := b.x-a.x, b.y-a.y
	length, bow := math.Hypot(dx, dy), 0.0
	if d.blocked(e) {
		bow = 4 * min(9, max(4, length/6)) / length
	} else if opposed && length > 0 {
		aside, short := 2.5/length, min(0.2, 3/length)
		a = vector{a.x + aside*dy + short*dx, a.y - aside*dx + short*dy}
		dx, dy = dx*(1-2*short), dy*(1-2*short)
	}
	steps := int(max(math.Abs(dx), math.Abs(dy)) * (1 + bow/2))
	out, last := edgePath{role: role}, from
	for i := 1; i < steps; i++ {
		t := float64(i) / float64(steps)
		p := vector{a.x + t*dx + bow*t*(1-t)*dy, a.y + t*dy - bow*t*(1-t)*dx}
		way := vector{dx + bow*(1-2*t)*dy, dy - bow*(1-2*t)*dx}
		at := p.charPos()
		if at == from || at == to {
			continue
		}
		if at != last {
			out.chars = append(out.chars, at)
			out.way = way
			last = at
			if m := d.markAt(at); m != nil {
				m.crossed = true
			}
		}
		if d.c.Theme.ASCII {
			d.stroke(p, way, role)
			continue
		}
		if role != scene.Skipped || i%3 == 0 {
			d.dot(p, role)
		}
		if weights[role] > 0 && math.Abs(way.x) > math.Abs(way.y) {
			d.dot(vector{p.x, p.y + 1}, role)
		} else if weights[role] > 0 {
			d.dot(vector{p.x - 1, p.y}, role)
		}
	}
	return out
}

// claim returns the mark of a spot if an edge of a role may draw there.
func (d *graphView) claim(at charPos, role scene.Role) *mark {
	m := d.markAt(at)
	if m == nil || m.taken {
		return nil
	}
	if m.dots == 0 || weights[role] > weights[m.role] {
		m.role = role
	}
	return m
}

func (d *graphView) dot(p vector, role scene.Role) {
	if m := d.claim(p.charPos(), role); m != nil {
		m.dots |= brailleBits[int(math.Floor(p.y))&3][int(math.Floor(p.x))&1]
	}
}

// stroke is dot in ASCII: one character for each column of a flat line, and for
// each row of a steep one.
func (d *graphView) stroke(p, way vector, role scene.Role) {
	column, row := int(math.Floor(p.x))&1, int(math.Floor(p.y))&3
	slope, glyph := math.Abs(way.y)/max(1e-9, math.Abs(way.x)), '/'
	switch {
	case slope > 1.2 && row != 1 && row != 2, slope <= 1.2 && column == 0:
		return
	case weights[role] > 0:
		glyph = '*'
	case role == scene.Skipped:
		glyph = '.'
	case slope > 4:
		glyph = '|'
	case slope == 0:
		glyph = '-'
	case slope < 1.2:
		glyph = rune("'--."[row])
	case way.x*way.y > 0:
		glyph = '\\'
	}
	if slope > 1.2 { // both of a row's strokes fall on the character that its middle does
		p.x += (math.Floor(p.y/4)*4 + 2 - p.y) * way.x / way.y
	}
	if m := d.claim(p.charPos(), role); m != nil && m.role == role {
		m.dots, m.ascii = 1, glyph
	}
}

// arrowhead draws an arrow on the last free character of a path.
func (d *graphView) arrowhead(c edgePath, target charPos) {
	for i := len(c.chars) - 1; i >= 0; i-- {
		at, m := c.chars[i], d.markAt(c.chars[i])
		if m == nil {
			return
		}
		if m.taken || i > 1 && at.y == target.y && (at.x == target.x-1 || at.x == target.x+1) {
			continue
		}
		turn := math.Atan2(c.way.y, c.way.x) / (2 * math.Pi)
		arrows := []rune("→↘↓↙←↖↑↗")
		if d.c.Theme.ASCII {
			arrows = []rune(">v<^")
		}
		style := ui.Strong
		if c.role == scene.Route {
			style = edgeStyle(c.role)
		}
		m.taken = true
		d.c.Set(at.x+d.shift.x, at.y+d.shift.y, arrows[int(math.Round((turn+1)*float64(len(arrows))))%len(arrows)], style)
		return
	}
}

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
