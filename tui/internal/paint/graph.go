package paint

import (
	"math"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

// graph paints named nodes and the edges between them. A node is one character
// with its name beside it, as on a map, and the drawing stretches to the room it has.
type graph struct{}

// The room that a node of a free graph takes, in characters.
const (
	leastRoom = 20  // with less the board scrolls
	noteRoom  = 60  // with less there are names only
	mostRoom  = 260 // more would only make the edges long
)

// captionRows is the room that a network's caption takes above it.
const captionRows = 2

// charPos is a character's place in the whole drawing.
type charPos struct{ x, y int }

func bounds(nodes []scene.Node) (low, span scene.Point) {
	if len(nodes) == 0 {
		return low, span
	}
	low, high := nodes[0].At, nodes[0].At
	for _, n := range nodes {
		low = scene.Point{X: min(low.X, n.At.X), Y: min(low.Y, n.At.Y)}
		high = scene.Point{X: max(high.X, n.At.X), Y: max(high.Y, n.At.Y)}
	}
	return low, scene.Point{X: high.X - low.X, Y: high.Y - low.Y}
}

// extent returns the size of the whole drawing in some room, which it may exceed.
func (graph) extent(n *scene.Network, w, h int) (width, height int) {
	if n.Tiered {
		t := tiersOf(n, w, h)
		return t.width, t.height
	}
	count := float64(len(n.Nodes))
	if float64(w*h) < leastRoom*count {
		height = max(h, int(math.Sqrt(noteRoom*count/3)))
		return max(w, int(noteRoom*count)/max(1, height)), height
	}
	height = min(h, max(13, int(math.Sqrt(mostRoom*count/3))))
	return min(w, max(48, 4*height), max(48, int(mostRoom*count)/max(1, height))), height
}

// crowded reports whether a free graph has room for its names only.
func crowded(n *scene.Network, w, h int) bool { return !n.Tiered && w*h < noteRoom*len(n.Nodes) }

func (g graph) size(s *scene.Scene, _ *ui.Theme, w, h int) (width, height int, fits bool) {
	width, height = g.extent(&s.Network, w, h)
	fits = width <= w && height <= h
	if shorter, lower := g.extent(&s.Network, w, h-1); shorter <= w && lower < h && !crowded(&s.Network, w, h) {
		height = lower // a line for the legend
	}
	if s.Network.Caption != "" {
		height += captionRows
	}
	return min(w, width), min(h, height), fits
}

func (graph) natural(s *scene.Scene) int {
	if s.Network.Tiered {
		return tiersOf(&s.Network, 0, 0).width
	}
	const rows = 15 // of a board in the smallest terminal
	return (leastRoom + 8) * len(s.Network.Nodes) / rows
}

// graphView is one drawing of a network.
type graphView struct {
	c             ui.Canvas
	net           *scene.Network
	width, height int
	shift         charPos // from the drawing to the canvas

	at     []charPos
	roles  []scene.Role // of each node: Player, a shade, or its own state
	routed map[[2]int]bool
	marks  []mark // for each character of the canvas
}

// mark is what has been drawn on one character.
type mark struct {
	dots    uint8 // of a Braille pattern
	ascii   rune
	role    scene.Role // of the edge with the highest weight through it
	crossed bool       // by the middle of an edge, however thick that is drawn
	taken   bool       // by a node, an arrowhead or text
}

// markAt returns the mark of a spot, or nil if it is not on the canvas.
func (d *graphView) markAt(at charPos) *mark {
	x, y := at.x+d.shift.x, at.y+d.shift.y
	if x < 0 || y < 0 || x >= d.c.W || y >= d.c.H {
		return nil
	}
	return &d.marks[y*d.c.W+x]
}

func (g graph) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	above := 0
	if s.Network.Caption != "" && c.H > captionRows {
		_, height := g.extent(&s.Network, c.W, c.H-captionRows)
		above = captionRows
		c.Text(max(1, (c.W-c.Width(s.Network.Caption))/2), max(0, c.H-above-height)/2, ui.Plain, s.Network.Caption)
		c = c.Sub(0, above, c.W, c.H-above)
	}
	d := &graphView{c: c, net: &s.Network, routed: map[[2]int]bool{}, marks: make([]mark, c.W*c.H)}
	d.width, d.height = g.extent(d.net, c.W, c.H)
	if d.net.Tiered {
		d.at = xslices.Map(d.net.Nodes, tiersOf(d.net, c.W, c.H).charOf)
	} else {
		d.spread(s.YUp)
	}
	focus := d.readRoles(s)
	d.shift = charPos{offset(d.width, c.W, focus.x), offset(d.height, c.H, focus.y)}
	for _, at := range d.at {
		if m := d.markAt(at); m != nil {
			m.taken = true
		}
	}
	paths := d.drawEdges()
	switch {
	case d.net.Tiered:
		d.labelTiers()
	case d.isDiagram():
		d.labelStates()
	default:
		d.labelMap()
	}
	d.labelEdges(paths)
	return func(x, y int) (scene.Point, bool) { return d.locate(x, y-above) }
}

