package arena

import (
	"math"

	"github.com/frontier/frontier/games/internal/snakegrid"
)

const never = math.MaxInt16

// outlook is the board as an agent expects it: for each cell, the first tick from now
// on at which a head may enter it, if no snake eats or crashes.
type outlook struct {
	*State
	opens [cells]int16
	queue [cells]spot
}

func (o *outlook) load(s *State) {
	o.State, o.opens = s, [cells]int16{}
	for _, at := range s.obstacles {
		o.opens[at] = never
	}
	for seat := range s.snakes {
		sn := &s.snakes[seat]
		for i := range sn.length {
			o.opens[sn.segment(i)] = int16(sn.length - i + sn.growth)
		}
	}
}

// pays returns what a bonus pays if it is taken at the next tick.
func (s *State) pays(kind Kind) int { return int(kind.ripen(s.bonuses[kind].score)) }

// contested reports whether a rival's head could come to a cell at the next tick.
func (s *State) contested(seat int, at spot) bool {
	for rival := range s.snakes {
		if _, reaches := s.way(s.snakes[rival].head(), at); reaches && rival != seat {
			return true
		}
	}
	return false
}

// room counts, up to enough, the cells that a seat can reach after a first move. It keeps
// off the cells that a rival's head can come to first, and knows that a meal will hold its tail.
func (o *outlook) room(seat int, first spot, enough int) int {
	opens, me := o.opens, &o.snakes[seat]
	if kind := o.bonusAt(first); kind == Apple || kind == Cherry {
		for i := range me.length {
			opens[me.segment(i)] += int16(o.pays(kind)/10 - max(0, me.growth-1))
		}
	}
	for rival := range o.snakes {
		for _, at := range o.next[o.snakes[rival].head()] {
			if rival != seat {
				opens[at] = never
			}
		}
	}
	return o.spread(&opens, first, 1, enough)
}

// spread counts, up to enough, the cells that a head can reach from where it is at a tick. It uses opens up.
func (o *outlook) spread(opens *[cells]int16, from spot, now int16, enough int) int {
	queue := append(o.queue[:0], from)
	opens[from] = never
	for i, tick := 0, now+1; i < len(queue) && len(queue) < enough; tick++ {
		for end := len(queue); i < end; i++ {
			for _, to := range o.next[queue[i]] {
				if opens[to] <= tick {
					opens[to], queue = never, append(queue, to)
				}
			}
		}
	}
	return min(len(queue), enough)
}

// safest returns a seat's least dangerous moves, a bit each, and the first of them.
// From the worst on, the dangers are a certain crash, a dead end, a cell that a rival's head
// may come to as well, and the diamond.
func (o *outlook) safest(seat int) (moves uint8, first Direction) {
	const margin, mostNeeded = 20, 300
	me := &o.snakes[seat]
	need := min(me.length+me.growth+margin, mostNeeded)
	least := math.MaxInt
	for _, d := range snakegrid.Directions {
		to, danger := o.next[me.head()][d], math.MaxInt-1
		if o.opens[to] <= 1 {
			danger = 4 * (need - o.room(seat, to, need))
			if o.contested(seat, to) {
				danger += 2
			}
			if to == o.bonuses[Diamond].at {
				danger++
			}
		}
		if danger < least {
			moves, first, least = 0, d, danger
		}
		if danger == least {
			moves |= 1 << d
		}
	}
	return moves, first
}
