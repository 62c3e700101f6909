package arena

import "slices"

// manners is what the champion has seen of its rivals' care. A rival is taken to make only its
// safest moves, and so to give way to a head-on crash, until it has once done otherwise.
type manners struct {
	outlook  outlook
	safest   [mostSnakes]uint8 // each snake's at this tick, a bit each
	crashes  [mostSnakes]int
	reckless [mostSnakes]bool
}

// observe checks each rival's last move against the safest that it had, and notes the next.
func (m *manners) observe(s *State, seat int) {
	m.outlook.load(s)
	for rival := range s.snakes {
		if rival == seat || m.reckless[rival] {
			continue
		}
		sn, expected := &s.snakes[rival], m.safest[rival]
		if sn.crashes == m.crashes[rival] {
			m.reckless[rival] = expected != 0 && expected>>sn.direction&1 == 0
		} else { // a respawn hides its move, but one who crashes with the champion has not given way
			m.reckless[rival] = s.snakes[seat].crashes != m.crashes[seat]
		}
		m.safest[rival], _ = m.outlook.safest(rival)
	}
	for i := range s.snakes {
		m.crashes[i] = s.snakes[i].crashes
	}
}

// replies narrows a careful rival's open moves to those that it would consider.
func (c *champion) replies(b *bout, open []Direction) []Direction {
	const roomEnough = 60
	head := b.sides[theirs].head
	var room [4]Direction
	kept := room[:0]
	for _, move := range open {
		if b.ticks == 0 {
			if c.manners.safest[c.seats[theirs]]>>move&1 != 0 {
				kept = append(kept, move)
			}
		} else if !slices.Contains(c.next[b.sides[mine].head][:], c.next[head][move]) {
			kept = append(kept, move)
		}
	}
	roomy := func(move Direction) bool {
		c.openings(b, &c.later)
		for _, at := range c.next[b.sides[mine].head] {
			c.later[at] = never
		}
		return c.spread(&c.later, c.next[head][move], b.ticks+1, roomEnough) == roomEnough
	}
	if len(kept) == 0 || b.ticks > 0 && len(kept) < len(open) && !slices.ContainsFunc(kept, roomy) {
		return open
	}
	return append(open[:0], kept...)
}
