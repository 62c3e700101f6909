package games

import (
	"runtime"
	"time"

	"github.com/frontier/frontier/games/internal/cpuclock"
)

// MostSlowdown is the greatest factor by which a wait is stretched for a busy machine.
const MostSlowdown = cpuclock.WallFactor

// Stretch returns how long to wait, on this machine as busy as it now is, for work that takes d when it is idle.
// It computes for a moment, and sees how much of that time it was given the processor.
func Stretch(d time.Duration) time.Duration {
	const sample = 40 * time.Millisecond
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	before, known := cpuclock.Thread()
	if !known {
		return d
	}
	var used time.Duration
	for used < sample && time.Since(began) < MostSlowdown*sample {
		now, _ := cpuclock.Thread()
		used = now - before
	}
	slowdown := float64(time.Since(began)) / float64(max(used, sample))
	return time.Duration(float64(d) * min(max(1, slowdown), MostSlowdown))
}