// spread stretches the nodes' points over the drawing, each onto a character of its own.
func (d *graphView) spread(yUp bool) {
	low, span := bounds(d.net.Nodes)
	marginX, marginY := min(11, max(1, (d.width-34)/7)), 0
	if room := d.width * d.height / max(1, len(d.net.Nodes)); room >= 2*noteRoom {
		marginX, marginY = max(marginX, min(9, d.width/6)), min(2, d.height/6)
	} else if room >= noteRoom && d.height > 20 {
		marginY = 1
	}
	if d.isDiagram() {
		marginX, marginY = stateMarginX+min(2, (d.width-4*stateMarginX)/2), stateMarginY
	} else if d.net.Bars {
		marginX = max(marginX, min(stateMarginX, d.width/5))
		marginY = max(marginY, min(2, d.height/6))
	}
	scale := func(at, span float64, length, margin int) int {
		if span < 1e-9 {
			return length / 2
		}
		return margin + int(math.Round(at/span*float64(length-1-2*margin)))
	}
	if span.Y < span.X/50 { // a chain, whose wobble is not to be stretched
		span.Y = 0
	}
	used := make(map[charPos]bool, len(d.net.Nodes))
	for _, n := range d.net.Nodes {
		want := charPos{scale(n.At.X-low.X, span.X, d.width, marginX), scale(n.At.Y-low.Y, span.Y, d.height, marginY)}
		if yUp {
			want.y = d.height - 1 - want.y
		}
		at := want
		for try := 1; used[at] && try < 40; try++ {
			sin, cos := math.Sincos(2.4 * float64(try))
			far := math.Sqrt(float64(try))
			at = charPos{max(0, min(d.width-1, want.x+int(math.Round(2*far*cos)))), max(0, min(d.height-1, want.y+int(math.Round(far*sin))))}
		}
		used[at] = true
		d.at = append(d.at, at)
	}
}

// readRoles finds the nodes that the scene's shades, paths and pieces are on, and
// returns where its focus is.
func (d *graphView) readRoles(s *scene.Scene) (focus charPos) {
	numbers := make(map[scene.Point]int, len(d.at))
	for i, n := range d.net.Nodes {
		numbers[n.At] = i
		d.roles = append(d.roles, n.State)
	}
	for _, shade := range s.Shades {
		if i, ok := numbers[shade.At]; ok {
			d.roles[i] = shade.Role
		}
	}
	for _, piece := range s.Pieces {
		if i, ok := numbers[piece.At]; ok {
			d.roles[i] = piece.Role
		}
	}
	for _, path := range s.Paths {
		for i := 1; i < len(path.Points); i++ {
			d.routed[[2]int{numbers[path.Points[i-1]], numbers[path.Points[i]]}] = true
		}
	}
	if i, ok := numbers[s.Focus]; ok {
		focus = d.at[i]
	}
	return focus
}

// locate returns the node nearest to a position on the canvas, if one is near.
func (d *graphView) locate(x, y int) (at scene.Point, found bool) {
	least := 8.0
	for i, s := range d.at {
		if apart := math.Hypot(float64(s.x+d.shift.x-x), 2*float64(s.y+d.shift.y-y)); apart < least {
			at = d.net.Nodes[i].At
			found = true
			least = apart
		}
	}
	return at, found
}

// offset centres a length in some room or, if it is too long, centres its focus.
func offset(length, room, focus int) int {
	if length <= room {
		return (room - length) / 2
	}
	return min(0, max(room-length, room/2-focus))
}
