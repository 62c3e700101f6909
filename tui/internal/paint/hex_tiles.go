package paint

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

var hexSides = [2]ui.Color{ui.Player, ui.Team(1)}

// hexGrounds is the tint of a hex, and the mark that says the same without colour.
var hexGrounds = map[scene.Role]struct {
	color ui.Color
	mark  string
}{
	scene.Wall: {ui.Wall, ""}, scene.Target: {ui.Explored, "○"},
	scene.Visited: {ui.Visited, "'"}, scene.Pending: {ui.Visited, "^"}, scene.Explored: {ui.Explored, "░"}, scene.Frontier: {ui.Frontier, "+"},
}

var hexMarks = map[scene.Role]struct {
	glyphs string
	style  ui.Style
}{
	scene.PieceMove: {"→", ui.Success}, scene.PieceEntry: {"**", ui.Success}, scene.Route: {"•", ui.Style{Fg: ui.Route, Bold: true}},
	scene.Selected: {"[]", ui.Style{Fg: ui.Cursor, Bold: true}},
}

// tile is all that is on one hex.
type tile struct {
	ground scene.Role
	tokens [2]struct {
		role  scene.Role
		count int
	}
	arrival          scene.Role // PieceMove or PieceEntry
	passed, selected bool
}

func (t tile) empty() bool { return t.tokens[0].count+t.tokens[1].count == 0 }

func isToken(role scene.Role) bool { return role >= scene.UpperRock && role <= scene.LowerScissors }

func tokenLook(role scene.Role) (string, ui.Style) {
	i := role - scene.UpperRock
	return "RPSrps"[i : i+1], ui.Style{Fg: ui.Ink, Bg: hexSides[i/3], Bold: true}
}

func gatherTiles(s *scene.Scene) map[scene.Point]tile {
	tiles := map[scene.Point]tile{}
	change := func(at scene.Point, how func(*tile)) {
		t := tiles[at]
		how(&t)
		tiles[at] = t
	}
	for _, shade := range s.Shades {
		change(shade.At, func(t *tile) { t.ground = shade.Role })
	}
	for _, path := range s.Paths {
		for i, at := range path.Points {
			if path.Role == scene.Route {
				change(at, func(t *tile) { t.passed = true })
			} else if i == len(path.Points)-1 {
				change(at, func(t *tile) { t.arrival = path.Role })
			}
		}
	}
	for _, p := range slices.Concat(s.Fixed, s.Pieces) {
		change(p.At, func(t *tile) {
			switch {
			case isToken(p.Role):
				stack := &t.tokens[(p.Role-scene.UpperRock)/3]
				stack.role, stack.count = p.Role, stack.count+1
			case p.Role == scene.Selected:
				t.selected = true
			default:
				t.ground = p.Role
			}
		})
	}
	return tiles
}

// drawGround draws a hex's shape: a tile with half-blocks for its points where there
// are pixels, and else an outline.
func (v hexView) drawGround(p scene.Point, t tile) {
	x, y := v.at(p)
	half := v.across / 2
	lines := max(1, v.down-1)
	color := hexGrounds[t.ground].color
	tiled := !v.small() && v.Theme.Pixels() && !v.Theme.Blank(ui.Selection)
	if tiled && color == ui.Default {
		color = ui.Selection
	}
	body := v.Sub(x-half+1, y, v.across-1, lines)
	body.Fill(ui.Plain.On(color))
	for line := 0; line < lines && t.ground == scene.Wall && !v.Theme.Colorful(); line++ {
		body.Text(0, line, ui.Plain, strings.Repeat("█", body.W))
	}
	switch {
	case tiled:
		point := max(1, (half-1)/2)
		for dx := -point; dx <= point; dx++ {
			v.Set(x+dx, y-1, '▄', ui.Style{Fg: color})
			v.Set(x+dx, y+lines, '▀', ui.Style{Fg: color})
		}
	case !v.small():
		for line := range lines {
			v.Set(x-half, y+line, '│', ui.Rule)
			v.Set(x+half, y+line, '│', ui.Rule)
		}
		for dx := (half - 1) / 2; dx <= (half+1)/2 && dx > 0; dx += half {
			v.Set(x-dx, y-1, '╱', ui.Rule)
			v.Set(x+dx, y-1, '╲', ui.Rule)
			v.Set(x-half+dx, y+lines, '╲', ui.Rule)
			v.Set(x+half-dx, y+lines, '╱', ui.Rule)
		}
	}
}

