package agents

import (
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

const (
	// maxDelay is how many moves after the first route an optimistic search lets another come to a cell.
	maxDelay = 40
	// maxFoodDelay is how many moves after the first route another may come to the food.
	maxFoodDelay = 28
	// outwardCost, in moves, is the price of going into a new block.
	outwardCost = 0.4
)

// routeStep is the latest move of a route.
type routeStep struct {
	before      int32 // in router.steps
	at          rules.Spot
	touchedEdge bool    // the route has touched the edge
	shapeCost   float32 // the cost of the route's shape, in moves
}

// cellSet has a bit for each cell.
type cellSet []uint64

func (s cellSet) has(at rules.Spot) bool { return s[at>>6]>>(at&63)&1 != 0 }
func (s cellSet) add(at rules.Spot)      { s[at>>6] |= 1 << (at & 63) }

// router finds routes to the food by dynamic programming over moves: of all the routes that
// come to a cell at the same move, it keeps the one whose shape costs least.
type router struct {
	*rules.Board
	*oneWayGrid

	snake      *rules.State
	body       occupancy
	optimistic bool
	deadline   int32 // the last move at which a route may come to the food

	steps         []routeStep // a layer for each move
	trails, spare cellSet     // the cells of each route of the last layer, one set after another
	first         []int32     // the move at which each cell was first reached
	latest        []int32     // the last step to each cell
	arrivals      []routeStep
}

// search returns the last steps of the quickest routes and of some slower ones.
//
// If it is not optimistic, the snake lies on a cycle after every move. A route then always has a way
// on and never repeats a cell, so it must come to the food. An optimistic search needs a cycle only by
// the meal, and drops routes that come late. It finds shorter routes faster, but may find none.
func (r *router) search(s *rules.State, optimistic bool, effort *games.Effort) []routeStep {
	r.begin(s, optimistic)
	words := len(r.trails)
	for move, from := int32(1), 0; from < len(r.steps); move++ {
		end := len(r.steps)
		trail := func(i int) cellSet { return r.trails[(i-from)*words:][:words] }
		for i := from; i < end; i++ {
			effort.Generated += r.extend(i, trail(i), move, end)
		}
		r.spare = r.spare[:0]
		for _, next := range r.steps[end:] {
			r.spare = append(r.spare, trail(int(next.before))...)
			r.spare[len(r.spare)-words:].add(next.at)
		}
		effort.Expanded += int64(end - from)
		effort.PeakFrontier = max(effort.PeakFrontier, int64(end-from))
		effort.Depth = max(effort.Depth, int64(move))
		r.trails, r.spare = r.spare, r.trails
		from = end
	}
	return r.arrivals
}

func (r *router) begin(s *rules.State, optimistic bool) {
	n := len(r.Cells)
	r.snake = s
	r.optimistic = optimistic
	r.deadline = int32(2 * n)
	r.body.cells = s.Openings(r.body.cells)
	r.body.updatePosts(r.oneWayGrid)
	r.steps = append(r.steps[:0], routeStep{before: -1, at: s.HeadSpot()})
	r.arrivals = r.arrivals[:0]
	r.trails = append(r.trails[:0], make(cellSet, (n+63)/64)...)
	r.first = append(r.first[:0], make([]int32, n)...)
	r.latest = append(r.latest[:0], make([]int32, n)...)
}

// extend offers each next move of a route to the layer that begins at the given step, and counts them.
func (r *router) extend(i int, trail cellSet, move int32, layer int) (offered int64) {
	here := r.steps[i]
	for _, e := range r.exits[here.at] {
		if !r.admits(e, here, trail, move) {
			continue
		}
		offered++
		next := routeStep{int32(i), e.to, here.touchedEdge || r.edge[e.to], here.shapeCost + r.shapeCost(e, trail, move)}
		switch rival := r.latest[e.to]; {
		case e.to == r.snake.FoodSpot:
			r.arrivals = append(r.arrivals, next)
			r.deadline = min(r.deadline, move+maxFoodDelay)
		case int(rival) < layer:
			r.latest[e.to] = int32(len(r.steps))
			r.steps = append(r.steps, next)
			if r.first[e.to] == 0 {
				r.first[e.to] = move
			}
		case next.shapeCost < r.steps[rival].shapeCost:
			r.steps[rival] = next
		}
	}
	return offered
}

// admits reports whether a move is open and in time, and keeps a cycle for the body and the trail together.
func (r *router) admits(e exit, here routeStep, trail cellSet, move int32) bool {
	if r.body.cells[e.to] > move || trail.has(e.to) {
		return false
	}
	meal := move + int32(r.Distance(e.to, r.snake.FoodSpot)) // the meal comes no sooner
	by := move                                               // the move by which a cycle must be open
	if r.optimistic {
		by = meal
	}
	switch {
	case meal > r.deadline, r.optimistic && r.first[e.to] > 0 && move > r.first[e.to]+maxDelay:
		return false
	case e.twin == rules.Nowhere || r.body.cells[e.twin] > by || trail.has(e.twin):
		return true
	case e.post == edgePost:
		return r.body.allows(e, by) && !here.touchedEdge
	}
	return r.body.allows(e, by) && !slices.ContainsFunc(r.posts[e.post], trail.has)
}

// shapeCost is the cost of a move's shape. A move into the open costs 2, and each wall beside
// it takes 1 off: the edge, the trail, or the body in proportion to how long that will stay.
func (r *router) shapeCost(e exit, trail cellSet, move int32) float32 {
	cost := float32(2)
	for _, beside := range r.Next[e.to] {
		if beside == rules.Nowhere || trail.has(beside) {
			cost--
		} else if stays := r.body.cells[beside] - move; stays > 0 {
			cost -= float32(stays) / float32(r.snake.Length)
		}
	}
	if e.outward && r.body.cells[e.twin] <= move && !trail.has(e.twin) {
		cost += outwardCost
	}
	return cost
}

// route appends the cells of a route, the last first.
func (r *router) route(end routeStep, into []rules.Spot) []rules.Spot {
	for ; end.before >= 0; end = r.steps[end.before] {
		into = append(into, end.at)
	}
	return into
}
