package diagram

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// The sizes of a grid, in pixels.
const (
	tallestGrid  = 560
	largestCell  = 44
	labelledCell = 20 // a smaller cell has no room for a number
)

// mostCells is how many columns and rows are drawn of a grid.
const mostCells = 110

// grid is the part of a Grid board that is drawn.
type grid struct {
	Drawing
	scene         *scene.Scene
	columns, rows scene.Span
	side          float64
}

func drawGrid(s *scene.Scene, width float64) Drawing {
	g := grid{scene: s}
	g.chooseWindow(width)
	g.Width, g.Height = float64(g.columns.Count)*g.side, float64(g.rows.Count)*g.side
	whole := box{high: point{g.Width, g.Height}}
	g.rect(whole, 0, filled(white))
	g.drawShades()
	g.drawRules()
	g.drawWalls()
	g.drawPieces(s.Fixed)
	g.drawPieces(slices.DeleteFunc(slices.Clone(s.Pieces), func(p scene.Piece) bool { return !isBody(p) }))
	for _, path := range s.Paths {
		g.drawPath(path)
	}
	labelled := g.drawLabels()
	g.drawPieces(slices.DeleteFunc(slices.Clone(s.Pieces), isBody))
	focus, _ := g.middle(s.Focus)
	marksFocus := len(s.Labels) > 0 && !slices.ContainsFunc(s.Pieces, func(p scene.Piece) bool { return p.At == s.Focus })
	if marksFocus { // the node of a search's step
		g.selection(boxAround(focus, g.side, g.side))
	}
	for _, area := range s.Areas {
		g.drawArea(area)
	}
	board := g.clipped()
	board.rect(whole, 0, stroked(faint, 1))

	keys := keysOf(s, gridSample)
	if marksFocus {
		keys = append(keys, key{"this step", func(d *Drawing, at point) { gridSample(d, scene.Selected, at) }})
	}
	if labelled {
		keys = append(keys, key{text: "numbers are " + s.LabelName})
	}
	return withLegend(Column(2, scores(s.Scores, board.Width), g.withAxes(board)), keys, g.note())
}

func scores(all []scene.Score, width float64) Drawing {
	if len(all) == 0 {
		return Drawing{}
	}
	keys := []key{{text: "Scores"}}
	for _, score := range all {
		head := scene.Piece{Role: scene.TeamHead, Team: score.Piece.Team}
		keys = append(keys, key{score.Value, func(d *Drawing, at point) { d.piece(head, at, sampleSide) }})
	}
	return legend(keys, width)
}

// isBody reports whether a piece is part of a snake's body, over which a path is drawn.
func isBody(p scene.Piece) bool { return p.Role == scene.SnakeBody || p.Role == scene.TeamBody }

// chooseWindow takes the whole board if its cells are then large enough, and else the part that matters.
func (g *grid) chooseWindow(width float64) {
	const leastWindow = 12
	s := g.scene
	sideFor := func(columns, rows int) float64 {
		return math.Floor(min(largestCell, width/float64(columns), min(width, tallestGrid)/float64(rows)))
	}
	g.columns, g.rows = scene.Span{Count: s.Width}, scene.Span{Count: s.Height}
	if len(s.Action) > 0 && sideFor(s.Width, s.Height) < labelledCell {
		columns, rows := s.Region()
		g.columns = g.resized(columns, max(leastWindow, columns.Count+4), s.Width)
		g.rows = g.resized(rows, max(leastWindow, rows.Count+4), s.Height)
	}
	if g.columns.Count > mostCells {
		g.columns = g.resized(scene.Span{First: int(s.Focus.X), Count: 1}, mostCells, s.Width)
	}
	if g.rows.Count > mostCells {
		g.rows = g.resized(scene.Span{First: int(s.Focus.Y), Count: 1}, mostCells, s.Height)
	}
	g.side = max(6, sideFor(g.columns.Count, g.rows.Count))
}

