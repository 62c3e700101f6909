package experiments

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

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
	values := make([]float64, 0, len(c.Runs))
	counts, places := make([]float64, 0, len(c.Runs)), make(map[int64]int, len(c.Runs))
	for _, run := range c.Runs {
		value, ok := measure(run)
		if !ok || run.Repeats == 0 {
			continue
		}
		if i, known := places[run.Seed]; known {
			counts[i]++
			values[i] += (value - values[i]) / counts[i]
		} else {
			places[run.Seed], values, counts = len(values), append(values, value), append(counts, 1)
		}
	}
	return estimate(values)
}

func estimate(values []float64) Estimate {
	if len(values) == 0 {
		return Estimate{}
	}
	if v := values[0]; slices.Min(values) == slices.Max(values) {
		return Estimate{len(values), v, v, v}
	}
	var sum, squares float64
	for _, v := range values {
		sum += v
	}
	n := float64(len(values))
	mean := sum / n
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	half := studentT(n-1) * math.Sqrt(squares/(n-1)/n)
	return Estimate{len(values), mean, mean - half, mean + half}
}

// studentT returns the 97.5th percentile of Student's t distribution.
func studentT(freedom float64) float64 {
	x := mathext.InvRegIncBeta(0.5, freedom/2, 0.95)
	return math.Sqrt(freedom * x / (1 - x))
}
