package trace

import "sort"

// A log keeps its events in pages, so that growing never copies much, and a
// checkpoint at the start of each, so that no question needs more than one page.
const pageSize = 1024

// Log is an append-only list of events. A position in it is the number of events
// that have happened, from 0 to Len. The zero Log holds nothing: see NewLog.
// A Log is not safe for concurrent use.
type Log struct {
	pages       [][]Event
	checkpoints []Tally
	total       Tally
	length      int
	capacity    int
}

// Tally is the running totals at one position.
type Tally struct {
	counts       [kinds]int32
	Steps        int // begun so far
	Frontier     int
	PeakFrontier int
}

// Count returns the number of events of a kind.
func (t *Tally) Count(kind Kind) int { return int(t.counts[kind]) }

func (t *Tally) add(e *Event) {
	t.counts[e.Kind]++
	if e.Opens {
		t.Steps++
	}
	switch e.Kind {
	case Round:
		t.Frontier = 0
	case Push:
		t.Frontier++
		t.PeakFrontier = max(t.PeakFrontier, t.Frontier)
	case Pop, Evict:
		t.Frontier--
	}
}

// NewLog returns a log that takes at most capacity events, of 32 bytes each.
func NewLog(capacity int) *Log { return &Log{capacity: capacity} }

// Append adds an event, or returns false if the log is full.
func (l *Log) Append(e Event) bool {
	if l.length >= l.capacity {
		return false
	}
	if l.length%pageSize == 0 {
		var page []Event // the first grows as needed: most decisions are short
		if l.length > 0 {
			page = make([]Event, 0, pageSize)
		}
		l.pages = append(l.pages, page)
		l.checkpoints = append(l.checkpoints, l.total)
	}
	last := &l.pages[len(l.pages)-1]
	*last = append(*last, e)
	l.total.add(&e)
	l.length++
	return true
}

// Len returns the number of events.
func (l *Log) Len() int { return l.length }

// At returns event i, counted from 0: the one that leads to position i+1.
func (l *Log) At(i int) Event { return l.pages[i/pageSize][i%pageSize] }

// Tally returns the totals at a position.
func (l *Log) Tally(position int) Tally {
	if position >= l.length {
		return l.total
	}
	t, page := l.checkpoints[position/pageSize], l.pages[position/pageSize]
	for i := range position % pageSize {
		t.add(&page[i])
	}
	return t
}

// End returns the position at which a step is complete. Step 0 is whatever comes
// before the first event that opens a step.
func (l *Log) End(step int) int {
	if step >= l.total.Steps {
		return l.length
	}
	step = max(step, 0)
	p := sort.Search(len(l.checkpoints), func(p int) bool { return l.checkpoints[p].Steps > step }) - 1
	begun := l.checkpoints[p].Steps
	for i := range l.pages[p] {
		if l.pages[p][i].Opens {
			begun++
			if begun > step {
				return p*pageSize + i
			}
		}
	}
	return l.length
}
