package soccer

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// job is what the check expects of a team. It asks for no goal and no kick, as a team may choose only to defend.
func (r *matchRules) job() games.Job {
	return games.Job{Steps: r.config.Cycles, Tasks: []games.Task{{
		Does: "moves a player or plays the ball", Cause: "never-acts",
		Advice: "Its decisions do not reach the pitch. Return the list from play, with a move whose speed is above 0 and whose destination is not where the player stands.",
		Done:   hasActed,
	}}}
}

// hasActed reports whether a side's own decisions have changed anything in the latest cycle.
func hasActed(before, after games.State, seat int) bool {
	was, now := &before.(*refereeState).state, after.(*refereeState)
	for _, r := range now.engine.Rulings {
		if r.Side != Side(seat) || r.Verdict == rules.OutOfReach || r.Verdict >= rules.IsBanned {
			continue
		}
		d := &now.decisions[seat][r.Index]
		if d.Kind != Move {
			return true
		}
		player := was.Players[seat][d.Player]
		player.Run(rules.Vec{X: d.X, Y: d.Y}.Times(float64(r.Side.Sign())), d.Speed)
		if player.At() != was.Players[seat][d.Player].At() {
			return true
		}
	}
	return false
}
