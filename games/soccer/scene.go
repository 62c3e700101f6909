package soccer

import (
	"cmp"
	"fmt"

	"github.com/frontier/frontier/games/scene"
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
