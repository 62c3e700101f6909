package rules

import (
	"slices"

	"github.com/frontier/frontier/layouts/xslices"
)

// Fate is what a search has proved of a move.
type Fate uint8

// The fates. Both proofs take it that no food falls after the one on the board.
const (
	Unsettled Fate = iota // the search ran out of nodes
	Doomed                // the snake dies, however it goes on
	Survives              // it can go on for ever, or has won
)

// FateOf searches what follows a move. It takes the nodes that it expands from a budget.
//
// A snake lives for ever exactly if its head can come to a cell that its body has left: the cells
// since then form a loop that is long enough to go round in. So the search is over paths of
// cells that the snake has not been on, which end beside such a cell.
func (s *State) FateOf(d Direction, budget *int) Fate {
	next := s.Clone()
	if next.Advance(d) {
		next.FoodSpot = Nowhere
	}
	switch {
	case next.Dead:
		return Doomed
	case next.Won():
		return Survives
	}
	e := escapeSearch{Board: s.Board, opens: next.Openings(nil), length: int32(next.Segments()), food: next.FoodSpot, budget: budget}
	e.cells = make([]escapeCell, len(s.Cells))
	return e.search(next.HeadSpot(), 0, 0)
}

// escapeSearch is a depth-first search for a way out.
type escapeSearch struct {
	*Board
	opens  []int32 // as from Openings, with the path so far; a meal delays each by one
	length int32
	food   Spot
	budget *int

	// These are for one walk over the free cells.
	cells []escapeCell
	walk  int32
	order []Spot
	stack []Spot
}

type escapeCell struct {
	walk int32 // the latest that has reached it

	moves, meals int32 // of the path by which the breadth-first walk reached it

	number, low int32    // as in Tarjan's search for blocks
	entry       Spot     // the cell through which its block is entered from the head
	colours     [2]int32 // how many cells its block has of the entry's colour on a chessboard, and of the other
}

// search goes on from a head that has made some moves and eaten 0 or 1 meals.
func (e *escapeSearch) search(head Spot, moves, meals int32) Fate {
	if *e.budget <= 0 {
		return Unsettled
	}
	*e.budget--
	if e.escapesDirectly(head, moves, meals) {
		return Survives
	}
	if !e.mayEscape(head, moves, meals) {
		return Doomed
	}
	fate := Doomed
	for _, to := range e.onward(head) {
		eaten := meals
		if to == e.food {
			eaten++
		}
		e.opens[to] = moves + 1 + e.length
		found := e.search(to, moves+1, eaten)
		e.opens[to] = 0
		if found == Survives {
			return Survives
		}
		fate = min(fate, found)
	}
	return fate
}

// onward returns the free cells beside one, those with the fewest free neighbours first, which wastes the least room.
func (e *escapeSearch) onward(from Spot) []Spot {
	free := func(at Spot) []Spot {
		return xslices.Filter(e.Next[at][:], func(to Spot) bool { return to != Nowhere && e.opens[to] == 0 })
	}
	cells := free(from)
	slices.SortStableFunc(cells, func(a, b Spot) int { return len(free(a)) - len(free(b)) })
	return cells
}

// opensBeside reports whether a head that is on a cell after some moves can go on to one that the body has left.
func (e *escapeSearch) opensBeside(at Spot, moves, meals int32) bool {
	for _, to := range e.Next[at] {
		if to != Nowhere && e.opens[to] > 0 && e.opens[to]+meals <= moves+1 {
			return true
		}
	}
	return false
}

// escapesDirectly reports whether a shortest path is a way out.
func (e *escapeSearch) escapesDirectly(head Spot, moves, meals int32) bool {
	e.walk++
	e.cells[head] = escapeCell{walk: e.walk, moves: moves, meals: meals}
	e.order = append(e.order[:0], head)
	for i := 0; i < len(e.order); i++ {
		at := e.order[i]
		here := e.cells[at]
		if e.opensBeside(at, here.moves, here.meals) {
			return true
		}
		for _, to := range e.Next[at] {
			if to == Nowhere || e.opens[to] > 0 || e.cells[to].walk == e.walk {
				continue
			}
			e.cells[to] = escapeCell{walk: e.walk, moves: here.moves + 1, meals: here.meals}
			if to == e.food {
				e.cells[to].meals++
			}
			e.order = append(e.order, to)
		}
	}
	return false
}

// mayEscape reports false only if no path is long enough to be a way out. A path to a cell stays within the
// biconnected blocks on the way there, and alternates between the colours of a chessboard.
func (e *escapeSearch) mayEscape(head Spot, moves, meals int32) bool {
	e.walk++
	e.order, e.stack = e.order[:0], e.stack[:0]
	e.findBlocks(head, head)
	e.cells[head].moves = moves
	for _, at := range e.order[1:] { // each comes after its entry
		c := &e.cells[at]
		same, other := c.colours[0], c.colours[1]
		longest := 2*min(same, other) - 1
		if e.Distance(at, c.entry)%2 == 0 {
			longest = 2 * min(same-1, other)
		}
		c.moves = e.cells[c.entry].moves + longest
		holdsLoop := 2*min(same, other) >= e.length+meals
		if holdsLoop || e.opensBeside(at, c.moves, meals) {
			return true
		}
	}
	return false
}

// findBlocks is Tarjan's search over the head and the free cells that it can reach.
func (e *escapeSearch) findBlocks(at, head Spot) {
	number := int32(len(e.order))
	e.cells[at] = escapeCell{walk: e.walk, number: number, low: number}
	e.order = append(e.order, at)
	for _, to := range e.Next[at] {
		switch {
		case to == Nowhere || e.opens[to] > 0 && to != head:
		case e.cells[to].walk == e.walk:
			e.cells[at].low = min(e.cells[at].low, e.cells[to].number)
		default:
			first := len(e.stack)
			e.stack = append(e.stack, to)
			e.findBlocks(to, head)
			e.cells[at].low = min(e.cells[at].low, e.cells[to].low)
			if e.cells[to].low >= number {
				e.closeBlock(at, e.stack[first:])
				e.stack = e.stack[:first]
			}
		}
	}
}

func (e *escapeSearch) closeBlock(entry Spot, members []Spot) {
	colours := [2]int32{1, 0}
	for _, at := range members {
		colours[e.Distance(at, entry)%2]++
	}
	for _, at := range members {
		e.cells[at].entry, e.cells[at].colours = entry, colours
	}
}
