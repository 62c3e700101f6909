package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// leastHeadroom is the garbage that a batch may make between two collections, however
	// little it holds. By Go's default it would collect every few games, and stop all cores for it.
	leastHeadroom = 64 << 20
	smallestHeap  = 4 << 20 // Go takes a smaller heap for this size
	// From manyRuns on, the heap is mostly results, and may grow by only thriftyPercent between
	// two collections. A smaller batch's is mostly searches, which more collections would slow.
	manyRuns, thriftyPercent = 50_000, 25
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
	var mu sync.Mutex
	var adjust func(struct{})
	before, undone := debug.SetGCPercent(100), false
	adjust = func(struct{}) {
		mu.Lock()
		defer mu.Unlock()
		if undone {
			return
		}
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		least := uint64(100)
		if runs >= manyRuns {
			least = thriftyPercent
		}
		debug.SetGCPercent(int(max(least, 100*headroom/max(smallestHeap, live[0].Value.Uint64()))))
		runtime.AddCleanup(new(*int), adjust, struct{}{}) // runs after the next collection
	}
	adjust(struct{}{})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		undone = true
		debug.SetGCPercent(before)
	}
}
