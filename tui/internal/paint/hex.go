package paint

import (
	"fmt"
	"math"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// hexes paints a hexagon of hexes with their points up. At every scale but the
// smallest each hex carries its own coordinates; there, the edges do.
type hexes struct{}

// hexScale is the columns from one hex to the next, and the lines from one row to the next.
type hexScale struct{ across, down int }

var hexScales = []hexScale{{12, 5}, {10, 4}, {8, 3}, {6, 3}, {6, 2}, {4, 1}}

func (k hexScale) small() bool { return k.down == 1 }

// size returns the room for a board of n hexes across. Without enough, a tall one
// does without its top and bottom points.
func (k hexScale) size(n, h int) (width, height int) {
	if k.small() {
		return k.across*n + 4, n + 1
	}
	height = k.down*n + 1
	if height > h {
		height -= 2
	}
	return k.across*n + 1, height
}

func hexScaleFor(s *scene.Scene, w, h int) (k hexScale, fits bool) {
	for _, k = range hexScales {
		if width, height := k.size(s.Width, h); width <= w && height <= h {
			return k, true
		}
	}
	return k, false
}

func (hexes) size(s *scene.Scene, _ *ui.Theme, w, h int) (width, height int, fits bool) {
	k, fits := hexScaleFor(s, w, h)
	width, height = k.size(s.Width, h)
	return min(w, width), min(h, height), fits
}

func (hexes) natural(s *scene.Scene) int {
	width, _ := hexScales[len(hexScales)-1].size(s.Width, 0)
	return width
}

// hexView maps a scene's places to a canvas.
type hexView struct {
	hexScale
	ui.Canvas
	radius int
	x, y   int // of the middle hex
}

// at returns the middle column of a hex, and its first line.
func (v hexView) at(p scene.Point) (x, y int) {
	return v.x + int(2*p.X+p.Y)*v.across/2, v.y - int(p.Y)*v.down
}

func (v hexView) holds(p scene.Point) bool {
	return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.X+p.Y)) <= float64(v.radius)
}

// places yields every hex.
func (v hexView) places(yield func(scene.Point) bool) {
	for row := -v.radius; row <= v.radius; row++ {
		for column := -v.radius; column <= v.radius; column++ {
			if p := scene.At(column, row); v.holds(p) && !yield(p) {
				return
			}
		}
	}
}

func (v hexView) locate(column, line int) (scene.Point, bool) {
	for p := range v.places {
		if x, y := v.at(p); max(x-column, column-x) < v.across/2 && line >= y && line < y+max(1, v.down-1) {
			return p, true
		}
	}
	return scene.Point{}, false
}

func (hexes) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	k, _ := hexScaleFor(s, c.W, c.H)
	v := hexView{hexScale: k, Canvas: c, radius: s.Width / 2, x: (c.W - 1) / 2, y: (c.H - max(2, k.down-1)) / 2}
	if k.down == 2 {
		v.y = (c.H - 1) / 2
	}
	tiles := gatherTiles(s)
	for p := range v.places {
		v.drawGround(p, tiles[p])
	}
	for p := range v.places {
		v.drawContent(p, tiles[p])
	}
	for _, path := range s.Paths {
		if path.Role == scene.PieceMove && len(path.Points) == 2 {
			v.drawHop(path.Points[0], path.Points[1], tiles)
		}
	}
	if k.small() {
		v.drawAxes()
	}
	v.drawLabels(s.Labels, tiles)
	v.drawReserves(s.Reserves)
	return v.locate
}

func (k hexScale) showsLabels() bool { return k.down > 2 }

func (hexes) note(s *scene.Scene, _ *ui.Theme, w, h int) string {
	k, _ := hexScaleFor(s, w, h)
	if s.LabelName == "" || !k.showsLabels() {
		return ""
	}
	return labelNote(s)
}

// drawLabels writes a number and an arrow to its parent on each labelled hex that shows nothing else.
func (v hexView) drawLabels(labels []scene.Label, tiles map[scene.Point]tile) {
	for _, label := range labels {
		t := tiles[label.At]
		if !v.showsLabels() || !t.empty() || t.arrival != 0 || t.selected {
			continue
		}
		x, y := v.at(label.At)
		style := ui.Style{Fg: ui.Cursor, Bold: t.ground == scene.Frontier}
		if t.passed {
			style = hexMarks[scene.Route].style
		}
		text := labelText(label.Value, v.across-3)
		if label.Parent != label.At {
			text += string(v.arrow(label.At, label.Parent))
		}
		if !v.Theme.Colorful() {
			text = hexGrounds[t.ground].mark + text
		}
		v.Text(x-v.Width(text)/2, y, style, text)
	}
}

// drawAxes writes r after each row, and q below the end of each line that leans right.
func (v hexView) drawAxes() {
	for n := -v.radius; n <= v.radius; n++ {
		x, y := v.at(scene.At(min(v.radius, v.radius-n), n))
		v.Text(x+3, y, ui.Quiet, fmt.Sprint("r", n))
		x, y = v.at(scene.At(n, max(-v.radius, -v.radius-n)-1))
		v.Right(x+2, y, ui.Quiet, fmt.Sprint("q", n))
	}
}

// drawReserves writes in two corners what each side has still to throw.
func (v hexView) drawReserves(reserves [2]int) {
	left := v.x - v.across*(2*v.radius+1)/2
	for side, count := range reserves {
		_, y := v.at(scene.At(0, v.radius*(1-2*side)))
		if count > 0 {
			x := left
			if v.small() && side == 1 { // clear of the axes
				x, y = left+v.across*2*v.radius-3, y+1
			}
			word := " throws"
			if count == 1 {
				word = " throw"
			}
			v.Text(v.Text(x, y, ui.Style{Fg: hexSides[side], Bold: true}, fmt.Sprint(count)), y, ui.Quiet, word)
		}
	}
}

func (hexes) sample(c ui.Canvas, _ *scene.Scene, _, _ int, role scene.Role) {
	switch ground := hexGrounds[role]; {
	case isToken(role):
		letter, style := tokenLook(role)
		c.Text(0, 0, style, letter)
	case role == scene.Wall && !c.Theme.Colorful():
		c.Text(0, 0, ui.Plain, "██")
	case ground.color != ui.Default:
		c.Fill(ui.Plain.On(ground.color))
		c.Text(0, 0, ui.Plain, ground.mark)
	default:
		mark := hexMarks[role]
		c.Text(0, 0, mark.style, mark.glyphs)
	}
}
