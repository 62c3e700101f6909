package external

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/frontier/frontier/games/internal/cpuclock"
)

const memoryInterval = 20 * time.Millisecond

// processList is JOBOBJECT_BASIC_PROCESS_ID_LIST.
type processList struct {
	_, listed uint32
	ids       [maxProcesses]uintptr
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_         [2]uint32
	_         [6]uintptr
	committed uintptr // PagefileUsage
	_         uintptr
}

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// eachProcess calls visit with a handle of each living process.
func (g *group) eachProcess(visit func(windows.Handle)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	list := query[processList](g.job, windows.JobObjectBasicProcessIdList)
	for _, id := range list.ids[:min(list.listed, maxProcesses)] {
		process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
		if err != nil { // it has just ended
			continue
		}
		visit(process)
		_ = windows.CloseHandle(process)
	}
}

// memory returns the bytes that the processes have committed. What they hold in RAM would not
// do: Windows moves a growing program to disk long before a small machine's memory is full.
func (g *group) memory() (total int64) {
	g.eachProcess(func(process windows.Handle) {
		var counters memoryCounters
		_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters)) // one that has ended holds nothing
		total += int64(counters.committed)
	})
	return total
}

// cpu returns the processor time of the living processes, and whether it is known.
func (g *group) cpu() (total time.Duration, known bool) {
	if cpuclock.CycleRate() == 0 {
		return 0, false
	}
	g.eachProcess(func(process windows.Handle) {
		spent, counted := cpuclock.Process(process)
		total += spent
		known = known || counted
	})
	return total, known
}
