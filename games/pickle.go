package games

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"

	"github.com/frontier/frontier/layouts/input"
)

// Pickler is implemented by Rules whose course keeps a game as a Python pickle.
type Pickler interface {
	// Pickle writes the course's record of a game from its positions, the first one
	// first. Each holds only until the next.
	Pickle(w io.Writer, positions iter.Seq[State]) error
	// LogName returns the path, without .pickle, under which the course would keep an agent's game.
	LogName(agent string, ended time.Time) string
}

func isPickle(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pickle") }

// CheckRecordPath refuses a name under which [Record.Save] cannot keep a game of these rules.
func CheckRecordPath(rules Rules, path string) error {
	if _, can := rules.(Pickler); isPickle(path) && !can {
		return input.At(path, 0, "this game has no record in the form of a pickle; choose a name that ends in .jsonl")
	}
	return nil
}

// Log saves the record in a new pickle, named as its course would name it, and returns the path.
func (r *Record) Log() (string, error) {
	pickler, can := r.Rules.(Pickler)
	if !can {
		return "", input.Errorf("%s keeps no log", r.Info.Name)
	}
	name := pickler.LogName(r.Result().Players[0].Agent, time.Now())
	path, err := name+".pickle", os.MkdirAll(filepath.Dir(name), 0o750)
	for copies := 2; err == nil; copies++ {
		var claimed *os.File // so that games which end in the same second get a file each
		if claimed, err = os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			if err = errors.Join(claimed.Close(), r.Save(path)); err != nil {
				_ = os.Remove(path) // Python cannot load an empty file
			}
			return path, err
		}
		if errors.Is(err, fs.ErrExist) {
			path, err = fmt.Sprintf("%s_%d.pickle", name, copies), nil
		}
	}
	return "", fmt.Errorf("cannot write the record %s: %w", path, err)
}

// savePickle streams the file, which may be far larger than the record. The caller holds the lock.
func (r *Record) savePickle(path string) error {
	file, err := atomicwriter.New(path, 0o644)
	if err == nil {
		err = errors.Join(r.Rules.(Pickler).Pickle(file, r.positions), file.Close()) // after a failed write, Close replaces nothing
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
