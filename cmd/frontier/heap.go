package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// leastHeadroom is the garbage that a game, a batch or a program's trace may make between two collections, however
	// little it holds. By Go's default it would collect every few games, and stop all cores for it.
	leastHeadroom = 64 << 20
	smallestHeap  = 4 << 20 // Go takes a smaller heap for this size
	// From manyRuns on, the heap is mostly results, and may grow by only largeBatchPercent between
	// two collections. A smaller batch's is mostly searches, which more collections would slow.
	manyRuns          = 50_000
	largeBatchPercent = 25
	// headroomPerRun lets the headroom grow with a very large batch. Every collection reads all
	// the results, so their number must not grow with the batch too.
	headroomPerRun = 256
)

// collectSeldom keeps at least leastHeadroom until undo is called, unless the user has set GOGC.
func collectSeldom(runs int) (undo func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	headroom := uint64(max(leastHeadroom, runs*headroomPerRun))
	least := uint64(100)
	if runs >= manyRuns {
		least = largeBatchPercent
	}
	wanted := func() int {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		return int(max(least, 100*headroom/max(smallestHeap, live[0].Value.Uint64())))
	}
	percent := wanted()
	before := debug.SetGCPercent(percent)
	done := make(chan struct{})
	var watching sync.WaitGroup
	// By the clock, since on busy cores a cleanup may run long after its collection, and
	// meanwhile a percentage meant for a small heap would apply to a large one.
	watching.Go(func() {
		ticks := time.Tick(20 * time.Millisecond)
		for {
			select {
			case <-done:
				return
			case <-ticks:
				if next := wanted(); next != percent {
					percent = next
					debug.SetGCPercent(percent)
				}
			}
		}
	})
	return func() {
		close(done)
		watching.Wait()
		debug.SetGCPercent(before)
	}
}
