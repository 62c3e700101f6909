package soccer

import (
	"fmt"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

const (
	logLines     = 60 // the most that a scene is given
	bannerCycles = 15 // for which a goal is announced
)

var logRoles = map[string]scene.Role{rules.RefusalNote: scene.Refusal, rules.BanNote: scene.Penalty, rules.GoalNote: scene.GoalScored}

// Scene shows a spectator everything. In fog it marks what red can see.
func (ref *refereeState) Scene() scene.Scene {
	s := &ref.state
	out := ref.rules.painter().Position(s)
	if ref.trailed > 0 {
		out.Paths = append(out.Paths, rules.Line(scene.Trail, append([]rules.Vec{s.Ball.At()}, ref.trail[:ref.trailed]...)...))
	}
	rules.AddSight(&out, s, Red, ref.rules.sight)
	field := &out.Field
	field.Logged = true
	for e := ref.log; e != nil && len(field.Log) < logLines; e = e.earlier {
		field.Log = append(field.Log, scene.LogLine{Step: e.cycle, Role: logRoles[e.Kind], Text: e.Text})
	}
	switch {
	case ref.Over():
		field.Banner = "FULL TIME"
	case ref.placedAt > 1 && s.Cycle < ref.placedAt+bannerCycles:
		field.Banner = "GOAL for " + field.Teams[ref.scorer].Name
	}
	out.Facts = []scene.Fact{{Name: "score", Value: fmt.Sprintf("%d–%d", s.Score[Red], s.Score[Blue])}, {Name: "ball", Value: fmt.Sprintf("%-6s", holder(&s.Ball))}}
	out.Legend = []scene.Key{{Role: scene.Ball, Text: "ball"}, {Role: scene.Owner, Text: "owned"}, {Role: scene.Trail, Text: "trail"}}
	if ref.rules.sight > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Sight, Text: "fog"})
	}
	return out
}

// holder names the ball's owner.
func holder(b *Ball) string {
	if b.Owned {
		return fmt.Sprintf("%v %d", b.Side, b.Number)
	}
	return "free"
}

// Truth tells the stepper where the ball really is.
func (ref *refereeState) Truth() []lens.Truth {
	at := ref.state.Ball.At()
	return []lens.Truth{{Label: agents.SquareName(at), Piece: &scene.Piece{At: at.Point(), Role: scene.Ball}}}
}
