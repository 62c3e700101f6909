package reports

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/internal/browser"
)

// Format is a kind of report.
type Format string

// The formats.
const (
	HTML Format = "html" // one page that needs no other file
	SVG  Format = "svg"  // a folder with a file for each figure
	CSV  Format = "csv"  // a row for each run
	PNG  Format = "png"  // like SVG, through a browser on this machine
	PDF  Format = "pdf"  // like PNG, and the whole page as one file
)

var formats = []string{string(HTML), string(SVG), string(CSV), string(PNG), string(PDF)}

// Options say what to write and where. The zero value asks for report.html in
// the results' folder.
type Options struct {
	// Format follows from the extension of Path if it is empty, and is otherwise HTML.
	Format Format
	// Path is the file to write, or a folder to write in. If it is empty, the
	// report goes in the results' folder or, if they have several, in the working
	// directory. A file that is not one of our reports is never replaced.
	Path string
	// ECharts is the path of an echarts.min.js to put in the page in place of our own.
	ECharts string
	// Warn, if set, is told where something that was typed into an earlier report has been kept.
	Warn func(warning string)
}

// target is checked Options.
type target struct {
	format  Format
	path    string // of the one file, or of a PDF's whole page; empty if there is none
	folder  string // for the files beside it: the figures, or a CSV's standings
	inHome  bool   // they are in the results' folder, since no other was named
	warn    func(string)
	browser string
	echarts string // the script
}

// Check returns what [Save] would refuse about these options, for results in the
// folder dir. It lets a caller find out before a long batch.
func (o Options) Check(dir string) error {
	_, err := o.target(dir)
	return err
}

// content checks the options that say what to write, and finds the browser if that needs one.
func (o Options) content() (t target, err error) {
	t.format = Format(strings.ToLower(string(o.Format)))
	if ext := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.Path), ".")); t.format == "" && slices.Contains([]string{"svg", "csv", "png", "pdf"}, ext) {
		t.format = Format(ext)
	}
	t.format = cmp.Or(t.format, HTML)
	if !slices.Contains(formats, string(t.format)) {
		return t, input.Unknown("format", string(t.format), formats)
	}
	switch {
	case o.ECharts == "" && (t.format == PNG || t.format == PDF):
		t.browser, err = browser.Find(string(t.format))
		return t, err
	case o.ECharts == "":
		return t, nil
	case t.format != HTML:
		return t, input.Errorf("only an html report can hold a copy of ECharts, not %s", t.format)
	}
	const largest = 16 << 20
	if t.echarts, err = input.ReadFile(o.ECharts, largest); err != nil {
		return t, err
	}
	if !strings.Contains(t.echarts, "echarts") || !strings.Contains(t.echarts, "setOption") || strings.HasPrefix(t.echarts, "<") {
		return t, input.At(o.ECharts, 0, "this is not ECharts; name dist/echarts.min.js from its release 5.4.3")
	}
	return t, nil
}

func (o Options) target(dir string) (target, error) {
	t, err := o.content()
	if err != nil {
		return t, err
	}
	t.inHome = o.Path == ""
	t.warn = o.Warn
	isFolder := input.IsFolder(o.Path) || o.Path != "" && os.IsPathSeparator(o.Path[len(o.Path)-1])
	switch {
	case t.format == SVG || t.format == PNG:
		t.folder = cmp.Or(o.Path, filepath.Join(dir, "figures"))
		return t, nil
	case o.Path == "" || isFolder || t.format == PDF && filepath.Ext(o.Path) == "":
		t.path = filepath.Join(cmp.Or(o.Path, dir), "report."+string(t.format))
		t.folder = filepath.Dir(t.path)
		if t.format == PDF && o.Path == "" {
			t.folder = filepath.Join(dir, "figures")
		}
		return t, checkOurs(t.path, t.format)
	}
	t.path = o.Path
	return t, checkOurs(t.path, t.format)
}

// Save writes a report, atomically, and returns the paths of its files. One that goes in the results' folder
// also brings the reports of other formats there up to date. What is wrong with the options comes back as an *input.Error.
func Save(ctx context.Context, r *experiments.Results, o Options) (paths []string, err error) {
	t, err := o.target(cmp.Or(r.Home, "."))
	if err != nil {
		return nil, err
	}
	paths, err = t.save(ctx, r)
	if err == nil && o.Path == "" {
		err = t.refreshOthers(ctx, r)
	}
	return paths, err
}

