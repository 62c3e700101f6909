package export

import (
	"context"
	"strings"

	"github.com/frontier/frontier/reports/internal/ownfile"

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
	return saved, ownfile.Write(o.Path, data)
}

func (o Options) picture(ctx context.Context, d Document) ([]byte, error) {
	figure := o.figure(d)
	picture := browser.Picture{ID: pictureID, SVG: figure.SVG(d.title() + " · " + d.Steps[0].where()), Scale: 3}
	if o.format() == svgFormat {
		return markup.WithChecksum([]byte(picture.SVG)), nil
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

// markup is the kind of an exported SVG or page.
var markup = ownfile.Kind{Name: "export"}

// checkOurs refuses a path that is taken by anything but an empty file or an export.
func (o Options) checkOurs() error {
	kind := markup
	if o.format() == pngFormat || o.format() == pdfFormat {
		kind.Signature = browser.Signature(pictureID)
	}
	return kind.Check(o.Path)
}
