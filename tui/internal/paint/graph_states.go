package paint

import (
	"math"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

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
	loops, level := d.loops(), true
	for _, at := range d.at {
		level = level && at.y == d.at[0].y
	}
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
