package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/term"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
)

// batchMeter shows a batch's progress: as a bar on a terminal, and elsewhere as
// a plain line now and then.
type batchMeter struct {
	w        io.Writer
	name     string
	terminal *os.File // nil if w is none
	bar      progress.Model
	stop     chan struct{}
	stopped  sync.WaitGroup

	mu      sync.Mutex
	began   time.Time // zero until the batch has started
	updated time.Time
	latest  experiments.Progress
}

func newBatchMeter(w io.Writer, name string) *batchMeter {
	m := &batchMeter{w: w, name: input.Printable(name), stop: make(chan struct{})}
	every := 30 * time.Second
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		colours := termenv.NewOutput(file).EnvColorProfile()
		m.terminal = file
		every = 100 * time.Millisecond
		m.bar = progress.New(progress.WithSolidFill("#56b4e9"), progress.WithoutPercentage(), progress.WithColorProfile(colours))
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
	m.bar.Width = min(max(width-textRoom, 8), longestBar)
	m.setStatus(ansi.Truncate(m.bar.ViewAs(float64(p.Done)/float64(p.Total))+" "+text, width-1, ""))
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
	if m.terminal != nil {
		m.printf("\r%s%s", text, ansi.EraseLineRight)
	}
}

func (m *batchMeter) close() {
	close(m.stop)
	m.stopped.Wait()
	m.setStatus("")
}

func (m *batchMeter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(m.w, format, args...) // a batch goes on even if its output is closed
}
