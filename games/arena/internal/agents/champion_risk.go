package agents

import "github.com/frontier/frontier/games/arena/internal/rules"

const (
	// longestWalk is the ticks of life that count as safe.
	longestWalk = 110
	// rivalBodyDelay is how much longer than its growth says a rival's body is feared to stay: it may eat again.
	rivalBodyDelay = 100

	crampedRisk = 0.05 // of having no cells of one's own; half as much with crampedHalf
	crampedHalf = 40
	cutOffRisk  = 0.4 // of having no move but where the other side can be first
	shutInRisk  = 0.6 // more, of having no move at all
)

// reach is what a side can get to from the end of a line.
type reach struct {
	arrival [rules.CellCount]int16 // the tick at which it can be on each cell, or never
	own     int                    // the cells that it can reach before the other
}

var unreached = func() (r reach) {
	for at := range r.arrival {
		r.arrival[at] = never
	}
	return r
}()

// explore finds each side's reach. Neither is taken to cross the diamond.
func (c *champion) explore(b *treeState) {
	c.openings(b, &c.later)
	c.later[c.Bonuses[rules.Diamond].At] = never
	me, rival := &c.reach[mine], &c.reach[theirs]
	*me, *rival = unreached, unreached
	for who := range c.sideCount() {
		c.flood(&c.reach[who].arrival, b.sides[who].head, b.ticks)
	}
	for at, tick := range &me.arrival {
		if tick < rival.arrival[at] {
			me.own++
		} else if tick > rival.arrival[at] {
			rival.own++
		}
	}
}

func (c *champion) flood(arrival *[rules.CellCount]int16, head rules.Spot, now int16) {
	arrival[head] = now
	for i, queue := 0, append(c.queue[:0], head); i < len(queue); i++ {
		tick := arrival[queue[i]] + 1
		for _, to := range &c.Next[queue[i]] {
			if arrival[to] == never && c.later[to] <= tick {
				arrival[to] = tick
				queue = append(queue, to)
			}
		}
	}
}

// trapRisk guesses the probability that a side will be shut in, from how long it can walk on:
// first within its own cells and then, if that is not long enough, anywhere.
func (c *champion) trapRisk(b *treeState, who int) float64 {
	const margin, lastTicks = 20, 50
	left := c.Timer - int(b.ticks)
	size := c.length(b, who) + int(b.sides[who].growth)
	goal := min(left, longestWalk, size+margin)
	room := float64(c.reach[who].own) / crampedHalf
	risk := crampedRisk / (1 + room*room) * min(1, float64(left)/lastTicks)
	if c.reach[who].own > 2*goal+margin {
		return risk
	}
	shortfall := func() float64 {
		if lasts := c.walker.longestSurvival(c.Terrain, b.sides[who].head, b.ticks, size, goal); lasts < goal {
			return 1 - float64(lasts)/longestWalk // not over goal: to crash just before the end is no better
		}
		return 0
	}
	c.openBoard(b)
	c.avoidRivalCells(b, who)
	cutOff := shortfall()
	if cutOff == 0 {
		return risk
	}
	c.openBoard(b)
	return risk + cutOffRisk*cutOff*cutOff + shutInRisk*min(cutOff, shortfall())
}

// openBoard lets the walker go anywhere but over a meal, which would hold its tail.
func (c *champion) openBoard(b *treeState) {
	c.walker.opens = c.later
	for _, meal := range [...]rules.Kind{rules.Apple, rules.Cherry} {
		if !b.gone(meal) {
			c.walker.opens[c.Bonuses[meal].At] = never
		}
	}
}

// avoidRivalCells keeps a side's walker off the cells that the other can reach as soon.
func (c *champion) avoidRivalCells(b *treeState, who int) {
	opens, other := &c.walker.opens, 1-who
	for at, tick := range &c.reach[other].arrival {
		if tick != never && tick <= c.reach[who].arrival[at] {
			opens[at] = never
		} else if c.owner[at] == int8(other+1) && opens[at] > b.ticks && opens[at] != never {
			opens[at] += rivalBodyDelay
		}
	}
}

// walker looks for a long walk by a short depth-first search, which goes first where there
// are fewest ways on (Warnsdorff's rule) and so keeps to the walls.
type walker struct {
	*rules.Terrain
	opens              [rules.CellCount]int16
	size, end, longest int16
	budget             int
}

// longestSurvival returns the ticks, up to a goal, for which it found a way to keep a snake alive.
func (w *walker) longestSurvival(t *rules.Terrain, head rules.Spot, now int16, size, goal int) int {
	const slack = 20
	w.Terrain = t
	w.size = int16(size)
	w.end = now + int16(goal)
	w.longest = now
	w.budget = 2*goal + slack
	w.walk(head, now)
	return int(w.longest - now)
}

func (w *walker) walk(at rules.Spot, tick int16) {
	const closed = 5 // more than any number of ways on
	w.longest = max(w.longest, tick)
	w.budget--
	if tick == w.end {
		w.budget = 0
	}
	ways := [4]int{closed, closed, closed, closed}
	for d, to := range &w.Next[at] {
		if w.opens[to] <= tick+1 {
			ways[d] = w.waysOn(to, tick+1)
		}
	}
	for w.budget > 0 {
		d := 0
		for i, n := range ways {
			if n < ways[d] {
				d = i
			}
		}
		if ways[d] == closed {
			return
		}
		to := w.Next[at][d]
		was := w.opens[to]
		ways[d] = closed
		w.opens[to] = tick + 1 + w.size
		w.walk(to, tick+1)
		w.opens[to] = was
	}
}

func (w *walker) waysOn(from rules.Spot, tick int16) (ways int) {
	for _, to := range &w.Next[from] {
		if w.opens[to] <= tick+1 {
			ways++
		}
	}
	return ways
}
