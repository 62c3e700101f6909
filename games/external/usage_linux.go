package external

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const memoryInterval = 20 * time.Millisecond

// setTag makes tag the program's limit on file locks, which Linux ignores and descendants
// inherit. The environment alone will not do: a process can be started without one, and
// shows none while it is being loaded.
func (g *group) setTag(tag uint64) {
	_ = unix.Prlimit(g.pid, unix.RLIMIT_LOCKS, &unix.Rlimit{Cur: tag, Max: unix.RLIM_INFINITY}, nil) // the environment has it too
}

// processIDs returns the program's process and its descendants.
func (g *group) processIDs() []int {
	pids := []int{g.pid}
	for i := 0; i < len(pids) && len(pids) < maxProcesses; i++ {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pids[i])) // the pattern is good
		for _, list := range lists {
			text, _ := os.ReadFile(list) // a thread may have ended
			for field := range strings.FieldsSeq(string(text)) {
				if pid, err := strconv.Atoi(field); err == nil {
					pids = append(pids, pid)
				}
			}
		}
	}
	return pids
}

// memory returns the bytes that the processes hold in RAM.
func (g *group) memory() (total int64) {
	for _, pid := range g.processIDs() {
		var size, resident int64
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)) // one that has ended holds nothing
		_, _ = fmt.Sscan(string(text), &size, &resident)
		total += resident * int64(os.Getpagesize())
	}
	return total
}

// cpu returns the processor time of the processes, with that of their children who have ended, and whether it is known.
func (g *group) cpu() (total time.Duration, known bool) {
	for _, pid := range g.processIDs() {
		const schedulerClock = 2
		var now unix.Timespec
		if unix.ClockGettime(^int32(pid)<<3|schedulerClock, &now) == nil { // as clock_getcpuclockid makes it
			total += time.Duration(now.Nano()) + endedChildrenTime(pid)
			known = true
		}
	}
	return total, known
}

// endedChildrenTime returns the processor time of the children that a process has waited for.
func endedChildrenTime(pid int) time.Duration {
	const tick = 10 * time.Millisecond
	const first = 13 // of cutime and cstime, among the fields after the name

	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // it may have ended
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	if len(fields) < first+2 {
		return 0
	}
	user, _ := strconv.Atoi(fields[first])
	system, _ := strconv.Atoi(fields[first+1])
	return time.Duration(user+system) * tick
}
