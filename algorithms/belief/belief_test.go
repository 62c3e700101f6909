package belief

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/trace"
)

type tables struct {
	prior  []float64
	moves  [][]Transition
	sensor [][]float64 // by state, then reading
}

func (m *tables) Prior() []float64                      { return m.prior }
func (m *tables) Transitions(from int) []Transition     { return m.moves[from] }
func (m *tables) Likelihood(reading, state int) float64 { return m.sensor[state][reading] }

func randomModel(random *rand.Rand, states int) *tables {
	row := func(n int) []float64 {
		p, sum := make([]float64, n), 0.0
		for i := range p {
			p[i] = 0.05 + random.Float64()
			sum += p[i]
		}
		for i := range p {
			p[i] /= sum
		}
		return p
	}
	m := &tables{prior: row(states), moves: make([][]Transition, states)}
	for from := range states {
		m.sensor = append(m.sensor, row(3))
		for to, p := range row(states) {
			m.moves[from] = append(m.moves[from], Transition{to, p})
		}
	}
	return m
}

// joint sums P(history, readings) over every history, by the state that it ends in.
func (m *tables) joint(readings []int) []float64 {
	sums := make([]float64, len(m.prior))
	var walk func(state int, p float64, rest []int)
	walk = func(state int, p float64, rest []int) {
		if len(rest) == 0 {
			sums[state] += p
			return
		}
		for _, t := range m.moves[state] {
			walk(t.To, p*t.P*m.sensor[t.To][rest[0]], rest[1:])
		}
	}
	for state, p := range m.prior {
		walk(state, p, readings)
	}
	return sums
}

func gap(a, b []float64) (most float64) {
	for i := range a {
		most = max(most, math.Abs(a[i]-b[i]))
	}
	return most
}

func TestExactEqualsTheSumOverAllHistories(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := randomModel(random, 1+random.IntN(4))
		f, evidence := NewExact(m), 1.0
		var readings []int
		for i := range 5 {
			readings = append(readings, random.IntN(3))
			evidence *= f.Update(readings[i], nil).Evidence
			want := m.joint(readings)
			for state := range want {
				want[state] /= evidence
			}
			if !(gap(f.Belief(), want) < 1e-12) {
				t.Fatalf("seed %d, readings %v: got %v, want %v", seed, readings, f.Belief(), want)
			}
		}
	}
}

func TestParticlesConvergeToExact(t *testing.T) {
	previous := 1.0
	for _, count := range []int{30, 1000, 30_000} {
		random := rand.New(rand.NewPCG(1, 2))
		m, worst := randomModel(random, 6), 0.0
		exact, particles := NewExact(m), NewParticles(Simulate(m), count, random)
		for step := range 12 {
			exact.Update(step%3, nil)
			particles.Update(step%3, nil)
			worst = max(worst, gap(exact.Belief(), particles.Belief()))
		}
		if !(worst < previous && worst < 3/math.Sqrt(float64(count))) {
			t.Errorf("%d particles are off by %v, after %v with fewer", count, worst, previous)
		}
		previous = worst
	}
}

func both(m *tables) map[string]Filter[int] {
	return map[string]Filter[int]{"exact": NewExact(m), "particles": NewParticles(Simulate(m), 2000, rand.New(rand.NewPCG(3, 4)))}
}

func TestAnImpossibleReadingRestartsFromThePrior(t *testing.T) {
	// The state never changes and is read without error. Nothing gives reading 2.
	m := &tables{[]float64{0.5, 0.5}, [][]Transition{{{0, 1}}, {{1, 1}}}, [][]float64{{1, 0, 0}, {0, 1, 0}}}
	for name, f := range both(m) {
		f.Update(0, nil)
		var kinds []trace.Kind
		r := f.Update(1, func(e trace.Event, _, _ []float64) { kinds = append(kinds, e.Kind) })
		if r.Evidence != 0 || !(gap(f.Belief(), []float64{0, 1}) < 1e-12) ||
			!slices.Equal(kinds[:4], []trace.Kind{trace.Predict, trace.Observe, trace.Round, trace.Correct}) {
			t.Errorf("%s: %+v, belief %v, stages %v", name, r, f.Belief(), kinds)
		}
		if f.Update(2, nil); !(gap(f.Belief(), m.prior) < 0.05) {
			t.Errorf("%s believes %v after a reading that nothing explains", name, f.Belief())
		}
	}
}

func TestObservingChangesNothingAndNotObservingAllocatesNothing(t *testing.T) {
	m := randomModel(rand.New(rand.NewPCG(5, 6)), 5)
	watched := both(m)
	for name, f := range both(m) {
		var prior []float64
		f.Update(1, nil)
		watched[name].Update(1, func(e trace.Event, belief, likelihood []float64) {
			for state := range belief {
				if e.Kind == trace.Correct && !(math.Abs(prior[state]*likelihood[state]/e.A-belief[state]) < 1e-12) {
					t.Errorf("%s: %v × %v / %v is not %v", name, prior[state], likelihood[state], e.A, belief[state])
				}
			}
			prior = slices.Clone(belief)
		})
		if !slices.Equal(f.Belief(), watched[name].Belief()) {
			t.Errorf("%s believes %v, but %v when observed", name, f.Belief(), watched[name].Belief())
		}
		if n := testing.AllocsPerRun(5, func() { f.Update(1, nil) }); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

// drift is a point on a line from 0 to 10 that wanders, and is read with Gaussian noise.
type drift struct{}

func (drift) Draw(r *rand.Rand) float64             { return 10 * r.Float64() }
func (drift) Move(x float64, r *rand.Rand) float64  { return x + 0.1*r.NormFloat64() }
func (drift) Likelihood(reading, x float64) float64 { return math.Exp(-(reading - x) * (reading - x)) }
func (drift) Bins() int                             { return 10 }
func (drift) Bin(x float64) int                     { return max(0, min(9, int(x))) }

func TestParticlesFollowAContinuousState(t *testing.T) {
	f := NewParticles(drift{}, 500, rand.New(rand.NewPCG(7, 8)))
	for range 20 {
		f.Update(6.5, nil)
	}
	if b := f.Belief(); b[6] < 0.8 || Entropy(b) > 1 || len(f.Samples()) != 500 {
		t.Errorf("the belief is %v", b)
	}
}
