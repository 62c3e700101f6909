package belief

import (
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
)

// Model is a hidden Markov model whose states are numbered from 0. Its answers may
// change between updates, but not its number of states. A filter changes none of
// the lists.
type Model[R any] interface {
	// Prior returns the probability of each state before any reading.
	Prior() []float64
	// Transitions returns where a state leads in one step, with probabilities that sum to 1.
	Transitions(from int) []Transition
	// Likelihood returns the probability, or the density, of a reading in a state.
	Likelihood(reading R, state int) float64
}

// Transition is a next state and its probability.
type Transition struct {
	To int
	P  float64
}

// Exact is the Bayes filter, also called the forward algorithm. An update takes
// time in proportion to the states and the transitions out of the possible ones.
type Exact[R any] struct {
	model                    Model[R]
	belief, next, likelihood []float64
	possible                 []int // the states that weigh found to have a probability
}

// NewExact returns a filter that believes the model's prior.
func NewExact[R any](model Model[R]) *Exact[R] {
	prior := model.Prior()
	n := len(prior)
	return &Exact[R]{
		model: model, belief: slices.Clone(prior),
		next: make([]float64, n), likelihood: make([]float64, n), possible: make([]int, 0, n),
	}
}

// Belief is as for [Filter].
func (f *Exact[R]) Belief() []float64 { return f.belief }

// Reset goes back to the prior.
func (f *Exact[R]) Reset() { f.Set(f.model.Prior()) }

// Set replaces the belief by a copy of another over the same states.
func (f *Exact[R]) Set(belief []float64) { copy(f.belief, belief) }

// Update is as for [Filter].
func (f *Exact[R]) Update(reading R, observe Observer) Result {
	expanded := f.predict()
	f.tell(observe, trace.Predict, 0, nil)

	f.weigh(reading, observe != nil)
	f.tell(observe, trace.Observe, 0, f.likelihood)

	evidence := f.correct()
	normaliser := evidence
	if evidence == 0 {
		f.Reset()
		f.weigh(reading, observe != nil)
		f.tell(observe, trace.Round, 0, f.likelihood)
		normaliser = f.correct()
	}
	f.tell(observe, trace.Correct, normaliser, f.likelihood)
	return Result{evidence, expanded}
}

// predict is P(x') = Σ P(x' | x) P(x). It returns how many x were possible.
func (f *Exact[R]) predict() (expanded int) {
	clear(f.next)
	for from, p := range f.belief {
		if p > 0 {
			expanded++
			for _, t := range f.model.Transitions(from) {
				f.next[t.To] += t.P * p
			}
		}
	}
	f.belief, f.next = f.next, f.belief
	return expanded
}

// weigh finds the likelihood of a reading in each possible state, or in every state if all is set.
func (f *Exact[R]) weigh(reading R, all bool) {
	f.possible = f.possible[:0]
	for state, p := range f.belief {
		if p > 0 {
			f.possible = append(f.possible, state)
		}
		if p > 0 || all {
			f.likelihood[state] = f.model.Likelihood(reading, state)
		}
	}
}

// correct is P(x | e) = P(e | x) P(x) / P(e). It returns P(e), and changes nothing
// if that is 0.
func (f *Exact[R]) correct() (normaliser float64) {
	for _, state := range f.possible {
		normaliser += f.likelihood[state] * f.belief[state]
	}
	if !usable(normaliser) {
		return 0
	}
	for _, state := range f.possible {
		f.belief[state] = f.likelihood[state] * f.belief[state] / normaliser
	}
	return normaliser
}

func (f *Exact[R]) tell(observe Observer, kind trace.Kind, a float64, likelihood []float64) {
	if observe != nil {
		observe(stageEvent(kind, a), f.belief, likelihood)
	}
}
