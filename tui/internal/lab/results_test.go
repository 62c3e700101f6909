package lab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

func TestEnterRunsTheFirstPresetToItsReport(t *testing.T) {
	l, opened := testLab(t), make(chan string, 1)
	l.browse = func(path string) error {
		opened <- path
		return nil
	}
	preset := experiments.Presets()[0]
	dir := defaultFolder(preset.Name)
	report := filepath.Join(dir, "report.html")
	d := start(t, newMenu(l))
	d.See("▸ "+preset.Title, " runs", dir)
	d.Press("enter")
	d.See("Report written: "+report, "Same as: frontier batch "+preset.Name)

	figures := reports.Figures(load(t, dir))
	for _, size := range []struct{ width, height, figures int }{{80, 24, 3}, {140, 40, 9}} {
		d.Resize(size.width, size.height)
		screen := d.Text()
		for _, figure := range figures[:size.figures] {
			for _, text := range []string{figure.Title, figure.Series[0].Points[0].Text} {
				if !strings.Contains(screen, text) {
					t.Errorf("%q is not shown:\n%s", text, screen)
				}
			}
		}
	}
	d.Press("b")
	if path := <-opened; path != absolute(report) {
		t.Errorf("the browser was given %s", path)
	}
	if _, err := os.Stat(report); err != nil {
		t.Error(err)
	}
	d.Press("esc")
	choose(t, d, "Open a results folder")
	d.Press("esc")
	d.See(dir)
}

func TestStopAndResume(t *testing.T) {
	game := newGated()
	d := start(t, newResultsScreen(testLab(t, game), job{spec: quick("dfs", "bfs")}))
	d.See("1 / 2 runs", "waiting", "▇", "space stop")
	d.Press(" ")
	d.See("Stopped at 1 / 2 runs", "not run", "space resume")
	game.open()
	d.Press(" ")
	d.See("2 / 2 runs")
	d.App.Close()
	if done, _ := load(t, defaultFolder("quick")).Count(); done != 2 {
		t.Errorf("%d runs are saved, not 2", done)
	}
}

func TestLeavingKeepsTheRunsAndFreesTheFolder(t *testing.T) {
	game := newGated()
	l := testLab(t, game)
	d := start(t, newMenu(l))
	d.Send(ui.Open(newResultsScreen(l, job{spec: quick("dfs", "bfs")}))())
	d.See("1 / 2 runs")
	d.Press("esc")

	game.open()
	d = start(t, newMenu(l))
	choose(t, d, defaultFolder("quick"))
	d.See("Stopped at 1 / 2 runs")
	d.Press(" ")
	d.See("2 / 2 runs")
}

func TestATakenFolderIsLeftAloneAndAnotherOffered(t *testing.T) {
	l, taken := testLab(t), defaultFolder("quick")
	runIn(t, l, taken, quick("ucs"))
	for range 2 { // the second time goes back to the same folder
		d := start(t, newResultsScreen(l, job{spec: quick("dfs"), preset: "quick"}))
		if screen := d.See("the agent ucs", "run in "+taken+"-2 instead"); strings.Contains(screen, "--") {
			t.Errorf("the advice names a flag:\n%s", screen)
		}
		d.Press("enter")
		d.See("1 / 1 run", "frontier batch quick --out")
		d.App.Close()
	}
	if agent := load(t, taken).Cells[0].Agent; agent != "ucs" {
		t.Errorf("the folder now holds %s", agent)
	}
}

func TestExportsAndAMissingBrowser(t *testing.T) {
	l := testLab(t)
	runIn(t, l, "ours", quick("dfs"))
	d := start(t, newMenu(l))
	d.Resize(200, 40)
	choose(t, d, "Open a results folder")
	answer(d, "theirs")
	d.See("there is no folder")
	answer(d, "ours")
	d.See("1 run in ours")
	d.Press("c")
	d.See("CSV written: " + filepath.Join("ours", "report.csv"))
	d.Press("s")
	d.See("3 SVG figures written")
	if files, _ := filepath.Glob(filepath.Join("ours", "figures", "*.svg")); len(files) != 3 {
		t.Errorf("the figures are %v", files)
	}
	d.Press("b")
	d.See("Report written", "No browser started", absolute(filepath.Join("ours", "report.html")))
}

func TestAReportThatCannotBeWrittenSaysWhy(t *testing.T) {
	l := testLab(t)
	runIn(t, l, "ours", quick("dfs"))
	write(t, filepath.Join("ours", "report.html"), "my essay")
	screen := start(t, newResultsScreen(l, job{spec: quick("dfs"), dir: "ours"})).See("HTML not written", "not one of Frontier's reports")
	if strings.Contains(screen, "Report written") {
		t.Errorf("it claims a report:\n%s", screen)
	}
}

func TestASpecFileIsReadAgainOnceCorrected(t *testing.T) {
	d := start(t, newMenu(testLab(t)))
	const head = "game = \"pacman\"\nlayouts = [\"small\"]\n"
	write(t, "mine.toml", head+"agnets = [\"dfs\"]\n")
	choose(t, d, "Open a spec file")
	answer(d, "'mine.toml'")
	d.See("mine.toml:3", "agnets")
	write(t, "mine.toml", head+"agents = [\"dsf\"]\n")
	d.Press("enter")
	d.See("cannot run", "dsf")
	write(t, "mine.toml", head+"agents = [\"dfs\"]\n")
	d.Press(" ")
	d.See("dfs on small", "Same as: frontier batch mine.toml")
}

func TestCommand(t *testing.T) {
	home := defaultFolder("x")
	for _, test := range []struct {
		job  job
		dir  string
		want []string // after frontier batch
	}{
		{job{preset: "x"}, home, []string{"x"}},
		{job{file: "x.toml"}, "there", []string{"x.toml", "--out", "there"}},
		{job{file: specIn(home)}, home, []string{home}},
		{job{}, home, []string{home}},
	} {
		if got := test.job.command("x", test.dir); !slices.Equal(got[2:], test.want) {
			t.Errorf("%+v in %s: %q", test.job, test.dir, got)
		}
	}
	if got := (job{}).command("x", "pacman-search"); got != nil {
		t.Errorf("%q would run the preset, not the folder", got)
	}
}

func TestFileURLKeepsOddNames(t *testing.T) {
	if got := fileURL(filepath.Join("run #2", "100%.html")); !strings.HasPrefix(got, "file:///") || !strings.HasSuffix(got, "/run%20%232/100%25.html") {
		t.Errorf("the URL is %s", got)
	}
}
