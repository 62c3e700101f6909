package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// reportTab is a browser tab that notes every request and all console output.
type reportTab struct {
	ctx context.Context

	mu    sync.Mutex
	heard []string
}

func newReportTab(t *testing.T) *reportTab {
	t.Helper()
	var browser string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && browser == "" {
			browser = path
		}
	}
	if browser == "" {
		t.Skip("no Chromium or Chrome on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.WindowSize(1400, 1000),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, giveUp := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(giveUp)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	tab := &reportTab{ctx: ctx}
	if err := chromedp.Listen(ctx, tab.hear); err != nil {
		t.Fatal(err)
	}
	return tab
}

func (tab *reportTab) hear(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") && !strings.HasPrefix(e.Request.URL, "blob:") {
			tab.heard = append(tab.heard, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		tab.heard = append(tab.heard, "exception: "+e.ExceptionDetails.Text)
	case *runtime.EventConsoleAPICalled:
		tab.heard = append(tab.heard, fmt.Sprint("console: ", e.Type))
	case *log.EventEntryAdded:
		tab.heard = append(tab.heard, "log: "+e.Entry.Text)
	}
}

// wantOnly checks that, since it was last called, the page asked for these URLs
// and wrote nothing to the console.
func (tab *reportTab) wantOnly(t *testing.T, urls ...string) {
	t.Helper()
	tab.mu.Lock()
	defer tab.mu.Unlock()
	if !slices.Equal(tab.heard, urls) {
		t.Errorf("the browser reported %q, want only %q", tab.heard, urls)
	}
	tab.heard = nil
}

func (tab *reportTab) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (tab *reportTab) open(t *testing.T, path string) (url string) {
	t.Helper()
	url = "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	tab.do(t, chromedp.Navigate(url))
	return url
}

func askPage[T any](t *testing.T, tab *reportTab, script string) T {
	t.Helper()
	answer, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// wantNinePlots checks for nine figures, each with a visible bar in each agent's colour.
func (tab *reportTab) wantNinePlots(t *testing.T) {
	t.Helper()
	bars := askPage[[]int](t, tab, `{
		const colours = [...document.querySelectorAll(".agents .swatch")].map((s) => getComputedStyle(s).backgroundColor);
		[...document.querySelectorAll("figure")].map((figure) => colours.filter((colour) =>
			[...figure.querySelectorAll("svg path")].some((path) => {
				const box = path.getBoundingClientRect();
				return getComputedStyle(path).fill === colour && box.width > 20 && box.height > 1;
			})).length)
	}`)
	if !slices.Equal(bars, slices.Repeat([]int{4}, 9)) {
		t.Errorf("bars in each figure: %v, want 4 in each of 9", bars)
	}
}

// wantTooltip points at the second bar of medium's expanded nodes.
func (tab *reportTab) wantTooltip(t *testing.T) {
	t.Helper()
	at := askPage[[]float64](t, tab, `{
		const bar = document.querySelector('#figure-medium-expanded path[fill="#e69f00"]');
		bar.scrollIntoView({block: "center"});
		const box = bar.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`)
	tab.do(t, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	text, err := chromedp.Run(tab.ctx, chromedp.Text(chromedp.CSS("#figure-medium-expanded .tooltip"), chromedp.NodeVisible))
	if want := "bfs\nExpanded nodes: 16,688"; err != nil || text != want {
		t.Errorf("tooltip: got %q (%v), want %q", text, err, want)
	}
}

// saved presses a figure's save button and returns the file that it offers.
func (tab *reportTab) saved(t *testing.T, format string) []byte {
	t.Helper()
	encoded := askPage[string](t, tab, `new Promise((resolve) => {
		HTMLAnchorElement.prototype.click = () => {};
		URL.createObjectURL = (blob) => {
			const reader = new FileReader();
			reader.onload = () => resolve(reader.result.split(",")[1]);
			reader.readAsDataURL(blob);
			return "blob:";
		};
		document.querySelector('#figure-medium-expanded [data-save="`+format+`"]').click();
	})`)
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReportInABrowser(t *testing.T) {
	mazes := filepath.Join("..", "..", "..", "shared", "conformance", "pacman", "layouts")
	if _, err := os.Stat(mazes); err != nil {
		t.Skip("the course's mazes are not in ../shared")
	}
	tab, dir := newReportTab(t), t.TempDir()
	frontier := func(t *testing.T, args ...string) {
		t.Helper()
		var output strings.Builder
		if status := execute(t.Context(), args, &output, &output); status != exitDone {
			t.Fatalf("exit status %d: %s", status, &output)
		}
	}
	frontier(t, "batch", "pacman-search", "--out", dir, "--layout", filepath.Join(mazes, "small.lay"),
		"--layout", filepath.Join(mazes, "medium.lay"), "--layout", filepath.Join(mazes, "large.lay"))

	t.Run("offline", func(t *testing.T) {
		url := tab.open(t, filepath.Join(dir, "report.html"))
		tab.wantNinePlots(t)
		if svg := string(tab.saved(t, "svg")); !strings.HasPrefix(svg, "<svg") || !strings.Contains(svg, ">16,688<") {
			t.Errorf("the saved SVG is %.200q", svg)
		}
		if picture, err := png.Decode(bytes.NewReader(tab.saved(t, "png"))); err != nil || picture.Bounds().Dx() < 1200 {
			t.Errorf("the saved PNG is unreadable or small: %v", err)
		}
		tab.wantOnly(t, url)
	})

	echarts := os.Getenv("FRONTIER_ECHARTS")
	needECharts := func(t *testing.T) {
		t.Helper()
		if echarts == "" {
			t.Skip("set FRONTIER_ECHARTS to the path of echarts.min.js 5.4.3")
		}
	}
	t.Run("with ECharts inside", func(t *testing.T) {
		needECharts(t)
		page := filepath.Join(dir, "live.html")
		frontier(t, "report", dir, "--echarts", echarts, "--out", page)
		url := tab.open(t, page)
		tab.wantNinePlots(t)
		tab.wantTooltip(t)
		tab.wantOnly(t, url)
	})
	t.Run("the button's integrity hash fits", func(t *testing.T) {
		needECharts(t)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			http.ServeFile(w, r, echarts)
		}))
		defer server.Close()
		url, script := tab.open(t, filepath.Join(dir, "report.html")), server.URL+"/echarts.min.js"
		tab.do(t, chromedp.SetAttributeValue(chromedp.CSS("#interactive"), "data-src", script),
			chromedp.Click(chromedp.CSS("#interactive")), chromedp.WaitNotVisible(chromedp.CSS("#interactive")))
		tab.wantTooltip(t)
		tab.wantOnly(t, url, script)
	})
}
