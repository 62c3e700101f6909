package games

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/moby/sys/atomicwriter"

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
	Prints  map[int][]Print  `json:"prints,omitempty"`
}

func newRecord(f *Fixture, first State) *Record {
	r := &Record{Info: f.Info, Rules: f.Rules, head: recordHead{
		Format: recordFormat, Type: recordType, Version: Version, Layout: f.Layout, Options: f.options,
		Remarks: map[int][]string{},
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

func (r *Record) remark(step int, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.head.Remarks[step] = append(r.head.Remarks[step], text)
}

func (r *Record) conclude(result Result) {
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

// At returns the position after the given number of steps, which is held to the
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
		return r.export(exporter, path)
	}
	head, err := json.Marshal(r.head)
	if err != nil {
		return err
	}
	size := len(head) + 1
	err = replaceFile(path, func(file io.Writer) error {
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

// replaceFile streams a record into a file, which it replaces whole or not at all.
func replaceFile(path string, write func(io.Writer) error) error {
	file, err := atomicwriter.New(path, 0o644)
	if err == nil {
		err = errors.Join(write(file), file.Close()) // after a failed write, Close replaces nothing
	}
	if err != nil {
		return fmt.Errorf("cannot write the record %s: %w", path, err)
	}
	return nil
}

// OpenRecord reads a record that Save wrote, and checks every step of it.
func OpenRecord(path string, catalog Catalog) (*Record, error) {
	if isPickle(path) {
		return nil, input.At(path, 0, "a pickle is for Python's training scripts; to watch a game, record it to a file that ends in .jsonl")
	}
	text, err := input.ReadFile(path, maxRecordSize)
	if err != nil {
		return nil, err
	}
	var r *Record
	var s State
	var frame json.RawMessage
	number, stored, read := 0, 0, 0 // the last two are places in the text, whose pieces become the blocks
	for line := range strings.Lines(text) {
		if number, read = number+1, read+len(line); strings.TrimSpace(line) == "" {
			continue
		}
		frame = append(frame[:0], strings.TrimSpace(line)...)
		switch {
		case r == nil:
			if r, err = openHead(frame, catalog); err != nil {
				return nil, input.At(path, number, "%v", err)
			}
			stored = read
			continue
		case s == nil:
			s, err = r.Rules.Resume(frame)
		default:
			err = s.Redo(frame)
		}
		if err != nil {
			return nil, input.At(path, number, "the record is damaged (%v); record the game again", err)
		}
		if r.history.reach(s) {
			r.history.blocks, stored = append(r.history.blocks, text[stored:read]), read
		}
	}
	switch {
	case r == nil:
		return nil, input.At(path, 0, "the file is empty; %s", howToRecord)
	case s == nil || r.Steps() != r.head.Result.Steps:
		return nil, input.At(path, number, "the record holds %d steps of %d; copy or record it again", max(0, r.Steps()), r.head.Result.Steps)
	}
	r.history.open = []byte(text[stored:])
	return r, nil
}

const howToRecord = "make a record with `frontier run GAME --record FILE`"

func openHead(line []byte, catalog Catalog) (*Record, error) {
	var head recordHead
	err := json.Unmarshal(line, &head)
	switch {
	case head.Type == recordType && head.Format > recordFormat:
		return nil, fmt.Errorf("the record has format %d and this Frontier reads up to %d; update Frontier", head.Format, recordFormat)
	case err != nil && bytes.Contains(line, []byte(`"`+recordType+`"`)):
		return nil, fmt.Errorf("the record is damaged (%w); record the game again", err)
	case err != nil || head.Type != recordType || len(head.Result.Players) == 0:
		return nil, fmt.Errorf("this is not a Frontier record; %s", howToRecord)
	}
	game, err := catalog.Find(head.Result.Game)
	if err != nil {
		return nil, err
	}
	r := &Record{Info: game.Info(), head: head}
	options, err := CheckOptions(r.Info.Name, r.Info.Options, r.Info.WithImplied(head.Options))
	if err != nil {
		return nil, err
	}
	r.Rules, err = loadRecorded(game, head, options)
	if err == nil {
		r.head.Result.Edition = r.Rules.Traits().Edition
	}
	return r, err
}

// loadRecorded reads a record's layout as it was read when the record was made.
func loadRecorded(game Game, head recordHead, options Values) (Rules, error) {
	seats := len(head.Result.Players)
	loader, readsOtherwise := game.(Format1Loader)
	if head.Format > 1 || !readsOtherwise {
		return game.Load(head.Layout, options, seats)
	}
	rules, err := loader.LoadFormat1(head.Layout, options, seats)
	if err != nil {
		return nil, fmt.Errorf("the record is damaged (%w); record the game again", err)
	}
	return rules, nil
}
