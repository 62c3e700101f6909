package external

import "time"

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
