package agents

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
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

// oneWayGrid is a board of even sides with one-way traffic: down the even columns, up the odd
// ones, left along the even rows and right along the odd ones.
//
// Traffic then circles a set of posts, which are points where four cells meet.
// Each cell has one on its left hand, the middle of its
// 2 by 2 block, and one on its right, a corner of that block; the whole edge is one post.
// Every move keeps one post and comes to a new one. A snake lies on a Hamiltonian cycle exactly
// if the posts on each hand form a tree, which is to say that it never comes to a post that it
// touches already, except by going back alongside its own body.
type oneWayGrid struct {
	exits [][]exit       // by cell: one along the edge, else two
	posts [][]rules.Spot // the cells round each post; none are listed for the edge
	edge  []bool         // by cell
}

// exit is a move that the traffic allows.
type exit struct {
	to   rules.Spot
	post int16 // the one that the move comes to
	// twin is the other cell that leads to the same two cells. If the body is on it, only one of
	// them is left to choose. It is Nowhere along the edge, where there is no choice.
	twin    rules.Spot
	outward bool // it leaves the block
}

const edgePost = 0

func newOneWayGrid(b *rules.Board) *oneWayGrid {
	grid := &oneWayGrid{exits: make([][]exit, len(b.Cells)), posts: make([][]rules.Spot, 1), edge: make([]bool, len(b.Cells))}
	numbers := map[rules.Cell]int16{}
	post := func(at rules.Spot, point rules.Cell) int16 { // the point is where four cells meet
		if point.X == 0 || point.Y == 0 || point.X == b.Width || point.Y == b.Height {
			grid.edge[at] = true
			return edgePost
		}
		if numbers[point] == 0 {
			numbers[point] = int16(len(grid.posts))
			grid.posts = append(grid.posts, nil)
		}
		grid.posts[numbers[point]] = append(grid.posts[numbers[point]], at)
		return numbers[point]
	}
	middle, corner := make([]int16, len(b.Cells)), make([]int16, len(b.Cells))
	for at, c := range b.Cells {
		middle[at] = post(rules.Spot(at), rules.Cell{X: c.X | 1, Y: c.Y | 1})
		corner[at] = post(rules.Spot(at), rules.Cell{X: (c.X + 1) &^ 1, Y: (c.Y + 1) &^ 1})
	}
	for at, c := range b.Cells {
		vertical, horizontal := [2]snakegrid.Direction{rules.Down, rules.Up}[c.X%2], [2]snakegrid.Direction{rules.Left, rules.Right}[c.Y%2]
		twin := b.SpotOf(c.Toward(vertical).Toward(horizontal))
		for _, to := range []rules.Spot{b.Next[at][vertical], b.Next[at][horizontal]} {
			switch {
			case to == rules.Nowhere:
			case middle[to] == middle[at]:
				grid.exits[at] = append(grid.exits[at], exit{to, corner[to], twin, false})
			default:
				grid.exits[at] = append(grid.exits[at], exit{to, middle[to], twin, true})
			}
		}
	}
	return grid
}

// occupancy says until which move the body lies on each cell and touches each post.
type occupancy struct{ cells, posts []int32 }

// updatePosts works the posts out from the cells.
func (o *occupancy) updatePosts(grid *oneWayGrid) {
	o.posts = append(o.posts[:0], make([]int32, len(grid.posts))...)
	for post, round := range grid.posts {
		for _, at := range round {
			o.posts[post] = max(o.posts[post], o.cells[at])
		}
	}
	for at, onEdge := range grid.edge {
		if onEdge {
			o.posts[edgePost] = max(o.posts[edgePost], o.cells[at])
		}
	}
}

// allows reports whether a move keeps a cycle open for what is left of the body after the given move.
func (o *occupancy) allows(e exit, by int32) bool {
	return e.twin == rules.Nowhere || o.cells[e.twin] > by || o.posts[e.post] <= by
}
