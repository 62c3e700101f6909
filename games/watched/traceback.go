package watched

import (
	"regexp"
	"sync"
)

// keptOutput is how many bytes of the end of a program's output are kept, at least.
const keptOutput = 256 << 10

// traceback matches what Python prints of an error: indented lines, and then the error itself. That of a syntax error has no heading.
var traceback = regexp.MustCompile(`(?m)(?:Traceback \(most recent call last\):\r?\n|^  File ".*\n)(?: .*\n)*.*\n`)

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	if len(t.data) > 2*keptOutput {
		t.data = append(t.data[:0], t.data[len(t.data)-keptOutput:]...)
	}
	return len(data), nil
}

// lastTraceback returns "" if there is none.
func (t *tail) lastTraceback() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	found := traceback.FindAll(t.data, -1)
	if found == nil {
		return ""
	}
	return string(found[len(found)-1])
}
