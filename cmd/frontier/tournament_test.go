package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

func TestTournamentInShardsAndWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "tournament ropasci random greedy greedy:ties=newest --games 3 --seed 7"
	batchLine(t, exitDone, line+" --out whole", "9 to run", `^Rank +Agent +Rating +Won`, `^ +3 +random +-\d+ ± \d+ +0 +0 +6 `)
	batchLine(t, exitDone, line+" --shard 1/2", "Shard 1/2 is done: 5 of 9 runs", `frontier report results.ropasci-tournament$`)
	batchLine(t, exitDone, "report results/ropasci-tournament --format csv", "missing shards: 2/2", "4 of 9 runs missing")
	batchLine(t, exitDone, line+" --shard 2/2 --jobs 1", "4 to run")
	batchLine(t, exitDone, "report results/ropasci-tournament --format csv", `^results.ropasci-tournament.standings\.csv$`)
	batchLine(t, exitDone, "report whole --format csv")
	joined, _ := os.ReadFile("results/ropasci-tournament/standings.csv")
	whole, _ := os.ReadFile("whole/standings.csv")
	if !bytes.Equal(joined, whole) || bytes.Count(whole, []byte("\n")) != 4 {
		t.Errorf("the shards came to\n%s\nand the whole to\n%s", joined, whole)
	}

	page, _ := os.ReadFile("whole/report.html")
	command := regexp.MustCompile(`<code>frontier (?:play|step) (ropasci --agent random --agent greedy [^<]*)`).FindSubmatch(page)
	if command == nil || !bytes.Contains(page, []byte("<code>frontier tournament ropasci random greedy greedy:ties=newest --games 3 --out whole --seed 7</code>")) {
		t.Fatal("the page lacks the command of a game, or of the tournament")
	}
	batchLine(t, exitDone, "run --json "+string(command[1]), `"seed":7,.*"agent":"random","outcome":"loss"`)
	batchLine(t, exitDone, "batch whole", "nothing to run")
}

func TestTheArenaHasTheOriginalsPoints(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "tournament arena bfs random --games 4 --shard 1/1 --out out")
	results, err := experiments.Load("out")
	if err != nil {
		t.Fatal(err)
	}
	points := 0
	for _, c := range results.Cells {
		for _, run := range c.Runs {
			bfs := run.Players[slices.IndexFunc(run.Players, func(p games.Player) bool { return p.Agent == "bfs" })]
			points += map[games.Outcome]int{games.Win: int(bfs.Score), games.Draw: int(bfs.Score) / 2}[bfs.Outcome]
		}
	}
	if best := results.Standings()[0]; best.Agent != "bfs" || points == 0 || best.Points != float64(points) {
		t.Errorf("%s leads with %v points, want bfs with %d", best.Agent, best.Points, points)
	}
}

func TestTournamentRefusalsNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, says := range map[string]string{
		"":                                  "name a game",
		"ropasic a b":                       `did you mean "ropasci"`,
		"ropasci":                           "name the agents",
		"ropasci random":                    "two different agents",
		"ropasci random gredy":              `did you mean "greedy"`,
		"ropasci random human":              "needs a keyboard",
		"ropasci random greedy --games 0":   "--games must be",
		"ropasci random greedy --shard 0/4": "counts I from 1",
		"ropasci random gone/*.py":          "no Python files, packages or archives",
		"pacman bfs dfs":                    "for a leaderboard, use `frontier batch`",
	} {
		batchLine(t, exitBadInput, "tournament "+line, says)
	}
	if left, _ := filepath.Glob("*"); len(left) > 0 {
		t.Errorf("the refusals left %v", left)
	}
}

func TestWithoutABrowserSVGIsOffered(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "batch pacman-search --layout small --agent dfs --shard 1/1")
	t.Setenv("FRONTIER_BROWSER", "no-such-browser")
	for _, format := range []string{"png", "pdf"} {
		batchLine(t, exitNotDone, "report results/pacman-search --format "+format, "no-such-browser", "--format svg")
	}
}

