package games

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

const (
	recordFormat  = 2
	recordType    = "frontier-record"
	maxRecordSize = 256 << 20
)

// Record is what happened in a match, step by step. It holds the layout too, so
// it needs no other file, and showing it runs no agent. It may be read while the
// match adds to it.
type Record struct {
	Info  Info
	Rules Rules

	game Game
	scan momentScan

	mu      sync.Mutex
	head    recordHead
	history history
	printed int   // the bytes in head.Prints
	err     error // from the first frame that could not be encoded
}

// recordHead is the first line of a stored record. Each later line is a frame.
type recordHead struct {
	Format  int              `json:"format"`
	Type    string           `json:"type"`
	Version string           `json:"version"`
	Layout  layouts.File     `json:"layout"`
	Options Values           `json:"options"` // all of them: a default may change
	Result  Result           `json:"result"`
	Remarks map[int][]string `json:"remarks,omitempty"`
	Blame   map[int][]int    `json:"blame,omitempty"` // the seat at fault in each of the remarks, or -1
	Prints  map[int][]Print  `json:"prints,omitempty"`
}

func newRecord(f *Fixture, first State) *Record {
	r := &Record{Info: f.Info, Rules: f.Rules, game: f.Game, head: recordHead{
		Format: recordFormat, Type: recordType, Version: Version, Layout: f.Layout, Options: f.options,
		Remarks: map[int][]string{}, Blame: map[int][]int{},
	}}
	r.add(first)
	return r
}

func (r *Record) add(s State) {
	frame, err := json.Marshal(s.Frame())
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("step %d cannot be recorded: %w", r.history.count, err)
	}
	r.history.add(frame, s)
}

func (r *Record) remark(step, blamed int, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.head.Remarks[step] = append(r.head.Remarks[step], text)
	r.head.Blame[step] = append(r.head.Blame[step], blamed)
}

func (r *Record) setResult(result Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.head.Result = result
}

// Steps returns the number of steps recorded.
func (r *Record) Steps() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.history.count - 1
}

// Result returns the result of the match.
func (r *Record) Result() Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.head.Result
}

// Remarks returns what the referee had to say of a step, counted from 1.
func (r *Record) Remarks(step int) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.head.Remarks[step])
}

// At returns the position after the given number of steps, which is clamped to the
// range that the record has.
func (r *Record) At(step int) State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.history.at(max(0, min(step, r.history.count-1)))
}

// Save writes the record to a file, replacing it whole or not at all. A name with the
// extension of the Rules' [Exporter] asks for the course's own form.
func (r *Record) Save(path string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := cmp.Or(r.err, CheckRecordPath(r.Rules, path)); err != nil {
		return err
	}
	if exporter := exporterFor(r.Rules, path); exporter != nil {
		return writeRecord(path, func(file io.Writer) error { return exporter.Export(file, r.positions) })
	}
	head, err := json.Marshal(r.head)
	if err != nil {
		return err
	}
	size := len(head) + 1
	err = writeRecord(path, func(file io.Writer) error {
		out := bufio.NewWriterSize(file, 64<<10) // Flush reports its first error
		_, _ = out.Write(append(head, '\n'))
		for _, frame := range r.history.frames(0, r.head.Result.Steps) {
			_, _ = out.Write(frame)
			_ = out.WriteByte('\n')
			size += len(frame) + 1
		}
		return out.Flush()
	})
	if err == nil && size > maxRecordSize {
		return fmt.Errorf("the record %s is written, but is larger than the %d MiB that can be replayed; lower --max-steps", path, maxRecordSize>>20)
	}
	return err
}

// writeRecord streams a record into a file, which it replaces whole or not at all.
func writeRecord(path string, write func(io.Writer) error) error {
	if err := input.ReplaceFileFunc(path, write); err != nil {
		return fmt.Errorf("cannot write the record %s: %w", path, input.WithoutPath(err))
	}
	return nil
}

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
