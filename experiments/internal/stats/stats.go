// Package stats averages values over seeds, with confidence intervals.
package stats

import (
	"iter"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// Mean takes values with their seeds. It returns the number of seeds, the mean of the values, and half
// the width of its 95% interval by Student's t, which is 0 if the seeds' means are all alike. Values that
// share a seed are not independent, so the interval goes by the seeds' means, each weighted by
// its number of values. That is the cluster-robust standard error.
func Mean(values iter.Seq2[int64, float64]) (n int, mean, margin float64) {
	s := samples.Get().(*sample)
	defer samples.Put(s)
	*s = sample{seeds: s.seeds[:0], values: s.values[:0], counts: s.counts[:0]}
	for seed, value := range values {
		s.add(seed, value)
	}
	return s.mean()
}

// samples are used again, since a report takes dozens of means, each of up to a million runs.
var samples = sync.Pool{New: func() any { return new(sample) }}

// sample holds the mean and the number of the values of each seed.
type sample struct {
	seeds          []int64
	values, counts []float64
	places         map[int64]int // nil while the seeds rise, as they nearly always do
}

func (s *sample) add(seed int64, value float64) {
	i, known := s.find(seed)
	if known {
		s.counts[i]++
		s.values[i] += (value - s.values[i]) / s.counts[i]
		return
	}
	if s.places != nil {
		s.places[seed] = len(s.seeds)
	}
	s.seeds = append(s.seeds, seed)
	s.values = append(s.values, value)
	s.counts = append(s.counts, 1)
}

func (s *sample) find(seed int64) (i int, known bool) {
	if s.places == nil {
		if len(s.seeds) == 0 || seed > s.seeds[len(s.seeds)-1] {
			return 0, false
		}
		i, known = slices.BinarySearch(s.seeds, seed)
		if known {
			return i, true
		}
		s.places = make(map[int64]int, len(s.seeds))
		for i, seed := range s.seeds {
			s.places[seed] = i
		}
	}
	i, known = s.places[seed]
	return i, known
}

func (s *sample) mean() (n int, mean, margin float64) {
	n = len(s.values)
	if n == 0 {
		return 0, 0, 0
	}
	if slices.Min(s.values) == slices.Max(s.values) {
		return n, s.values[0], 0
	}
	var sum, total, squares float64
	for i, v := range s.values {
		sum += s.counts[i] * v
		total += s.counts[i]
	}
	mean = sum / total
	size := float64(n)
	for i, v := range s.values {
		weight := s.counts[i] * size / total // 1 if all seeds have as many values
		deviation := weight * (v - mean)
		squares += deviation * deviation
	}
	return n, mean, studentT(size-1) * math.Sqrt(squares/(size-1)/size)
}

// studentT returns the 97.5th percentile of Student's t distribution.
func studentT(freedom float64) float64 {
	x := mathext.InvRegIncBeta(0.5, freedom/2, 0.95)
	return math.Sqrt(freedom * x / (1 - x))
}
