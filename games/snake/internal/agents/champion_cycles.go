package agents

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// oneWayGrid is a board of even sides with one-way traffic: down the even columns, up the odd
// ones, left along the even rows and right along the odd ones.
//
// Traffic then circles a set of posts. Each cell has one on its left hand, the middle of its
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
	// twin is the other cell that leads to the same two cells. A body on it has settled the
	// junction. It is nowhere along the edge, where there is no choice.
	twin    rules.Spot
	outward bool // it leaves the block
}

const edgePost = 0

func newOneWayGrid(b *rules.Board) *oneWayGrid {
	st := &oneWayGrid{exits: make([][]exit, len(b.Cells)), posts: make([][]rules.Spot, 1), edge: make([]bool, len(b.Cells))}
	numbers := map[rules.Cell]int16{}
	post := func(at rules.Spot, point rules.Cell) int16 { // the point is where four cells meet
		if point.X == 0 || point.Y == 0 || point.X == b.Width || point.Y == b.Height {
			st.edge[at] = true
			return edgePost
		}
		if numbers[point] == 0 {
			numbers[point], st.posts = int16(len(st.posts)), append(st.posts, nil)
		}
		st.posts[numbers[point]] = append(st.posts[numbers[point]], at)
		return numbers[point]
	}
	middle, corner := make([]int16, len(b.Cells)), make([]int16, len(b.Cells))
	for at, c := range b.Cells {
		middle[at], corner[at] = post(rules.Spot(at), rules.Cell{X: c.X | 1, Y: c.Y | 1}), post(rules.Spot(at), rules.Cell{X: (c.X + 1) &^ 1, Y: (c.Y + 1) &^ 1})
	}
	for at, c := range b.Cells {
		vertical, horizontal := [2]snakegrid.Direction{rules.Down, rules.Up}[c.X%2], [2]snakegrid.Direction{rules.Left, rules.Right}[c.Y%2]
		twin := b.SpotOf(c.Toward(vertical).Toward(horizontal))
		for _, to := range []rules.Spot{b.Next[at][vertical], b.Next[at][horizontal]} {
			switch {
			case to == rules.Nowhere:
			case middle[to] == middle[at]:
				st.exits[at] = append(st.exits[at], exit{to, corner[to], twin, false})
			default:
				st.exits[at] = append(st.exits[at], exit{to, middle[to], twin, true})
			}
		}
	}
	return st
}

// occupancy says until which move the body lies on each cell and touches each post.
type occupancy struct{ cells, posts []int32 }

// updatePosts works the posts out from the cells.
func (l *occupancy) updatePosts(st *oneWayGrid) {
	l.posts = append(l.posts[:0], make([]int32, len(st.posts))...)
	for post, round := range st.posts {
		for _, at := range round {
			l.posts[post] = max(l.posts[post], l.cells[at])
		}
	}
	for at, onEdge := range st.edge {
		if onEdge {
			l.posts[edgePost] = max(l.posts[edgePost], l.cells[at])
		}
	}
}

// allows reports whether a move keeps a cycle open for what is left of the body after the given move.
func (l *occupancy) allows(e exit, by int32) bool {
	return e.twin == rules.Nowhere || l.cells[e.twin] > by || l.posts[e.post] <= by
}
