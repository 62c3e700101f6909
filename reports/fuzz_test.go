package reports_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// FuzzFolder holds that a folder of results is refused as bad input, or else gives figures and a table.
func FuzzFolder(f *testing.F) {
	for _, name := range []string{"results", "tournament"} {
		stored := filepath.Join("..", "cmd", "frontier", "testdata", "stored", name)
		plan, noPlan := os.ReadFile(filepath.Join(stored, "plan.json"))
		runs, noRuns := os.ReadFile(filepath.Join(stored, "results.jsonl"))
		if err := errors.Join(noPlan, noRuns); err != nil {
			f.Fatal(err)
		}
		f.Add(plan, runs)
		f.Add([]byte{}, runs)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, plan, runs []byte) {
		planPath := filepath.Join(dir, "plan.json")
		if err := errors.Join(os.WriteFile(planPath, plan, 0o600), os.WriteFile(filepath.Join(dir, "results.jsonl"), runs, 0o600)); err != nil {
			t.Fatal(err)
		}
		if len(plan) == 0 {
			_ = os.Remove(planPath) // a folder may be handed on without it
		}
		results, err := experiments.Load(dir)
		if err == nil {
			reports.Figures(results)
			results.Standings()
			err = reports.Write(t.Context(), io.Discard, results, reports.Options{Format: reports.CSV})
		}
		if _, refused := errors.AsType[*input.Error](err); err != nil && !refused {
			t.Fatal(err)
		}
	})
}
