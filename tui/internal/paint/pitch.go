package paint

import (
	"math"
	"strconv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// pitch paints a continuous field under a scoreboard, with the log beside it where
// there is room. Lines, clouds and the ball are drawn in dots, eight to a character.
type pitch struct{}

const (
	naturalPitch = 38 // columns
	leastLog     = 20
	widestLog    = 44
)

// pitchSize is the room that each part takes.
type pitchSize struct{ columns, rows, log int }

func measurePitch(s *scene.Scene, w, h int) pitchSize {
	shape := 2 * float64(s.Width) / float64(s.Height) // a character is twice as high as wide
	p := pitchSize{rows: max(1, min(h-1, int(float64(w)/shape+0.5)))}
	p.columns = max(1, min(w, int(float64(p.rows)*shape+0.5)))
	if spare := w - p.columns - 1; s.Field.Logged && spare >= leastLog {
		p.log = min(spare, widestLog)
	}
	return p
}

func (p pitchSize) width() int { return p.columns + p.log + min(1, p.log) }

func (pitch) size(s *scene.Scene, _ *ui.Theme, w, h int) (width, height int, fits bool) {
	p := measurePitch(s, w, h)
	return p.width(), p.rows + 1, true
}

func (pitch) natural(*scene.Scene) int { return naturalPitch }

func (pitch) draw(c ui.Canvas, s *scene.Scene) func(x, y int) (scene.Point, bool) {
	p := measurePitch(s, c.W, c.H)
	left, top := (c.W-p.width())/2, max(0, (c.H-p.rows-1)/2)
	if spare := c.H - p.rows - 1; s.Field.Logged && p.log == 0 && spare > 1 {
		top = 0
		drawLog(c.Sub(left, p.rows+1, p.columns, spare), s.Field.Log)
	} else if p.log > 0 {
		drawLog(c.Sub(left+p.columns+1, top, p.log, p.rows+1), s.Field.Log)
	}
	drawScoreboard(c.Sub(left, top, p.columns, 1), &s.Field)
	v := newPitchView(c.Sub(left, top+1, p.columns, p.rows), s)
	v.draw()
	return func(x, y int) (scene.Point, bool) {
		x, y = x-left, y-top-1
		return v.place(x, y), x >= 0 && y >= 0 && x < p.columns && y < p.rows
	}
}

func teamColor(team int) ui.Color { return [...]ui.Color{ui.Home, ui.Away}[team&1] }

func drawScoreboard(c ui.Canvas, f *scene.Field) {
	score := " " + strconv.Itoa(f.Teams[0].Score) + " – " + strconv.Itoa(f.Teams[1].Score) + " "
	from := (c.W - c.Width(score)) / 2
	to := c.Text(from, 0, ui.Strong, score)
	clock := c.Right(c.W, 0, ui.Quiet, f.Clock)
	for team, t := range f.Teams {
		name := brackets(c, team, t.Name)
		x, w := to, min(c.Width(name), clock-to-1)
		if team == 0 {
			w = min(c.Width(name), from)
			x = from - w
		}
		c.Sub(x, 0, w, 1).Text(0, 0, ui.Style{Fg: ui.Eye, Bg: teamColor(team), Bold: true}, name)
	}
}

// brackets sets off a team's text. Without colour the kind of bracket tells the teams apart.
func brackets(c ui.Canvas, team int, text string) string {
	switch {
	case c.Theme.Colorful():
		return " " + text + " "
	case team == 0:
		return "(" + text + ")"
	}
	return "[" + text + "]"
}

var logStyles = map[scene.Role]ui.Style{scene.Refusal: ui.Quiet, scene.Penalty: ui.Warning, scene.GoalScored: ui.Success}

func drawLog(c ui.Canvas, log []scene.LogLine) {
	c.Text(0, 0, ui.Heading, "Log")
	if len(log) == 0 {
		c.Sub(0, 1, c.W, c.H).Paragraph(0, ui.Quiet, "Goals, bans and refused decisions appear here.")
		return
	}
	margin, y := len(strconv.Itoa(log[0].Step)), 1
	for _, line := range log {
		if y >= c.H {
			break
		}
		c.Right(margin, y, ui.Plain, strconv.Itoa(line.Step))
		y = c.Sub(margin+1, 0, c.W, c.H).Paragraph(y, logStyles[line.Role], line.Text)
	}
}

// pitchView is a scene at the scale of one canvas.
type pitchView struct {
	c      ui.Canvas
	s      *scene.Scene
	dots   dots
	scaleX float64 // dots to a unit of the scene
	scaleY float64

	hatched  []charPos // the edge of the fog
	labels   []playerLabel
	numbered map[[2]int]bool // the characters that show a number
}

func newPitchView(c ui.Canvas, s *scene.Scene) *pitchView {
	d := newDots(c)
	return &pitchView{c: c, s: s, dots: d, scaleX: float64(max(1, d.w-1)) / float64(s.Width), scaleY: float64(max(1, d.h-1)) / float64(s.Height)}
}

// dot returns where a place is, in dots.
func (v *pitchView) dot(at scene.Point) (x, y float64) {
	return (at.X + float64(v.s.Width)/2) * v.scaleX, (float64(v.s.Height)/2 - at.Y) * v.scaleY
}

// cell returns the character nearest to a place.
func (v *pitchView) cell(at scene.Point) (x, y int) {
	dx, dy := v.dot(at)
	return max(0, min(nearest(dx)/dotsAcross, v.c.W-1)), max(0, min(nearest(dy)/dotsDown, v.c.H-1))
}

// place returns the place in the middle of a character.
func (v *pitchView) place(x, y int) scene.Point {
	return scene.Point{
		X: (float64(x*dotsAcross)+0.5)/v.scaleX - float64(v.s.Width)/2,
		Y: float64(v.s.Height)/2 - (float64(y*dotsDown)+1.5)/v.scaleY,
	}
}

func nearest(n float64) int { return int(math.Floor(n + 0.5)) }

func (v *pitchView) draw() {
	v.drawGround()
	v.drawMarkings()
	for _, path := range v.s.Paths {
		v.drawPath(path)
	}
	for _, shade := range v.s.Shades {
		if shade.Role == scene.Hottest { // a particle; other shades are marks, which lie over the dots
			x, y := v.dot(shade.At)
			v.dots.set(nearest(x), nearest(y), pens[shade.Role])
		}
	}
	v.dots.show(v.c)
	for _, at := range v.hatched {
		fogEdge.put(v.c, at.x, at.y)
	}
	for _, shade := range v.s.Shades {
		if mark, marked := pitchMarks[shade.Role]; marked {
			x, y := v.cell(shade.At)
			mark.put(v.c, x, y)
		}
	}
	v.drawAthletes()
	v.drawBanner()
	for _, piece := range v.s.Pieces {
		v.drawPiece(piece)
	}
}

func (pitch) sample(c ui.Canvas, _ *scene.Scene, _, _ int, role scene.Role) {
	c.Fill(ui.Plain.On(ui.Grass))
	d := newDots(c)
	if mark, marked := pitchMarks[role]; marked {
		mark.put(c, 0, 0)
		return
	}
	pen := penFor(c, role)
	switch role {
	case scene.Reach, scene.Sight:
		c.Fill(ui.Plain.On(map[scene.Role]ui.Color{scene.Reach: ui.Covered, scene.Sight: ui.Fog}[role]))
		if !tints(c) && role == scene.Sight {
			fogEdge.put(c, 0, 0)
			fogEdge.put(c, 1, 0)
		} else if !tints(c) {
			d.line(0, 1, 3, 1, pen)
		}
	case scene.Ball:
		drawBall(c, 1, 2)
	case scene.Hottest:
		d.set(0, 0, pen)
		d.set(1, 2, pen)
		d.set(3, 1, pen)
	default:
		d.line(0, 1, 3, 1, pen)
	}
	d.show(c)
}
