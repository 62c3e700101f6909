package agents

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

const (
	// nextFoodWeight is what a move to the next food counts for, beside a move to this one.
	nextFoodWeight = 1.5
	// unreachedPenalty is how much farther than the farthest cell in reach the others are taken to be.
	unreachedPenalty = 10
)

// champion takes short routes that leave it on a Hamiltonian cycle at every meal, so it
// cannot lose. Of those it takes the one that leaves the best board for the next food.
type champion struct {
	router router
	flood  floodFill

	after   occupancy // the body at the end of the route being weighed
	reached []int32
	queue   []rules.Spot

	plan []rules.Spot // what is left of it, the last cell first
	due  int          // the frame at which its next step is to be made
	at   rules.Spot   // and from where
}

// NewChampion returns the champion. The board's sides must be even.
func NewChampion(b *rules.Board) games.Agent { return &loopGuard{Agent: newChampion(b)} }

func newChampion(b *rules.Board) *champion {
	return &champion{router: router{Board: b, oneWayGrid: newOneWayGrid(b)}, reached: make([]int32, len(b.Cells))}
}

func (c *champion) Act(_ context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*rules.State)
	if len(c.plan) == 0 || c.due != s.Frame() || c.at != s.HeadSpot() {
		c.replan(s, turn.Effort)
		if len(c.plan) == 0 { // a layout's snake may lie against the one-way grid
			return c.flood.roomiest(s), nil
		}
	}
	last := len(c.plan) - 1
	c.due = s.Frame() + 1
	c.at = c.plan[last]
	c.plan = c.plan[:last]
	return s.DirectionTo(s.HeadSpot(), c.at), nil
}

func (c *champion) replan(s *rules.State, effort *games.Effort) {
	c.plan = c.plan[:0]
	effort.Conventions = "routes extended, one for each cell and move"
	arrivals := c.router.search(s, true, effort)
	if len(arrivals) == 0 {
		arrivals = c.router.search(s, false, effort)
	}
	least := math.Inf(1)
	var route []rules.Spot
	for _, end := range arrivals {
		route = c.router.route(end, route[:0])
		if cost := float64(len(route)) + float64(end.shapeCost) + float64(nextFoodWeight*c.nextMeal(s, route)); cost < least {
			least = cost
			c.plan = append(c.plan[:0], route...)
		}
	}
}

// nextMeal estimates the moves from the end of a route to the next food: their mean over
// the cells that will be free.
func (c *champion) nextMeal(s *rules.State, route []rules.Spot) float64 {
	body := &c.after
	body.cells = slices.Grow(body.cells[:0], len(s.Cells))[:len(s.Cells)]
	for at, opens := range c.router.body.cells {
		body.cells[at] = max(0, opens-int32(len(route))+1)
	}
	for i, at := range route {
		body.cells[at] = max(body.cells[at], int32(s.Segments()+1-i))
	}
	body.updatePosts(c.router.oneWayGrid)

	farthest := c.floodFrom(route[0])
	total, free := 0, 0
	for at, opens := range body.cells {
		if opens <= 1 {
			total += int(min(c.reached[at], farthest+unreachedPenalty))
			free++
		}
	}
	return float64(total) / float64(max(1, free))
}

// floodFrom finds the moves from the head to each cell, breadth first, and returns the most.
func (c *champion) floodFrom(head rules.Spot) int32 {
	for at := range c.reached {
		c.reached[at] = math.MaxInt32
	}
	c.reached[head] = 0
	c.queue = append(c.queue[:0], head)
	for i := 0; i < len(c.queue); i++ {
		from := c.queue[i]
		for _, e := range c.router.exits[from] {
			if move := c.reached[from] + 1; move < c.reached[e.to] && c.after.cells[e.to] <= move && c.after.allows(e, move) {
				c.reached[e.to] = move
				c.queue = append(c.queue, e.to)
			}
		}
	}
	return c.reached[c.queue[len(c.queue)-1]]
}
