package snake

import "github.com/frontier/frontier/games/internal/snakegrid"

// scout floods the board from a cell. It keeps its lists from one flood to the next.
type scout struct {
	opens []int32
	seen  []int32 // the number of the flood that last reached each cell
	flood int32
	queue []arrival
}

type arrival struct {
	at   spot
	time int32
}

// survey is what a flood found.
type survey struct {
	room    int  // the cells reached
	escapes bool // it met the body where that has moved on, so there is a tail to follow
	toFood  int  // the steps to the food, or -1
}

// explore floods from a cell that the head is on after the given number of moves. A cell
// may be entered from the move that opens gives. It stops once it knows the way to the
// food, if there is one, and has found an escape or the given room.
func (sc *scout) explore(b *board, opens []int32, from spot, now int32, food spot, enough int) survey {
	if sc.seen == nil {
		sc.seen = make([]int32, len(b.cells))
	}
	sc.flood++
	sc.seen[from], sc.queue = sc.flood, append(sc.queue[:0], arrival{from, now})
	found := survey{toFood: -1}
	for i := 0; i < len(sc.queue); i++ {
		here := sc.queue[i]
		if here.at == food {
			found.toFood = int(here.time - now)
		}
		if found.room = i + 1; (food == nowhere || found.toFood >= 0) && (found.escapes || found.room >= enough) {
			break
		}
		for _, to := range b.next[here.at] {
			if to != nowhere && sc.seen[to] != sc.flood && opens[to] <= here.time+1 {
				sc.seen[to], sc.queue = sc.flood, append(sc.queue, arrival{to, here.time + 1})
				found.escapes = found.escapes || opens[to] > 0
			}
		}
	}
	return found
}

// cramped reports whether a move would shut the snake in with less room than its size.
func (sc *scout) cramped(s *State, to spot) bool {
	sc.opens = s.openings(sc.opens)
	found := sc.explore(s.board, sc.opens, to, 1, nowhere, s.size())
	return !found.escapes && found.room < s.size()
}

// roomiest returns the move after which the snake has the most room, for when it has no plan.
func (sc *scout) roomiest(s *State) Direction {
	sc.opens = s.openings(sc.opens)
	choice, most := s.heading, 0
	for _, d := range snakegrid.Directions {
		if !s.safe(d) {
			continue
		}
		found := sc.explore(s.board, sc.opens, s.next[s.segment(0)][d], 1, nowhere, len(s.cells))
		if found.escapes {
			found.room = len(s.cells)
		}
		if found.room > most {
			choice, most = d, found.room
		}
	}
	return choice
}
