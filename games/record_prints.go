package games

import (
	"slices"
	"strings"
)

// A record keeps only the start of what agents print. These are the most bytes for one seat in one step, and in all.
const (
	maxPrintedInStep = 4 << 10
	maxPrinted       = 4 << 20
)

// Print is what the agent at one seat printed in one step.
type Print struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
}

// print passes on what a seat has printed, from any goroutine. A traceback is kept
// however much came before it.
func (m *Match) print(seat int, text string, traceback bool) {
	if m.conduct.Print != nil {
		m.conduct.Print(seat, text)
	}
	if m.record != nil {
		m.record.print(int(m.printStep.Load()), seat, text, traceback)
	}
}

func (r *Record) print(step, seat int, text string, keepAll bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.printed >= maxPrinted && !keepAll {
		return
	}
	if r.head.Prints == nil {
		r.head.Prints = map[int][]Print{}
	}
	i := slices.IndexFunc(r.head.Prints[step], func(p Print) bool { return p.Seat == seat })
	if i < 0 {
		i = len(r.head.Prints[step])
		r.head.Prints[step] = append(r.head.Prints[step], Print{Seat: seat})
	}
	p := &r.head.Prints[step][i]
	room := min(maxPrintedInStep-len(p.Text), maxPrinted-r.printed)
	if room < 0 && !keepAll {
		return
	}
	if len(text) > room && !keepAll {
		text = strings.ToValidUTF8(text[:room], "") + "\n(the rest was not kept)\n"
	}
	p.Text += text
	r.printed += len(text)
}

// Prints returns what agents printed while they decided a step, counted from 1. What
// they printed when shown the last position belongs to the step after the last.
func (r *Record) Prints(step int) []Print {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.head.Prints[step])
}

// HasPrints reports whether any agent has printed.
func (r *Record) HasPrints() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.head.Prints) > 0
}
