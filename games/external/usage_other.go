//go:build unix && !linux

package external

import (
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// memoryInterval is long, since each look starts a process.
const memoryInterval = 250 * time.Millisecond

// setTag does nothing: there is no /proc here to find a tag in.
func (g *group) setTag(uint64) {}

// memory returns the bytes that the program's process group holds in RAM.
func (g *group) memory() (total int64) {
	out, _ := exec.Command("/bin/ps", "-o", "rss=", "-g", strconv.Itoa(g.pid)).Output() // without ps there is no limit
	for field := range strings.FieldsSeq(string(out)) {
		kilobytes, _ := strconv.ParseInt(field, 10, 64)
		total += kilobytes << 10
	}
	return total
}

// cpu is not known from outside here. A stand-in reports its own.
func (g *group) cpu() (time.Duration, bool) { return 0, false }
