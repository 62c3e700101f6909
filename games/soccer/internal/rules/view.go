package rules

import (
	"encoding/json"
	"strconv"
)

// View is what a team is shown. Blue's is mirrored, so every team finds itself as
// Red, attacking toward +x.
type View struct {
	State
	// Sight is how far from a team's players the ball can be seen, or 0 without fog.
	Sight float64
	// Hidden says that the ball is in the fog. The view's Ball is then empty.
	Hidden bool
}

// SeenBy returns what a side sees. Even in fog both teams know of a ball that has just
// been placed on the centre spot.
func (s *State) SeenBy(side Side, sight float64, placed bool) View {
	v := View{State: *s, Sight: sight}
	if side == Blue {
		v.State = s.Mirror()
	}
	if sight > 0 && !placed && !v.Sees(v.Ball.At()) {
		v.Ball, v.Hidden = Ball{}, true
	}
	return v
}

// Sees reports whether a place is in sight of a player of the team who is not banned.
func (v *View) Sees(at Vec) bool {
	for _, p := range &v.Players[Red] {
		if p.Ban == 0 && p.At().Within(v.Sight, at) {
			return true
		}
	}
	return false
}

// MarshalJSON writes the four arguments of the original's play function, as a list:
// the team's own players, its opponents, the ball and the scoreboard. A hidden ball is null.
func (v View) MarshalJSON() ([]byte, error) {
	var teams [2][TeamSize]playerJSON
	for side := range teams {
		for n, p := range v.Players[side] {
			teams[side][n] = playerJSON{p.X, p.Y, "Player" + strconv.Itoa(n), n, radius(n), p.Ban}
		}
	}
	var ball *ballJSON
	if !v.Hidden {
		b := v.Ball
		ball = &ballJSON{X: b.X, Y: b.Y, Radius: BallRadius, Speed: b.Speed}
		if b.Owned {
			ball.OwnerColor, ball.OwnerNumber = new(b.Side.String()), &b.Number
		}
		if b.Directed {
			ball.Direction = &b.Direction
		}
	}
	return json.Marshal([]any{teams[Red], teams[Blue], ball, scoreboardJSON{v.Score[Red], v.Score[Blue], v.Cycle}})
}

type playerJSON struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Name   string `json:"name"`
	Number int    `json:"number"`
	Radius int    `json:"radius"`
	Ban    int    `json:"ban_cycles"`
}

type ballJSON struct {
	X           float64  `json:"x"`
	Y           float64  `json:"y"`
	Radius      int      `json:"radius"`
	OwnerColor  *string  `json:"owner_color"`
	OwnerNumber *int     `json:"owner_number"`
	Direction   *float64 `json:"direction"`
	Speed       float64  `json:"speed"`
}

type scoreboardJSON struct {
	Red   int `json:"red_score"`
	Blue  int `json:"blue_score"`
	Cycle int `json:"cycle_number"`
}
