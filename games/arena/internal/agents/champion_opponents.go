package agents

import (
	"slices"

	"github.com/frontier/frontier/games/arena/internal/rules"
)

// opponentModel is what the champion has seen of how safely its rivals play.
// A rival is taken to make only its
// safest moves, and so to give way to a head-on crash, until it has once done otherwise.
type opponentModel struct {
	occupancy occupancy
	safest    [rules.MaxSnakes]uint8 // each snake's at this tick, a bit each
	crashes   [rules.MaxSnakes]int
	reckless  [rules.MaxSnakes]bool
}

// observe checks each rival's last move against the safest that it had, and notes the next.
func (m *opponentModel) observe(s *rules.State, seat int) {
	m.occupancy.load(s)
	for rival := range s.Snakes {
		if rival == seat || m.reckless[rival] {
			continue
		}
		sn, expected := &s.Snakes[rival], m.safest[rival]
		if sn.Crashes == m.crashes[rival] {
			m.reckless[rival] = expected != 0 && expected>>sn.Direction&1 == 0
		} else { // a respawn hides its move, but one who crashes with the champion has not given way
			m.reckless[rival] = s.Snakes[seat].Crashes != m.crashes[seat]
		}
		m.safest[rival], _ = m.occupancy.safest(rival)
	}
	for i := range s.Snakes {
		m.crashes[i] = s.Snakes[i].Crashes
	}
}

// replies narrows a careful rival's open moves to those that it would consider.
func (c *champion) replies(b *treeState, open []rules.Direction) []rules.Direction {
	const roomEnough = 60
	head := b.sides[theirs].head
	var room [4]rules.Direction
	kept := room[:0]
	for _, move := range open {
		if b.ticks == 0 {
			if c.opponents.safest[c.seats[theirs]]>>move&1 != 0 {
				kept = append(kept, move)
			}
		} else if !slices.Contains(c.Next[b.sides[mine].head][:], c.Next[head][move]) {
			kept = append(kept, move)
		}
	}
	roomy := func(move rules.Direction) bool {
		c.openings(b, &c.later)
		for _, at := range c.Next[b.sides[mine].head] {
			c.later[at] = never
		}
		return c.countReachable(&c.later, c.Next[head][move], b.ticks+1, roomEnough) == roomEnough
	}
	if len(kept) == 0 || b.ticks > 0 && len(kept) < len(open) && !slices.ContainsFunc(kept, roomy) {
		return open
	}
	return append(open[:0], kept...)
}
