package external

import "time"

// maxProcesses is how many of a program's processes are looked at, where they are listed one by one.
const maxProcesses = 256

// memoryLimit is the most bytes that a program's processes may hold.
type memoryLimit struct {
	bytes   int64
	checked time.Time
}

// exceededBy reports whether the processes hold more. It looks only once in every memoryInterval.
func (l *memoryLimit) exceededBy(g *group) bool {
	if time.Since(l.checked) < memoryInterval {
		return false
	}
	l.checked = time.Now()
	return g.memory() > l.bytes
}