// resized returns a span of another count round the same middle, on a board of some length.
func (g *grid) resized(span scene.Span, count, length int) scene.Span {
	if count >= length {
		return scene.Span{Count: length}
	}
	first := span.First - (count-span.Count)/2
	if g.scene.Wraps {
		return scene.Span{First: (first + length) % length, Count: count}
	}
	return scene.Span{First: max(0, min(first, length-count)), Count: count}
}

func (g *grid) note() string {
	if g.columns.Count == g.scene.Width && g.rows.Count == g.scene.Height {
		return ""
	}
	return fmt.Sprintf("The board is cut to %d by %d of its %d by %d cells.", g.columns.Count, g.rows.Count, g.scene.Width, g.scene.Height)
}

// middle returns the middle of a cell, and whether it is in the window.
func (g *grid) middle(at scene.Point) (point, bool) {
	x, y := at.X-float64(g.columns.First), at.Y-float64(g.rows.First)
	if g.scene.Wraps && x < 0 {
		x += float64(g.scene.Width)
	}
	if g.scene.Wraps && y < 0 {
		y += float64(g.scene.Height)
	}
	inside := x > -1 && y > -1 && x < float64(g.columns.Count) && y < float64(g.rows.Count)
	if g.scene.YUp {
		y = float64(g.rows.Count-1) - y
	}
	return point{(x + 0.5) * g.side, (y + 0.5) * g.side}, inside
}

// fill paints cells as one path of runs along the rows, so that no seams show and the file stays small.
func (g *grid) fill(cells []scene.Point, s style) {
	chosen := make([]bool, g.columns.Count*g.rows.Count)
	for _, cell := range cells {
		at, inside := g.middle(cell)
		if inside && at.x < g.Width && at.y < g.Height {
			chosen[int(at.y/g.side)*g.columns.Count+int(at.x/g.side)] = true
		}
	}
	var data strings.Builder
	side := int(g.side)
	for y, row := range slices.Collect(slices.Chunk(chosen, g.columns.Count)) {
		for x := 0; x < len(row); x++ {
			first := x
			for x < len(row) && row[x] {
				x++
			}
			if x > first {
				fmt.Fprintf(&data, "M%d %dh%dv%dh-%[3]dz", first*side, y*side, (x-first)*side, side)
			}
		}
	}
	g.path(data.String(), s)
}

func (g *grid) drawShades() {
	top := map[scene.Point]scene.Role{}
	for _, shade := range g.scene.Shades {
		top[shade.At] = shade.Role
	}
	cells := map[scene.Role][]scene.Point{}
	for _, shade := range g.scene.Shades {
		if top[shade.At] == shade.Role {
			cells[shade.Role] = append(cells[shade.Role], shade.At)
		}
	}
	for _, role := range shadeRoles {
		g.fill(cells[role], filled(shadeColour(role)))
	}
	for _, role := range shadeRoles {
		for _, cell := range cells[role] {
			at, inside := g.middle(cell)
			if inside {
				g.shadeMark(role, at, g.side)
			}
		}
	}
}

func (g *grid) drawRules() {
	var data strings.Builder
	for x := 1; x < g.columns.Count; x++ {
		fmt.Fprintf(&data, "M%s 0V%s", number(float64(x)*g.side), number(g.Height))
	}
	for y := 1; y < g.rows.Count; y++ {
		fmt.Fprintf(&data, "M0 %sH%s", number(float64(y)*g.side), number(g.Width))
	}
	g.path(data.String(), stroked(ink, 0.6).faded(0.1))
}

func (g *grid) drawWalls() {
	var walls []scene.Point
	for _, piece := range slices.Concat(g.scene.Fixed, g.scene.Pieces) {
		if piece.Role == scene.Wall {
			walls = append(walls, piece.At)
		}
	}
	g.fill(walls, filled(wallColour))
}

