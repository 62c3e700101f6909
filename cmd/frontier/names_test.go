//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// oddName holds a formula, markup, escapes of seven and of eight bits, and a bidirectional override.
const oddName = "=1+1<img src=x>\x1b[31m\u009b32m\a\u202e"

func checkShown(t *testing.T, what, text string) {
	t.Helper()
	if i := strings.IndexAny(text, "\x1b\u009b\a\u202e"); i >= 0 {
		t.Errorf("%s holds a control character: %q", what, text[max(0, i-80):min(len(text), i+20)])
	}
}

func TestNamesStayTextInEveryOutput(t *testing.T) {
	if _, err := exec.LookPath("cat"); err != nil {
		t.Skip("there is no cat to play an agent")
	}
	samples, _ := filepath.Abs(stored)
	sample := func(name string) string {
		text, err := os.ReadFile(filepath.Join(samples, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	t.Chdir(t.TempDir())
	quoted := `"=1+1<img src=x>\u001b[31m\u009b32m\u0007\u202e"`
	for ending, text := range map[string]string{
		".lay": sample("layouts/pacman.lay"), ".json": sample("layouts/ropasci.json"), ".sol": oddName,
		".yaml":   "team1_name: " + quoted + "\nmax_cycle: 1\n",
		".txt":    "start: @A\u202e\ngoal: <img\n@A\u202e - <img 1\n@A\u202e - B 2\n",
		".out":    `{"type":"ready"}` + "\n" + `{"type":"error","message":` + quoted + "}\n",
		".lesson": "game = 'textbook'\ntitle = " + quoted + "\ntext = " + quoted + "\n",
		".toml":   "name = 'odd'\ngame = 'pacman'\nagents = ['bfs']\nmin_time = 0\ntitle = " + quoted + "\ndescription = " + quoted + "\n[[figure]]\nmeasure = 'score'\nsection = " + quoted + "\n",
	} {
		if err := os.WriteFile(oddName+ending, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// In these lines @ stands for the name, and BOT for a program that has it in its command and its error.
	names := strings.NewReplacer("@", oddName, "BOT", "exec:cat '"+oddName+".out'")
	for line, want := range map[string]int{
		"run pacman --layout @.lay --record @.jsonl": exitDone, "run pacman --layout @.lay --json": exitDone,
		"run pacman --agent BOT": exitNotDone, "run pacman --agent BOT --json": exitNotDone, "trace pacman --agent BOT": exitNotDone,
		"run soccer --config @.yaml": exitDone, "run textbook --layout @.txt --json": exitDone,
		"trace textbook --layout @.txt": exitDone, "trace textbook --layout @.txt --json": exitDone,
		"quiz textbook --layout @.txt --print": exitDone, "tour @.lesson --print": exitDone,
		"check textbook --layout @.txt": exitDone, "check textbook --layout @.txt --json": exitDone,
		"check snake BOT": exitNotDone, "check snake BOT --json": exitNotDone,
		"solve @.json": exitDone, "verify @.json @.sol": exitNotDone, "verify @.json @.sol --json": exitNotDone,
		"new pacman @.new": exitDone, "batch @.toml --layout @.lay --agent bfs --agent BOT --out @.batch": exitDone,
		"tournament ropasci random BOT --games 2 --out @.cup": exitDone,
		"@": exitBadInput, "list @": exitBadInput, "run pacman --@": exitBadInput, "run pacman --agent @": exitBadInput,
		"replay @.lay": exitBadInput, "report @": exitBadInput,
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = names.Replace(args[i])
		}
		var out bytes.Buffer
		if status := execute(t.Context(), args, &out, &out); status != want {
			t.Errorf("frontier %s: status %d, want %d: %q", line, status, want, &out)
		}
		checkShown(t, "the output of frontier "+line, out.String())
	}
	for _, folder := range []string{oddName + ".batch", oddName + ".cup"} {
		for _, format := range []string{"svg", "csv"} {
			var out bytes.Buffer
			if status := execute(t.Context(), []string{"report", folder, "--format", format}, &out, &out); status != exitDone {
				t.Errorf("report as %s: %q", format, &out)
			}
			checkShown(t, "the output of frontier report", out.String())
		}
	}
	checkReports(t)
}

// checkReports looks at every page, figure and table under the working folder.
func checkReports(t *testing.T) {
	seen := map[string]bool{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		kind := filepath.Ext(path)
		if err != nil || kind != ".html" && kind != ".svg" && kind != ".csv" {
			return err
		}
		data, err := os.ReadFile(path)
		seen[kind] = true
		if checkShown(t, strconv.Quote(path), string(data)); kind != ".csv" {
			if bytes.Contains(data, []byte("<img src=x")) {
				t.Errorf("%q holds a name as markup", path)
			}
			return err
		}
		rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
		for _, cell := range slices.Concat(rows...) {
			if strings.HasPrefix(cell, "=") {
				t.Errorf("%q holds the formula %q", path, cell)
			}
		}
		return err
	})
	if err != nil || len(seen) != 3 {
		t.Errorf("saw %v: %v", seen, err)
	}
}
