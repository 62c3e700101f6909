package reports

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/internal/browser"
)

// checkOurs refuses to replace a file that is not one of our reports.
func checkOurs(path string, format Format) error {
	if head := input.Head(path); len(head) > 0 && !isOurs(head, format) {
		return input.At(path, 0, "this file is not one of Frontier's reports, so it is left alone; move it, or write elsewhere (--out)")
	}
	return nil
}

func isOurs(head []byte, format Format) bool {
	mark := map[Format]string{HTML: htmlMark, SVG: svgMark, CSV: csvMark, PNG: browser.Mark, PDF: browser.Mark}[format]
	return bytes.Contains(head, []byte(mark)) || format == CSV && bytes.HasPrefix(head, []byte(standingsMark))
}

// content writes a file's bytes, and fails only if the writer does.
type content func(io.Writer) error

func contentOf(data []byte) content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func saveFile(path string, data []byte) error { return saveStream(path, contentOf(data)) }

func saveStream(path string, write content) error {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = input.ReplaceFileFunc(path, write)
	}
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