func (t target) save(ctx context.Context, r *experiments.Results) (paths []string, err error) {
	printer := browser.New(ctx, t.browser)
	defer printer.Close()
	switch {
	case t.folder == "" || t.format == HTML:
	case t.format != CSV:
		paths, err = t.saveFigures(ctx, r, printer)
	case HasStandings(r) || input.IsFile(filepath.Join(t.folder, standingsFile)) && t.inHome:
		paths, err = t.saveStandings(r)
	}
	if err != nil || t.path == "" {
		return paths, err
	}
	write, err := t.render(ctx, r, printer)
	if err != nil {
		return nil, err
	}
	if t.format == CSV {
		write = withByteOrderMark(write)
	}
	if err := t.saveStream(t.path, write); err != nil {
		return nil, err
	}
	return append([]string{t.path}, paths...), nil
}

// Write is Save to a stream, for the formats that are one file. A stream is read by a script, so its CSV has no byte-order mark.
func Write(ctx context.Context, w io.Writer, r *experiments.Results, o Options) error {
	t, err := o.content()
	if err != nil {
		return err
	}
	if t.format == SVG || t.format == PNG {
		return input.Errorf("a report as %s is a file for each figure; name a folder for them", t.format)
	}
	printer := browser.New(ctx, t.browser)
	defer printer.Close()
	write, err := t.render(ctx, r, printer)
	if err != nil {
		return err
	}
	return write(w)
}

// render returns the content of a report of one file.
func (t target) render(ctx context.Context, r *experiments.Results, printer *browser.Printer) (content, error) {
	if t.format == CSV { // which may be too large to hold
		return func(w io.Writer) error { return writeCSV(w, r) }, nil
	}
	script := ""
	if t.format == HTML { // print takes the drawn pictures
		script = cmp.Or(t.echarts, echartsScript())
	}
	page, err := htmlFile(ctx, r, script)
	if err == nil && t.format == PDF {
		page, err = printer.Document(page)
	}
	return contentOf(page), err
}

// saveFigures writes a file for each figure. In the results' folder, it removes those that an earlier report left.
func (t target) saveFigures(ctx context.Context, r *experiments.Results, printer *browser.Printer) (paths []string, err error) {
	figures := drawnFigures(Figures(r))
	extension := "." + string(t.format)
	for _, f := range figures {
		path := filepath.Join(t.folder, f.ID+extension)
		if err := checkOurs(path, t.format); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	drawings, err := draw(ctx, figures)
	if err != nil {
		return nil, err
	}
	for i, d := range drawings {
		data := []byte(d.svg + "\n")
		picture := browser.Picture{ID: d.ID, SVG: d.svg, Width: chartWidth, Height: d.height}
		switch t.format {
		case PNG:
			data, err = printer.PNG(picture)
		case PDF:
			data, err = printer.PDF(picture)
		default:
		}
		if err == nil {
			err = t.saveStream(paths[i], contentOf(data))
		}
		if err != nil {
			return nil, err
		}
	}
	if t.inHome {
		t.removeOthers(paths)
	}
	return paths, nil
}

// isFigure reports whether a file is our figure of that ID. One that somebody renamed to keep has another.
func isFigure(path, id string, format Format) bool {
	signature := browser.Signature(id)
	if format == SVG {
		signature = svgSignature(id)
	}
	return bytes.Contains(input.Head(path), []byte(signature)) && !browser.IsEdited(path)
}

// removeOthers removes our figures but for those to keep.
func (t target) removeOthers(keep []string) {
	entries, _ := os.ReadDir(t.folder)
	for _, entry := range entries {
		path := filepath.Join(t.folder, entry.Name())
		id, ours := strings.CutSuffix(entry.Name(), "."+string(t.format))
		if ours && !slices.Contains(keep, path) && isFigure(path, id, t.format) {
			_ = t.tell(sheet.Remove(path)) // at worst it stays
		}
	}
}

// checkOurs refuses to replace a file that is not one of our reports.
func checkOurs(path string, format Format) error {
	head := input.Head(path)
	mark := map[Format]string{HTML: htmlMark, SVG: svgMark, CSV: csvMark, PNG: browser.Mark, PDF: browser.Mark}[format]
	isResaved := format == CSV && sheet.IsRemembered(path) // a spreadsheet changes even the header
	if len(head) > 0 && !bytes.Contains(head, []byte(mark)) && !isResaved {
		return notOurs(path)
	}
	if (format == PNG || format == PDF) && browser.IsEdited(path) {
		return input.At(path, 0, "this file has been edited since Frontier wrote it, so it is left alone; move it, or write elsewhere (--out)")
	}
	return nil
}

func notOurs(path string) error {
	return input.At(path, 0, "this file is not one of Frontier's reports, so it is left alone; move it, or write elsewhere (--out)")
}

// content writes a file's bytes, and fails only if the writer does.
type content func(io.Writer) error

func contentOf(data []byte) content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func withByteOrderMark(write content) content {
	return func(w io.Writer) error {
		if _, err := io.WriteString(w, sheet.ByteOrderMark); err != nil {
			return err
		}
		return write(w)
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
	return fmt.Errorf("cannot write %s: %w", path, input.WithoutPath(err))
}
