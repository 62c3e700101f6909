package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

const (
	leastPitchWidth = 480 // pixels
	playerRadius    = 10

	grassColour   = "#eef7ea"
	fogColour     = "#c9cfd6"
	reachColour   = "#d3e2f5"
	markingColour = "#7fa583"
)

var pitchLines = map[scene.Role]style{
	scene.Route: stroked(ink, 2.5),
	scene.Trail: stroked(muted, 2).dashed("1 4").rounded(),
	scene.Pass:  stroked(amber, 1.3).dashed("6 3"),
	scene.Run:   stroked(blue, 1.8).dashed("2 3"),
}

// pitch is a Pitch board at one scale.
type pitch struct {
	Drawing
	scene *scene.Scene
	scale float64
}

func (p *pitch) at(place scene.Point) point {
	return point{p.Width/2 + place.X*p.scale, p.Height/2 - place.Y*p.scale}
}

func drawPitch(s *scene.Scene, width float64) Drawing {
	width = max(width, leastPitchWidth)
	p := pitch{scene: s, scale: width / float64(s.Width)}
	p.Width, p.Height = width, math.Round(float64(s.Height)*p.scale)
	p.drawGround()
	p.drawMarkings()
	p.Drawing = p.clipped()
	p.drawShades()
	for _, path := range s.Paths {
		p.drawPath(path)
	}
	for _, player := range s.Field.Players {
		p.drawPlayer(player)
	}
	for _, piece := range s.Pieces {
		p.pitchMark(piece.Role, p.at(piece.At))
	}
	p.tag(point{p.Width / 2, p.Height / 3}, font{size: 16, bold: true}, bodyFont.fit(s.Field.Banner, p.Width/2))
	return withLegend(Column(6, p.scoreboard(), p.Drawing), keysOf(s, pitchSample), "")
}

func (p *pitch) scoreboard() Drawing {
	field := &p.scene.Field
	d := Drawing{Width: p.Width, Height: 22}
	middle := point{p.Width / 2, 11}
	d.text(middle, font{size: 15, bold: true, anchor: centred}, fmt.Sprintf("%d – %d", field.Teams[0].Score, field.Teams[1].Score))
	for team, side := range []anchor{rightEnd, leftEnd} {
		way := float64(2*team - 1)
		d.shirt(team, middle.shift(48*way, 0), 7)
		d.text(middle.shift(60*way, 0), bodyFont.anchored(side), bodyFont.fit(field.Teams[team].Name, p.Width/2-125))
	}
	d.text(point{p.Width, 11}, smallFont.anchored(rightEnd), field.Clock)
	return d
}

func (p *pitch) drawGround() {
	discs := p.scene.Field.Discs
	ground := grassColour
	if slices.ContainsFunc(discs, func(d scene.Disc) bool { return d.Role == scene.Sight }) {
		ground = fogColour
	}
	p.rect(box{high: point{p.Width, p.Height}}, 0, filled(ground))
	draw := func(role scene.Role, s style) {
		for _, disc := range discs {
			if disc.Role == role {
				p.circle(p.at(disc.At), disc.Radius*p.scale, s)
			}
		}
	}
	draw(scene.Sight, filled(grassColour))
	draw(scene.Reach, stroked(blue, 1.6)) // the fill then hides all but the outline of their union
	draw(scene.Reach, filled(reachColour))
}

func (p *pitch) drawMarkings() {
	field := &p.scene.Field
	lines := stroked(markingColour, 1.5)
	end := float64(p.scene.Width) / 2
	endBox := func(corner scene.Point, side float64) box {
		from, to := p.at(scene.Point{X: side * corner.X, Y: corner.Y}), p.at(scene.Point{X: side * end, Y: -corner.Y})
		return box{from, from}.union(box{to, to})
	}
	p.rect(box{high: point{p.Width, p.Height}}, 0, stroked(markingColour, 3))
	p.line(lines, point{p.Width / 2, 0}, point{p.Width / 2, p.Height})
	p.circle(p.at(scene.Point{}), field.CentreCircle*p.scale, lines)
	for _, side := range []float64{-1, 1} {
		p.rect(endBox(field.PenaltyArea, side), 0, lines)
		p.rect(endBox(field.Net, side), 0, filled(white).outlined(muted, 1.5))
	}
}

