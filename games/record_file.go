package games

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/frontier/frontier/layouts/input"
)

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
	number := 0          // of the line
	stored, read := 0, 0 // offsets in the text; the lines between them are the history's next block
	for line := range strings.Lines(text) {
		number++
		read += len(line)
		if strings.TrimSpace(line) == "" {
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
			return nil, input.At(path, number, "%v", damaged(err))
		}
		if r.history.countFrame(s) {
			r.history.blocks = append(r.history.blocks, text[stored:read])
			stored = read
		}
	}
	switch {
	case r == nil:
		return nil, input.At(path, 0, "the file is empty; %s", howToRecord)
	case s == nil || r.Steps() != r.head.Result.Steps:
		return nil, input.At(path, number, "the record holds %d steps of %d; copy or record it again", max(0, r.Steps()), r.head.Result.Steps)
	}
	r.history.tail = []byte(text[stored:])
	return r, nil
}

const howToRecord = "make a record with `frontier run GAME --record FILE`"

func damaged(cause error) error {
	return fmt.Errorf("the record is damaged (%w); record the game again", cause)
}

func openHead(line []byte, catalog Catalog) (*Record, error) {
	var head recordHead
	err := json.Unmarshal(line, &head)
	switch {
	case head.Type == recordType && head.Format > recordFormat:
		return nil, fmt.Errorf("the record has format %d and this Frontier reads up to %d; update Frontier", head.Format, recordFormat)
	case err != nil && bytes.Contains(line, []byte(`"`+recordType+`"`)):
		return nil, damaged(err)
	case err != nil || head.Type != recordType || len(head.Result.Players) == 0:
		return nil, fmt.Errorf("this is not a Frontier record; %s", howToRecord)
	}
	game, err := catalog.Find(head.Result.Game)
	if err != nil {
		return nil, err
	}
	r := &Record{Info: game.Info(), game: game, head: head}
	options, err := CheckOptions(r.Info.Name, r.Info.Options, r.Info.WithImplied(head.Options))
	if err != nil {
		return nil, err
	}
	seats := len(head.Result.Players)
	if loader, hasOldReader := game.(Format1Loader); hasOldReader && head.Format <= 1 {
		if r.Rules, err = loader.LoadFormat1(head.Layout, options, seats); err != nil {
			return nil, damaged(err)
		}
	} else if r.Rules, err = game.Load(head.Layout, options, seats); err != nil {
		return nil, err
	}
	r.head.Result.Edition = r.Rules.Traits().Edition
	return r, nil
}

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

// Duplicate returns another file in a saved game's folder that has the same extension
// and content, or "" if there is none. Such a game adds nothing to a set of training records.
func Duplicate(path string) string {
	saved, err := os.Stat(path)
	if err != nil || !saved.Mode().IsRegular() {
		return ""
	}
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed shows no duplicate
	sum := sync.OnceValue(func() string { return Checksum(path) })
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), filepath.Ext(path)) {
			continue
		}
		candidate := filepath.Join(folder, entry.Name())
		other, err := os.Stat(candidate)
		if err != nil || !other.Mode().IsRegular() || other.Size() != saved.Size() || os.SameFile(saved, other) {
			continue
		}
		if sum() != "" && sum() == Checksum(candidate) {
			return candidate
		}
	}
	return ""
}

// Checksum returns a digest of a saved game, or "" if path is no file that can be read.
func Checksum(path string) string {
	if !input.IsRegular(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
