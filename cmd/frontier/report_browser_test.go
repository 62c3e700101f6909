package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games/catalog"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// openReport runs a command that writes the folder out, and opens its page in a browser without a network.
func openReport(t *testing.T, line string) *reportTab {
	t.Helper()
	tab := newReportTab(t)
	batchLine(t, exitDone, line+" --out out")
	path, err := filepath.Abs(filepath.Join("out", "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	url := tab.open(t, path)
	t.Cleanup(func() { tab.wantOnly(t, url) })
	return tab
}

// liveShapes is a script that counts, in each live chart, the shapes of one colour that are wider than a legend's.
func liveShapes(colour string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("figure")].map((figure) =>
		[...figure.querySelectorAll('.live path[fill=%q], .live path[stroke=%[1]q]')].filter((path) => path.getBoundingClientRect().width > 30).length).join("")`, colour)
}

const (
	secondColour = "#e69f00"
	thirdColour  = "#009e73"
)

func TestAReportRespondsOffline(t *testing.T) {
	t.Chdir(t.TempDir())
	tab := openReport(t, "batch pacman-search --layout small --layout medium")
	tooltip := `document.querySelector("#figure-small-expanded .tooltip")?.innerText ?? ""`
	bar := func(colour string) string {
		return `document.querySelector('#figure-small-expanded .live path[fill="` + colour + `"]')`
	}
	tab.await(t, "bars of bfs", liveShapes(secondColour), "111111")
	tab.pointAt(t, bar(secondColour))
	tab.await(t, "tooltip", tooltip, "bfs\nExpanded nodes: 148")

	tab.click(t, withText(".agents button", "bfs"))
	tab.await(t, "bars of bfs once hidden", liveShapes(secondColour), "000000")
	tab.await(t, "bars of ucs", liveShapes(thirdColour), "111111")
	tab.pointAt(t, bar(thirdColour))
	tab.await(t, "tooltip of the bar that moved up", tooltip, "ucs\nExpanded nodes: 148")
	tab.click(t, withText("button", "Show all"))
	tab.await(t, "bars of bfs once shown again", liveShapes(secondColour), "111111")

	if svg := string(tab.saved(t, "svg")); !strings.HasPrefix(svg, "<svg") || !strings.Contains(svg, ">148<") {
		t.Errorf("the saved SVG is %.200q", svg)
	}
	if picture, err := png.Decode(bytes.NewReader(tab.saved(t, "png"))); err != nil || picture.Bounds().Dx() < 1200 {
		t.Errorf("the saved PNG is unreadable or small: %v", err)
	}

	leads := `document.querySelector("#leaderboard th:last-of-type").textContent + ": " +
		[...document.querySelectorAll(".over")].filter((e) => e.checkVisibility()).map((e) => e.closest("tr").cells[1].textContent + " " + e.textContent).join(", ")`
	tab.await(t, "leads", leads, "Lead on next: ")
	tab.click(t, withText("#leaderboard th", "Agent"))
	tab.await(t, "leads once sorted", leads, "Lead: astar over bfs, bfs over ucs, ucs over dfs")

	askPage[bool](t, tab, `navigator.clipboard.writeText = async (text) => { window.copied = text; }; true`)
	tab.click(t, `document.querySelector(".recipes .copy")`)
	again := askPage[string](t, tab, `window.copied`)
	batchLine(t, exitDone, strings.TrimPrefix(again, "frontier "), "8 to run")
}

// smallestText is a script for the size in pixels of the smallest text of any figure, as it is shown.
const smallestText = `Math.min(...[...document.querySelectorAll("figure text")].filter((e) => e.checkVisibility({visibilityProperty: true})).map((e) =>
	parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getBoundingClientRect().width / e.ownerSVGElement.width.baseVal.valueInSpecifiedUnits))`

func TestChartsAreWholeAndLegibleAtAnyWidth(t *testing.T) {
	t.Chdir(t.TempDir())
	batchFile(t, "spec.toml", `game = "pacman"
agents = ["bayes"]
layouts = ["observer"]
max_steps = 6
fixed_length = true
options = { w = [1, 3] }
figure = [{ curve = ["entropy", "error"], series = "w" }, { section = "Map", map = "belief", steps = [5], only = { w = 3 } }]
`)
	tab := openReport(t, "batch spec.toml")
	tab.click(t, withText(".live text", "w=3"))
	tab.await(t, "lines and bands of w=3 once hidden", liveShapes(secondColour), "000")
	tab.click(t, withText(".live text", "w=3"))
	tab.await(t, "lines and bands of w=3", liveShapes(secondColour), "220")

	cropped := `String(document.documentElement.scrollWidth > innerWidth || [...document.querySelectorAll(".live svg *")].some((shape) => {
		const box = shape.getBoundingClientRect(), plot = shape.closest(".plot").getBoundingClientRect();
		return box.width > 0 && (box.right > plot.right + 1 || box.bottom > plot.bottom + 1);
	}))`
	for _, width := range []int64{1280, 1200, 950, 800, 360} {
		tab.do(t, chromedp.EmulateViewport(width, 1600))
		tab.await(t, fmt.Sprint("cropped at ", width), cropped, "false")
		if size := askPage[float64](t, tab, smallestText); size < 10 || size > 16 {
			t.Errorf("at a width of %d the smallest text has %.1f px", width, size)
		}
	}

	const a4Text, pointsPerPixel = 703, 0.75 // 186 mm
	tab.do(t, chromedp.EmulateViewport(a4Text, 1000), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		return err
	}))
	tab.await(t, "wider than the paper", cropped, "false")
	if size := pointsPerPixel * askPage[float64](t, tab, smallestText); size < 7 || size > 12 {
		t.Errorf("in print the smallest text has %.1f pt", size)
	}
}

func TestTheCrossTableGivesJustTheGamesPlayed(t *testing.T) {
	t.Chdir(t.TempDir())
	tab := openReport(t, "tournament ropasci random greedy greedy:ties=newest --games 1 --layout empty --layout standoff --max-steps 60")
	results, err := experiments.Load("out")
	if err != nil {
		t.Fatal(err)
	}
	results.SpellCommands(catalog.All())
	var played []string
	for _, c := range results.Cells {
		played = append(played, c.Runs[0].CommandLine())
	}

	askPage[bool](t, tab, `[...document.querySelectorAll(".plots button")].pop().focus(); true`)
	var offered []string
	for _, key := range []string{kb.Tab, kb.ArrowRight, kb.ArrowDown} { // the three pairs
		tab.do(t, chromedp.KeyEvent(key))
		offered = append(offered, askPage[[]string](t, tab, `[...document.querySelectorAll("#pair code")].map((e) => e.textContent)`)...)
	}
	slices.Sort(played)
	slices.Sort(offered)
	if len(played) != 6 || !slices.Equal(offered, played) {
		t.Errorf("the table offers\n%s\nbut the games were\n%s", strings.Join(offered, "\n"), strings.Join(played, "\n"))
	}
}