func TestATournamentInABrowser(t *testing.T) {
	tab := newReportTab(t)
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "tournament ropasci random greedy --games 2 --out out")
	path, _ := filepath.Abs("out/report.html")
	url := tab.open(t, path)
	order := askPage[string](t, tab, `["Rating", "Rating", "Agent"].map((name) => {
		[...document.querySelectorAll("#leaderboard th")].find((head) => head.textContent === name).click();
		return document.querySelector("#leaderboard tbody td:nth-child(2)").textContent;
	}).join()`)
	if order != "random,greedy,greedy" {
		t.Errorf("sorting brought to the top %s", order)
	}
	pair := askPage[string](t, tab, `document.querySelector(".cross td[title]").click(); document.getElementById("pair").textContent`)
	if !strings.Contains(pair, "greedy against random: 2–0–0") || !strings.Contains(pair, " ropasci --agent random --agent greedy") {
		t.Errorf("a cell of the cross table says %q", pair)
	}
	tab.wantOnly(t, url)

	batchLine(t, exitDone, "report out --format png", `^out.figures.rating\.png$`)
	data, _ := os.ReadFile("out/figures/rating.png")
	if picture, err := png.Decode(bytes.NewReader(data)); err != nil || picture.Bounds().Dx() != 1680 {
		t.Errorf("the PNG is unreadable or of another size: %v", err)
	}
	batchLine(t, exitDone, "report out --format pdf", `^out.report\.pdf$`, `^out.figures.rating\.pdf$`)
	if data, _ = os.ReadFile("out/figures/rating.pdf"); !regexp.MustCompile(`(?s)^%PDF.*/MediaBox \[0 0 315.*/Count 1\b`).Match(data) {
		t.Error("the figure's PDF is not one page of its own width")
	}
	wantAnnotatedPDFKept(t, "out/report.pdf", "report out --format pdf")
	batchFile(t, "out/report.pdf", "%PDF my essay")
	batchLine(t, exitBadInput, "report out --format pdf", "not one of Frontier's reports")
}

func TestShardsShareOneOut(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "tournament ropasci random greedy --games 6 --out out --shard "
	batchLine(t, exitDone, line+"1/3")
	batchLine(t, exitDone, line+"2/3", `frontier report out$`)
	batchLine(t, exitDone, "report out --format csv", "missing shards: 3/3$", "2 of 6 runs missing")
	batchLine(t, exitDone, line+"1/3", "nothing to run")
}

func TestAGameCutShortGoesToTheLeaderOrIsWarnedOf(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"soccer champion idle --max-steps 200", "arena bfs random --max-steps 100"} {
		batchLine(t, exitDone, "tournament "+line+" --games 2 --shard 1/1")
		words := strings.Fields(line)
		results, err := experiments.Load("results/" + words[0] + "-tournament")
		if err != nil {
			t.Fatal(err)
		}
		if best := results.Standings()[0]; best.Agent != words[1] || best.Wins != 2 {
			t.Errorf("%s: %s leads with %d wins", line, best.Agent, best.Wins)
		}
	}
	batchLine(t, exitDone, "tournament ropasci random greedy --games 2 --max-steps 2 --shard 1/1")
	batchLine(t, exitDone, "report results/ropasci-tournament --format csv", "count as draws.*: 2 did")
}

func TestAnUnsolvedPuzzleHasNoScore(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "batch ropasci-search --agent bfs --agent astar --layout chase --layout errands --max-nodes 100 --shard 1/1 --out out")
	results, err := experiments.Load("out")
	if err != nil {
		t.Fatal(err)
	}
	// Both solve chase in 7 turns, and only astar has the nodes for errands.
	astar, bfs := results.Standings()[0], results.Standings()[1]
	if lead := astar.Over(bfs); astar.Agent != "astar" || bfs.Score.Mean != 7 || lead.N != 1 || lead.Mean != 0 {
		t.Errorf("%s leads by %+v, and the other scores %v", astar.Agent, lead, bfs.Score.Mean)
	}
	figures := reports.Figures(results)
	f := figures[slices.IndexFunc(figures, func(f reports.Figure) bool { return f.ID == "errands-score" })]
	if p := f.Series[0].Points[0]; p.Runs != 0 || p.Mark != "limit" || !strings.HasPrefix(f.Caption, "Of those that always won, astar") {
		t.Errorf("bfs is drawn as %+v under %q", p, f.Caption)
	}
}
