package agents

import (
	"math"

	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

const never = math.MaxInt16

// occupancy is the board as an agent expects it: for each cell, the first tick from now
// on at which a head may enter it, if no snake eats or crashes.
type occupancy struct {
	*rules.State
	opens [rules.CellCount]int16
	queue [rules.CellCount]rules.Spot
}

func (o *occupancy) load(s *rules.State) {
	o.State = s
	o.opens = [rules.CellCount]int16{}
	for _, at := range s.Obstacles {
		o.opens[at] = never
	}
	for seat := range s.Snakes {
		sn := &s.Snakes[seat]
		for i := range sn.Length {
			o.opens[sn.Segment(i)] = int16(sn.Length - i + sn.Growth)
		}
	}
}

// contested reports whether a rival's head could come to a cell at the next tick.
func (o *occupancy) contested(seat int, at rules.Spot) bool {
	for rival := range o.Snakes {
		if _, reaches := o.DirectionTo(o.Snakes[rival].Head(), at); reaches && rival != seat {
			return true
		}
	}
	return false
}

// room counts, up to enough, the cells that a seat can reach after a first move. It keeps
// off the cells that a rival's head can come to first, and knows that a meal will hold its tail.
func (o *occupancy) room(seat int, first rules.Spot, enough int) int {
	opens := o.opens
	me := &o.Snakes[seat]
	if kind := o.BonusAt(first); kind == rules.Apple || kind == rules.Cherry {
		for i := range me.Length {
			opens[me.Segment(i)] += int16(o.NextValue(kind)/10 - max(0, me.Growth-1))
		}
	}
	for rival := range o.Snakes {
		for _, at := range o.Next[o.Snakes[rival].Head()] {
			if rival != seat {
				opens[at] = never
			}
		}
	}
	return o.countReachable(&opens, first, 1, enough)
}

// countReachable counts, up to enough, the cells that a head can reach from where it is at a tick. It overwrites opens.
func (o *occupancy) countReachable(opens *[rules.CellCount]int16, from rules.Spot, now int16, enough int) int {
	queue := append(o.queue[:0], from)
	opens[from] = never
	for i, tick := 0, now+1; i < len(queue) && len(queue) < enough; tick++ {
		for end := len(queue); i < end; i++ {
			for _, to := range o.Next[queue[i]] {
				if opens[to] <= tick {
					opens[to] = never
					queue = append(queue, to)
				}
			}
		}
	}
	return min(len(queue), enough)
}

// safest returns a seat's least dangerous moves, a bit each, and the first of them.
// From the worst on, the dangers are a certain crash, a dead end, a cell that a rival's head
// may come to as well, and the diamond.
func (o *occupancy) safest(seat int) (moves uint8, first rules.Direction) {
	const margin, mostNeeded = 20, 300
	me := &o.Snakes[seat]
	need := min(me.Length+me.Growth+margin, mostNeeded)
	least := math.MaxInt
	for _, d := range snakegrid.Directions {
		to := o.Next[me.Head()][d]
		danger := math.MaxInt - 1
		if o.opens[to] <= 1 {
			danger = 4 * (need - o.room(seat, to, need))
			if o.contested(seat, to) {
				danger += 2
			}
			if to == o.Bonuses[rules.Diamond].At {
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

// stepsTo finds the steps from each cell to a goal, through the cells that are empty now.
// A cell that is not has its steps too, but leads nowhere.
func (o *occupancy) stepsTo(goal rules.Spot, steps *[rules.CellCount]int16) {
	for at := range steps {
		steps[at] = never
	}
	steps[goal] = 0
	queue := append(o.queue[:0], goal)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, from := range o.Previous[at] {
			if steps[from] == never {
				steps[from] = steps[at] + 1
				if o.opens[from] <= 1 {
					queue = append(queue, from)
				}
			}
		}
	}
}
