//go:build unix

package cpuclock

import (
	"time"

	"golang.org/x/sys/unix"
)

var start = time.Now()

// Wall reads a fine wall clock. Only the difference of two readings has a meaning.
func Wall() time.Duration { return time.Since(start) }

// Thread returns the processor time of the calling thread, to which the
// goroutine must be locked, and whether the system keeps it.
func Thread() (time.Duration, bool) {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano()), err == nil
}

// Charge returns the time to charge for work, given how far Wall and Thread moved during it.
func Charge(wall, cpu time.Duration) time.Duration { return chargeFinely(wall, cpu) }

// CycleRate is 0, since only Windows needs cycles to tell the time.
func CycleRate() float64 { return 0 }
