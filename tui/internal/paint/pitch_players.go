package paint

import (
	"slices"
	"strconv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// pitchMark is a role that takes a whole character.
type pitchMark struct {
	glyph, ascii rune
	style        ui.Style
}

var pitchMarks = map[scene.Role]pitchMark{
	scene.Owner:      {'●', '@', ui.Style{Fg: ui.Ball, Bold: true}},
	scene.Controlled: {'▼', 'v', ui.Style{Fg: ui.Marking, Bold: true}},
	scene.Reading:    {'×', 'x', ui.Style{Fg: ui.Sensor, Bold: true}},
	scene.Selected:   {'◇', '$', ui.Style{Fg: ui.Cursor, Bold: true}},
	scene.Frontier:   {'+', '+', ui.Style{Fg: ui.Sensor, Bold: true}},
	scene.Explored:   {'◦', 'o', ui.Style{Fg: ui.Route}},
}

func (m pitchMark) put(c ui.Canvas, x, y int) {
	if c.Theme.ASCII {
		m.glyph = m.ascii
	}
	c.Over(x, y, m.glyph, m.style)
}

func (v *pitchView) drawPiece(p scene.Piece) {
	x, y := v.cell(p.At)
	if mark, marked := pitchMarks[p.Role]; marked {
		if v.numbered[[2]int{x, y}] { // a player's number matters more
			x++
		}
		mark.put(v.c, x, y)
		return
	}
	dx, dy := v.dot(p.At)
	left, top := max(0, min(int(dx), v.dots.w-2)), max(0, min(nearest(dy), v.dots.h-1))
	for _, column := range []int{left / dotsAcross, (left + 1) / dotsAcross} {
		if v.numbered[[2]int{column, y}] { // it rolls past him
			left = (column + 1) * dotsAcross
		}
	}
	drawBall(v.c, left, top)
}

// drawBall draws a solid square, two dots each way, from a dot to the right. It moves
// by halves of a character.
func drawBall(c ui.Canvas, left, top int) {
	x := left / dotsAcross
	y := top / dotsDown
	half := top % dotsDown / 2
	mark := pitchMarks[scene.Owner]
	switch {
	case c.Theme.ASCII:
		c.Over(x, y, 'O', mark.style)
	case left%dotsAcross == 0:
		c.Over(x, y, []rune("▀▄")[half], mark.style)
	default:
		c.Over(x, y, []rune("▝▗")[half], mark.style)
		c.Over(x+1, y, []rune("▘▖")[half], mark.style)
	}
}

// drawAthletes draws the players, and those who matter most on top. The banned wait
// side by side on their team's touchline, each with his countdown.
func (v *pitchView) drawAthletes() {
	v.numbered = map[[2]int]bool{}
	nextBanned := [2]int{v.c.W/2 + 1, v.c.W/2 + 1}
	players := v.s.Field.Players
	for _, a := range players {
		x, y := v.placeNumber(a)
		if a.Out > 0 {
			x = nextBanned[a.Team&1]
			nextBanned[a.Team&1] = v.c.Text(x+2, y, ui.Style{Fg: ui.Marking, Bold: true}, "out "+strconv.Itoa(a.Out)+" ") + 1
		}
		v.labels = append(v.labels, playerLabel{a, x, y})
		v.numbered[[2]int{x, y}] = true
	}
	for _, s := range v.labels {
		s.drawSides(v.c)
	}
	for _, s := range v.labels {
		if s.Controlled {
			v.point(s)
		}
		if s.Owner {
			v.drawOwned(s)
		}
	}
	for _, s := range v.labels {
		v.c.Set(s.x, s.y, rune('0'+s.Number%10), s.style())
	}
}

// placeNumber returns the character for a player's number. One who would hide another
// stands beside him, on the side where he is.
func (v *pitchView) placeNumber(a scene.PitchPlayer) (x, y int) {
	x, y = v.cell(a.At)
	x = max(1, min(x, v.c.W-2))
	way := 1
	for _, other := range v.labels {
		if other.x == x && other.y == y && a.At.X < other.At.X {
			way = -1
		}
	}
	for turned := false; v.numbered[[2]int{x, y}]; x += way {
		if !turned && (x+way < 0 || x+way >= v.c.W) {
			way, turned = -way, true
		}
	}
	return x, y
}

// playerLabel is a player at the character that shows his number.
type playerLabel struct {
	scene.PitchPlayer
	x, y int
}

func (s playerLabel) style() ui.Style { return ui.Style{Fg: ui.Eye, Bg: teamColor(s.Team), Bold: true} }

// drawSides widens a number to a square of its team's colour, or else brackets it.
func (s playerLabel) drawSides(c ui.Canvas) {
	if c.Theme.Pixels() {
		c.Over(s.x-1, s.y, '▐', ui.Style{Fg: teamColor(s.Team)})
		c.Over(s.x+1, s.y, '▌', ui.Style{Fg: teamColor(s.Team)})
		return
	}
	ends := [...]string{"()", "[]"}[s.Team&1]
	c.Set(s.x-1, s.y, rune(ends[0]), s.style())
	c.Set(s.x+1, s.y, rune(ends[1]), s.style())
}

// drawOwned puts the ball at its owner's feet, toward the goal that he attacks if there is room.
func (v *pitchView) drawOwned(s playerLabel) {
	way := 1 - 2*(s.Team&1)
	if x := s.x + way; v.numbered[[2]int{x, s.y}] {
		way = -way
	}
	mark := pitchMarks[scene.Owner]
	mark.style = s.style()
	if !v.c.Theme.Colorful() && !v.numbered[[2]int{s.x + 2*way, s.y}] && s.x+2*way >= 0 && s.x+2*way < v.c.W {
		way *= 2 // the bracket tells his team
	}
	mark.put(v.c, s.x+way, s.y)
}

// point marks the steered player from above or, on the top row, from below.
func (v *pitchView) point(s playerLabel) {
	mark, y := pitchMarks[scene.Controlled], s.y-1
	if y < 0 {
		mark.glyph, mark.ascii, y = '▲', '^', s.y+1
	}
	mark.put(v.c, s.x, y)
}

// drawBanner writes the news a third of the way down, or on the next row where it hides no player.
func (v *pitchView) drawBanner() {
	if v.s.Field.Banner == "" {
		return
	}
	text := "  " + v.s.Field.Banner + "  "
	x, y := max(0, (v.c.W-v.c.Width(text))/2), v.c.H/3
	hides := func(s playerLabel) bool { return s.y == y && s.x >= x-1 && s.x <= x+v.c.Width(text) }
	for y < v.c.H-1 && slices.ContainsFunc(v.labels, hides) {
		y++
	}
	v.c.Text(x, y, ui.Style{Fg: ui.Ink, Bg: ui.Player, Bold: true}, text)
}
