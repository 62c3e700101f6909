package main

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/reports"
)

// batchLine runs a command line, checks its exit status, and checks that
// standard output followed by standard error matches each pattern.
func batchLine(t *testing.T, status int, line string, patterns ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := execute(t.Context(), strings.Fields(line), &stdout, &stderr); got != status {
		t.Fatalf("frontier %s: exit status %d, want %d\n%s", line, got, status, &stderr)
	}
	output := stdout.String() + stderr.String()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(output) {
			t.Errorf("frontier %s: no match for %q in\n%s", line, pattern, output)
		}
	}
	if strings.ContainsAny(output, "\x1b\r") {
		t.Errorf("frontier %s: terminal codes in %q", line, output)
	}
	return output
}

func batchFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestBatchPresetsAreSound(t *testing.T) {
	for _, preset := range experiments.Presets() {
		project, needsFolder := strings.CutPrefix(preset.Name, "cs188-")
		if needsFolder {
			preset.Agents = []string{cs188test.Folder(t, project)}
			preset.Layouts = preset.Layouts[:1] // the mock has few mazes
		}
		if _, err := experiments.Prepare(catalog.All(), preset); err != nil {
			t.Errorf("%s: %v", preset.Name, err)
		}
	}
}

func TestBatchPresetGivesNinePlots(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "batch pacman-search", `^Report: results.pacman-search.report\.html$`, `^large +astar +win`, "12 to run")
	page, err := os.ReadFile("results/pacman-search/report.html")
	if n := strings.Count(string(page), "<figure"); n != 9 || !strings.Contains(string(page), "<code>frontier batch pacman-search</code>") {
		t.Errorf("the page has %d figures, or lacks its command (%v)", n, err)
	}
}

// The descriptions of these presets say what their plots show.
func TestTheGameTreePresetsShowWhatEachAlgorithmIsFor(t *testing.T) {
	for _, name := range []string{"pacman-minimax", "pacman-cutoff"} {
		spec, _ := experiments.Find(name)
		game, _ := catalog.All().Find(spec.Game)
		for _, layout := range spec.Layouts {
			for _, ghost := range spec.Options["ghostagent"] {
				var p []games.Player
				for _, agent := range spec.Agents {
					fixture, err := games.Prepare(game, games.Setup{
						Agents: []string{agent}, Layout: layout, Options: map[string]string{"ghostagent": ghost}, MaxNodes: spec.MaxNodes, MaxSteps: spec.MaxSteps,
					})
					if err != nil {
						t.Fatal(err)
					}
					result, _ := fixture.Run(t.Context(), games.Conduct{})
					p = append(p, result.Players[0])
				}
				minimax, alphabeta, limited := p[0], p[1], p[2]
				exactHolds := minimax.Score == alphabeta.Score && *alphabeta.Expanded < *minimax.Expanded
				if name == "pacman-cutoff" {
					exactHolds = minimax.Outcome == games.Limit && alphabeta.Outcome == games.Limit
				}
				if !exactHolds || limited.Outcome != games.Win || 5**limited.Expanded > *alphabeta.Expanded {
					t.Errorf("%s, on %s against %s: %+v", name, layout, ghost, p)
				}
			}
		}
	}
}

