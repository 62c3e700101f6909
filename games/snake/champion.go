package snake

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
)

const (
	// foresight is what a move to the next food counts for, beside a move to this one.
	foresight = 1.5
	// detour is how much farther than the farthest cell in reach the others are taken to be.
	detour = 10
)

// champion takes short routes that leave it on a Hamiltonian cycle at every meal, so it
// cannot lose. Of those it takes the one that leaves the best board for the next food.
type champion struct {
	router router
	scout  scout

	after   lease // the body at the end of the route being weighed
	reached []int32
	queue   []spot

	plan []spot // what is left of it, the last cell first
	due  int    // the frame at which its next step is to be made
	at   spot   // and from where
}

func newChampion(b *board) *champion {
	return &champion{router: router{board: b, streets: newStreets(b)}, reached: make([]int32, len(b.cells))}
}

func (c *champion) Act(_ context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*State)
	if len(c.plan) == 0 || c.due != s.frame || c.at != s.segment(0) {
		if c.replan(s, turn.Effort); len(c.plan) == 0 { // a layout's snake may lie against the traffic
			return c.scout.roomiest(s), nil
		}
	}
	last := len(c.plan) - 1
	c.plan, c.due, c.at = c.plan[:last], s.frame+1, c.plan[last]
	return s.way(s.segment(0), c.at), nil
}

func (c *champion) replan(s *State, effort *games.Effort) {
	c.plan, effort.Conventions = c.plan[:0], "routes extended, one for each cell and move"
	arrivals := c.router.search(s, true, effort)
	if len(arrivals) == 0 {
		arrivals = c.router.search(s, false, effort)
	}
	least := math.Inf(1)
	var route []spot
	for _, end := range arrivals {
		route = c.router.route(end, route[:0])
		if cost := float64(len(route)) + float64(end.untidy) + float64(foresight*c.nextMeal(s, route)); cost < least {
			least, c.plan = cost, append(c.plan[:0], route...)
		}
	}
}

// nextMeal estimates the moves from the end of a route to the next food: their mean over
// the cells that will be free.
func (c *champion) nextMeal(s *State, route []spot) float64 {
	body := &c.after
	body.cells = slices.Grow(body.cells[:0], len(s.cells))[:len(s.cells)]
	for at, opens := range c.router.body.cells {
		body.cells[at] = max(0, opens-int32(len(route))+1)
	}
	for i, at := range route {
		body.cells[at] = max(body.cells[at], int32(s.size()+1-i))
	}
	body.renew(c.router.streets)

	farthest, total, free := c.flood(route[0]), 0, 0
	for at, opens := range body.cells {
		if opens <= 1 {
			total, free = total+int(min(c.reached[at], farthest+detour)), free+1
		}
	}
	return float64(total) / float64(max(1, free))
}

// flood finds the moves from the head to each cell, breadth first, and returns the most.
func (c *champion) flood(head spot) int32 {
	for at := range c.reached {
		c.reached[at] = math.MaxInt32
	}
	c.reached[head], c.queue = 0, append(c.queue[:0], head)
	for i := 0; i < len(c.queue); i++ {
		from := c.queue[i]
		for _, e := range c.router.exits[from] {
			if move := c.reached[from] + 1; move < c.reached[e.to] && c.after.cells[e.to] <= move && c.after.allows(e, move) {
				c.reached[e.to], c.queue = move, append(c.queue, e.to)
			}
		}
	}
	return c.reached[c.queue[len(c.queue)-1]]
}
