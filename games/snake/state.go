package snake

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
)

const startLength = 4

// State is a position. A step changes it in place, and takes the same time at any length.
type State struct {
	*board
	ring    []spot // the i-th segment from the head is at front+i, wrapped
	front   int
	length  int  // the cells that the snake covers
	growing bool // it has just eaten, so its tail will stay for one frame
	heading Direction

	// The first vacant of order are the free cells, and rank finds a cell in it.
	order, rank []spot
	vacant      int

	food    spot
	frame   int
	dead    bool
	deadEnd Cell // where the fatal move led
}

// New returns the course's first position on a board of the given side, from 6 to 60.
// The course's is 30.
func New(side int, world *rand.Rand) (*State, error) {
	if side < leastSide || side > mostSide {
		return nil, input.Errorf("the size must be from %d to %d, not %d", leastSide, mostSide, side)
	}
	s := classicStart(side)
	s.food = s.randomFree(world)
	return s, nil
}

func newState(b *board, snake []Cell) *State {
	n := len(b.cells)
	s := &State{
		board: b, ring: make([]spot, 1<<bits.Len(uint(n))), length: len(snake), heading: snakegrid.Between(snake[1], snake[0]),
		order: make([]spot, n), rank: make([]spot, n), vacant: n, food: nowhere,
	}
	for at := range spot(n) {
		s.order[at], s.rank[at] = at, at
	}
	for i, c := range snake {
		s.ring[i] = b.spot(c)
		s.occupy(s.ring[i])
	}
	return s
}

// Clone returns a copy that later steps do not affect.
func (s *State) Clone() *State {
	c := *s
	c.ring, c.order, c.rank = slices.Clone(s.ring), slices.Clone(s.order), slices.Clone(s.rank)
	return &c
}

// Size returns the board's width and height.
func (s *State) Size() (width, height int) { return s.width, s.height }

// Frame returns how many steps have been played.
func (s *State) Frame() int { return s.frame }

// Heading returns the way of the last move.
func (s *State) Heading() Direction { return s.heading }

// Score returns how many foods have been eaten.
func (s *State) Score() int { return s.size() - startLength }

// Over reports whether the snake has died or has filled the board.
func (s *State) Over() bool { return s.dead || s.Won() }

// Won reports whether the snake has filled the board.
func (s *State) Won() bool { return s.vacant == 0 && s.growing }

// Food returns where the food is, or (-1,-1) to one from whom it is hidden.
func (s *State) Food() Cell {
	if s.food == nowhere {
		return Cell{X: -1, Y: -1}
	}
	return s.cells[s.food]
}

// Head returns where the head is. After a fatal move that is off the board or on the body.
func (s *State) Head() Cell {
	if s.dead {
		return s.deadEnd
	}
	return s.cells[s.segment(0)]
}

// Body returns the cells behind the head, from the neck on. Just after a meal the
// last is there twice.
func (s *State) Body() []Cell {
	body, neck := make([]Cell, s.size()-1), 1
	if s.dead {
		neck = 0
	}
	for i := range body {
		body[i] = s.cells[s.segment(min(neck+i, s.length-1))]
	}
	return body
}

// Step plays one frame. The way back is taken for the way ahead. A new food is placed
// by world.
func (s *State) Step(d Direction, world *rand.Rand) {
	if s.advance(d) {
		s.food = s.randomFree(world)
	}
}

// advance moves the snake, and reports whether a new food must be placed.
func (s *State) advance(d Direction) (ate bool) {
	if s.Over() {
		return false
	}
	if d <= Right && d != s.heading.Opposite() {
		s.heading = d
	}
	s.frame++
	from := s.segment(0)
	to := s.next[from][s.heading]
	if !s.growing {
		s.length--
		s.vacate(s.segment(s.length))
	}
	if s.growing = false; to == nowhere || !s.free(to) {
		s.dead, s.deadEnd = true, s.cells[from].Toward(s.heading)
		return false
	}
	s.front, s.length = (s.front-1)&(len(s.ring)-1), s.length+1
	s.ring[s.front] = to
	s.occupy(to)
	s.growing = to == s.food
	return s.growing && s.vacant > 0
}

// size returns how many segments there are, with one that has yet to unfold or that has crashed.
func (s *State) size() int {
	if s.growing || s.dead {
		return s.length + 1
	}
	return s.length
}

func (s *State) segment(i int) spot { return s.ring[(s.front+i)&(len(s.ring)-1)] }
func (s *State) free(at spot) bool  { return int(s.rank[at]) < s.vacant }

func (s *State) randomFree(world *rand.Rand) spot { return s.order[world.IntN(s.vacant)] }

func (s *State) occupy(at spot) {
	s.vacant--
	s.moveToBorder(at)
}

func (s *State) vacate(at spot) {
	s.moveToBorder(at)
	s.vacant++
}

// moveToBorder swaps a cell with the first in order that is not free.
func (s *State) moveToBorder(at spot) {
	other, place := s.order[s.vacant], s.rank[at]
	s.order[place], s.rank[other] = other, place
	s.order[s.vacant], s.rank[at] = at, spot(s.vacant)
}

// safe reports whether the snake would survive a move, which the way back is not.
func (s *State) safe(d Direction) bool {
	to := s.next[s.segment(0)][d]
	return to != nowhere && (s.free(to) || !s.growing && to == s.segment(s.length-1))
}

// openings returns, for each cell, the first move from now on that may enter it if
// the snake eats nothing more: 0 for a free cell. It reuses into.
func (s *State) openings(into []int32) []int32 {
	into = slices.Grow(into[:0], len(s.cells))[:len(s.cells)]
	clear(into)
	for i := range s.length {
		into[s.segment(i)] = int32(s.size() - i)
	}
	return into
}

// SceneInfo is a position as the course gives it to an agent: in pixels, ten to a cell.
type SceneInfo struct {
	Frame  int    `json:"frame"`
	Status string `json:"status"` // GAME_ALIVE or GAME_OVER
	Head   Cell   `json:"snake_head"`
	Body   []Cell `json:"snake_body"`
	Food   Cell   `json:"food"`
}

// SceneInfo returns the position in the course's form.
func (s *State) SceneInfo() SceneInfo {
	pixels := func(c Cell) Cell { return Cell{X: 10 * c.X, Y: 10 * c.Y} }
	info := SceneInfo{Frame: s.frame, Status: "GAME_ALIVE", Head: pixels(s.Head()), Body: s.Body(), Food: pixels(s.Food())}
	for i, c := range info.Body {
		info.Body[i] = pixels(c)
	}
	if s.Over() {
		info.Status = "GAME_OVER"
	}
	return info
}
