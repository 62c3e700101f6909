package main

import (
	"context"
	"encoding/base64"
	"fmt"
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
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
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

// await waits until a script, run in the page, gives what is wanted.
func (tab *reportTab) await(t *testing.T, what, script, want string) {
	t.Helper()
	got := askPage[string](t, tab, script)
	for tries := 0; got != want && tries < 600; tries++ {
		time.Sleep(50 * time.Millisecond)
		got = askPage[string](t, tab, script)
	}
	if got != want {
		t.Fatalf("%s: got %q, want %q", what, got, want)
	}
}

// centre brings the element that a script gives into view, and returns where its centre is.
func (tab *reportTab) centre(t *testing.T, element string) (x, y float64) {
	t.Helper()
	tab.await(t, element, `String(Boolean(`+element+`))`, "true")
	at := askPage[[]float64](t, tab, `new Promise((resolve) => {
		(`+element+`).scrollIntoView({block: "center"});
		requestAnimationFrame(() => requestAnimationFrame(() => {
			const box = (`+element+`).getBoundingClientRect();
			resolve([box.x + box.width / 2, box.y + box.height / 2]);
		}));
	})`)
	return at[0], at[1]
}

func (tab *reportTab) click(t *testing.T, element string) {
	t.Helper()
	tab.do(t, chromedp.MouseClickXY(tab.centre(t, element)))
}

func (tab *reportTab) pointAt(t *testing.T, element string) {
	t.Helper()
	x, y := tab.centre(t, element)
	tab.do(t, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// withText is a script for the first of some elements that has a text.
func withText(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.textContent === %q)`, selector, text)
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
		document.querySelector('#figure-small-expanded [data-save="`+format+`"]').click();
	})`)
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