func TestPacmanPresetsHaveTheirFigures(t *testing.T) {
	for name, want := range map[string]map[reports.Kind]int{
		"pacman-minimax": {reports.Bars: 9},
		"pacman-depth":   {reports.Lines: 9},
		"pacman-belief":  {reports.Curves: 6, reports.Bars: 4, reports.Heat: 9},
	} {
		spec, _ := experiments.Find(name)
		if spec.Seeds, spec.MinTime = []int64{1}, -1; name == "pacman-depth" {
			spec.AgentOptions["depth"] = []string{"1", "2"}
		}
		batch, err := experiments.Prepare(catalog.All(), spec)
		if err != nil {
			t.Fatal(err)
		}
		results, err := batch.Run(t.Context(), t.TempDir(), experiments.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		got := map[reports.Kind]int{}
		for _, f := range reports.Figures(results) {
			if got[f.Kind]++; f.Series[0].Points[0].Runs == 0 {
				t.Errorf("%s: %q is empty", name, f.Title)
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s has the figures %v, want %v", name, got, want)
		}
		if notices := reports.Notices(results); name == "pacman-belief" && len(notices) > 0 {
			t.Errorf("%s has the notices %q", name, notices)
		}
	}
}

func TestBatchResumesAndReports(t *testing.T) {
	t.Chdir(t.TempDir())
	batchFile(t, "hall.lay", "%%%%%%\n%P  .%\n%%%%%%\n") // 3 steps: 500 + 10 - 3
	const line = "batch pacman-search --out out --layout hall.lay --agent bfs --agent astar:weight=2,ties=newest --seed 4"
	batchLine(t, exitDone, line, `^hall +astar:weight=2,ties=newest +win +507 +3 `, "2 to run")
	batchLine(t, exitDone, line+" --seeds 3", `^hall +bfs +3 wins +507`, "4 to run, 2 of 6 done already")
	batchLine(t, exitBadInput, "batch pacman-search --out out", "the agent astar:weight=2,ties=newest", "--prune")
	batchLine(t, exitDone, "batch out", "nothing to run")

	batchFile(t, "hall.lay", "%%%%%\n%P .%\n%%%%%\n")
	csv := batchLine(t, exitDone, "report out out --format csv --out -", `^pacman,hall,bfs,6,win,507,`, `hall\.lay has changed`)
	if n := strings.Count(csv, "\npacman,"); n != 6 {
		t.Errorf("got %d rows, want 6", n)
	}
	batchLine(t, exitDone, "report out --format svg", `^out.figures.hall-expanded\.svg$`)
}

func TestBatchRefusalsNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	batchFile(t, "typo.toml", "game = 'pacman'\nagnets = ['bfs']\n")
	batchFile(t, "ragged.lay", "%%%%%\n%P.%\n%%%%%\n")
	for line, says := range map[string]string{
		"batch":              "pacman-search",
		"batch pacman-serch": `did you mean "pacman-search"`,
		"batch typo.toml":    `typo.toml:2: .*did you mean "agents"`,
		"report":             "takes a folder",
		"report nowhere":     "nowhere: no such folder",
		"report .":           "holds no results",
		"batch nothing.toml": "no such file",
		"batch pacman-search --agent bfs --agent astr":           `did you mean "astar"`,
		"batch pacman-search --layout small --layout ragged.lay": `ragged\.lay:2: `,
		"batch pacman-search --seeds 0":                          "from 1 to",
		"batch pacman-search --seeds 900000":                     "the limit is 1000000",
		"batch pacman-search --jobs 0":                           "--jobs must be",
		"batch pacman-search --echarts gone.js":                  "gone.js: no such file",
	} {
		batchLine(t, exitBadInput, line, says)
	}
	batchLine(t, exitNotDone, "batch pacman-search --out typo.toml/out", "cannot create the folder .*typo.toml is a file")
	if left, _ := filepath.Glob("*"); len(left) != 2 {
		t.Errorf("the refusals left %v", left)
	}
}

func TestBatchSaysHowToResume(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var output strings.Builder
	status := execute(ctx, []string{"batch", "pacman-search", "--out", t.TempDir()}, &output, &output)
	if status != exitInterrupted || !strings.Contains(output.String(), "same command again") {
		t.Errorf("exit status %d after %q", status, &output)
	}
}

func TestBatchCompletion(t *testing.T) {
	batchLine(t, exitDone, "__complete batch pac", "^pacman-search\t")
	batchLine(t, exitDone, "__complete batch pacman-search --agent a", "^astar\t")
	batchLine(t, exitDone, "__complete report --format s", "^svg$")
}

func TestBatchTimeLeft(t *testing.T) {
	for left, want := range map[time.Duration]string{
		-time.Second: "7s so far", time.Millisecond: "about 1s left", 90400 * time.Millisecond: "about 1m30s left",
	} {
		if got := timeLeftText(left, 7*time.Second); got != want {
			t.Errorf("%v: got %q, want %q", left, got, want)
		}
	}
}
