package games

import (
	"bytes"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// isPickle reports whether a name asks for a Python pickle, which no record of ours is.
func isPickle(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pickle") }

// exporterFor returns the rules' Exporter if a file's name asks for its form, and otherwise nil.
func exporterFor(rules Rules, path string) Exporter {
	exporter, exports := rules.(Exporter)
	if !exports {
		return nil
	}
	if extension, _ := exporter.ExportForm(); !strings.EqualFold(filepath.Ext(path), extension) {
		return nil
	}
	return exporter
}

// CheckRecordPath refuses a name under which [Record.Save] cannot keep a game of these rules,
// or would replace a file that is no record.
func CheckRecordPath(rules Rules, path string) error {
	extension := ".jsonl"
	signature := strconv.Quote(recordType)
	if exporter := exporterFor(rules, path); exporter != nil {
		extension, signature = exporter.ExportForm()
	} else if isPickle(path) {
		return input.At(path, 0, "this game has no record in the form of a pickle; choose a name that ends in .jsonl")
	}
	if head := input.Head(path); len(head) > 0 && !bytes.Contains(head, []byte(signature)) {
		return input.At(path, 0, "this file is no record, so it is not replaced; name a new one, such as game%s", extension)
	}
	return nil
}

// positions yields each position in turn, for an export that may be far larger than the record. The caller holds the lock.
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
