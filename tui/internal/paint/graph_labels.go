package paint

import (
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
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

// sign is how a role is drawn on a graph.
type sign struct {
	glyph, ascii string
	style        ui.Style
}

var signs = map[scene.Role]sign{
	0:              {"○", "o", ui.Plain},
	scene.Player:   {"◉", "@", ui.Style{Fg: ui.Ink, Bg: ui.Player, Bold: true}},
	scene.Selected: {"◇", "$", ui.Heading},
	scene.Frontier: {"+", "+", ui.Strong.On(ui.Frontier)},
	scene.Explored: {"●", "#", ui.Plain.On(ui.Explored)},
	scene.Start:    {"»", ">", ui.Strong},
	scene.Goal:     {"★", "!", ui.Success},
	scene.Max:      {"▲", "^", ui.Style{Fg: ui.Accent}},
	scene.Min:      {"▼", "v", ui.Style{Fg: ui.Bad}},
	scene.Chance:   {"○", "o", ui.Warning},
	scene.Unseen:   {"·", ".", ui.Quiet},
	scene.Skipped:  {"×", "x", ui.Style{Fg: ui.Bad}},
	scene.Route:    {"⠶⠶", "**", ui.Style{Fg: ui.Route, Bold: true}},
	scene.Best:     {"⠶⠶", "**", ui.Success},
}

func glyphOf(t *ui.Theme, role scene.Role) string {
	s, known := signs[role]
	if !known {
		s = signs[0]
	}
	if t.ASCII {
		return s.ascii
	}
	return s.glyph
}

func (graph) sample(c ui.Canvas, s *scene.Scene, _, _ int, role scene.Role) {
	glyph := glyphOf(c.Theme, role)
	if role == scene.Player && s.Network.Tiered {
		glyph = "[]"
	}
	c.Right(c.W, 0, signs[role].style, glyph)
}

// The room that a diagram of a few states keeps around them for their bars.
const (
	fewStates     = 4
	stateMarginX  = 8
	stateMarginY  = 3
	stateBarWidth = 12
)

// isDiagram reports whether the network is a few states with bars, and has the room
// for each bar to stand on the outside, where no edge runs.
func (d *graphView) isDiagram() bool {
	return d.net.Bars && len(d.net.Nodes) <= fewStates && d.width >= 4*stateMarginX && d.height >= 4*stateMarginY-2
}

// labelStates draws each state of a diagram with its name, share and bar above or
// below it, and its loop at its side.
func (d *graphView) labelStates() {
	loops := d.loops()
	level := xslices.All(d.at, func(at charPos) bool { return at.y == d.at[0].y })
	for i, n := range d.net.Nodes {
		at, style := d.at[i], ui.Strong
		if d.roles[i] == scene.Selected {
			style = signs[scene.Selected].style
		}
		d.write(at, style, glyphOf(d.c.Theme, d.roles[i]))
		loop := loops[i]
		if at.x < d.width/2 {
			d.write(charPos{max(0, at.x-1-d.c.Width(loop)), at.y}, ui.Quiet, loop)
		} else {
			d.write(charPos{min(at.x+2, d.width-d.c.Width(loop)), at.y}, ui.Quiet, loop)
		}

		top := at.y + 2 // clear of the edges, which may pass above and below
		if level {
			top = at.y - 4
		} else if at.y < d.height/2 {
			top = at.y - 3
		}
		name, room := []rune(n.Name), d.width/2-2-d.c.Width(n.Note)
		for len(name) > 2 && d.c.Width(string(name)) > room {
			name = append(name[:len(name)-2], '…')
		}
		width := max(stateBarWidth, d.c.Width(string(name)+" "+n.Note))
		left := max(0, min(at.x-width/2, d.width-width))
		d.write(charPos{left, top}, style, string(name))
		d.write(charPos{left + width - d.c.Width(n.Note), top}, ui.Plain, n.Note)
		d.write(charPos{left, top + 1}, ui.Style{Fg: ui.Accent}, bar(n.Share, width))
	}
}

func bar(share float64, length int) string {
	full := int(math.Round(float64(length) * max(0, min(1, share))))
	return strings.Repeat("█", full) + strings.Repeat("░", length-full)
}