// drawContent draws what is on a hex, and its coordinates where they fit.
func (v hexView) drawContent(p scene.Point, t tile) {
	x, y := v.at(p)
	centred := func(y int, style ui.Style, text string) { v.Text(x-v.Width(text)/2, y, style, text) }
	label, mark := fmt.Sprintf("%d,%d", int(p.Y), int(p.X)), hexGrounds[t.ground].mark
	faint := ui.Plain
	if t.ground == 0 {
		faint = ui.Quiet
	}
	if v.down > 2 && t.ground != scene.Wall {
		centred(y+1, faint, label)
	}
	reach := 1 // of the brackets from the middle
	switch {
	case !t.empty():
		reach = v.drawStack(x, y, t)
	case t.arrival != 0 && t.ground == scene.Target: // the move is yet to be made
		centred(y, ui.Success, mark)
	case t.arrival != 0: // whatever came here was captured
		centred(y, ui.Success, "×")
	case t.passed:
		centred(y, hexMarks[scene.Route].style, hexMarks[scene.Route].glyphs)
	case t.ground == scene.Wall:
	case v.down == 2 && (mark == "" || v.Theme.Colorful()):
		centred(y, faint, label)
		reach = v.across / 2
	case mark != "":
		centred(y, ui.Plain, mark)
	case v.small():
		centred(y, ui.Quiet, "∙")
	}
	brackets := map[scene.Role]string{scene.PieceMove: "()", scene.PieceEntry: "**"}[t.arrival]
	style := ui.Success
	if t.selected {
		brackets, style = "[]", hexMarks[scene.Selected].style
	}
	if brackets != "" {
		v.Over(x-reach, y, rune(brackets[0]), style)
		v.Over(x+reach, y, rune(brackets[1]), style)
	}
}

// drawStack draws the tokens of a hex: a letter for each or, if that is too wide, a
// letter and a count for each side. It returns how far from x the first free columns are.
func (v hexView) drawStack(x, y int, t tile) (reach int) {
	var texts [2]string
	var styles [2]ui.Style
	total := t.tokens[0].count + t.tokens[1].count
	for side, stack := range t.tokens {
		if stack.count > 0 {
			texts[side], styles[side] = tokenLook(stack.role)
			if total <= 3 {
				texts[side] = strings.Repeat(texts[side], stack.count)
			} else if stack.count > 1 {
				texts[side] += strconv.Itoa(stack.count)
			}
		}
	}
	side := min(1, t.tokens[1].count)
	if total == 1 && v.Theme.Colorful() && (!v.small() || t.arrival == 0 && !t.selected) {
		texts[side] = " " + texts[side] + " "
	}
	width := len(texts[0]) + len(texts[1])
	v.Text(v.Text(x-width/2, y, styles[0], texts[0]), y, styles[1], texts[1])
	return width/2 + 1
}

// arrow returns the arrow that points from one hex toward another.
func (v hexView) arrow(from, to scene.Point) rune {
	dx, dy := to.X-from.X+(to.Y-from.Y)/2, to.Y-from.Y
	arrows := []rune("→↗↑↖←↙↓↘")
	if v.Theme.ASCII {
		arrows = []rune(`>/^\</v\`)
	}
	return arrows[int(math.Round(math.Atan2(dy*math.Sqrt(3)/2, dx)/(math.Pi/4))+8)%8]
}

// drawHop draws a move's arrow on the hex that it left or, if that is taken, beside it.
func (v hexView) drawHop(from, to scene.Point, tiles map[scene.Point]tile) {
	dx := to.X - from.X + (to.Y-from.Y)/2
	x, y := v.at(from)
	if t := tiles[from]; !t.empty() || t.arrival != 0 {
		x += int(math.Copysign(float64(v.across/2), dx))
	} else if v.down == 2 && !t.selected {
		v.Text(x-2, y, ui.Plain, "     ")
	}
	v.Over(x, y, v.arrow(from, to), ui.Success)
}
