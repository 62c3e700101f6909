package reports

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/internal/browser"
)

// checkOurs refuses to replace a file that is not one of our reports.
func checkOurs(path string, format Format) error {
	head := input.Head(path)
	isResaved := format == CSV && sheet.IsRemembered(path) // a spreadsheet changes even the header
	if len(head) > 0 && !isOurs(head, format) && !isResaved {
		return notOurs(path)
	}
	return nil
}

func notOurs(path string) error {
	return input.At(path, 0, "this file is not one of Frontier's reports, so it is left alone; move it, or write elsewhere (--out)")
}

func isOurs(head []byte, format Format) bool {
	mark := map[Format]string{HTML: htmlMark, SVG: svgMark, CSV: csvMark, PNG: browser.Mark, PDF: browser.Mark}[format]
	return bytes.Contains(head, []byte(mark))
}

// content writes a file's bytes, and fails only if the writer does.
type content func(io.Writer) error

func contentOf(data []byte) content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// tell passes on warnings, and returns the error.
func (t target) tell(warnings []string, err error) error {
	for _, warning := range warnings {
		if t.warn != nil {
			t.warn(warning)
		}
	}
	return err
}

// saveStream replaces a file of ours. One that was edited is kept under another name first.
func (t target) saveStream(path string, write content) error {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = t.tell(sheet.KeepEdits(path))
	}
	if err == nil {
		err = input.ReplaceFileFunc(path, write)
	}
	if err == nil && (t.inHome || t.format == CSV || sheet.IsRemembered(path)) { // a page or a figure that is sent elsewhere goes without a hidden folder
		err = sheet.Remember(path)
	}
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
