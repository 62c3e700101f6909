package soccer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

const (
	logLines     = 60 // the most that a scene is given
	bannerCycles = 15 // for which a goal is announced
)

func (a vec) point() scene.Point { return scene.Point{X: a.x, Y: a.y} }

func line(role scene.Role, places ...vec) scene.Path {
	path := scene.Path{Role: role, Points: make([]scene.Point, len(places))}
	for i, at := range places {
		path.Points[i] = at.point()
	}
	return path
}

// stage draws the positions of one match.
type stage struct{ config *config }

// players draws a position without the ball.
func (g stage) players(s *State) scene.Scene {
	out := scene.Scene{Board: scene.Pitch, Width: 2 * halfLength, Height: 2 * halfWidth, YUp: true, Field: scene.Field{
		CentreCircle: centreCircle, PenaltyArea: scene.At(areaLine, areaSide), Net: scene.At(goalLine+ballRadius, goalPost),
		Clock: fmt.Sprintf("%d/%d", s.Cycle-1, g.config.cycles),
	}}
	for side, team := range s.Players {
		out.Field.Teams[side] = scene.Team{Name: cmp.Or(g.config.names[side], Side(side).String()), Score: s.Score[side]}
		for n, p := range team {
			out.Field.Athletes = append(out.Field.Athletes, scene.Athlete{At: p.at().point(), Team: side, Number: n, Out: p.cyclesOut()})
		}
	}
	return out
}

// position draws a position with the ball.
func (g stage) position(s *State) scene.Scene {
	out, b := g.players(s), &s.Ball
	if out.Focus = b.at().point(); b.Owned {
		athlete(&out, b.Side, b.Number).Owner = true
	} else {
		out.Pieces = append(out.Pieces, scene.Piece{At: out.Focus, Role: scene.Ball})
	}
	return out
}

func athlete(s *scene.Scene, side Side, number int) *scene.Athlete {
	return &s.Field.Athletes[int(side)*teamSize+number]
}

// addSight puts all that a side cannot see in fog.
func addSight(out *scene.Scene, s *State, side Side, sight float64) {
	for _, p := range s.Players[side] {
		if p.Ban == 0 && sight > 0 {
			out.Field.Discs = append(out.Field.Discs, scene.Disc{At: p.at().point(), Radius: sight, Role: scene.Sight})
		}
	}
}

var logRoles = map[string]scene.Role{refusal: scene.Refusal, sendOff: scene.Penalty, goalNews: scene.Cheer}

// Scene shows a spectator everything. In fog it marks what red can see.
func (t *table) Scene() scene.Scene {
	s := &t.state
	out := t.rules.stage().position(s)
	if t.trailed > 0 {
		out.Paths = append(out.Paths, line(scene.Trail, append([]vec{s.Ball.at()}, t.trail[:t.trailed]...)...))
	}
	addSight(&out, s, Red, t.rules.sight)
	field := &out.Field
	field.Logged = true
	for e := t.log; e != nil && len(field.Log) < logLines; e = e.earlier {
		field.Log = append(field.Log, scene.LogLine{Step: e.cycle, Role: logRoles[e.Kind], Text: e.Text})
	}
	switch {
	case t.Over():
		field.Banner = "FULL TIME"
	case t.placedAt > 1 && s.Cycle < t.placedAt+bannerCycles:
		field.Banner = "GOAL for " + field.Teams[t.scorer].Name
	}
	out.Facts = []scene.Fact{{Name: "score", Value: fmt.Sprintf("%d–%d", s.Score[Red], s.Score[Blue])}, {Name: "ball", Value: fmt.Sprintf("%-6s", s.Ball.holder())}}
	out.Legend = []scene.Key{{Role: scene.Ball, Text: "ball"}, {Role: scene.Owner, Text: "owned"}, {Role: scene.Trail, Text: "trail"}}
	if t.rules.sight > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Sight, Text: "fog"})
	}
	return out
}

// holder names the ball's owner.
func (b *Ball) holder() string {
	if b.Owned {
		return fmt.Sprintf("%v %d", b.Side, b.Number)
	}
	return "free"
}

// String writes a place in whole numbers.
func (a vec) String() string {
	return strings.ReplaceAll(fmt.Sprintf("(%.0f,%.0f)", a.x, a.y), "-0", "0")
}
