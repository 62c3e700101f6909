package input

import (
	"cmp"
	"io"
	"os"

	"github.com/moby/sys/atomicwriter"
)

// Head returns the first bytes of a regular file, by which a writer can tell whether it
// would replace one of its own. It is empty if there is no such file to read.
func Head(path string) []byte { return HeadOf(path, 4096) }

// HeadOf is Head for at most so many bytes.
func HeadOf(path string, size int64) []byte {
	if !IsRegular(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

// IsRegular reports whether there is a regular file at path, and not a folder, a pipe or a device.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFile reports whether there is something at path, and it is no folder.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// IsFolder reports whether there is a folder at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether there is a file or a folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ReplaceFile writes a file atomically: afterwards it holds either all of data or what it held before.
func ReplaceFile(path string, data []byte) error {
	return atomicwriter.WriteFile(path, data, 0o644)
}

// ReplaceFileFunc is ReplaceFile for content that is too large to hold in memory.
// If write fails, or never calls Write, the file stays as it was.
func ReplaceFileFunc(path string, write func(io.Writer) error) error {
	file, err := atomicwriter.New(path, 0o644)
	if err != nil {
		return err
	}
	w := &checkedWriter{to: file}
	err = write(w)
	if err != nil && !w.failed {
		// Close discards the temporary file only after a failed Write. Here it would
		// put half a file in place, so the temporary file is left behind.
		return err
	}
	return cmp.Or(err, file.Close())
}

// checkedWriter notes whether a Write has failed.
type checkedWriter struct {
	to     io.Writer
	failed bool
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	w.failed = w.failed || err != nil
	return n, err
}
