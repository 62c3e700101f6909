// Package cpuclock times decisions finely, and without the time that they spend waiting for a processor.
//
// Unix has a fine clock of processor time. Windows' own moves in ticks of 15.6 ms, so there the
// processor's cycles are counted. Where those do not tell the time, which is on ARM and under
// Wine, it is estimated from the ticks and the wall clock. frontier_clock.py does the same in Python.
package cpuclock

import (
	"sync"
	"time"
)

// WallFactor is how many times its time limit a decision may take on the wall
// clock when it is charged by processor time.
const WallFactor = 10

// chargeFinely is Charge for a fine clock of processor time. The wall clock is cheaper to read, and so
// disturbs a short decision less. It is used unless the thread was clearly kept waiting.
func chargeFinely(wall, cpu time.Duration) time.Duration {
	const noise = 100 * time.Microsecond
	if wall-cpu > noise {
		return cpu
	}
	return wall
}

// cycleRate returns how many cycles a running thread counts in a second, or 0 if it counts none.
// A thread that is interrupted counts fewer, so the answer is the highest of several short trials.
func cycleRate(now func() time.Duration, cycles func() uint64) (rate float64) {
	const trials, length = 10, 200 * time.Microsecond
	for range trials {
		began := now()
		before := cycles()
		for now()-began < length {
			continue
		}
		counted := cycles() - before
		rate = max(rate, float64(counted)/(now()-began).Seconds())
	}
	return rate
}

const (
	// tick is the longest step of Windows' clock of processor time.
	tick = time.Second / 64
	// shortSpan is less than a thread waits once it has lost its processor.
	shortSpan = 500 * time.Microsecond
	// memory is the wall-clock time after which a span counts half as much towards an estimate.
	memory = time.Second
)

// estimator works out processor time from a clock that moves in ticks. The ticks say little about one
// span, but over many they give the share of the time for which we have had a processor.
type estimator struct {
	mu        sync.Mutex
	wall, cpu time.Duration // of the recent spans that were not short
}

// charge returns that share of a span's wall-clock time, kept within a tick of its processor time.
func (e *estimator) charge(wall, cpu time.Duration) time.Duration {
	if wall < shortSpan {
		return wall
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for e.wall > memory {
		e.wall /= 2
		e.cpu /= 2
	}
	e.wall += wall
	e.cpu += cpu
	share := float64(e.cpu+tick/2) / float64(e.wall) // with half a tick, since one may be about to come
	estimate := time.Duration(share * float64(wall))
	return min(wall, cpu+tick, max(estimate, cpu-tick))
}
