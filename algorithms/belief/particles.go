package belief

import (
	"math/rand/v2"
	"sort"

	"github.com/frontier/frontier/algorithms/trace"
)

// Simulator is a hidden process that can be sampled. A sample S may be anything,
// such as a position and a speed. To sum them up as a belief, samples are sorted
// into numbered bins, such as the squares of a grid.
type Simulator[S, R any] interface {
	// Draw returns a sample of the prior.
	Draw(random *rand.Rand) S
	// Move returns a sample of where one step takes a state, which it leaves unchanged.
	Move(state S, random *rand.Rand) S
	// Likelihood returns the probability, or the density, of a reading in a state.
	Likelihood(reading R, state S) float64
	// Bins returns the number of bins.
	Bins() int
	// Bin returns the bin of a state, counted from 0.
	Bin(state S) int
}

// Particles is the particle filter. Its belief is the share of the particles in
// each bin, and tends to the exact filter's as they grow in number. The likelihood
// that it reports for a bin is the mean over the particles there, or 0 without any.
type Particles[S, R any] struct {
	simulator Simulator[S, R]
	random    *rand.Rand

	particles, next    []S
	weights            []float64
	belief, likelihood []float64 // by bin
}

// NewParticles returns a filter with count samples of the prior, and at least one.
func NewParticles[S, R any](simulator Simulator[S, R], count int, random *rand.Rand) *Particles[S, R] {
	count = max(count, 1)
	f := &Particles[S, R]{
		simulator: simulator, random: random, particles: make([]S, count), next: make([]S, count), weights: make([]float64, count),
		belief: make([]float64, simulator.Bins()), likelihood: make([]float64, simulator.Bins()),
	}
	f.Reset()
	return f
}

// Samples returns the particles. The list is the filter's own.
func (f *Particles[S, R]) Samples() []S { return f.particles }

// Belief is as for [Filter].
func (f *Particles[S, R]) Belief() []float64 { return f.belief }

// bulkSampler is a Simulator that has a faster way to draw many samples of the prior.
type bulkSampler[S any] interface {
	priorSampler() func(*rand.Rand) S
}

// Reset draws the particles anew from the prior.
func (f *Particles[S, R]) Reset() {
	draw := f.simulator.Draw
	if bulk, ok := f.simulator.(bulkSampler[S]); ok {
		draw = bulk.priorSampler()
	}
	for i := range f.particles {
		f.particles[i] = draw(f.random)
	}
	f.updateBelief()
}

// Update is as for [Filter]. The A of its Resample event is how many particles
// were drawn at least once.
func (f *Particles[S, R]) Update(reading R, observe Observer) Result {
	for i, particle := range f.particles {
		f.particles[i] = f.simulator.Move(particle, f.random)
	}
	f.tell(observe, trace.Predict, 0)

	evidence := f.weigh(reading)
	f.tell(observe, trace.Observe, 0)

	normaliser := evidence
	if evidence == 0 {
		f.Reset()
		normaliser = f.weigh(reading)
		f.tell(observe, trace.Round, 0)
	}
	f.tell(observe, trace.Correct, normaliser)

	if normaliser > 0 {
		survivors := f.resample(normaliser)
		f.updateBelief()
		if observe != nil {
			observe(stageEvent(trace.Resample, float64(survivors)), f.belief, f.likelihood)
		}
	}
	return Result{evidence, len(f.particles)}
}

// weigh gives each particle the likelihood of a reading, and returns their mean.
func (f *Particles[S, R]) weigh(reading R) (mean float64) {
	for i, particle := range f.particles {
		f.weights[i] = f.simulator.Likelihood(reading, particle)
		mean += f.weights[i]
	}
	mean /= float64(len(f.particles))
	if !usable(mean) {
		return 0
	}
	return mean
}

// resample is systematic resampling: with the weights laid end to end, it takes
// the particles under evenly spaced marks. That adds less noise than separate draws.
func (f *Particles[S, R]) resample(meanWeight float64) (survivors int) {
	drawn := 0
	last := 0 // the latest particle with any weight
	mark := f.random.Float64()
	cumulative := 0.0
	for i, weight := range f.weights {
		if weight > 0 {
			last = i
		}
		cumulative += weight / meanWeight
		if mark < cumulative && drawn < len(f.next) {
			survivors++
		}
		for ; mark < cumulative && drawn < len(f.next); mark++ {
			f.next[drawn] = f.particles[i]
			drawn++
		}
	}
	for ; drawn < len(f.next); drawn++ { // rounding may leave the last mark past the end
		f.next[drawn] = f.particles[last]
	}
	f.particles, f.next = f.next, f.particles
	return survivors
}

// updateBelief makes the belief the share of the particles in each bin.
func (f *Particles[S, R]) updateBelief() {
	clear(f.belief)
	for _, particle := range f.particles {
		f.belief[f.simulator.Bin(particle)]++
	}
	for bin := range f.belief {
		f.belief[bin] /= float64(len(f.particles))
	}
}

// tell sums up the particles for an observer, at a stage before they are resampled.
func (f *Particles[S, R]) tell(observe Observer, kind trace.Kind, normaliser float64) {
	if observe == nil {
		return
	}
	f.updateBelief()
	if kind == trace.Predict {
		observe(stageEvent(kind, 0), f.belief, nil)
		return
	}
	clear(f.likelihood)
	for i, particle := range f.particles {
		bin := f.simulator.Bin(particle)
		f.likelihood[bin] += f.weights[i] / (f.belief[bin] * float64(len(f.particles)))
	}
	if normaliser > 0 {
		for bin := range f.belief {
			f.belief[bin] *= f.likelihood[bin] / normaliser
		}
	}
	observe(stageEvent(kind, normaliser), f.belief, f.likelihood)
}

// Simulate returns the Simulator of a model. Each state is its own bin.
func Simulate[R any](model Model[R]) Simulator[int, R] { return simulated[R]{model} }

type simulated[R any] struct{ Model[R] }

func (m simulated[R]) Bins() int         { return len(m.Prior()) }
func (m simulated[R]) Bin(state int) int { return state }

func (m simulated[R]) Draw(random *rand.Rand) int { return m.priorSampler()(random) }

// priorSampler returns a Draw for many samples, which reads the prior only once.
func (m simulated[R]) priorSampler() func(*rand.Rand) int {
	cumulative := make([]float64, m.Bins())
	total := 0.0
	for state, p := range m.Prior() {
		total += p
		cumulative[state] = total
	}
	return func(random *rand.Rand) int {
		mark := random.Float64() * total
		return sort.Search(len(cumulative)-1, func(state int) bool { return cumulative[state] > mark })
	}
}

func (m simulated[R]) Move(state int, random *rand.Rand) int {
	left := random.Float64()
	for _, t := range m.Transitions(state) {
		if t.P > 0 {
			state = t.To
			left -= t.P
			if left < 0 {
				break
			}
		}
	}
	return state
}
