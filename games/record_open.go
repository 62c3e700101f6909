package games

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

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
