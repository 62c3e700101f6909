package experiments

import "github.com/frontier/frontier/experiments/internal/stats"

// Estimate is the mean of some values with its 95% confidence interval.
type Estimate struct {
	N         int // how many values; the rest is 0 if there are none
	Mean      float64
	Low, High float64 // by Student's t; both are Mean if the values are one, or all alike
}

// Estimate returns the mean of a measure over the cell's runs. It leaves out
// runs that could not be played, and those for which measure returns false.
// Runs that share a seed, as when cells are pooled, are not independent, and
// count as one value: their mean.
func (c Cell) Estimate(measure func(*Run) (float64, bool)) Estimate {
	return newEstimate(stats.Mean(func(yield func(int64, float64) bool) {
		for _, run := range c.Runs {
			if value, ok := measure(run); ok && run.Repeats > 0 && !yield(run.Seed, value) {
				return
			}
		}
	}))
}

func newEstimate(n int, mean, margin float64) Estimate {
	return Estimate{n, mean, mean - margin, mean + margin}
}
