// Package rules is the rules of the arena: the board, a position, and their scenes.
package rules

import (
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/layouts/input"
)

// The course's numbers.
const (
	Ticks       = 1000 // in a game
	MaxSnakes   = 16
	SpawnLength = 5
	ringSize    = 1024 // a power of two above the longest snake
)

// Kind is one of the four bonuses.
type Kind uint8

// The bonuses, in the order in which a tick deals with them.
const (
	Apple     Kind = iota // pays, and makes the snake grow by a tenth of that
	Cherry                // as the apple, but its value grows by a factor
	Banana                // pays, and halves the snake
	Diamond               // reverses every snake
	KindCount             // how many there are
)

// NoBonus stands for none of the kinds.
const NoBonus = KindCount

func (k Kind) String() string {
	return [...]string{"apple", "cherry", "banana", "diamond", "nothing"}[min(k, KindCount)]
}

// NextScore returns a bonus's score one tick later. The conversion rounds alike on every processor.
func (k Kind) NextScore(score float64) float64 {
	return float64((score + [KindCount]float64{0.6, 0, 0.3, 0}[k]) * [KindCount]float64{1, 1.005, 1, 0}[k])
}

// Resize returns a snake's length and pending growth after it has taken a bonus of a value.
func (k Kind) Resize(length, growth, value int) (int, int) {
	half := (length + growth + 1) / 2
	switch {
	case k == Apple || k == Cherry:
		return length, value / 10
	case k == Banana && growth < length:
		return half, 0
	case k == Banana:
		return length, growth - half
	}
	return length, growth
}

// BonusState is one bonus of a State.
type BonusState struct {
	At    Spot
	Score float64
}

// SnakeState is one snake of a State.
type SnakeState struct {
	ring          [ringSize]Spot // the i-th segment from the head is at front+i, wrapped
	front, Length int
	Direction     Direction
	Growth        int
	Score         int
	Crashes       int
}

// Segment returns the cell of the i-th segment from the head.
func (s *SnakeState) Segment(i int) Spot { return s.ring[(s.front+i)&(ringSize-1)] }

// Head returns the head's cell.
func (s *SnakeState) Head() Spot { return s.Segment(0) }

func (s *SnakeState) push(head Spot) {
	s.front = (s.front - 1) & (ringSize - 1)
	s.Length++
	s.ring[s.front] = head
}

// Body returns the snake's cells, the head first.
func (s *SnakeState) Body() []Spot {
	body := make([]Spot, s.Length)
	for i := range body {
		body[i] = s.Segment(i)
	}
	return body
}

func (s *SnakeState) reverse() {
	for i, j := s.front, s.front+s.Length-1; i < j; i, j = i+1, j-1 {
		a, b := &s.ring[i&(ringSize-1)], &s.ring[j&(ringSize-1)]
		*a, *b = *b, *a
	}
}

// State is a position. A tick changes it in place.
type State struct {
	*Terrain
	Snakes  []SnakeState
	Bonuses [KindCount]BonusState
	counts  [CellCount]uint8 // of the segments on each cell, ghosts included
	ghosts  []Spot           // what a banana has cut off in the latest tick
	Timer   int
}

// New sets up a game of 1 to 16 snakes as the course does.
func New(snakes int, world *rand.Rand) (*State, error) {
	if err := CheckSeats(snakes); err != nil {
		return nil, err
	}
	return Start(nil, snakes, world), nil
}

// CheckSeats returns an error unless a game can have that many snakes.
func CheckSeats(snakes int) error {
	if snakes < 1 || snakes > MaxSnakes {
		return input.Errorf("arena seats from 1 to %d snakes, not %d", MaxSnakes, snakes)
	}
	return nil
}

// Clone returns a copy that later ticks do not affect.
func (s *State) Clone() *State {
	c := *s
	c.Snakes, c.ghosts = slices.Clone(s.Snakes), slices.Clone(s.ghosts)
	return &c
}

// Over reports whether the last tick has been played.
func (s *State) Over() bool { return s.Timer == 0 }

// Tick plays one tick, from a direction for each snake. Crashed snakes and collected
// bonuses are placed by world.
func (s *State) Tick(moves []Direction, world *rand.Rand) { s.TickWith(moves, RandomChance{world}) }

// TickWith is Tick with any source of chance.
func (s *State) TickWith(moves []Direction, chance Chance) {
	if s.Over() {
		return
	}
	s.move(moves)
	s.respawn(s.crashes(), chance)
	if reversed := s.collect(chance); reversed {
		for i := range s.Snakes {
			s.Snakes[i].reverse()
		}
	}
	s.Timer--
}

