package games

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/frontier/frontier/layouts/input"
)

// pickler is implemented by Rules whose course keeps a game as a Python pickle.
type pickler interface {
	// Pickle writes the course's record of a game from its positions, the first one
	// first. Each holds only until the next.
	Pickle(w io.Writer, positions iter.Seq[State]) error
}

func isPickle(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pickle") }

// CheckRecordPath refuses a name under which [Record.Save] cannot keep a game of these rules.
func CheckRecordPath(rules Rules, path string) error {
	if _, can := rules.(pickler); isPickle(path) && !can {
		return input.At(path, 0, "this game has no record in the form of a pickle; choose a name that ends in .jsonl")
	}
	return nil
}

// savePickle streams the file, which may be far larger than the record. The caller holds the lock.
func (r *Record) savePickle(path string) error {
	file, err := atomicwriter.New(path, 0o644)
	if err == nil {
		err = errors.Join(r.Rules.(pickler).Pickle(file, r.positions), file.Close()) // after a failed write, Close replaces nothing
	}
	if err != nil {
		return fmt.Errorf("cannot write the record %s: %w", path, err)
	}
	return nil
}

func (r *Record) positions(yield func(State) bool) {
	s := r.keyframes[0].Clone()
	for step := 1; yield(s) && step <= r.head.Result.Steps; step++ {
		_ = s.Redo(r.frames[step]) // as in At
	}
}