func (g *grid) drawPieces(pieces []scene.Piece) {
	for _, piece := range pieces {
		at, inside := g.middle(piece.At)
		if inside && piece.Role != scene.Wall {
			g.piece(piece, at, g.side)
		}
	}
}

// drawPath draws a line through cells. It is broken where it leaves by an edge or a portal.
func (g *grid) drawPath(path scene.Path) {
	const longestStep = 2.1
	var data strings.Builder
	var last point
	for i, cell := range path.Points {
		at, _ := g.middle(cell)
		if i == 0 || at.minus(last).length() > longestStep*g.side {
			data.WriteString("M" + at.String() + "h0")
		} else {
			data.WriteString("L" + at.String())
		}
		last = at
	}
	line := routeStyle(g.side)
	g.path(data.String(), line.outlined(white, line.width+2))
	g.path(data.String(), line)
}

func routeStyle(side float64) style { return stroked(routeColour, clamp(side/8, 2, 4)).rounded() }

// drawLabels writes a search's number in each cell that no piece takes, with a pointer to its parent. It reports whether there was room.
func (g *grid) drawLabels() bool {
	f := font{size: min(13, math.Floor(0.48*g.side)), anchor: centred}
	fits := g.side >= labelledCell && len(g.scene.Labels) > 0
	for _, label := range g.scene.Labels {
		for fits && f.width(text.Number(label.Value)) > g.side-3 {
			f.size--
			fits = f.size >= 8
		}
	}
	if !fits {
		return false
	}
	onPath, taken := map[scene.Point]bool{}, map[scene.Point]bool{}
	for _, path := range g.scene.Paths {
		for _, cell := range path.Points {
			onPath[cell] = true
		}
	}
	for _, piece := range slices.Concat(g.scene.Fixed, g.scene.Pieces) {
		if piece.Role != scene.Ground {
			taken[piece.At] = true
		}
	}
	for _, label := range g.scene.Labels {
		at, inside := g.middle(label.At)
		switch {
		case !inside || taken[label.At] || math.IsNaN(label.Value):
		case onPath[label.At]:
			g.rect(tagBox(at, f, text.Number(label.Value)), 4, filled(white).outlined(routeColour, 1))
			g.text(at, f, text.Number(label.Value))
		default:
			g.text(at, f, text.Number(label.Value))
			g.drawPointer(at, g.scene.Toward(label.At, label.Parent))
		}
	}
	return true
}

func (g *grid) drawPointer(from point, way scene.Facing) {
	if way != scene.Nowhere {
		g.arrowhead(from, from.plus(directions[way].times(0.6*g.side)), 0.2*g.side, muted)
	}
}

func (g *grid) drawArea(area scene.Area) {
	from, _ := g.middle(area.From)
	to, _ := g.middle(area.To)
	g.rect(boxAround(from, g.side, g.side).union(boxAround(to, g.side, g.side)), 0, stroked(sensorColour, 2).dashed("6 3"))
}

// withAxes numbers the columns below the board, and the rows on its left.
func (g *grid) withAxes(board Drawing) Drawing {
	if g.scene.Unnumbered {
		return board
	}
	f := font{size: 11, colour: muted}
	every := 1
	if g.side < 12 {
		every = 10
	} else if g.side < labelledCell {
		every = 5
	}
	left := f.width(strconv.Itoa(g.scene.Height-1)) + 5
	var d Drawing
	d.place(board, point{left, 0})
	for i := range g.columns.Count {
		x := (g.columns.First + i) % g.scene.Width
		if x%every == 0 {
			at, _ := g.middle(scene.At(x, 0))
			d.text(point{left + at.x, g.Height + 10}, f.anchored(centred), strconv.Itoa(x))
		}
	}
	for i := range g.rows.Count {
		y := (g.rows.First + i) % g.scene.Height
		if y%every == 0 {
			at, _ := g.middle(scene.At(0, y))
			d.text(point{left - 5, at.y}, f.anchored(rightEnd), strconv.Itoa(y))
		}
	}
	d.Height += 16
	return d
}
