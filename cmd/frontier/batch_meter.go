package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
)

// batchMeter shows a batch's progress: as a bar on a terminal, and elsewhere as
// a plain line now and then. It prints no escape codes, which the classic Windows
// console would show as text, and so no colour that a background could hide.
type batchMeter struct {
	w        io.Writer
	name     string
	terminal *os.File // nil if w is none
	stop     chan struct{}
	stopped  sync.WaitGroup

	mu      sync.Mutex
	began   time.Time // zero until the batch has started
	updated time.Time
	latest  experiments.Progress
	drawn   int // the columns that the status takes
}

func newBatchMeter(w io.Writer, name string) *batchMeter {
	m := &batchMeter{w: w, name: input.Printable(name), stop: make(chan struct{})}
	every := 30 * time.Second
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		m.terminal = file
		every = 100 * time.Millisecond
	}
	m.stopped.Go(func() {
		ticker := time.NewTicker(every)
		defer ticker.Stop()
		for {
			select {
			case <-m.stop:
				return
			case <-ticker.C:
				m.mu.Lock()
				m.show()
				m.mu.Unlock()
			}
		}
	})
	return m
}

func (m *batchMeter) update(p experiments.Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest = p
	m.updated = time.Now()
	if !m.began.IsZero() {
		return
	}
	m.began = m.updated
	switch {
	case p.Resumed == p.Total:
		m.printf("%s: nothing to run, %d of %d done already\n", m.name, p.Done, p.Total)
	case p.Resumed > 0:
		m.printf("%s: %d to run, %d of %d done already\n", m.name, p.Total-p.Done, p.Done, p.Total)
	default:
		m.printf("%s: %d to run\n", m.name, p.Total)
	}
	if m.terminal != nil {
		m.show()
	}
}

func (m *batchMeter) show() {
	if m.began.IsZero() {
		return
	}
	p := m.latest
	text := fmt.Sprintf("%d/%d runs, %s", p.Done, p.Total, timeLeftText(p.Left-time.Since(m.updated), time.Since(m.began)))
	if m.terminal == nil {
		m.printf("%s\n", text)
		return
	}
	const textRoom, longestBar = 46, 40
	width := cmp.Or(terminalWidth(m.terminal), 80)
	length := min(max(width-textRoom, 8), longestBar)
	done := min(length*p.Done/max(p.Total, 1), length)
	m.drawStatus(strings.Repeat("█", done) + strings.Repeat("░", length-done) + " " + text)
}

// timeLeftText gives the time left or, while there is no estimate, the time so far.
func timeLeftText(left, spent time.Duration) string {
	if left <= 0 {
		return spent.Round(time.Second).String() + " so far"
	}
	return "about " + max(left.Round(time.Second), time.Second).String() + " left"
}

// setStatus replaces the terminal's last line. Without a terminal it prints nothing.
func (m *batchMeter) setStatus(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drawStatus(text)
}

func (m *batchMeter) drawStatus(text string) {
	if m.terminal == nil {
		return
	}
	room := cmp.Or(terminalWidth(m.terminal), 80) - 1 // the last column would start a new line
	text = ansi.Truncate(text, room, "")
	width := ansi.StringWidth(text)
	m.printf("\r%s%s\r", text, strings.Repeat(" ", max(min(m.drawn, room)-width, 0)))
	m.drawn = width
}

func (m *batchMeter) close() {
	close(m.stop)
	m.stopped.Wait()
	m.setStatus("")
}

func (m *batchMeter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(m.w, format, args...) // a batch goes on even if its output is closed
}
