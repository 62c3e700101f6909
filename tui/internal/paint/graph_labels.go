package paint

import (
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// cover returns how many characters of edges some text would hide, and whether
// it is on the canvas and clear of all other text by a gap on each side.
func (d *graphView) cover(at charPos, width, gap int) (hidden int, free bool) {
	for x := -gap; x < width+gap; x++ {
		m, within := d.markAt(charPos{at.x + x, at.y}), x >= 0 && x < width
		if m == nil && within || m != nil && m.taken {
			return 0, false
		}
		if within && m.crossed {
			hidden++
		}
	}
	return hidden, true
}

// write draws text, which nothing may then cover, and returns the spot after it.
func (d *graphView) write(at charPos, style ui.Style, text string) charPos {
	width := d.c.Width(text)
	if x := at.x + d.shift.x; x >= 0 && x+width <= d.c.W {
		d.c.Text(x, at.y+d.shift.y, style, text)
	}
	for x := range width {
		if m := d.markAt(charPos{at.x + x, at.y}); m != nil {
			m.taken = true
		}
	}
	return charPos{at.x + width, at.y}
}

// caption is the lines of text that belong to a node, its name first.
type caption struct {
	lines []string
	width int
}

func (d *graphView) captionOf(lines ...string) (c caption) {
	for _, text := range lines {
		if text != "" {
			c.lines = append(c.lines, text)
			c.width = max(c.width, d.c.Width(text))
		}
	}
	return c
}

// captions returns what a node's caption may be, from the fullest to the shortest.
func (d *graphView) captions(n scene.Node, loop string) (all []caption) {
	flag := ""
	if n.Kind == scene.Start || n.Kind == scene.Goal {
		flag = glyphOf(d.c.Theme, n.Kind)
	}
	name := flag + n.Name
	roomy := d.width*d.height >= noteRoom*len(d.at)
	if d.net.Bars && roomy { // as wide as most shares, so that the caption stays put as that changes
		all = append(all, d.captionOf(name, fmt.Sprintf("%-6s", n.Note)))
	} else if roomy {
		all = append(all, d.captionOf(name, n.Note, loop), d.captionOf(name+" "+n.Note, loop))
	}
	all = append(all, d.captionOf(name))
	letters := []rune(n.Name)
	for _, keep := range []int{7, 4, 2} {
		if len(letters) > keep+1 {
			all = append(all, d.captionOf(flag+strings.TrimSpace(string(letters[:keep]))+"…"))
		}
	}
	return all
}

// loops returns, by node, the text that stands for an edge to itself.
func (d *graphView) loops() map[int]string {
	loops := map[int]string{}
	for _, e := range d.net.Edges {
		if e.From == e.To {
			loops[e.From] = "↻ " + e.Label
			if d.c.Theme.ASCII {
				loops[e.From] = "stay " + e.Label
			}
		}
	}
	return loops
}

// labelMap draws each node of a free graph, and its caption where that hides the
// least. Where a caption goes never depends on a node's role, so none moves as a
// search goes on.
func (d *graphView) labelMap() {
	loops := d.loops()
	for i, n := range d.net.Nodes {
		if d.markAt(d.at[i]) == nil {
			continue
		}
		style := signs[d.roles[i]].style
		d.write(d.at[i], style, glyphOf(d.c.Theme, d.roles[i]))
		if style.Bg == ui.Default && n.Kind != 0 {
			style = signs[n.Kind].style
		}
		var best caption
		var corner charPos
		least := math.Inf(1)
		for rank, c := range d.captions(n, loops[i]) {
			const loss = 5 // what a shorter caption costs, in hidden characters
			if at, cost := d.placeCaption(i, c); cost+loss*float64(rank) < least {
				best = c
				corner = at
				least = cost + loss*float64(rank)
			}
		}
		for row, text := range best.lines {
			at := charPos{corner.x, corner.y + row}
			if corner.x+best.width <= d.at[i].x {
				at.x += best.width - d.c.Width(text)
			}
			d.write(at, style, text)
			style = ui.Style{Fg: ui.Accent}
		}
	}
}

// placeCaption returns the best top left corner for a node's caption, and what it costs there.
func (d *graphView) placeCaption(node int, c caption) (best charPos, least float64) {
	at, rows := d.at[node], len(c.lines)
	least = math.Inf(1)
	try := func(corner charPos, cost float64) {
		for row := range rows {
			hidden, free := d.cover(charPos{corner.x, corner.y + row}, c.width, 1)
			if !free {
				return
			}
			cost += float64(hidden)
		}
		for other, o := range d.at { // it must not seem to be another node's, or take its place
			dx := max(corner.x-o.x, o.x-corner.x-c.width+1, 0)
			dy := max(corner.y-o.y, o.y-corner.y-rows+1, 0)
			if other != node && (dy == 0 && dx <= 2 || dy == 1 && dx == 0) {
				cost += 2.5
			}
		}
		if cost < least {
			best, least = corner, cost
		}
	}
	for up := range rows {
		for _, side := range [][2]int{{at.x + 2, at.x + 1}, {at.x - 1 - c.width, at.x - 1}} {
			between, _ := d.cover(charPos{side[1], at.y}, 1, 0)
			try(charPos{side[0], at.y - up}, 0.2*float64(up)+2*float64(between))
		}
	}
	for x := at.x - c.width; x <= at.x+1; x++ {
		offCentre := math.Abs(float64(x-at.x)+float64(c.width-1)/2) / float64(c.width)
		try(charPos{x, at.y - rows}, 0.5+offCentre)
		try(charPos{x, at.y + 1}, 0.6+offCentre)
	}
	return best, least
}
