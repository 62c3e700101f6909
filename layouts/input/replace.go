package input

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ReplaceFile writes a file atomically: afterwards it holds either all of data or what it held before.
func ReplaceFile(path string, data []byte) error {
	return ReplaceFileFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// ReplaceFileFunc is ReplaceFile for content that is too large to hold in memory.
// If write fails, the file stays as it was.
func ReplaceFileFunc(path string, write func(io.Writer) error) error {
	if err := checkReplaceable(path); err != nil {
		return &fs.PathError{Op: "cannot write", Path: path, Err: err}
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".tmp-"+filepath.Base(path))
	if err != nil {
		return &fs.PathError{Op: "cannot write", Path: path, Err: WithoutPath(err)}
	}
	err = cmp.Or(write(file), file.Sync(), file.Close(), os.Chmod(file.Name(), 0o644))
	if err == nil {
		err = MoveOver(file.Name(), path)
	}
	if err != nil {
		_ = Remove(file.Name()) // the first failure is the one to tell
	}
	return err
}

// checkReplaceable refuses what a rename would destroy, and not write to.
func checkReplaceable(path string) error {
	info, err := os.Lstat(path)
	switch {
	case path == "":
		return errors.New("the file's name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return WithoutPath(err)
	case info.IsDir():
		return errors.New("it is a folder; name a file")
	case !info.Mode().IsRegular():
		return errors.New("it is a link, a pipe or a device; name a plain file")
	}
	return nil
}
