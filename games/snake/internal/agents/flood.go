package agents

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// floodFill floods the board from a cell. It keeps its lists from one flood to the next.
type floodFill struct {
	opens []int32
	seen  []int32 // the number of the flood that last reached each cell
	count int32
	queue []arrival
}

type arrival struct {
	at   rules.Spot
	time int32
}

// floodResult is what a flood found.
type floodResult struct {
	room    int  // the cells reached
	escapes bool // it met the body where that has moved on, so there is a tail to follow
	toFood  int  // the steps to the food, or -1
}

// explore floods from a cell that the head is on after the given number of moves. A cell
// may be entered from the move that opens gives. It stops once it knows the way to the
// food, if there is one, and has found an escape or the given room.
func (f *floodFill) explore(b *rules.Board, opens []int32, from rules.Spot, now int32, food rules.Spot, enough int) floodResult {
	if f.seen == nil {
		f.seen = make([]int32, len(b.Cells))
	}
	f.count++
	f.seen[from] = f.count
	f.queue = append(f.queue[:0], arrival{from, now})
	found := floodResult{toFood: -1}
	for i := 0; i < len(f.queue); i++ {
		here := f.queue[i]
		if here.at == food {
			found.toFood = int(here.time - now)
		}
		found.room = i + 1
		if (food == rules.Nowhere || found.toFood >= 0) && (found.escapes || found.room >= enough) {
			break
		}
		for _, to := range b.Next[here.at] {
			if to != rules.Nowhere && f.seen[to] != f.count && opens[to] <= here.time+1 {
				f.seen[to] = f.count
				f.queue = append(f.queue, arrival{to, here.time + 1})
				found.escapes = found.escapes || opens[to] > 0
			}
		}
	}
	return found
}

// cramped reports whether a move would shut the snake in with less room than its size.
func (f *floodFill) cramped(s *rules.State, to rules.Spot) bool {
	f.opens = s.Openings(f.opens)
	found := f.explore(s.Board, f.opens, to, 1, rules.Nowhere, s.Segments())
	return !found.escapes && found.room < s.Segments()
}

// roomiest returns the move after which the snake has the most room, for when it has no plan.
func (f *floodFill) roomiest(s *rules.State) rules.Direction {
	f.opens = s.Openings(f.opens)
	choice, most := s.Heading(), 0
	for _, d := range snakegrid.Directions {
		if !s.Safe(d) {
			continue
		}
		found := f.explore(s.Board, f.opens, s.Next[s.HeadSpot()][d], 1, rules.Nowhere, len(s.Cells))
		if found.escapes {
			found.room = len(s.Cells)
		}
		if found.room > most {
			choice, most = d, found.room
		}
	}
	return choice
}
