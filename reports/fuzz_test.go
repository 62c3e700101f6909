package reports_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// storedPieces returns a stored file cut into words, numbers and the marks between them.
func storedPieces(f *testing.F, folder, name string) []string {
	f.Helper()
	data, err := os.ReadFile(filepath.Join("..", "cmd", "frontier", "testdata", "stored", folder, name))
	if err != nil {
		f.Fatal(err)
	}
	return regexp.MustCompile(`(?s)\\.|[\w.-]+|.`).FindAllString(string(data), -1)
}

// edited returns a file with text in place of some of its pieces.
func edited(pieces []string, at uint16, drop uint8, text string) []byte {
	from := int(at) % len(pieces)
	return []byte(strings.Join(slices.Concat(pieces[:from], []string{text}, pieces[min(from+int(drop), len(pieces)):]), ""))
}

// FuzzFolder holds that a folder of results is refused as bad input, or else gives figures and a table.
// An input is an edit to each of two stored files, since the fuzzer would spend its time shrinking whole ones.
func FuzzFolder(f *testing.F) {
	var plans, runs [][]string
	for i, folder := range []string{"results", "tournament"} {
		plans, runs = append(plans, storedPieces(f, folder, "plan.json")), append(runs, storedPieces(f, folder, "results.jsonl"))
		for _, planned := range []bool{true, false} {
			f.Add(uint8(i), planned, uint16(0), uint8(0), "", uint16(5), uint8(1), "1")
			f.Add(uint8(i), planned, uint16(5), uint8(1), "1", uint16(0), uint8(0), "")
		}
	}
	dir := f.TempDir()
	planPath, runsPath := filepath.Join(dir, "plan.json"), filepath.Join(dir, "results.jsonl")
	f.Fuzz(func(t *testing.T, folder uint8, planned bool, planAt uint16, planDrop uint8, planText string, runAt uint16, runDrop uint8, runText string) {
		if strings.Contains(planText+runText, "/") {
			return // it would read whatever file that is
		}
		_, _ = os.Remove(planPath), os.Remove(runsPath) // quicker than truncating, which flushes
		must(t, os.WriteFile(runsPath, edited(runs[folder%2], runAt, runDrop, runText), 0o600))
		if planned { // a folder may be handed on without it
			must(t, os.WriteFile(planPath, edited(plans[folder%2], planAt, planDrop, planText), 0o600))
		}
		results, err := experiments.Load(dir)
		if err == nil {
			reports.Figures(results)
			reports.Table(results)
			reports.Notices(results)
			reports.Leaderboard(results, results.Standings())
			err = reports.Write(t.Context(), io.Discard, results, reports.Options{Format: reports.CSV})
		}
		if _, refused := errors.AsType[*input.Error](err); err != nil && !refused {
			t.Fatal(err)
		}
	})
}
