package ropasci

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
)

func benchmarkPuzzle(b *testing.B, s games.Setup) {
	fixture := gametest.Prepare(b, Game{}, s)
	var p games.Player
	b.ReportAllocs()
	for b.Loop() {
		r, err := fixture.Run(b.Context(), games.Conduct{ChargeCPU: true})
		if err != nil || r.Players[0].Outcome != games.Win {
			b.Fatal(r, err)
		}
		p = r.Players[0]
	}
	if _, comments := solved(b, s); !strings.Contains(comments, ": optimal") {
		b.Fatal(comments)
	}
	b.ReportMetric(p.Seconds, "cpu-s")
	b.ReportMetric(p.Score, "turns")
	b.ReportMetric(float64(*p.Expanded), "expanded")
	b.ReportMetric(float64(p.Generated), "generated")
}

func BenchmarkCourseBoards(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(courseBoards(b))) {
		b.Run(strings.TrimSuffix(name, ".json"), func(b *testing.B) { benchmarkPuzzle(b, games.Setup{Layout: recording(b, "boards", name)}) })
	}
}

// BenchmarkHardestBoard shows what each idea is worth. The first is the baseline:
// plain A* under the usual bound.
func BenchmarkHardestBoard(b *testing.B) {
	for _, agent := range []string{"astar:heuristic=tours,ties=lowest-h", "astar:ties=lowest-h", agents.Shortest} {
		b.Run(agent, func(b *testing.B) {
			benchmarkPuzzle(b, games.Setup{Layout: recording(b, "boards", "level-4-test-4-time-to-rock.json"), Agents: []string{agent}})
		})
	}
}

func BenchmarkFourAgainstNine(b *testing.B) {
	for seed := int64(1); seed <= 10; seed++ {
		b.Run(fmt.Sprint("seed=", seed), func(b *testing.B) { benchmarkPuzzle(b, games.Setup{Layout: "generated:upper=4,lower=9", Seed: seed}) })
	}
}
