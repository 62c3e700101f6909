package sheet

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

const (
	memoFolder = ".written"
	// nextSuffix ends the name of a memo whose file is about to be replaced.
	nextSuffix = ".next"
)

// memoOf returns the path at which what we wrote in a file is remembered: a table's cells, or any other file's digest.
func memoOf(path string) string {
	return filepath.Join(filepath.Dir(path), memoFolder, filepath.Base(path))
}

func holds(path string, data []byte) bool {
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}

// write replaces a file and its memo. Wherever it is cut short, the file has one of the two memos that are on disk.
func write(path string, data, memo []byte) error {
	if holds(path, data) && holds(memoOf(path), memo) {
		return nil
	}
	next := memoOf(path) + nextSuffix
	err := os.MkdirAll(filepath.Dir(next), 0o777)
	if err == nil {
		err = input.WriteFile(next, memo, 0o644)
	}
	if err == nil {
		err = input.ReplaceFile(path, data)
	}
	if err == nil {
		err = input.MoveOver(next, memoOf(path))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, input.WithoutPath(err))
	}
	return nil
}

// WriteFile replaces a file of ours that is no table. If it was edited, that version is kept first, as by [KeepEdits].
func WriteFile(path string, data []byte) (warnings []string, err error) {
	warnings, err = KeepEdits(path)
	if err != nil {
		return nil, err
	}
	return warnings, write(path, data, fmt.Appendf(nil, "%x", sha256.Sum256(data)))
}

// Remove removes a file of ours that is out of date. If it was edited, it is kept, as by [KeepEdits].
func Remove(path string) (warnings []string, err error) {
	warnings, err = KeepEdits(path)
	if err != nil {
		return nil, err
	}
	_ = os.Remove(memoOf(path)) // there may be none
	return warnings, input.Remove(path)
}

// Remember notes the present content of a file that we have just written by other means.
func Remember(path string) error {
	err := os.MkdirAll(filepath.Dir(memoOf(path)), 0o777)
	if err != nil {
		return err
	}
	return input.WriteFile(memoOf(path), digestOf(path), 0o644)
}

// IsRemembered reports whether we have written a file at a path, whatever it holds now.
func IsRemembered(path string) bool { return input.IsFile(memoOf(path)) }

// KeepEdits moves a file away if it has changed since we wrote it, and says where it went.
func KeepEdits(path string) (warnings []string, err error) {
	if !input.IsFile(path) || !IsRemembered(path) {
		return nil, nil
	}
	digest := digestOf(path)
	if holds(memoOf(path), digest) || holds(memoOf(path)+nextSuffix, digest) {
		return nil, nil
	}
	return SetAside(path)
}

// SetAside moves an edited file to a free name such as "report-edited.csv", and says so.
func SetAside(path string) (warnings []string, err error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-edited"
	kept := stem + extension
	for n := 2; input.Exists(kept); n++ {
		kept = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	err = input.Move(path, kept)
	if errors.Is(err, fs.ErrNotExist) { // another shard has moved it
		return nil, nil
	}
	return []string{path + " may have been edited, so that version is kept as " + kept}, err
}

func digestOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, _ = io.Copy(sum, file) // a file that cannot be read then counts as edited
	return fmt.Appendf(nil, "%x", sum.Sum(nil))
}
