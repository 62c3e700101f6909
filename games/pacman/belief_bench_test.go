package pacman

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// handWrittenUpdate is the baseline: the update as one would write it for this one
// problem, on arrays as large as the maze, with the ghost's moves worked out on the way.
func handWrittenUpdate(m *rules.Maze, old, next []float64, reading rules.Cell, w int, eastBias float64) {
	clear(next)
	for from, p := range old {
		if p > 0 {
			for move, chance := range rules.Eastward(m.Exits[from], eastBias) {
				next[rules.Spot(from)+m.Strides[move]] += p * chance
			}
		}
	}
	clear(old)
	total := 0.0
	for x := max(0, reading.X-w); x <= min(m.Width()-1, reading.X+w); x++ {
		for y := max(0, reading.Y-w); y <= min(m.Height()-1, reading.Y+w); y++ {
			at := m.Spot(rules.Cell{X: x, Y: y})
			old[at], total = next[at], total+next[at]
		}
	}
	for at := range old {
		old[at] /= total
	}
}

// BenchmarkBelief times one update for one ghost on the course's observer, at w = 5.
// It goes round the readings of a game of 100 turns, each time from the prior.
func BenchmarkBelief(b *testing.B) {
	const w, eastBias = 5, 0.5
	match := startMatch(b, sonarSetup("bayes", courseMaze(b, "observer"), 1, "w=5"), games.Conduct{})
	game := match.State().(*sonarRefereeState)
	model := game.sonar.models.Walled()
	var readings []rules.Cell
	for !match.Over() {
		step(b, match, games.StepInput{})
		readings = append(readings, game.readings[0])
	}
	measure := func(name string, readings []rules.Cell, reset func(), update func(rules.Cell)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % len(readings) {
				if i == 0 {
					reset()
				}
				update(readings[i])
			}
		})
	}

	prior := make([]float64, len(model.Maze.IsWall))
	for state, c := range model.Cells {
		prior[model.Maze.Spot(c)] = model.Prior()[state]
	}
	grid, spare := slices.Clone(prior), slices.Clone(prior)
	byHand := func(reading rules.Cell) { handWrittenUpdate(model.Maze, grid, spare, reading, w, eastBias) }
	for _, reading := range readings {
		byHand(reading)
	}
	if got, want := belief.Entropy(grid), belief.Entropy(game.heat[0]); !(math.Abs(got-want) < 1e-9) {
		b.Fatalf("the baseline ends with %v bits, and the filter with %v", got, want)
	}
	measure("baseline", readings, func() { copy(grid, prior) }, byHand)

	filter := func(name string, readings []rules.Cell, f belief.Filter[rules.Cell]) {
		measure(name, readings, f.Reset, func(reading rules.Cell) { f.Update(reading, nil) })
	}
	filter("bayes", readings, belief.NewExact(model))
	filter("bayes-first", readings[:1], belief.NewExact(model))
	filter("bayes-first-without-walls", readings[:1], belief.NewExact(game.sonar.models.Open()))
	filter("particle", readings, belief.NewParticles(belief.Simulate(model), 1000, rand.New(rand.NewPCG(1, 2))))
}
