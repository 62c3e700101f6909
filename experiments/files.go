package experiments

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/frontier/frontier/layouts/input"
)

// The files of an experiment's folder.
const (
	specFile    = "spec.toml"
	planFile    = "plan.json"
	resultsFile = "results.jsonl"
	earlierFile = "earlier.jsonl"
	inputsFile  = "inputs.jsonl"
	lockFile    = ".lock"
)

var errBusy = errors.New("another batch is running")

// Lock makes the folder if need be, and keeps other batches out until unlock.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fileError("create the folder", dir, err)
	}
	path := filepath.Join(dir, lockFile)
	for {
		l := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		got, err := l.TryLock()
		if err != nil {
			return nil, fileError("write in the folder", dir, err)
		}
		if !got {
			return nil, fmt.Errorf("%w in %s; wait for it, or use another folder", errBusy, dir)
		}
		// The last holder may have removed the file between our opening and locking it.
		held, heldErr := l.Stat()
		named, namedErr := os.Stat(path)
		if heldErr != nil || namedErr == nil && os.SameFile(held, named) {
			return func() {
				stillThere := os.Remove(path) != nil // Windows removes no open file
				_ = l.Close()
				if stillThere {
					_ = os.Remove(path)
				}
			}, nil
		}
		_ = l.Close()
		if namedErr != nil && !errors.Is(namedErr, fs.ErrNotExist) {
			return nil, fileError("write in the folder", dir, namedErr)
		}
	}
}

// fileError returns a failure of the file system as an error that names its cause.
func fileError(action, path string, err error) error {
	err = input.WithoutPath(err)
	for above := path; above != filepath.Dir(above); above = filepath.Dir(above) {
		if input.IsFile(above) && (above != path || strings.HasSuffix(action, "folder")) {
			return fmt.Errorf("cannot %s %s: %s is a file (%w); choose another place", action, path, above, err)
		}
	}
	return fmt.Errorf("cannot %s %s: %w", action, path, err)
}

// replaceFile replaces a file atomically, unless it holds that text already.
func replaceFile(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return replaceBytes(path, data)
}

func replaceBytes(path string, data []byte) error {
	if err := input.ReplaceFile(path, data); err != nil {
		return fileError("write", path, err)
	}
	return nil
}

// removeTemporaryFiles removes the temporary files of replacements that were cut short.
func removeTemporaryFiles(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		for _, name := range []string{specFile, planFile, resultsFile, earlierFile} {
			if strings.HasPrefix(entry.Name(), ".tmp-"+name) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

// hasFileNamed reports whether there is a file at path, with or without an extension.
func hasFileNamed(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !e.IsDir() && strings.TrimSuffix(e.Name(), filepath.Ext(e.Name())) == filepath.Base(path)
	})
}
