//go:build unix

package cpuclock

import (
	"time"

	"golang.org/x/sys/unix"
)

const resolution = 100 * time.Microsecond

// Thread returns the processor time of the calling thread, to which the
// goroutine must be locked, and whether the system keeps it.
func Thread() (time.Duration, bool) {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano()), err == nil
}
