package main

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
)

// stored holds files as release 0.1.0 wrote or read them, and in the folder "class" as 0.2.0 did. Every later
// release must open them, so they are never edited or made again: a new format gets a new sample beside them.
const stored = "testdata/stored"

func TestStoredFilesStillOpen(t *testing.T) {
	t.Chdir(stored)
	out := t.TempDir()
	for line, want := range map[string]string{
		"run pacman --layout layouts/pacman.lay --agent alphabeta --json":  `"outcome":"win","score":525,`,
		"run snake --layout layouts/snake.lay --max-steps 1 --json":        `"steps":1,`,
		"run arena --layout layouts/arena.lay --max-steps 1 --json":        `"steps":1,`,
		"run soccer --config layouts/soccer.yaml --max-steps 1 --json":     `"steps":1,`,
		"run textbook --layout layouts/graph.txt --agent ucs --json":       `"score":9,`,
		"run textbook --layout layouts/tree.txt --agent expectimax --json": "safe is worth 2.1",
		"run textbook --layout layouts/model.txt --agent bayes --json":     "0.867",
		"verify layouts/ropasci.json solution.txt":                         "7 turns",
		"tour lesson.toml --print":                                         "1. DFS is not optimal",
		"batch spec.toml --out OUT":                                        "astar:weight=2.5",
		"report results --format csv --out -":                              "pacman,small,bfs,3,win,513,0.000062717,148,17,313,16,18,",
		"report results --out -":                                           "--edition=2018",
		"report class/grades/games/shortest-way --format csv --out -":      "student-b/bfs.py,1,win,507,",
		"grade class/rubric.toml --print":                                  `name = "shortest way"`,
		"report tournament --format csv --out -":                           "ropasci,empty,greedy,",
	} {
		args := strings.Fields(line)
		if args[len(args)-1] == "OUT" {
			args[len(args)-1] = out
		}
		var stdout, stderr bytes.Buffer
		if status := execute(t.Context(), args, &stdout, &stderr); status != exitDone || !strings.Contains(stdout.String(), want) {
			t.Errorf("frontier %s: status %d, and no %q in\n%s%s", line, status, want, &stdout, &stderr)
		}
	}
}

func TestAStoredGradingGoesOnWithWhatTheTeacherTyped(t *testing.T) {
	needPython3(t)
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(stored, "class"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	batchLine(t, exitDone, "grade rubric.toml submissions --out grades")
	grades, _ := os.ReadFile("grades/grades.csv")
	// The name, the ID and the third student are from the roster, and 17 is in a column of the teacher's.
	for _, want := range []string{",total,note,oral", "équipe A,1001,graded,50,28.56,20,98.56,,17", "student-b,,graded,0,0,0,0,", "student-c,1003,absent,"} {
		if !bytes.Contains(grades, []byte(want)) {
			t.Errorf("no %q in\n%s", want, grades)
		}
	}
	if edited, _ := filepath.Glob("grades/*-edited*"); edited != nil {
		t.Errorf("%v were not recognised", edited)
	}
}

func TestAReportOfStoredResultsNamesTheirEdition(t *testing.T) {
	t.Chdir(stored)
	for format, want := range map[string]string{"html": `Edition(<[^>]*>)*2018`, "csv": `,option_edition\b.*\n.*,2018\b`} {
		var stdout, stderr bytes.Buffer
		execute(t.Context(), []string{"report", "results", "--format", format, "--out", "-"}, &stdout, &stderr)
		if !regexp.MustCompile(want).Match(stdout.Bytes()) {
			t.Errorf("the %s does not match %s; %s", format, want, &stderr)
		}
	}
}

func TestStoredRecordsStillReplayToTheirResults(t *testing.T) {
	entries, err := os.ReadDir(filepath.Join(stored, "records"))
	if err != nil {
		t.Fatal(err)
	}
	sampled := map[string]bool{}
	for _, entry := range entries {
		record, err := games.OpenRecord(filepath.Join(stored, "records", entry.Name()), catalog.All())
		if err != nil {
			t.Fatal(err)
		}
		sampled[record.Info.Name] = true
		for seat, p := range record.Result().Players {
			if score, _ := record.At(record.Steps()).Standing(seat); math.Abs(score-p.Score) > 1e-9 {
				t.Errorf("%s replays to the score %v, but was played to %v", entry.Name(), score, p.Score)
			}
		}
	}
	for _, game := range catalog.All() {
		if !sampled[game.Info().Name] {
			t.Errorf("%s has no stored record", game.Info().Name)
		}
	}
}
