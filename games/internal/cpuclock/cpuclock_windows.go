package cpuclock

import (
	"os"
	"runtime"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32                  = windows.NewLazySystemDLL("kernel32.dll")
	queryPerformanceCounter   = kernel32.NewProc("QueryPerformanceCounter")
	queryPerformanceFrequency = kernel32.NewProc("QueryPerformanceFrequency")
	queryThreadCycleTime      = kernel32.NewProc("QueryThreadCycleTime")
	queryProcessCycleTime     = kernel32.NewProc("QueryProcessCycleTime")
	getThreadTimes            = kernel32.NewProc("GetThreadTimes")
)

var counterRate = sync.OnceValue(func() (rate int64) {
	_, _, _ = queryPerformanceFrequency.Call(uintptr(unsafe.Pointer(&rate))) // it cannot fail since Windows XP
	return rate
})

// Wall reads a fine wall clock, which time.Now is not here. Only the difference of two readings has a meaning.
func Wall() time.Duration {
	rate := counterRate()
	var count int64
	_, _, _ = queryPerformanceCounter.Call(uintptr(unsafe.Pointer(&count))) // nor can this
	return time.Duration(count/rate)*time.Second + time.Duration(count%rate)*time.Second/time.Duration(rate)
}

// CycleRate returns the cycles that Windows counts for a second of processor time, or 0 if they do not tell the time.
func CycleRate() float64 { return measuredCycleRate() }

var measuredCycleRate = sync.OnceValue(func() float64 {
	// On x86 the count is of the time-stamp counter, whose rate is fixed. On ARM it follows the
	// processor's changing speed. The variable names the real processor to an emulated program too.
	if runtime.GOARCH == "arm64" || strings.HasPrefix(os.Getenv("PROCESSOR_IDENTIFIER"), "ARM") {
		return 0
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return cycleRate(Wall, func() uint64 {
		count, _ := cycles(queryThreadCycleTime, windows.CurrentThread()) // Wine counts none
		return count
	})
})

func cycles(query *windows.LazyProc, of windows.Handle) (count uint64, known bool) {
	ok, _, _ := query.Call(uintptr(of), uintptr(unsafe.Pointer(&count)))
	return count, ok != 0
}

func timeOfCycles(query *windows.LazyProc, of windows.Handle) (time.Duration, bool) {
	rate := CycleRate()
	if rate == 0 {
		return 0, false
	}
	count, known := cycles(query, of)
	return time.Duration(float64(count) / rate * float64(time.Second)), known
}

// Process returns the processor time of a process, and whether its cycles tell that.
func Process(process windows.Handle) (time.Duration, bool) {
	return timeOfCycles(queryProcessCycleTime, process)
}

// Thread returns the processor time of the calling thread, to which the
// goroutine must be locked, and whether the system keeps it.
func Thread() (time.Duration, bool) {
	if CycleRate() > 0 {
		return timeOfCycles(queryThreadCycleTime, windows.CurrentThread())
	}
	var created, exited, kernel, user windows.Filetime
	ok, _, _ := getThreadTimes.Call(uintptr(windows.CurrentThread()),
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return span(kernel) + span(user), ok != 0
}

func span(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}

// allThreads is shared, since a busy machine keeps all of them waiting alike.
var allThreads estimator

// Charge returns the time to charge for work, given how far Wall and Thread moved during it.
func Charge(wall, cpu time.Duration) time.Duration {
	if CycleRate() > 0 {
		return chargeFinely(wall, cpu)
	}
	return allThreads.charge(wall, cpu)
}
