package input

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// On Windows, a file that another program has open can often not be replaced, removed or opened.
// A virus scanner soon lets go, and Excel does not. The functions here are those of package os,
// but they try again for a short while, and then say which file to close.

const (
	heldTimeout = 2 * time.Second
	heldPause   = 50 * time.Millisecond
)

var errHeld = errors.New("the file is open in another program, such as Excel, or is read-only; close it and try again")

// Tests replace these, to fail as Windows does.
var (
	isHeld = isHeldError
	rename = os.Rename
)

// retryWhileHeld calls try until it no longer finds a file held. The verb and the path are for the error.
func retryWhileHeld(verb, path string, try func() error) error {
	deadline := time.Now().Add(heldTimeout)
	for {
		err := try()
		if !isHeld(err) {
			return err
		}
		if time.Now().After(deadline) {
			return &fs.PathError{Op: "cannot " + verb, Path: path, Err: errHeld}
		}
		time.Sleep(heldPause)
	}
}

// Move renames a file or a folder to a name that is free.
func Move(from, to string) error {
	return retryWhileHeld("move", from, func() error { return rename(from, to) })
}

// MoveOver renames a file of ours so that it replaces another.
func MoveOver(from, to string) error {
	return retryWhileHeld("write", to, func() error { return rename(from, to) })
}

// Remove removes a file, or a folder with all that is in it. It is no error if there is none.
func Remove(path string) error {
	return retryWhileHeld("remove", path, func() error { return os.RemoveAll(path) })
}

// OpenFile opens a file for writing, as [os.OpenFile] does.
func OpenFile(path string, flag int, mode fs.FileMode) (file *os.File, err error) {
	err = retryWhileHeld("write", path, func() error {
		file, err = os.OpenFile(path, flag, mode)
		return err
	})
	return file, err
}

// WriteFile writes a file in place. [ReplaceFile] is for one that must never be left half written.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return retryWhileHeld("write", path, func() error { return os.WriteFile(path, data, mode) })
}

func openToRead(path string) (file *os.File, err error) {
	err = retryWhileHeld("read", path, func() error {
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// WithoutPath returns the cause of a failure on a file, for a message that names the file itself.
func WithoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
