package snake

import (
	"fmt"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/agents"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// BenchmarkFrames walks the cycle through whole games, and without food at fixed lengths.
// The baseline is listSnake.
func BenchmarkFrames(b *testing.B) {
	world := seeded(1)
	start, _ := New(rules.ClassicSide, world)
	b.Run("games", func(b *testing.B) {
		for s := start.Clone(); b.Loop(); s.Step(agents.OnCycle(s.Board, s.Head()), world) {
			if s.Over() {
				s = start.Clone()
			}
		}
	})
	for _, length := range []int{4, 450, 890} {
		for start.Segments() < length {
			start.Step(agents.OnCycle(start.Board, start.Head()), world)
		}
		b.Run(fmt.Sprint("rules/length=", length), func(b *testing.B) {
			for s := start.Clone().WithoutFood(); b.Loop(); {
				s.Step(agents.OnCycle(s.Board, s.Head()), world)
			}
		})
		b.Run(fmt.Sprint("baseline/length=", length), func(b *testing.B) {
			for list := asList(start); b.Loop(); {
				list, _ = list.step(agents.OnCycle(start.Board, list.cells[0]), Cell{X: -1}, rules.ClassicSide)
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
