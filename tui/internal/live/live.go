// Package live plays a match in the background for a screen, one step at a time.
package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
)

// Match is a match as a screen sees it. Its fields and methods are for the
// screen's goroutine; the agents run on another.
type Match struct {
	Fixture *games.Fixture
	Record  *games.Record // nil until the match has started
	Busy    bool
	Over    bool // also after Cancel or an error

	err     error
	ctx     context.Context
	cancel  context.CancelFunc
	mu      sync.Mutex // held while the match is in use
	match   *games.Match
	steps   int
	pending atomic.Pointer[pendingStep] // nil between steps
}

// pendingStep is a step for which the agents are being waited for.
type pendingStep struct {
	step  int
	since time.Time
}

type doneMsg struct {
	of     *Match
	record *games.Record
	over   bool
	err    error
}

// Start returns a busy match, and the command that starts its agents. If it is watched, its steps may be given a Watch.
func Start(fixture *games.Fixture, watched bool) (*Match, tea.Cmd) {
	m := &Match{Fixture: fixture}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m, m.work(func() (err error) {
		m.match, err = fixture.Start(games.Conduct{Record: true, Watched: watched})
		return err
	})
}

// Step returns the command that plays up to the given number of steps, or nil if
// the match is busy or over.
func (m *Match) Step(input games.StepInput, steps int) tea.Cmd {
	if m.Busy || m.Over {
		return nil
	}
	return m.work(func() (err error) {
		defer m.pending.Store(nil)
		for i := 0; i < steps && err == nil && !m.match.Over(); i++ {
			m.steps++
			m.pending.Store(&pendingStep{m.steps, time.Now()})
			err = m.match.Step(m.ctx, input)
		}
		return err
	})
}

// Waiting returns the step that is being played and for how long it has been, or zeros.
func (m *Match) Waiting() (step int, since time.Duration) {
	if q := m.pending.Load(); q != nil {
		return q.step, time.Since(q.since)
	}
	return 0, 0
}

func (m *Match) work(job func() error) tea.Cmd {
	m.Busy = true
	return func() tea.Msg {
		m.mu.Lock()
		defer m.mu.Unlock()
		msg := doneMsg{of: m, err: m.ctx.Err()}
		if msg.err == nil {
			msg.err = job()
		}
		msg.over = msg.err != nil
		if m.match != nil {
			msg.record, msg.over = m.match.Record(), msg.over || m.match.Over()
		}
		return msg
	}
}

// Update reports whether msg says that the match has started or stepped.
func (m *Match) Update(msg tea.Msg) bool {
	done, ok := msg.(doneMsg)
	if !ok || done.of != m {
		return false
	}
	m.Record = done.record
	m.err = done.err
	m.Over = done.over
	m.Busy = false
	return true
}

// Cancel stops the thinking in progress, and with it the match.
func (m *Match) Cancel() { m.cancel() }

// Cancelled reports whether Cancel has ended the match.
func (m *Match) Cancelled() bool { return m.err != nil && m.ctx.Err() != nil }

// Failure returns why the match could not start, if it could not.
func (m *Match) Failure() error {
	if m.Cancelled() {
		return nil
	}
	return m.err
}

// Close cancels the match, waits for its agents to stop, and releases them.
func (m *Match) Close() {
	m.cancel()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.match != nil {
		m.match.Close()
		m.match = nil
	}
}
