package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// fewRows is how many rows are all numbered even where the numbers cannot be evenly spaced.
const fewRows = 10

// drawAxes numbers the columns above the board and the rows on its left, and stresses those of the focus.
// An axis that has no room of its own lies on the board's first row or column, where that covers nothing.
// The board's corner is at left, top in c.
func (v gridView) drawAxes(c ui.Canvas, left, top int) {
	if v.scene.Unnumbered {
		return
	}
	taken := v.takenCells()
	put := func(x, line, number int, focused bool) {
		digits := axisNumber(v.scene, number)
		margin := max(0, glyphSide-v.side) // a piece of one pixel may have a tag beside it
		for i := -margin; i < len(digits)+margin; i++ {
			upper, onBoard := v.locate(x+i, line)
			lower := v.cell(max(0, x+i)/v.side, max(0, 2*line+1)/v.side)
			if onBoard && (taken[upper] || taken[lower]) {
				return
			}
		}
		style := ui.Quiet
		if focused {
			style = ui.Heading
		} else if x >= 0 && line >= 0 {
			style = ui.Plain
		}
		c.Text(left+x, top+line, style, digits)
	}

	every := tickStep(len(axisNumber(v.scene, v.scene.Width-1))+1, v.side)
	for column := range v.columns.Count {
		number := int(v.cell(column, 0).X)
		digits := len(axisNumber(v.scene, number))
		x := column*v.side + max(0, v.side-digits)/2
		if number%every == 0 && left+x+digits <= c.W && (v.gutter > 0 || v.ruler > 0 || column > 0) {
			put(x, -v.ruler, number, float64(number) == v.scene.Focus.X)
		}
	}

	every = tickStep(2, v.side)
	if v.side == 3 && v.rows.Count > fewRows { // they would stand in uneven pairs
		every = 2
	}
	gutter, _ := axesRoom(v.scene)
	for row := range v.rows.Count {
		number := int(v.cell(0, row).Y)
		line := v.textRow(row * v.side)
		if v.side == 1 {
			line = row / 2
		}
		x := 0
		if v.gutter > 0 {
			x = gutter - 1 - v.gutter - len(axisNumber(v.scene, number))
		}
		if number%every == 0 && (v.ruler > 0 || line > 0 || v.gutter > 0 && v.side > 1) {
			put(x, line, number, float64(number) == v.scene.Focus.Y)
		}
	}
}

// tickStep returns how many cells of a side lie between two numbers that each need some room.
func tickStep(room, side int) int {
	for _, step := range []int{1, 2, 5} {
		if step*side >= room {
			return step
		}
	}
	return 10
}

// takenCells returns the cells that show more than walls or ground, if an axis has to lie on the board.
func (v gridView) takenCells() map[scene.Point]bool {
	if v.gutter > 0 && v.ruler > 0 {
		return nil
	}
	taken := map[scene.Point]bool{}
	for at := range v.onPath {
		taken[at] = true
	}
	for _, shade := range v.scene.Shades {
		taken[shade.At] = true
	}
	for _, pieces := range [][]scene.Piece{v.scene.Fixed, v.scene.Pieces} {
		for _, p := range pieces {
			if p.Role != scene.Wall && p.Role != scene.Ground {
				taken[p.At] = true
			}
		}
	}
	return taken
}
