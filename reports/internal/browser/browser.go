// Package browser turns pages into PNG and PDF files, with a Chrome, Chromium or Edge on the machine.
package browser

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/frontier/frontier/layouts/input"
)

const (
	// browserVariable names the browser to use, if it is not found or not wanted.
	browserVariable = "FRONTIER_BROWSER"
	// pngScale makes a figure 1,680 pixels wide, which is sharp in print.
	pngScale = 4
	// browserTimeout is how long a browser may take over one file.
	browserTimeout = 3 * time.Minute
	// Mark tells our PNG and PDF files from others.
	Mark = "Frontier report"
)

// Find returns the path of a Chrome, Chromium or Edge. Its error names the format that needs one.
func Find(format string) (string, error) { return FindOr(format, useSVG) }

const useSVG = "or use --format svg, which needs no browser"

// FindOr is Find for a command that has another way to do without a browser, with which the error ends.
func FindOr(format, instead string) (string, error) {
	if named := os.Getenv(browserVariable); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%s names %s, which is no program; correct it, %s", browserVariable, named, instead)
		}
		return path, nil
	}
	for _, name := range browserNames() {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s needs Chrome, Chromium or Edge, and none was found; install one, name it in %s, %s", format, browserVariable, instead)
}

func browserNames() []string {
	names := []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "microsoft-edge-stable", "chrome", "msedge"}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			inside := filepath.Join("Applications", app+".app", "Contents", "MacOS", app)
			names = append(names, "/"+inside, filepath.Join(os.Getenv("HOME"), inside))
		}
	case "windows":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
				names = append(names, filepath.Join(os.Getenv(root), program))
			}
		}
	}
	return names
}

// Printer is a browser without a window, which turns pages into pictures.
type Printer struct {
	Instead string // as for FindOr

	caller, tab context.Context
	path        string
	close       func()
}

// New returns a printer, whose browser starts only if it is used.
func New(ctx context.Context, path string) *Printer {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.UserAgent(Mark), // which a PDF gives as its creator
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	if os.Geteuid() == 0 { // where it refuses to start otherwise
		options = append(options, chromedp.NoSandbox)
	}
	browser, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithErrorf(func(string, ...any) {}))
	closeBoth := func() {
		closeTab()
		closeBrowser()
	}
	return &Printer{Instead: useSVG, caller: ctx, tab: tab, path: path, close: closeBoth}
}

// Close ends the browser.
func (p *Printer) Close() { p.close() }

// print shows a page and takes a picture of it. The page is handed over directly, since a
// confined browser cannot read our files.
func (p *Printer) print(page string, prepare chromedp.Action[chromedp.Void], take chromedp.Action[[]byte]) (data []byte, err error) {
	watchdog := time.AfterFunc(browserTimeout, p.close)
	err = chromedp.Do(p.tab, prepare, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		tree, err := chromedp.Call(ctx, cdppage.GetFrameTree, cdp.Empty{})
		if err == nil {
			_, err = chromedp.Call(ctx, cdppage.SetDocumentContent, cdppage.SetDocumentContentParams{FrameID: tree.FrameTree.Frame.ID, HTML: page})
		}
		return err
	}))
	if err == nil {
		data, err = chromedp.Run(p.tab, take)
	}
	if !watchdog.Stop() {
		err = errors.New("it did not answer")
	}
	if err != nil {
		return nil, cmp.Or(p.caller.Err(), fmt.Errorf("%s could not draw it (%s); name another browser in %s, %s",
			p.path, input.Printable(strings.Join(strings.Fields(err.Error()), " ")), browserVariable, p.Instead))
	}
	return data, nil
}

// Picture is a figure drawn as SVG, with its size in pixels.
type Picture struct {
	ID, SVG       string
	Width, Height int
	Scale         float64 // of a PNG; 0 stands for that of a report's figures
}

func (p Picture) page() string {
	return fmt.Sprintf(`<!doctype html><meta charset="utf-8"><title>%s</title>`+
		`<style>@page { size: %dpx %dpx; margin: 0 } html, body { margin: 0; overflow: hidden } body > svg { position: fixed }</style>%s`,
		Signature(p.ID), p.Width, p.Height, p.SVG)
}

func (p Picture) fit() chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(int64(p.Width), int64(p.Height), chromedp.EmulateScale(cmp.Or(p.Scale, pngScale)))
}

// PNG returns a picture as a PNG file.
func (p *Printer) PNG(picture Picture) ([]byte, error) {
	data, err := p.print(picture.page(), picture.fit(), chromedp.CaptureScreenshot())
	return signPNG(data, picture.ID), err
}

// PDF returns a picture as a PDF of one page that is just its size.
func (p *Printer) PDF(picture Picture) ([]byte, error) {
	return p.print(picture.page(), picture.fit(), chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize(), chromedp.PDFPrintBackground()))
}

// Document returns a whole page as a PDF on A4.
func (p *Printer) Document(page []byte) ([]byte, error) {
	return p.print(string(page), chromedp.Steps(), chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4), chromedp.PDFPrintBackground()))
}

// Signature is what the file of a picture says near its start.
func Signature(id string) string { return Mark + ", figure " + id + "." }

// signPNG adds a text chunk after the header.
func signPNG(data []byte, id string) []byte {
	const headerEnd = 33
	if len(data) < headerEnd {
		return data
	}
	body := []byte("tEXtSoftware\x00" + Signature(id) + pixelChecksum(data))
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt"))) //nolint:gosec // an id is short
	chunk = binary.BigEndian.AppendUint32(append(chunk, body...), crc32.ChecksumIEEE(body))
	return slices.Insert(data, headerEnd, chunk...)
}
