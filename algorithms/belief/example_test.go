package belief_test

import (
	"fmt"

	"github.com/frontier/frontier/algorithms/belief"
)

// umbrella is the textbook's weather: state 0 is rain, and a reading says whether
// the director came in with an umbrella.
type umbrella struct{}

func (umbrella) Prior() []float64 { return []float64{0.5, 0.5} }

func (umbrella) Transitions(from int) []belief.Transition {
	return []belief.Transition{{To: from, P: 0.7}, {To: 1 - from, P: 0.3}}
}

func (umbrella) Likelihood(seen bool, state int) float64 {
	if seen {
		return []float64{0.9, 0.2}[state]
	}
	return []float64{0.1, 0.8}[state]
}

func Example() {
	filter := belief.NewExact(umbrella{})
	for _, seen := range []bool{true, true, false} {
		filter.Update(seen, nil)
		fmt.Printf("rain %.3f\n", filter.Belief()[0])
	}
	// Output:
	// rain 0.818
	// rain 0.883
	// rain 0.191
}