// drawShades draws a search's marks, and particles as one path of dots in reading order, which keeps the file small.
func (p *pitch) drawShades() {
	const grain = 2 // pixels
	var dots [][2]int
	for _, shade := range p.scene.Shades {
		at := p.at(shade.At)
		if heatColours[shade.Role] == "" {
			p.pitchMark(shade.Role, at)
		} else {
			dots = append(dots, [2]int{grain * int(math.Round(at.x/grain)), grain * int(math.Round(at.y/grain))})
		}
	}
	slices.SortFunc(dots, func(a, b [2]int) int { return cmp.Or(a[1]-b[1], a[0]-b[0]) })
	var data strings.Builder
	var last [2]int
	for _, dot := range slices.Compact(dots) {
		fmt.Fprintf(&data, "m%d %dh0", dot[0]-last[0], dot[1]-last[1])
		last = dot
	}
	p.path(data.String(), particleStyle)
}

var particleStyle = stroked(heatColours[scene.Hottest], 2.6).rounded()

func (p *pitch) drawPath(path scene.Path) {
	s, known := pitchLines[path.Role]
	if !known || len(path.Points) < 2 {
		return
	}
	points := make([]point, len(path.Points))
	for i, place := range path.Points {
		points[i] = p.at(place)
	}
	p.line(s, points...)
	before, end := points[len(points)-2], points[len(points)-1]
	if path.Role != scene.Trail && end.minus(before).length() > playerRadius {
		p.arrowhead(before, end, 5+2*s.width, s.stroke)
	}
}

// shirt draws a player of the first team as a red disc, and one of the second as a blue square.
func (d *Drawing) shirt(team int, at point, radius float64) {
	if team == 0 {
		d.circle(at, radius, filled(red).outlined(white, 1))
	} else {
		d.rect(boxAround(at, 1.8*radius, 1.8*radius), 2, filled(blue).outlined(white, 1))
	}
}

func (p *pitch) drawPlayer(player scene.PitchPlayer) {
	at := p.at(player.At)
	at = point{clamp(at.x, playerRadius, p.Width-playerRadius), clamp(at.y, playerRadius, p.Height-playerRadius)}
	p.shirt(player.Team, at, playerRadius)
	p.text(at, font{size: 12, colour: white, bold: true, anchor: centred}, strconv.Itoa(player.Number))
	if player.Owner {
		p.pitchMark(scene.Owner, at.shift(float64(1-2*player.Team)*(playerRadius+3), 4))
	}
	if player.Out > 0 {
		p.tag(at.shift(0, math.Copysign(2*playerRadius, p.Height/2-at.y)), smallFont, "out "+strconv.Itoa(player.Out))
	}
}

func (d *Drawing) pitchMark(role scene.Role, at point) {
	switch role {
	case scene.Ball, scene.Owner:
		d.circle(at, 5, filled(white).outlined(ink, 2))
	case scene.Reading:
		d.reading(at, 5)
	case scene.Selected:
		d.selection(boxAround(at, 16, 16))
	case scene.Frontier, scene.Pending:
		d.polygon(filled(yellow).outlined(amber, 1.2), at.shift(0, -5), at.shift(5, 0), at.shift(0, 5), at.shift(-5, 0))
	case scene.Explored, scene.Visited:
		d.circle(at, 3, filled(muted))
	}
}

func pitchSample(d *Drawing, role scene.Role, at point) {
	line, isLine := pitchLines[role]
	switch {
	case isLine:
		lineSample(line)(d, at)
	case role == scene.Sight:
		d.rect(boxAround(at, 16, 16), 0, filled(fogColour))
	case role == scene.Reach:
		d.circle(at, 8, filled(reachColour).outlined(blue, 0.8))
	case heatColours[role] != "":
		d.path("M"+at.String()+"m-4 -3h0m7 1h0m-4 5h0", particleStyle)
	default:
		d.pitchMark(role, at)
	}
}
