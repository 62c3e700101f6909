package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// mostLegendLines is how many lines a legend may take before its box is worth widening.
const mostLegendLines = 2

// legend is a board's keys, in the lines below it.
type legend struct {
	lines  [][]scene.Key
	gap    int // between two keys
	inside int // how many of the lines are inside the box; one more may be its bottom border
}

// WithLegend returns the width for the board's box: that of c or, if the legend would cost
// the board some of its size there, the least up to most at which it does not.
func (b Board) WithLegend(c ui.Canvas, most int) int {
	_, height, _ := painters[b.Scene.Board].size(b.Scene, c.Theme, c.W-2, c.H-2)
	room := max(mostLegendLines, c.H-1-height)
	for wider := c; wider.W <= most; wider.W++ { // it is only measured, never drawn on
		if len(b.wrapLegend(wider, 1)) <= room {
			return wider.W
		}
	}
	return c.W
}

// placeLegend lays out the legend in a box c. It closes up and takes the bottom border where
// the board gains by that. Beyond that the board gives way, by up to a third of the box.
func (b Board) placeLegend(c ui.Canvas) legend {
	l := legend{lines: b.wrapLegend(c, 2), gap: 2}
	_, height, _ := painters[b.Scene.Board].size(b.Scene, c.Theme, c.W-2, c.H-2)
	if height+len(l.lines) <= c.H-2 { // the board is as large without those lines
		l.inside = len(l.lines)
		return l
	}
	tight := b.wrapLegend(c, 1)
	if len(tight) < len(l.lines) {
		l.lines, l.gap = tight, 1
	}
	l.lines = l.lines[:min(len(l.lines), 1+c.H/3)]
	l.inside = max(0, len(l.lines)-1)
	return l
}

func keyWidth(c ui.Canvas, key scene.Key, gap int) int {
	if key.Text == "" {
		return 3
	}
	return 3 + c.Width(key.Text) + gap
}

func (b Board) wrapLegend(c ui.Canvas, gap int) (lines [][]scene.Key) {
	room := 0
	for i, key := range b.Scene.Legend {
		need := keyWidth(c, key, gap)
		if key.Text == "" && i+1 < len(b.Scene.Legend) {
			need += keyWidth(c, b.Scene.Legend[i+1], gap)
		}
		if need > room {
			lines = append(lines, nil)
			room = c.W - 3 + gap
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], key)
		room -= keyWidth(c, key, gap)
	}
	return lines
}

// drawLegend draws the legend at the foot of a box c, for a board that was drawn on area.
func (b Board) drawLegend(c, area ui.Canvas, l legend) {
	for i, keys := range l.lines {
		row, x := c.Row(c.H-1-l.inside+i).Inset(1, 0), 1
		for _, key := range keys {
			row.Text(x-1, 0, ui.Quiet, "    "+key.Text+" ")
			painters[b.Scene.Board].sample(row.Sub(x, 0, 2, 1), b.Scene, area.W, area.H, key.Role)
			x += keyWidth(c, key, l.gap)
		}
	}
}
