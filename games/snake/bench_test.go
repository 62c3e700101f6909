package snake

import (
	"fmt"
	"testing"

	"github.com/frontier/frontier/games"
)

// BenchmarkFrames walks the cycle through whole games, and without food at fixed lengths.
// The baseline is listSnake.
func BenchmarkFrames(b *testing.B) {
	world := seeded(1)
	start, _ := New(classicSide, world)
	b.Run("games", func(b *testing.B) {
		for s := start.Clone(); b.Loop(); s.Step(s.onCycle(s.Head()), world) {
			if s.Over() {
				s = start.Clone()
			}
		}
	})
	for _, length := range []int{4, 450, 890} {
		for start.size() < length {
			start.Step(start.onCycle(start.Head()), world)
		}
		b.Run(fmt.Sprint("rules/length=", length), func(b *testing.B) {
			for s := start.Clone().withoutFood(); b.Loop(); {
				s.Step(s.onCycle(s.Head()), world)
			}
		})
		b.Run(fmt.Sprint("baseline/length=", length), func(b *testing.B) {
			for list := asList(start); b.Loop(); {
				list, _ = list.step(start.onCycle(list.cells[0]), Cell{X: -1}, classicSide)
			}
		})
	}
}

// BenchmarkSeek goes to random frames of a record of about 200,000, and describes the board.
func BenchmarkSeek(b *testing.B) {
	record, random := recordOf(b, games.Setup{Agents: []string{"cycle"}, Seed: 1}), seeded(1)
	for b.Loop() {
		record.At(random.IntN(record.Steps())).Scene()
	}
}
