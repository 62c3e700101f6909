package stats

import (
	"math"
	"testing"
)

func TestSeedsCountOnceInAnyOrder(t *testing.T) {
	// Each order gives the seeds the means 10, 20 and 30; t is 4.3027 for two degrees of freedom.
	for _, seeds := range [][]int64{{1, 2, 3, 1, 2, 3}, {3, 1, 2, 2, 3, 1}, {1, 3, 1, 2, 3, 2}} {
		n, mean, margin := Mean(func(yield func(int64, float64) bool) {
			offset := map[int64]float64{}
			for _, seed := range seeds {
				yield(seed, float64(10*seed)-1+offset[seed])
				offset[seed] = 2
			}
		})
		if n != 3 || mean != 20 || math.Abs(margin-4.3027*10/math.Sqrt(3)) > 1e-3 {
			t.Errorf("%v: %d seeds, %v ± %v", seeds, n, mean, margin)
		}
	}
}

func TestASeedWithFewerValuesWeighsLess(t *testing.T) {
	// The seeds' sums, 2, 1 and 0, are off what the mean of 0.6 would give by 0.8, -0.2 and -0.6.
	n, mean, margin := Mean(func(yield func(int64, float64) bool) {
		for i, value := range []float64{1, 1, 1, 0, 0} {
			yield(int64(i/2), value)
		}
	})
	want := 4.3027 * math.Sqrt(1.5*(0.64+0.04+0.36)) / 5
	if n != 3 || math.Abs(mean-0.6) > 1e-12 || math.Abs(margin-want) > 1e-3 {
		t.Errorf("%d seeds, %v ± %v; want 3, 0.6 ± %v", n, mean, margin, want)
	}
}
