package paint

import (
	"math"
	"strconv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

var facingArrows = [...]rune{scene.Nowhere: 0, scene.Up: '↑', scene.Down: '↓', scene.Left: '←', scene.Right: '→'}

func (g gridWindow) showsLabels(s *scene.Scene) bool { return s.LabelName != "" && g.side > glyphSide }

func labelNote(s *scene.Scene) string { return "cells: " + s.LabelName + ", arrow to parent" }

// labelText writes a value in at most room characters, with fewer decimals if need be, or returns "".
func labelText(value float64, room int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return ""
	}
	for _, scale := range []float64{100, 10, 1} {
		text := strconv.FormatFloat(math.Round(value*scale)/scale, 'f', -1, 64)
		if len(text) <= room {
			return text
		}
	}
	return ""
}

// drawLabels writes a number in each labelled cell that no piece stands on, and an arrow to its parent unless a path shows that.
func (v gridView) drawLabels(c ui.Canvas) {
	if !v.labelled {
		return
	}
	shades := map[scene.Point]scene.Role{}
	for _, shade := range v.scene.Shades {
		shades[shade.At] = shade.Role
	}
	for p := range v.piecesOnTop {
		delete(shades, p.At)
	}
	for _, label := range v.scene.Labels {
		role, free := shades[label.At]
		if !free {
			continue
		}
		x, y := v.corner(label.At)
		line := v.textRow(y)
		style := ui.Style{Fg: ui.Cursor, Bg: appearances[role].color, Bold: role == scene.Frontier}
		if role == scene.Pending {
			style.Fg = ui.Muted
		}
		if v.onPath[label.At] && c.Theme.Pixels() {
			style = ui.Style{Fg: ui.Ink, Bg: ui.Route}
			if c.Theme.Light() {
				style.Fg = ui.Eye
			}
		}
		text := labelText(label.Value, v.side-1)
		for i, digit := range text {
			c.Set(x+(v.side-len(text))/2+i, line, digit, style)
		}
		facing := v.scene.Toward(label.At, label.Parent)
		if facing != scene.Nowhere && !v.onPath[label.At] {
			dx, dy := v.arrowPlace(facing)
			style.Bold = false
			c.Set(x+dx, line+dy, facingArrows[facing], style)
		}
	}
}

// arrowPlace returns the column of a cell's arrow, and its line from that of the number. In a large cell it is on the parent's side.
func (v gridView) arrowPlace(facing scene.Facing) (dx, dy int) {
	middle := (v.side - 1) / 2
	switch {
	case v.side < readableSide:
		return v.side - 1, 0
	case v.side < closestSide || facing == scene.Down:
		return middle, 1
	case facing == scene.Up:
		return middle, -1
	case facing == scene.Left:
		return 0, 0
	}
	return v.side - 1, 0
}
