package diagram

import (
	"fmt"
	"strconv"

	"github.com/frontier/frontier/games/scene"
)

var directions = [...]point{scene.Nowhere: {1, 0}, scene.Up: {0, -1}, scene.Down: {0, 1}, scene.Left: {-1, 0}, scene.Right: {1, 0}}

var shadeRoles = []scene.Role{
	scene.Visited, scene.Pending, scene.Explored, scene.Frontier, scene.Target,
	scene.Coldest, scene.Cold, scene.Warm, scene.Hot, scene.Hottest,
}

// shadeColour returns "" for a role that is no shade.
func shadeColour(role scene.Role) string {
	switch role {
	case scene.Visited, scene.Pending:
		return visitedColour
	case scene.Explored:
		return exploredColour
	case scene.Frontier, scene.Target:
		return frontierColour
	}
	return heatColours[role]
}

// shadeMark outlines a cell that waits to be expanded. The hottest get a dot, as in grey they would pass for walls.
func (d *Drawing) shadeMark(role scene.Role, at point, side float64) {
	switch role {
	case scene.Frontier:
		d.rect(boxAround(at, side-2, side-2), 0, stroked(amber, clamp(side/16, 1, 2)))
	case scene.Hottest:
		d.circle(at, 0.14*side, filled(white))
	case scene.Pending:
		d.rect(boxAround(at, side-3, side-3), 0, stroked(muted, 1).dashed("2 2"))
	}
}

func gridSample(d *Drawing, role scene.Role, at point) {
	switch {
	case role == scene.Route:
		lineSample(routeStyle(24))(d, at)
	case role == scene.Sensed:
		d.rect(boxAround(at, 16, 16), 0, stroked(sensorColour, 2).dashed("6 3"))
	case shadeColour(role) != "":
		d.rect(boxAround(at, 16, 16), 0, filled(shadeColour(role)).outlined(rule, 1))
		d.shadeMark(role, at, 16)
	default:
		d.piece(scene.Piece{Role: role}, at, sampleSide)
	}
}

// piece draws a piece in a cell with some side.
func (d *Drawing) piece(p scene.Piece, at point, side float64) {
	switch p.Role {
	case scene.Ground:
	case scene.Wall:
		d.rect(boxAround(at, 0.9*side, 0.9*side), 0, filled(wallColour))
	case scene.Food:
		d.circle(at, max(2, 0.15*side), filled(ink).outlined(white, 1))
	case scene.Power:
		d.circle(at, 0.27*side, filled(white).outlined(green, 0.12*side))
	case scene.Player:
		d.player(at, 0.42*side, directions[p.Facing])
	case scene.Enemy:
		d.ghost(at, 0.4*side, filled(teamColour(p.Team+1)).outlined(white, 1), white)
	case scene.Prey:
		d.ghost(at, 0.4*side, filled(white).outlined(blue, 1.5), blue)
	case scene.SnakeHead, scene.SnakeBody, scene.TeamHead, scene.TeamBody:
		d.segment(p, at, side)
	case scene.Portal:
		d.circle(at, 0.46*side, filled(white).outlined(purple, 1.5))
		d.text(at, font{size: 0.7 * side, colour: purple, bold: true, anchor: centred}, strconv.Itoa(p.Team+1))
	case scene.Reading:
		d.reading(at, max(4, 0.25*side))
	case scene.Selected:
		d.selection(boxAround(at, side, side))
	default:
		d.fruit(p.Role, at, max(side, 12))
	}
}

func (d *Drawing) reading(at point, radius float64) {
	d.cross(at, radius, stroked(white, 5).rounded())
	d.cross(at, radius, stroked(sensorColour, 2.5).rounded())
}

func (d *Drawing) selection(b box) {
	d.rect(b, 2, stroked(white, 4))
	d.rect(b, 2, stroked(ink, 2))
}

// player draws a disc with its mouth open one way.
func (d *Drawing) player(at point, radius float64, way point) {
	lips := at.plus(way.times(0.82 * radius))
	gape := way.normal().times(0.57 * radius)
	d.path(fmt.Sprintf("M%sL%sA%s 0 1 0 %sZ", at, lips.plus(gape), point{radius, radius}, lips.minus(gape)), filled(yellow).outlined(ink, 1.2))
}

func (d *Drawing) ghost(at point, radius float64, body style, eyes string) {
	data := fmt.Sprintf("M%sA%s 0 0 1 %s", at.shift(-radius, 0), point{radius, radius}, at.shift(radius, 0))
	for i := range 7 { // the hem
		data += "L" + at.shift(radius*(1-float64(i)/3), radius*(1-0.35*float64(i%2))).String()
	}
	d.path(data+"Z", body)
	d.circle(at.shift(-0.38*radius, -0.12*radius), 0.22*radius, filled(eyes))
	d.circle(at.shift(0.38*radius, -0.12*radius), 0.22*radius, filled(eyes))
}

// segment draws a part of a snake, joined to the next one toward the head.
func (d *Drawing) segment(p scene.Piece, at point, side float64) {
	colour := green
	if p.Role == scene.TeamHead || p.Role == scene.TeamBody {
		colour = teamColour(p.Team)
	}
	way := directions[p.Facing]
	switch p.Role {
	case scene.SnakeHead:
		d.circle(at, 0.47*side, filled(colour).outlined(ink, 1))
		for _, across := range []float64{-0.19, 0.19} {
			d.circle(at.plus(way.times(0.14*side)).plus(way.normal().times(across*side)), 0.1*side, filled(white))
		}
	case scene.TeamHead:
		d.circle(at, max(7, 0.5*side), filled(colour).outlined(ink, 1))
		d.text(at, font{size: max(10, 0.66*side), colour: white, bold: true, anchor: centred}, string(scene.TeamLetter(p.Team)))
	default:
		next := at.plus(way.times(side))
		if p.Facing == scene.Nowhere {
			next = at
		}
		d.line(stroked(colour, 0.62*side).rounded(), at, next)
	}
}

// fruit draws what a snake collects. Each kind has a shape of its own.
func (d *Drawing) fruit(role scene.Role, at point, side float64) {
	r := 0.4 * side
	switch role {
	case scene.Cherry:
		d.line(stroked(green, 1.2), at.shift(-0.55*r, 0.4*r), at.shift(0.2*r, -r), at.shift(0.55*r, 0.4*r))
		d.circle(at.shift(-0.55*r, 0.5*r), 0.5*r, filled(heatColours[scene.Hottest]))
		d.circle(at.shift(0.55*r, 0.5*r), 0.5*r, filled(heatColours[scene.Hottest]))
	case scene.Banana:
		top := at.shift(0.6*r, -r)
		d.path(fmt.Sprintf("M%sQ%s %sQ%s %sZ", top, at.shift(1.5*r, 1.4*r), at.shift(-r, 0.7*r), at.shift(0.4*r, 0.4*r), top), filled(yellow).outlined(ink, 1))
	case scene.Diamond:
		d.polygon(filled("#8fdcf0").outlined(ink, 1), at.shift(0, -r), at.shift(r, 0), at.shift(0, r), at.shift(-r, 0))
	default:
		d.circle(at.shift(0, 0.1*r), 0.85*r, filled(red).outlined(white, 1))
		d.line(stroked(green, 1.6).rounded(), at.shift(0, -0.6*r), at.shift(0.35*r, -1.1*r))
	}
}
