// Package cpuclock reads how much processor time the calling thread has used.
package cpuclock

import "time"

// Charge returns the time to charge for work that took wall on the clock and
// cpu by this package. The wall clock is finer, so it counts unless the thread
// was plainly kept waiting.
func Charge(wall, cpu time.Duration) time.Duration {
	if wall-cpu > resolution {
		return cpu
	}
	return wall
}
