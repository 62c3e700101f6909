package arena

import (
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/layouts/input"
)

const (
	ticks       = 1000
	mostSnakes  = 16
	spawnLength = 5
	ringSize    = 1024 // a power of two above the longest snake
)

// Kind is one of the four bonuses.
type Kind uint8

// The bonuses, in the order in which a tick deals with them.
const (
	Apple   Kind = iota // pays, and makes the snake grow by a tenth of that
	Cherry              // as the apple, but its value grows by a factor
	Banana              // pays, and halves the snake
	Diamond             // reverses every snake
	kinds
)

func (k Kind) String() string {
	return [...]string{"apple", "cherry", "banana", "diamond", "nothing"}[min(k, kinds)]
}

// ripen returns a bonus's score one tick later. The conversion rounds alike on every processor.
func (k Kind) ripen(score float64) float64 {
	return float64((score + [kinds]float64{0.6, 0, 0.3, 0}[k]) * [kinds]float64{1, 1.005, 1, 0}[k])
}

// feed returns a snake's length and pending growth after it has taken a bonus of a value.
func (k Kind) feed(length, growth, value int) (int, int) {
	switch half := (length + growth + 1) / 2; {
	case k == Apple || k == Cherry:
		return length, value / 10
	case k == Banana && growth < length:
		return half, 0
	case k == Banana:
		return length, growth - half
	}
	return length, growth
}

type bonus struct {
	at    spot
	score float64
}

type snake struct {
	ring          [ringSize]spot // the i-th segment from the head is at front+i, wrapped
	front, length int
	direction     Direction
	growth        int
	score         int
	crashes       int
}

func (s *snake) segment(i int) spot { return s.ring[(s.front+i)&(ringSize-1)] }
func (s *snake) head() spot         { return s.segment(0) }

func (s *snake) push(head spot) {
	s.front, s.length = (s.front-1)&(ringSize-1), s.length+1
	s.ring[s.front] = head
}

func (s *snake) body() []spot {
	body := make([]spot, s.length)
	for i := range body {
		body[i] = s.segment(i)
	}
	return body
}

func (s *snake) reverse() {
	for i, j := s.front, s.front+s.length-1; i < j; i, j = i+1, j-1 {
		a, b := &s.ring[i&(ringSize-1)], &s.ring[j&(ringSize-1)]
		*a, *b = *b, *a
	}
}

// State is a position. A tick changes it in place.
type State struct {
	*terrain
	snakes  []snake
	bonuses [kinds]bonus
	counts  [cells]uint8 // of the segments on each cell, ghosts included
	ghosts  []spot       // what a banana has cut off in the latest tick
	timer   int
}

// New sets up a game of 1 to 16 snakes as the course does.
func New(snakes int, world *rand.Rand) (*State, error) {
	if err := checkSeats(snakes); err != nil {
		return nil, err
	}
	return deal(nil, snakes, world), nil
}

func checkSeats(snakes int) error {
	if snakes < 1 || snakes > mostSnakes {
		return input.Errorf("arena seats from 1 to %d snakes, not %d", mostSnakes, snakes)
	}
	return nil
}

// Clone returns a copy that later ticks do not affect.
func (s *State) Clone() *State {
	c := *s
	c.snakes, c.ghosts = slices.Clone(s.snakes), slices.Clone(s.ghosts)
	return &c
}

// Over reports whether the last tick has been played.
func (s *State) Over() bool { return s.timer == 0 }

// Tick plays one tick, from a direction for each snake. Crashed snakes and collected
// bonuses are placed by world.
func (s *State) Tick(moves []Direction, world *rand.Rand) { s.tick(moves, dice{world}) }

// tick is the rules of a tick, in their order.
func (s *State) tick(moves []Direction, luck chance) {
	if s.Over() {
		return
	}
	s.move(moves)
	s.respawn(s.crashes(), luck)
	if reversed := s.collect(luck); reversed {
		for i := range s.snakes {
			s.snakes[i].reverse()
		}
	}
	s.timer--
}

