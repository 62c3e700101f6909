package soccer

import "github.com/frontier/frontier/games"

// Job is as for games.Assigner. It asks for no goal and no kick, as a team may choose only to defend.
func (r *rules) job() games.Job {
	return games.Job{Steps: r.config.cycles, Tasks: []games.Task{{
		Does: "moves a player or plays the ball", Cause: "never-acts",
		Advice: "Its decisions do not reach the pitch. Return the list from play, with a move whose speed is above 0 and whose destination is not where the player stands.",
		Done:   hasActed,
	}}}
}

// hasActed reports whether a side's own decisions have changed anything in the latest cycle.
func hasActed(before, after games.State, seat int) bool {
	was, now := &before.(*table).state, after.(*table)
	for _, r := range now.referee.rulings {
		if r.side != Side(seat) || r.verdict == outOfReach || r.verdict >= isBanned {
			continue
		}
		d := &now.decisions[seat][r.index]
		if d.Kind != Move {
			return true
		}
		player := was.Players[seat][d.Player]
		player.run(vec{d.X, d.Y}.times(float64(r.side.sign())), d.Speed)
		if player.at() != was.Players[seat][d.Player].at() {
			return true
		}
	}
	return false
}
