package rules

import (
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games/internal/snakegrid"
)

func newWorld(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func TestRandomPlayKeepsTheBooks(t *testing.T) {
	for snakes := 1; snakes <= MaxSnakes; snakes++ {
		world := newWorld(uint64(snakes))
		s, _ := New(snakes, world)
		for moves := make([]Direction, snakes); !s.Over(); s.Tick(moves, world) {
			var counts [CellCount]uint8
			for seat := range s.Snakes {
				for _, at := range s.Snakes[seat].Body() {
					if counts[at]++; counts[at] > 1 || s.IsObstacle[at] {
						t.Fatalf("%d snakes, timer %d: two things on %v", snakes, s.Timer, at.Cell())
					}
				}
				if d := snakegrid.Directions[world.IntN(4)]; d != s.Snakes[seat].Direction.Opposite() {
					moves[seat] = d
				}
			}
			for _, at := range s.ghosts {
				counts[at]++
			}
			if counts != s.counts {
				t.Fatalf("%d snakes, timer %d: the counts are not those of the bodies", snakes, s.Timer)
			}
		}
		if apple, cherry, banana := int(s.Bonuses[Apple].Score), int(s.Bonuses[Cherry].Score), int(s.Bonuses[Banana].Score); apple != 610 || cherry != 1465 || banana != 310 {
			t.Errorf("the last values are %d, %d and %d", apple, cherry, banana)
		}
	}
}

// BenchmarkTicks plays whole games, set-up included, of two snakes that turn now and then.
func BenchmarkTicks(b *testing.B) {
	world, moves := newWorld(1), make([]Direction, 2)
	for s, _ := New(2, world); b.Loop(); s.Tick(moves, world) {
		if s.Over() {
			s, _ = New(2, world)
		}
		for seat := range moves {
			if moves[seat] = s.Snakes[seat].Direction; world.IntN(8) == 0 {
				moves[seat] ^= 2
			}
		}
	}
}