func (s *State) move(moves []Direction) {
	for _, at := range s.ghosts {
		s.counts[at]--
	}
	s.ghosts = s.ghosts[:0]
	for i := range s.Snakes {
		sn := &s.Snakes[i]
		if i < len(moves) && moves[i] <= Right {
			sn.Direction = moves[i]
		}
		sn.push(s.Next[sn.Head()][sn.Direction])
		s.counts[sn.Head()]++
		if sn.Growth > 0 {
			sn.Growth--
		} else {
			sn.Length--
			s.counts[sn.Segment(sn.Length)]--
		}
	}
}

// crashes returns the seats that have crashed, a bit each.
func (s *State) crashes() (seats uint16) {
	for i := range s.Snakes {
		if head := s.Snakes[i].Head(); s.IsObstacle[head] || s.counts[head] > 1 {
			seats |= 1 << i
		}
	}
	return seats
}

func (s *State) respawn(seats uint16, chance Chance) {
	for i := 0; seats>>i != 0; i++ {
		if seats>>i&1 != 0 {
			sn := &s.Snakes[i]
			for n := range sn.Length {
				s.counts[sn.Segment(n)]--
			}
			sn.Score /= 3
			sn.Crashes++
			s.spawn(sn, chance)
		}
	}
}

// spawn lays a new snake on free cells in a row. Where the board is too full for five
// of them, the snake is as long as there is room for.
func (s *State) spawn(sn *SnakeState, chance Chance) {
	length := SpawnLength
	for length > 0 && !s.hasRoom(length) {
		length--
	}
	sn.Length, sn.Growth = 0, 0
	sn.Direction = Right
	for at := chance.Place(s, length); sn.Length < max(1, length); at = at.Beside(Right) {
		sn.push(at)
		s.counts[at]++
	}
}

// collect raises each bonus's score, and gives it to the head that is on it. It reports whether the diamond was taken.
func (s *State) collect(chance Chance) (reversed bool) {
	for kind := range KindCount {
		b := &s.Bonuses[kind]
		b.Score = kind.NextScore(b.Score)
		if s.counts[b.At] == 0 {
			continue
		}
		for i := range s.Snakes {
			if sn := &s.Snakes[i]; sn.Head() == b.At {
				if s.hasRoom(1) {
					b.At = chance.Place(s, 1)
				}
				s.apply(kind, sn)
				reversed = kind == Diamond
				break
			}
		}
	}
	return reversed
}

func (s *State) apply(kind Kind, sn *SnakeState) {
	value := int(s.Bonuses[kind].Score)
	before := sn.Length
	sn.Score += value // the diamond's is 0 by now
	sn.Length, sn.Growth = kind.Resize(sn.Length, sn.Growth, value)
	for i := sn.Length; i < before; i++ {
		s.ghosts = append(s.ghosts, sn.Segment(i))
	}
}

// BonusAt returns the bonus on a cell, or NoBonus if there is none.
func (s *State) BonusAt(at Spot) Kind {
	for kind := range KindCount {
		if s.Bonuses[kind].At == at {
			return kind
		}
	}
	return NoBonus
}

// fits reports whether a row of cells, from the given one to the right, is free.
func (s *State) fits(at Spot, length int) bool {
	for range length {
		if s.IsObstacle[at] || s.IsPortal[at] || s.counts[at] > 0 || s.BonusAt(at) != NoBonus {
			return false
		}
		at = at.Beside(Right)
	}
	return true
}

func (s *State) hasRoom(length int) bool {
	for at := range Spot(CellCount) {
		if s.fits(at, length) {
			return true
		}
	}
	return false
}

// NextValue returns what a bonus pays if it is taken at the next tick.
func (s *State) NextValue(kind Kind) int { return int(kind.NextScore(s.Bonuses[kind].Score)) }

// Chance decides where things fall.
type Chance interface {
	// Place returns the first cell of a row that fits. There is one.
	Place(s *State, length int) Spot
}

// RandomChance is chance from a random source.
type RandomChance struct{ *rand.Rand }

// Place is as for Chance.
func (c RandomChance) Place(s *State, length int) Spot {
	for {
		if at := Spot(c.IntN(CellCount)); s.fits(at, length) {
			return at
		}
	}
}

// RecordedChance is chance as it was recorded.
type RecordedChance struct {
	Cells  []Cell
	broken bool // it ran out, or gave a cell that was not free
}

// Place is as for Chance.
func (c *RecordedChance) Place(s *State, length int) Spot {
	at := Nowhere
	if len(c.Cells) > 0 {
		at = SpotOf(c.Cells[0])
		c.Cells = c.Cells[1:]
	}
	c.broken = c.broken || at == Nowhere || !s.fits(at, length)
	return max(at, 0)
}

// Matched reports whether the rules asked for just the recorded cells, and each was free.
func (c *RecordedChance) Matched() bool { return !c.broken && len(c.Cells) == 0 }