func (s *State) move(moves []Direction) {
	for _, at := range s.ghosts {
		s.counts[at]--
	}
	s.ghosts = s.ghosts[:0]
	for i := range s.snakes {
		sn := &s.snakes[i]
		if i < len(moves) && moves[i] <= Right {
			sn.direction = moves[i]
		}
		sn.push(s.next[sn.head()][sn.direction])
		if s.counts[sn.head()]++; sn.growth > 0 {
			sn.growth--
		} else {
			sn.length--
			s.counts[sn.segment(sn.length)]--
		}
	}
}

// crashes returns the seats that have crashed, a bit each.
func (s *State) crashes() (seats uint16) {
	for i := range s.snakes {
		if head := s.snakes[i].head(); s.obstacle[head] || s.counts[head] > 1 {
			seats |= 1 << i
		}
	}
	return seats
}

func (s *State) respawn(seats uint16, luck chance) {
	for i := 0; seats>>i != 0; i++ {
		if sn := &s.snakes[i]; seats>>i&1 != 0 {
			for n := range sn.length {
				s.counts[sn.segment(n)]--
			}
			sn.score, sn.crashes = sn.score/3, sn.crashes+1
			s.spawn(sn, luck)
		}
	}
}

// spawn lays a new snake on free cells in a row. Where the board is too full for five
// of them, the snake is as long as there is room for.
func (s *State) spawn(sn *snake, luck chance) {
	length := spawnLength
	for length > 0 && !s.hasRoom(length) {
		length--
	}
	sn.length, sn.direction, sn.growth = 0, Right, 0
	for at := luck.place(s, length); sn.length < max(1, length); at = at.beside(Right) {
		sn.push(at)
		s.counts[at]++
	}
}

// collect ripens each bonus and gives it to the head that is on it. It reports whether the diamond was taken.
func (s *State) collect(luck chance) (reversed bool) {
	for kind := range kinds {
		b := &s.bonuses[kind]
		if b.score = kind.ripen(b.score); s.counts[b.at] == 0 {
			continue
		}
		for i := range s.snakes {
			if sn := &s.snakes[i]; sn.head() == b.at {
				if s.hasRoom(1) {
					b.at = luck.place(s, 1)
				}
				s.apply(kind, sn)
				reversed = kind == Diamond
				break
			}
		}
	}
	return reversed
}

func (s *State) apply(kind Kind, sn *snake) {
	value, before := int(s.bonuses[kind].score), sn.length
	sn.score += value // the diamond's is 0 by now
	sn.length, sn.growth = kind.feed(sn.length, sn.growth, value)
	for i := sn.length; i < before; i++ {
		s.ghosts = append(s.ghosts, sn.segment(i))
	}
}

// bonusAt returns the bonus on a cell, or kinds if there is none.
func (s *State) bonusAt(at spot) Kind {
	for kind := range kinds {
		if s.bonuses[kind].at == at {
			return kind
		}
	}
	return kinds
}

// fits reports whether a row of cells, from the given one to the right, is free.
func (s *State) fits(at spot, length int) bool {
	for range length {
		if s.obstacle[at] || s.portal[at] || s.counts[at] > 0 || s.bonusAt(at) != kinds {
			return false
		}
		at = at.beside(Right)
	}
	return true
}

func (s *State) hasRoom(length int) bool {
	for at := range spot(cells) {
		if s.fits(at, length) {
			return true
		}
	}
	return false
}

// chance decides where things fall.
type chance interface {
	// place returns the first cell of a row that fits. There is one.
	place(s *State, length int) spot
}

type dice struct{ *rand.Rand }

func (d dice) place(s *State, length int) spot {
	for {
		if at := spot(d.IntN(cells)); s.fits(at, length) {
			return at
		}
	}
}
