package paint

import (
	"math"
	"unicode/utf8"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// tiers is the scale of a tree that is drawn from the top down.
type tiers struct {
	low           scene.Point
	across, down  int // characters for each unit of X and of Y
	margin        int
	width, height int
}

// tiersOf returns the largest scale that fits some room, or else the least at
// which the leaves can be read.
func tiersOf(n *scene.Network, w, h int) tiers {
	const widest, highest = 7, 6
	low, span := bounds(n.Nodes)
	least, below := 2, 0
	for _, node := range n.Nodes {
		if node.Kind == scene.Leaf {
			least = max(least, utf8.RuneCountInString(node.Note)+1)
			if node.Name != "" {
				below = 1
			}
		}
	}
	t := tiers{low: low, margin: least/2 + 1}
	t.across = max(least, min(widest, int(float64(w-2*t.margin-1)/max(1, span.X))))
	t.down = max(2, min(highest, int(float64(h-1-below)/max(1, span.Y))))
	t.width = int(math.Ceil(span.X*float64(t.across))) + 2*t.margin + 1
	t.height = int(span.Y)*t.down + 1 + below
	return t
}

func (t tiers) charOf(node scene.Node) charPos {
	return charPos{t.margin + int(math.Round((node.At.X-t.low.X)*float64(t.across))), int(node.At.Y-t.low.Y) * t.down}
}

// labelTiers draws the nodes of a tree. A leaf is its value, with its name below.
// Any other node is its player's sign, with its value on the right and its name on the left.
func (d *graphView) labelTiers() {
	starts, ends := make([]charPos, len(d.at)), make([]charPos, len(d.at))
	for i, n := range d.net.Nodes {
		text, style := glyphOf(d.c.Theme, n.Kind), signs[n.Kind].style
		if n.Kind == scene.Leaf {
			text, style = n.Note, ui.Strong
		}
		switch n.State {
		case scene.Unseen:
			style = ui.Quiet
		case scene.Skipped:
			style = ui.Style{Fg: ui.Muted, Strike: d.c.Theme.Colorful()}
		}
		starts[i] = charPos{d.at[i].x - d.c.Width(text)/2, d.at[i].y}
		if d.roles[i] == scene.Player {
			text = "[" + text + "]"
			style = signs[scene.Player].style
			starts[i].x--
		}
		ends[i] = d.write(starts[i], style, text)
	}
	writeIfFree := func(style ui.Style, text string, at charPos, gap int) {
		if _, free := d.cover(at, d.c.Width(text), gap); free {
			d.write(at, style, text)
		}
	}
	for i, n := range d.net.Nodes {
		if n.Kind != scene.Leaf && n.Note != "" {
			style := ui.Strong
			if n.State != 0 {
				style = ui.Quiet
			}
			writeIfFree(style, " "+n.Note+" ", ends[i], 0)
			writeIfFree(style, n.Note, ends[i], 0) // only where the roomier one did not fit
		}
	}
	crowded := d.crowdedTiers()
	for i, n := range d.net.Nodes {
		if width := d.c.Width(n.Name); n.Kind == scene.Leaf && width > 0 {
			writeIfFree(ui.Quiet, n.Name, charPos{d.at[i].x - width/2, d.at[i].y + 1}, 1)
		} else if width > 0 && !crowded[d.at[i].y] {
			writeIfFree(ui.Plain, n.Name+" ", charPos{starts[i].x - width - 1, starts[i].y}, 0)
		}
	}
	d.markCuts()
}

// crowdedTiers returns the rows in which a name would run into the value of the node
// on its left, and so seem to be that node's. They show no names.
func (d *graphView) crowdedTiers() map[int]bool {
	const valueRoom = 6
	crowded, last := map[int]bool{}, map[int]int{}
	for i, n := range d.net.Nodes {
		at := d.at[i]
		if left, ok := last[at.y]; ok && n.Kind != scene.Leaf && at.x-left < d.c.Width(n.Name)+valueRoom {
			crowded[at.y] = true
		}
		last[at.y] = at.x
	}
	return crowded
}

// markCuts crosses the first edge of each branch that was cut.
func (d *graphView) markCuts() {
	for _, e := range d.net.Edges {
		if e.State == scene.Skipped && d.net.Nodes[e.From].State != scene.Skipped {
			a, b := d.at[e.From], d.at[e.To]
			y := b.y - max(1, (b.y-a.y)/3)
			x := a.x + int(math.Round(float64((b.x-a.x)*(y-a.y))/float64(max(1, b.y-a.y))))
			d.write(charPos{x, y}, signs[scene.Skipped].style, glyphOf(d.c.Theme, scene.Skipped))
		}
	}
}
