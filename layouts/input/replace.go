package input

import (
	"cmp"
	"io"

	"github.com/moby/sys/atomicwriter"
)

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
