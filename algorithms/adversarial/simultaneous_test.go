package adversarial

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// solveMatrix returns a probability for each row and each column, and the game's value.
func solveMatrix(payoffs [][]float64) (rows, columns []float64, value float64) {
	var s simplex
	rows, columns = make([]float64, len(payoffs)), make([]float64, len(payoffs[0]))
	return rows, columns, s.solve(slices.Concat(payoffs...), rows, columns)
}

func TestSolveMatrixKnowsTheClassics(t *testing.T) {
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	for name, c := range map[string]struct {
		payoffs       [][]float64
		rows, columns []float64
		value         float64
	}{
		"rock, paper, scissors": {[][]float64{{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}, []float64{1. / 3, 1. / 3, 1. / 3}, []float64{1. / 3, 1. / 3, 1. / 3}, 0},
		"two-finger Morra":      {[][]float64{{2, -3}, {-3, 4}}, []float64{7. / 12, 5. / 12}, []float64{7. / 12, 5. / 12}, -1. / 12},
		"a saddle point":        {[][]float64{{3, 1, 4}, {5, 2, 6}}, []float64{0, 1}, []float64{0, 1, 0}, 2},
		"one entry":             {[][]float64{{-7}}, []float64{1}, []float64{1}, -7},
	} {
		rows, columns, value := solveMatrix(c.payoffs)
		if !slices.EqualFunc(rows, c.rows, near) || !slices.EqualFunc(columns, c.columns, near) || !near(value, c.value) {
			t.Errorf("%s: got %v, %v and %v", name, rows, columns, value)
		}
	}
}

// guarantees returns the least that the rows' mix gets, and the most that the columns' gives.
func guarantees(payoffs [][]float64, rows, columns []float64) (least, most float64) {
	gets, gives := make([]float64, len(columns)), make([]float64, len(rows))
	for i, row := range payoffs {
		for j, payoff := range row {
			gets[j] += rows[i] * payoff
			gives[i] += columns[j] * payoff
		}
	}
	return slices.Min(gets), slices.Max(gives)
}

func TestNeitherPlayerGainsByLeavingASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		payoffs, width, spread := make([][]float64, 1+random.IntN(12)), 1+random.IntN(12), []int{2, 3, 1000}[random.IntN(3)] // few values make ties
		for i := range payoffs {
			for range width {
				payoffs[i] = append(payoffs[i], float64(random.IntN(spread)))
			}
		}
		rows, columns, value := solveMatrix(payoffs)
		if least, most := guarantees(payoffs, rows, columns); math.Abs(least-value) > 1e-6 || math.Abs(most-value) > 1e-6 {
			t.Fatalf("%v is said to be worth %v, but the mixes guarantee %v and %v", payoffs, value, least, most)
		}
	}
}

// scramble is a game whose positions are seeds, from which their actions and values follow.
type scramble struct{}

func (scramble) Actions(state *uint64, player Player, _ int, into []int32) []int32 {
	for action := range int32(2 + *state>>(8*player)%5) {
		into = append(into, action)
	}
	return into
}

func (scramble) Play(state *uint64, row, column int32) (float64, bool) {
	*state = rand.NewPCG(*state, uint64(row*8+column)).Uint64()
	return float64(*state >> 20 % 100), *state>>40%6 == 0
}

// wholeMatrix works out every payoff of a position.
func wholeMatrix(state uint64, depth int) (payoffs [][]float64) {
	var g scramble
	for _, row := range g.Actions(&state, Max, 0, nil) {
		payoffs = append(payoffs, nil)
		for _, column := range g.Actions(&state, Min, 0, nil) {
			next := state
			value, over := g.Play(&next, row, column)
			if !over && depth > 1 {
				_, _, value = solveMatrix(wholeMatrix(next, depth-1))
			}
			payoffs[row] = append(payoffs[row], value)
		}
	}
	return payoffs
}

func TestTheDoubleOracleEqualsBackwardInduction(t *testing.T) {
	for seed := range uint64(90) {
		root, depth := rand.NewPCG(seed, 0).Uint64(), 1+int(seed%3)
		r := Equilibrium(t.Context(), scramble{}, root, MatrixOptions{Depth: depth}, nil)
		least, most := guarantees(wholeMatrix(root, depth), r.Max.P, r.Min.P)
		if r.Depth != depth || math.Abs(least-r.Value) > 1e-5 || math.Abs(most-r.Value) > 1e-5 {
			t.Fatalf("seed %d: got %+v, whose mixes guarantee %v and %v", seed, r, least, most)
		}
	}
}

func TestASureForecastGetsTheBestReply(t *testing.T) {
	for seed := range uint64(30) {
		root, best := rand.NewPCG(seed, 0).Uint64(), 0.0
		payoffs := wholeMatrix(root, 2)
		for _, row := range payoffs {
			best = max(best, row[1])
		}
		r := Equilibrium(t.Context(), scramble{}, root, MatrixOptions{Depth: 2, Forecast: map[int32]float64{1: 1}}, nil)
		if got := payoffs[r.Max.Draw(0.5)][1]; math.Abs(got-best) > 1e-5 || math.Abs(r.Value-best) > 1e-5 {
			t.Errorf("seed %d: the reply gets %v and promises %v, and the best gets %v", seed, got, r.Value, best)
		}
	}
}

func TestOutOfBudgetTheLastFinishedRoundDecides(t *testing.T) {
	const root = 0x0303
	want := Equilibrium(t.Context(), scramble{}, root, MatrixOptions{Depth: 1}, nil)
	got := Equilibrium(t.Context(), scramble{}, root, MatrixOptions{Depth: 6, MaxNodes: 2}, nil)
	if got.Status != Decided || got.Depth != 1 || got.Expanded > 2 || !slices.Equal(got.Max.P, want.Max.P) {
		t.Errorf("got %+v, want the mix of %+v", got, want)
	}
	done, cancel := context.WithCancel(t.Context())
	cancel()
	if got := Equilibrium(done, scramble{}, root, MatrixOptions{Depth: 30}, nil); got.Status != Cancelled || len(got.Max.P) == 0 {
		t.Errorf("a cancelled search gave %+v", got)
	}
}
