// Package rules is the rules of snake: the board, a position, the sensor of hidden food, and their scenes.
package rules

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// StartLength is the length of the course's first snake, and the least that a layout may have.
const StartLength = 4

// State is a position. A step changes it in place, and takes the same time at any length.
type State struct {
	*Board
	ring    []Spot // the i-th segment from the head is at front+i, wrapped
	front   int
	Length  int  // the cells that the snake covers
	growing bool // it has just eaten, so its tail will stay for one frame
	heading Direction

	// order lists all cells, the free ones first, and vacant counts those. rank is each cell's index in order.
	order, rank []Spot
	vacant      int

	FoodSpot  Spot // Nowhere if it is hidden or not yet placed
	frame     int
	Dead      bool
	crashCell Cell // where the fatal move led
}

// New returns the course's first position on a board of the given side, from 6 to 60.
// The course's is 30.
func New(side int, world *rand.Rand) (*State, error) {
	if side < MinSide || side > MaxSide {
		return nil, input.Errorf("the size must be from %d to %d, not %d", MinSide, MaxSide, side)
	}
	s := ClassicStart(side)
	s.FoodSpot = s.RandomFree(world)
	return s, nil
}

// NewState returns a position without food, from a snake's cells, the head first.
func NewState(b *Board, snake []Cell) *State {
	n := len(b.Cells)
	s := &State{
		Board: b, ring: make([]Spot, 1<<bits.Len(uint(n))), Length: len(snake), heading: snakegrid.Between(snake[1], snake[0]),
		order: make([]Spot, n), rank: make([]Spot, n), vacant: n, FoodSpot: Nowhere,
	}
	for at := range Spot(n) {
		s.order[at], s.rank[at] = at, at
	}
	for i, c := range snake {
		s.ring[i] = b.SpotOf(c)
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
func (s *State) Size() (width, height int) { return s.Width, s.Height }

// Frame returns how many steps have been played.
func (s *State) Frame() int { return s.frame }

// Heading returns the way of the last move.
func (s *State) Heading() Direction { return s.heading }

// Score returns how many foods have been eaten.
func (s *State) Score() int { return s.Segments() - StartLength }

// Over reports whether the snake has died or has filled the board.
func (s *State) Over() bool { return s.Dead || s.Won() }

// Won reports whether the snake has filled the board.
func (s *State) Won() bool { return s.vacant == 0 && s.growing }

// Food returns where the food is, or (-1,-1) if it is hidden.
func (s *State) Food() Cell {
	if s.FoodSpot == Nowhere {
		return Cell{X: -1, Y: -1}
	}
	return s.Cells[s.FoodSpot]
}

// Head returns where the head is. After a fatal move that is off the board or on the body.
func (s *State) Head() Cell {
	if s.Dead {
		return s.crashCell
	}
	return s.Cells[s.segment(0)]
}

// Body returns the cells behind the head, from the neck on. Just after a meal the
// last is there twice.
func (s *State) Body() []Cell {
	body := make([]Cell, s.Segments()-1)
	neck := 1
	if s.Dead {
		neck = 0
	}
	for i := range body {
		body[i] = s.Cells[s.segment(min(neck+i, s.Length-1))]
	}
	return body
}

// Step plays one frame. A move straight back goes straight on. A new food is placed
// by world.
func (s *State) Step(d Direction, world *rand.Rand) {
	if s.Advance(d) {
		s.FoodSpot = s.RandomFree(world)
	}
}

// Advance moves the snake, and reports whether a new food must be placed.
func (s *State) Advance(d Direction) (ate bool) {
	if s.Over() {
		return false
	}
	if d <= Right && d != s.heading.Opposite() {
		s.heading = d
	}
	s.frame++
	from := s.segment(0)
	to := s.Next[from][s.heading]
	if !s.growing {
		s.Length--
		s.vacate(s.segment(s.Length))
	}
	s.growing = false
	if to == Nowhere || !s.Free(to) {
		s.Dead = true
		s.crashCell = s.Cells[from].Toward(s.heading)
		return false
	}
	s.front = (s.front - 1) & (len(s.ring) - 1)
	s.Length++
	s.ring[s.front] = to
	s.occupy(to)
	s.growing = to == s.FoodSpot
	return s.growing && s.vacant > 0
}

// Segments returns how many segments there are, counting the one that a meal has just added, or a head that has crashed.
func (s *State) Segments() int {
	if s.growing || s.Dead {
		return s.Length + 1
	}
	return s.Length
}

func (s *State) segment(i int) Spot { return s.ring[(s.front+i)&(len(s.ring)-1)] }

// HeadSpot returns the head's cell, or its last one if the snake has died.
func (s *State) HeadSpot() Spot { return s.segment(0) }

// Free reports whether the snake is not on a cell.
func (s *State) Free(at Spot) bool { return int(s.rank[at]) < s.vacant }

// FreeSpots returns the free cells. The list holds until the next step.
func (s *State) FreeSpots() []Spot { return s.order[:s.vacant] }

// RandomFree returns any free cell, each as likely.
func (s *State) RandomFree(world *rand.Rand) Spot { return s.order[world.IntN(s.vacant)] }

// FarthestFree returns any of the free cells that are farthest from the head.
func (s *State) FarthestFree(world *rand.Rand) Spot {
	var farthest []Spot
	most := 0
	for _, at := range s.FreeSpots() {
		if d := s.Distance(s.HeadSpot(), at); d > most {
			farthest, most = append(farthest[:0], at), d
		} else if d == most {
			farthest = append(farthest, at)
		}
	}
	return farthest[world.IntN(len(farthest))]
}

func (s *State) occupy(at Spot) {
	s.vacant--
	s.moveToBorder(at)
}

func (s *State) vacate(at Spot) {
	s.moveToBorder(at)
	s.vacant++
}

// moveToBorder swaps a cell with the first in order that is not free.
func (s *State) moveToBorder(at Spot) {
	other, place := s.order[s.vacant], s.rank[at]
	s.order[place], s.rank[other] = other, place
	s.order[s.vacant], s.rank[at] = at, Spot(s.vacant)
}

// Safe reports whether the snake would survive a move. The way back is never safe.
func (s *State) Safe(d Direction) bool {
	to := s.Next[s.segment(0)][d]
	return to != Nowhere && (s.Free(to) || !s.growing && to == s.segment(s.Length-1))
}

// Openings returns, for each cell, the first move from now on that may enter it if
// the snake eats nothing more: 0 for a free cell. It reuses into.
func (s *State) Openings(into []int32) []int32 {
	into = slices.Grow(into[:0], len(s.Cells))[:len(s.Cells)]
	clear(into)
	for i := range s.Length {
		into[s.segment(i)] = int32(s.Segments() - i)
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
	info := SceneInfo{Frame: s.frame, Status: "GAME_ALIVE", Head: pixels(s.Head()), Body: xslices.Map(s.Body(), pixels), Food: pixels(s.Food())}
	if s.Over() {
		info.Status = "GAME_OVER"
	}
	return info
}
