package agents

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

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
