package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

const tokenRadius = 13

var (
	hexMoveStyle  = stroked(green, 3)
	hexEntryStyle = stroked(green, 2.5).dashed("4 3")
	hexRouteStyle = stroked(routeColour, 2.5).dashed("1 5").rounded()
)

// hexes is a Hex board, drawn round the origin.
type hexes struct {
	Drawing
	radius         int     // in hexes
	across, corner float64 // pixels from the middle of a hex to that of the next, and to its corner
}

func (h *hexes) middle(p scene.Point) point {
	return point{h.across * (p.X + p.Y/2), -1.5 * h.corner * p.Y}
}

func (h *hexes) holds(p scene.Point) bool {
	return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.X+p.Y)) <= float64(h.radius)
}

func drawHexes(s *scene.Scene, width float64) Drawing {
	h := hexes{radius: s.Width / 2, across: clamp(math.Floor(width/float64(s.Width)), 46, 56)}
	h.corner = h.across / math.Sqrt(3)
	grounds := map[scene.Point]scene.Role{}
	for _, shade := range s.Shades {
		grounds[shade.At] = shade.Role
	}
	stacks := map[scene.Point][]scene.Role{}
	for _, piece := range slices.Concat(s.Fixed, s.Pieces) {
		if isToken(piece.Role) {
			stacks[piece.At] = append(stacks[piece.At], piece.Role)
		} else if piece.Role == scene.Wall {
			grounds[piece.At] = piece.Role
		}
	}
	for p := range h.places {
		h.hexGround(grounds[p], h.middle(p), h.corner)
		if grounds[p] != scene.Wall {
			h.text(h.middle(p).shift(0, -0.56*h.corner), font{size: 9.5, colour: muted, anchor: centred}, fmt.Sprintf("%d,%d", int(p.Y), int(p.X)))
		}
	}
	h.drawPaths(s.Paths, scene.Route)
	keys := keysOf(s, hexSample)
	for _, label := range s.Labels {
		if h.holds(label.At) && stacks[label.At] == nil && !math.IsNaN(label.Value) {
			h.circle(h.centre(label.At), 9, filled(cmp.Or(shadeColour(grounds[label.At]), white)))
			h.text(h.centre(label.At), font{size: 13, anchor: centred}, text.Number(label.Value))
		}
	}
	if len(s.Labels) > 0 {
		keys = append(keys, key{text: "large numbers are " + s.LabelName})
	}
	for p := range h.places {
		h.drawStack(stacks[p], h.centre(p))
	}
	h.drawPaths(s.Paths, scene.PieceMove)
	h.drawPaths(s.Paths, scene.PieceEntry)
	for _, piece := range s.Pieces {
		if piece.Role == scene.Selected && h.holds(piece.At) {
			h.hexagon(h.middle(piece.At), h.corner-1, stroked(ink, 2.5))
		}
	}
	whole := boxAround(point{}, h.across*float64(2*h.radius+1), h.corner*float64(3*h.radius+2))
	for side, count := range s.Reserves {
		if count > 0 {
			h.text(point{whole.low.x, (whole.high.y - 12) * float64(2*side-1)}, smallFont, text.Plural(count, "throw")+" left")
		}
	}
	return withLegend(h.cropped(whole.grown(1)), keys, "")
}

// centre is where a hex's content goes, below its coordinates.
func (h *hexes) centre(p scene.Point) point { return h.middle(p).shift(0, 5) }

// places yields every hex.
func (h *hexes) places(yield func(scene.Point) bool) {
	for row := -h.radius; row <= h.radius; row++ {
		for column := -h.radius; column <= h.radius; column++ {
			p := scene.At(column, row)
			if h.holds(p) && !yield(p) {
				return
			}
		}
	}
}

func (d *Drawing) hexagon(at point, radius float64, s style) {
	corners := make([]point, 6)
	for i := range corners {
		corners[i] = at.polar(radius, (float64(i)+0.5)/6)
	}
	d.polygon(s, corners...)
}

func (d *Drawing) hexGround(role scene.Role, at point, radius float64) {
	colour := shadeColour(role)
	if role == scene.Wall {
		colour = wallColour
	} else if colour == "" {
		colour = white
	}
	d.hexagon(at, radius, filled(colour).outlined(faint, 1))
	switch role {
	case scene.Frontier, scene.Target:
		d.hexagon(at, radius-2, stroked(amber, 2))
	case scene.Pending:
		d.hexagon(at, radius-2, stroked(muted, 1).dashed("2 2"))
	}
}

func (h *hexes) drawPaths(paths []scene.Path, role scene.Role) {
	for _, path := range paths {
		var points []point
		for _, p := range path.Points {
			if h.holds(p) {
				points = append(points, h.centre(p))
			}
		}
		switch {
		case path.Role != role || len(points) == 0:
		case role == scene.Route:
			h.line(hexRouteStyle, points...)
		case len(points) == 1:
			h.circle(points[0], tokenRadius+4, hexEntryStyle)
		default:
			way := points[1].minus(points[0]).unit()
			h.arrow(points[0].plus(way.times(12)), points[1].minus(way.times(tokenRadius)), hexMoveStyle)
		}
	}
}

func isToken(role scene.Role) bool { return role >= scene.UpperRock && role <= scene.LowerScissors }

// drawStack draws the tokens of one hex: one of each kind, with how many there are.
func (h *hexes) drawStack(tokens []scene.Role, at point) {
	counts := map[scene.Role]int{}
	for _, role := range tokens {
		counts[role]++
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(tokens)))
	radius := float64(tokenRadius)
	if len(kinds) > 1 {
		radius = 22 / float64(len(kinds))
	}
	for i, role := range kinds {
		place := at.shift(radius*float64(2*i-len(kinds)+1), 0)
		h.token(role, place, radius)
		if counts[role] > 1 {
			h.tag(place.shift(0.7*radius, radius), font{size: 10, bold: true}, fmt.Sprint("×", counts[role]))
		}
	}
}

// token draws Upper's as a capital on a light disc, and Lower's as a small letter on a dark square.
func (d *Drawing) token(role scene.Role, at point, radius float64) {
	i := role - scene.UpperRock
	f := font{size: 1.2 * radius, bold: true, anchor: centred}
	if role < scene.LowerRock {
		d.circle(at, radius, filled(yellow).outlined(ink, 1.2))
	} else {
		d.rect(boxAround(at, 1.8*radius, 1.8*radius), 3, filled(purple).outlined(ink, 1.2))
		f.colour = white
		at.y -= 0.12 * radius
	}
	d.text(at, f, "RPSrps"[i:i+1])
}

func hexSample(d *Drawing, role scene.Role, at point) {
	switch {
	case isToken(role):
		d.token(role, at, sampleSide/2)
	case role == scene.PieceMove:
		d.arrow(at.shift(-sampleSide/2, 0), at.shift(sampleSide/2, 0), hexMoveStyle)
	case role == scene.PieceEntry:
		d.circle(at, 8, hexEntryStyle)
	case role == scene.Route:
		lineSample(hexRouteStyle)(d, at)
	case role == scene.Selected:
		d.hexagon(at, 9, stroked(ink, 2))
	default:
		d.hexGround(role, at, 10)
	}
}
