// Package cpuclock reads how much processor time the calling thread has used.
package cpuclock

import "time"

// WallFactor is how many times its time limit a decision may take on the wall
// clock when it is charged by processor time.
const WallFactor = 10

// Charge returns the time to charge for work, given its wall-clock time and its processor
// time. The wall clock is more precise, so it is used unless the thread was clearly kept waiting.
func Charge(wall, cpu time.Duration) time.Duration {
	if wall-cpu > resolution {
		return cpu
	}
	return wall
}
