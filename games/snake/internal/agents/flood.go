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
func (sc *floodFill) explore(b *rules.Board, opens []int32, from rules.Spot, now int32, food rules.Spot, enough int) floodResult {
	if sc.seen == nil {
		sc.seen = make([]int32, len(b.Cells))
	}
	sc.count++
	sc.seen[from], sc.queue = sc.count, append(sc.queue[:0], arrival{from, now})
	found := floodResult{toFood: -1}
	for i := 0; i < len(sc.queue); i++ {
		here := sc.queue[i]
		if here.at == food {
			found.toFood = int(here.time - now)
		}
		if found.room = i + 1; (food == rules.Nowhere || found.toFood >= 0) && (found.escapes || found.room >= enough) {
			break
		}
		for _, to := range b.Next[here.at] {
			if to != rules.Nowhere && sc.seen[to] != sc.count && opens[to] <= here.time+1 {
				sc.seen[to], sc.queue = sc.count, append(sc.queue, arrival{to, here.time + 1})
				found.escapes = found.escapes || opens[to] > 0
			}
		}
	}
	return found
}

// cramped reports whether a move would shut the snake in with less room than its size.
func (sc *floodFill) cramped(s *rules.State, to rules.Spot) bool {
	sc.opens = s.Openings(sc.opens)
	found := sc.explore(s.Board, sc.opens, to, 1, rules.Nowhere, s.Segments())
	return !found.escapes && found.room < s.Segments()
}

// roomiest returns the move after which the snake has the most room, for when it has no plan.
func (sc *floodFill) roomiest(s *rules.State) rules.Direction {
	sc.opens = s.Openings(sc.opens)
	choice, most := s.Heading(), 0
	for _, d := range snakegrid.Directions {
		if !s.Safe(d) {
			continue
		}
		found := sc.explore(s.Board, sc.opens, s.Next[s.HeadSpot()][d], 1, rules.Nowhere, len(s.Cells))
		if found.escapes {
			found.room = len(s.Cells)
		}
		if found.room > most {
			choice, most = d, found.room
		}
	}
	return choice
}
