package exam

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/internal/browser"
	"github.com/frontier/frontier/reports/internal/ownfile"
)

const withoutBrowser = "or write an .html file and print that"

// Files are where an exam goes: its sheets in one, and their worked solutions in another beside it.
type Files struct{ Sheets, Solutions string }

// FilesAt returns the files of an exam at a path. It refuses what Save would, so that no sheet is set in vain.
func FilesAt(path string) (Files, error) {
	extension := filepath.Ext(path)
	f := Files{path, strings.TrimSuffix(path, extension) + "-solutions" + extension}
	switch f.format() {
	case ".html":
	case ".pdf":
		if _, err := browser.FindOr("a pdf file", withoutBrowser); err != nil {
			return f, err
		}
	default:
		return f, input.At(path, 0, "an exam is written to a file that ends in .html or .pdf; for text, use --print")
	}
	return f, f.checkOurs()
}

// CheckUnused refuses files that hold an earlier exam. Its sheets may have been handed out, and only its solutions have their seeds.
func (f Files) CheckUnused() error {
	if info, err := os.Stat(f.Solutions); err == nil && info.Size() > 0 {
		return input.At(f.Solutions, 0, "this holds the solutions of an earlier exam, and without --seed the new exam would differ; "+
			"give the --seed of its first sheet to write it again, or choose another name")
	}
	return nil
}

func (f Files) format() string { return strings.ToLower(filepath.Ext(f.Sheets)) }

func (f Files) checkOurs() error {
	signature := ""
	if f.format() == ".pdf" {
		signature = "/Title (" + pageTitle
	}
	kind := ownfile.Kind{Name: "exam", Signature: signature}
	return cmp.Or(kind.Check(f.Sheets), kind.Check(f.Solutions))
}

// Save writes both files, or neither if one of them would replace a file that is not an exam as we wrote it.
func (f Files) Save(ctx context.Context, sheets []Sheet) error {
	finish := func(page []byte) ([]byte, error) { return ownfile.Kind{Name: "exam"}.WithChecksum(page), nil }
	if f.format() == ".pdf" {
		path, err := browser.FindOr("a pdf file", withoutBrowser)
		if err != nil {
			return err
		}
		printer := browser.New(ctx, path)
		defer printer.Close()
		printer.Instead = withoutBrowser
		finish = printer.Document
	}
	var contents [2][]byte
	for i, solved := range []bool{false, true} {
		page, err := sheetsPage(sheets, solved)
		if err == nil {
			contents[i], err = finish(page)
		}
		if err != nil {
			return err
		}
	}
	if err := f.checkOurs(); err != nil { // printing has taken a while
		return err
	}
	if err := ownfile.Write(f.Sheets, contents[0]); err != nil {
		return err
	}
	return ownfile.Write(f.Solutions, contents[1])
}
