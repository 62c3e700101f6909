package cpuclock

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const resolution = 32 * time.Millisecond // two ticks of the scheduler

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

// Thread returns the processor time of the calling thread, to which the
// goroutine must be locked, and whether the system keeps it.
func Thread() (time.Duration, bool) {
	var created, exited, kernel, user windows.Filetime
	ok, _, _ := getThreadTimes.Call(uintptr(windows.CurrentThread()),
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return span(kernel) + span(user), ok != 0
}

func span(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
