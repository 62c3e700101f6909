//go:build unix

package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

var keepPictures = flag.Bool("pictures", false, "write the README's pictures to docs/pictures")

// TestPictures photographs the real program for the README. To keep the pictures:
//
//	go test ./cmd/frontier -run Pictures -pictures
func TestPictures(t *testing.T) {
	needPython3(t)
	folder := t.TempDir()
	if *keepPictures {
		folder = filepath.Join(repository, "docs", "pictures")
	}
	tab := newReportTab(t)

	const columns, rows = 128, 34
	step := exec.CommandContext(t.Context(), "frontier", "step", "pacman", "--agent", "astar.py", "--layout", "small", "--step", "5")
	step.Dir = t.TempDir()
	step.Env = []string{"PATH=" + os.Getenv("PATH")}
	batchFile(t, filepath.Join(step.Dir, "astar.py"), firstStepsAgent(t))
	term := startInTerminal(t, step, columns, rows)
	term.press("", "step 5 / 46  paused", "astar.py:23 in astar", "Variables", "PriorityQueue(", "q quit")
	page := filepath.Join(t.TempDir(), "stepper.html")
	batchFile(t, page, term.html())
	term.press("q")
	term.exits(exitDone)
	tab.photograph(t, page, filepath.Join(folder, "stepper.png"), columns*cellWidth+2*margin, rows*cellHeight+2*margin, 4.0/3)

	results := t.TempDir()
	batchLine(t, exitDone, "batch pacman-search --jobs 1 --out "+results)
	tab.photograph(t, filepath.Join(results, "report.html"), filepath.Join(folder, "report.png"), 1280, 870, 1)
}

// firstStepsAgent returns the student's A* that docs/first-steps.md shows.
func firstStepsAgent(t *testing.T) string {
	for _, page := range readManual(t) {
		for _, block := range page.blocks {
			if page.path == "docs/first-steps.md" && block.language == "python" {
				return block.text
			}
		}
	}
	t.Fatal("docs/first-steps.md shows no agent")
	return ""
}

// The measures of the terminal's picture, in CSS pixels.
const cellWidth, cellHeight, margin = 9, 17, 10

// html draws the screen cell by cell, so that the grid does not depend on the font.
func (term *terminal) html() string {
	const bold = 1 // among a cell's attributes
	term.mu.Lock()
	defer term.mu.Unlock()
	var page strings.Builder
	fmt.Fprintf(&page, `<!doctype html><meta charset="utf-8"><style>
body { margin: %dpx; background: #16161a; color: #e4e4e4; font: 15px/%[3]dpx "DejaVu Sans Mono", Menlo, monospace;
  display: grid; grid-template-columns: repeat(%[4]d, %[2]dpx); grid-auto-rows: %[3]dpx; white-space: pre }</style>`,
		margin, cellWidth, cellHeight, term.screen.Width())
	for y := range term.screen.Height() {
		for x := range term.screen.Width() {
			cell := term.screen.CellAt(x, y)
			style := css("color", cell.Style.Fg) + css("background", cell.Style.Bg)
			if cell.Style.Attrs&bold != 0 {
				style += "font-weight: bold"
			}
			fmt.Fprintf(&page, `<span style="%s">%s</span>`, style, html.EscapeString(cell.Content))
		}
	}
	return page.String()
}

func css(property string, c color.Color) string {
	if c == nil {
		return ""
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("%s: #%02x%02x%02x;", property, r>>8, g>>8, b>>8)
}

// photograph saves the top left of a page as a small PNG file.
func (tab *reportTab) photograph(t *testing.T, page, file string, width, height int64, scale float64) {
	t.Helper()
	const fewestColours, mostBytes = 20, 100_000
	tab.do(t, chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)))
	tab.open(t, page)
	shot, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
	if err != nil {
		t.Fatal(err)
	}
	full, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		t.Fatal(err)
	}
	small := image.NewPaletted(full.Bounds(), commonestColours(full))
	draw.Draw(small, small.Rect, full, image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small); err != nil {
		t.Fatal(err)
	}
	if len(small.Palette) < fewestColours || out.Len() > mostBytes {
		t.Fatalf("%s is blank or too large: %d colours, %d bytes", file, len(small.Palette), out.Len())
	}
	if err := os.WriteFile(file, out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

func commonestColours(picture image.Image) color.Palette {
	pixels := map[color.Color]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixels[picture.At(x, y)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(pixels), func(a, b color.Color) int {
		return cmp.Or(pixels[b]-pixels[a], strings.Compare(css("", a), css("", b)))
	})
	return colours[:min(len(colours), 256)]
}
