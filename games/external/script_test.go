//go:build unix

package external

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Script replaces every program, for the rest of a test, by one without a process that says
// it is ready, writes the replies and ends. It calls started for each.
func Script(t *testing.T, replies string, started func()) {
	real := startProgram
	t.Cleanup(func() { startProgram = real })
	startProgram = func(*Agent) (*child, error) {
		c := &child{
			group: &group{kill: func() {}}, cmd: &exec.Cmd{Process: &os.Process{}}, prints: &printPipe{},
			input: make(chan []byte), lines: make(chan []byte, 4), exited: make(chan struct{}), stopped: make(chan struct{}),
		}
		c.closeInput = sync.OnceFunc(func() { close(c.input) })
		close(c.exited)
		go c.write(nil)
		go c.read(strings.NewReader(`{"type":"ready"}` + "\n" + replies))
		started()
		return c, nil
	}
}
