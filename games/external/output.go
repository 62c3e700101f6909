package external

import (
	"bytes"
	"fmt"
	"os"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	// maxOutput is how much of what a program prints in one match is passed on.
	maxOutput  = 16 << 20
	tailLength = 2 << 10
	// marker is a byte that is never part of UTF-8 text. See printPipe.
	marker = 0xff
)

// output is where a program's prints go, over all its processes.
type output struct {
	print func(string)

	mu    sync.Mutex
	total int
	last  []byte
}

func (o *output) write(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.last = append(o.last, data[max(0, len(data)-tailLength):]...)
	o.last = o.last[max(0, len(o.last)-tailLength):]
	if len(data) == 0 || o.total > maxOutput {
		return
	}
	o.print(string(bytes.ToValidUTF8(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\ufffd"))))
	o.total += len(data)
	if o.total > maxOutput {
		o.print(fmt.Sprintf("\n(the agent has printed %d MB; the rest is dropped)\n", maxOutput>>20))
	}
}

// tail returns the end of what was printed, which may say why a program died.
func (o *output) tail() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return string(bytes.ToValidUTF8(o.last, nil))
}

// printPipe is a child's standard error. We hold its writing end too: a marker sent
// through it comes out after everything that was printed before.
type printPipe struct {
	to     *os.File
	marked chan struct{}
}

func readPrints(from, to *os.File, out *output) *printPipe {
	p := &printPipe{to: to, marked: make(chan struct{}, 1)}
	go func() {
		defer func() { _ = from.Close() }()
		buffer := make([]byte, 64<<10)
		incomplete := 0
		for {
			n, err := from.Read(buffer[incomplete:])
			if err != nil {
				return
			}
			data := buffer[:incomplete+n]
			whole := wholeRunes(data)
			marked := bytes.IndexByte(data, marker) >= 0
			out.write(bytes.ReplaceAll(data[:whole], []byte{marker}, nil))
			incomplete = copy(buffer, data[whole:])
			if marked {
				select {
				case p.marked <- struct{}{}:
				default:
				}
			}
		}
	}()
	return p
}

// wholeRunes returns the length of data without a character that the read cut in two.
func wholeRunes(data []byte) int {
	for i := len(data) - 1; i >= max(0, len(data)-utf8.UTFMax); i-- {
		if utf8.RuneStart(data[i]) && !utf8.FullRune(data[i:]) {
			return i
		}
	}
	return len(data)
}

func (p *printPipe) drain() {
	select {
	case <-p.marked: // the program printed one itself
	default:
	}
	if _, err := p.to.Write([]byte{marker}); err == nil {
		select {
		case <-p.marked:
		case <-time.After(exitTimeout):
		}
	}
}

func (p *printPipe) close() {
	p.drain()
	_ = p.to.Close()
}
