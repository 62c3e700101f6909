package rules

import (
	"cmp"
	"fmt"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// Point returns a place as a scene has it.
func (a Vec) Point() scene.Point { return scene.Point{X: a.X, Y: a.Y} }

// Line returns a path through some places.
func Line(role scene.Role, places ...Vec) scene.Path {
	return scene.Path{Role: role, Points: xslices.Map(places, Vec.Point)}
}

// DrawPlayers draws a position without the ball.
func (c *Config) DrawPlayers(s *State) scene.Scene {
	out := scene.Scene{Board: scene.Pitch, Width: 2 * HalfLength, Height: 2 * HalfWidth, YUp: true, Field: scene.Field{
		CentreCircle: centreCircle, PenaltyArea: scene.At(AreaLine, AreaSide), Net: scene.At(GoalLine+BallRadius, GoalPost),
		Clock: fmt.Sprintf("%d/%d", s.Cycle-1, c.Cycles),
	}}
	for side, team := range s.Players {
		out.Field.Teams[side] = scene.Team{Name: cmp.Or(c.Names[side], Side(side).String()), Score: s.Score[side]}
		for n, p := range team {
			out.Field.Players = append(out.Field.Players, scene.PitchPlayer{At: p.At().Point(), Team: side, Number: n, Out: p.CyclesOut()})
		}
	}
	return out
}

// Draw draws a position with the ball.
func (c *Config) Draw(s *State) scene.Scene {
	out, b := c.DrawPlayers(s), &s.Ball
	out.Focus = b.At().Point()
	if b.Owned {
		PitchPlayer(&out, b.Side, b.Number).Owner = true
	} else {
		out.Pieces = append(out.Pieces, scene.Piece{At: out.Focus, Role: scene.Ball})
	}
	return out
}

// PitchPlayer returns a player of a scene that a Config has drawn.
func PitchPlayer(s *scene.Scene, side Side, number int) *scene.PitchPlayer {
	return &s.Field.Players[int(side)*TeamSize+number]
}

// AddSight puts all that a side cannot see in fog.
func AddSight(out *scene.Scene, s *State, side Side, sight float64) {
	for _, p := range s.Players[side] {
		if p.Ban == 0 && sight > 0 {
			out.Field.Discs = append(out.Field.Discs, scene.Disc{At: p.At().Point(), Radius: sight, Role: scene.Sight})
		}
	}
}
