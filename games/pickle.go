package games

import (
	"bytes"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// pickler is implemented by Rules whose course keeps a game as a Python pickle.
type pickler interface {
	// Pickle writes the course's record of a game from its positions, the first one
	// first. Each holds only until the next.
	Pickle(w io.Writer, positions iter.Seq[State]) error
}

// pickleMark is near the start of a course's record, and tells it from a pickled model.
const pickleMark = "record_format_version"

func isPickle(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pickle") }

// CheckRecordPath refuses a name under which [Record.Save] cannot keep a game of these rules,
// or would replace a file that is no record.
func CheckRecordPath(rules Rules, path string) error {
	if _, can := rules.(pickler); isPickle(path) && !can {
		return input.At(path, 0, "this game has no record in the form of a pickle; choose a name that ends in .jsonl")
	}
	mark, example := strconv.Quote(recordType), "game.jsonl"
	if isPickle(path) {
		mark, example = pickleMark, "game.pickle"
	}
	if head := input.Head(path); len(head) > 0 && !bytes.Contains(head, []byte(mark)) {
		return input.At(path, 0, "this file is no record, so it is not replaced; name a new one, such as %s", example)
	}
	return nil
}

// savePickle streams the file, which may be far larger than the record. The caller holds the lock.
func (r *Record) savePickle(path string) error {
	return replaceFile(path, func(file io.Writer) error { return r.Rules.(pickler).Pickle(file, r.positions) })
}

func (r *Record) positions(yield func(State) bool) {
	s := r.history.at(0)
	for step, frame := range r.history.frames(0, r.head.Result.Steps) {
		if step > 0 {
			_ = s.Redo(frame) // as in history.at
		}
		if !yield(s) {
			return
		}
	}
}
