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
