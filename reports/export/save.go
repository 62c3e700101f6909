package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/internal/browser"
)

// pictureID is in the signature of every PNG and PDF that is exported.
const pictureID = "of a step"

const withoutBrowser = "or write an .svg file, which needs no browser"

// Saved says what a file holds.
type Saved struct {
	First, Last int    // the numbers of its steps
	Note        string // why a page ends early, or ""
}

// Sentence tells the user what has been written to a path.
func (s Saved) Sentence(path string) string {
	steps := "step " + text.Count(s.First)
	if s.Last > s.First {
		steps = "steps " + text.Count(s.First) + " to " + text.Count(s.Last)
	}
	return strings.TrimSpace("Wrote " + path + ": " + steps + ". " + s.Note)
}

// Ready refuses options with which Save would fail whatever the steps, so that no thinking is done in vain.
func (o Options) Ready() error {
	err := o.Check()
	if err == nil && (o.format() == pngFormat || o.format() == pdfFormat) {
		_, err = browser.FindOr("a "+o.format()+" file", withoutBrowser)
	}
	if err != nil {
		return err
	}
	return o.checkOurs()
}

// Save writes a document, which has at least one step. It replaces a file only if that is an earlier export.
func Save(ctx context.Context, d Document, o Options) (Saved, error) {
	saved := Saved{First: d.Steps[0].Number, Last: d.Steps[0].Number}
	err := o.Ready()
	if err == nil {
		err = o.checkParts(d.Steps[0])
	}
	if err != nil {
		return saved, err
	}
	var data []byte
	if o.IsPage() {
		data, saved, err = o.page(ctx, d)
	} else {
		data, err = o.picture(ctx, d)
	}
	if err == nil {
		err = o.checkOurs() // drawing has taken a while
	}
	if err != nil {
		return saved, err
	}
	return saved, write(o.Path, data)
}

func (o Options) picture(ctx context.Context, d Document) ([]byte, error) {
	figure := o.figure(d)
	picture := browser.Picture{ID: pictureID, SVG: figure.SVG(d.title() + " · " + d.Steps[0].where()), Scale: 3}
	if o.format() == svgFormat {
		return withChecksum([]byte(picture.SVG)), nil
	}
	path, err := browser.FindOr("a "+o.format()+" file", withoutBrowser)
	if err != nil {
		return nil, err
	}
	printer := browser.New(ctx, path)
	defer printer.Close()
	printer.Instead = withoutBrowser
	picture.Width, picture.Height = figure.Size()
	if o.format() == pngFormat {
		return printer.PNG(picture)
	}
	return printer.PDF(picture)
}

// withChecksum adds the last line of an SVG or a page. By it an export is told from one that its owner has since edited.
func withChecksum(data []byte) []byte {
	return fmt.Appendf(data[:len(data):len(data)], "<!-- Frontier export %08x -->\n", crc32.ChecksumIEEE(data))
}

// checkOurs refuses a path that is taken by anything but an empty file or an export.
func (o Options) checkOurs() error {
	_, err := os.Lstat(o.Path)
	if err != nil {
		return nil // nothing is there, or else writing will say what is wrong
	}
	info, err := os.Stat(o.Path)
	switch {
	case err == nil && info.IsDir():
		return input.At(o.Path, 0, "this is a folder; name a file")
	case err == nil && info.Mode().IsRegular() && (info.Size() == 0 || o.isExport(info.Size())):
		return nil
	}
	return input.At(o.Path, 0, "this file is not as Frontier exported it, so it is left alone; move it, or choose another name")
}

func (o Options) isExport(size int64) bool {
	if o.format() == pngFormat || o.format() == pdfFormat {
		return bytes.Contains(input.Head(o.Path), []byte(browser.Signature(pictureID)))
	}
	if size > 10*mostBytes {
		return false
	}
	data, err := os.ReadFile(o.Path)
	body := len(data) - len(withChecksum(nil))
	return err == nil && body > 0 && bytes.Equal(data, withChecksum(data[:body]))
}

func write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	err = os.MkdirAll(filepath.Dir(target), 0o777)
	if err == nil {
		err = input.ReplaceFile(target, data)
	}
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
