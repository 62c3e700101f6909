package experiments_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
)

// basic is 2 agents on 2 layouts, with dice so that seeds matter, and no repeats.
func basic(seeds int) experiments.Spec {
	list, _ := experiments.Seeds(1, seeds)
	return experiments.Spec{
		Name: "basic", Game: "race", Agents: []string{"walk", "leap"}, Layouts: []string{"short", "long"},
		Options: map[string][]string{"dice": {"1000"}}, Seeds: list, MinTime: -1,
	}
}

// try runs a spec, and returns how many matches that took.
func try(tb testing.TB, spec experiments.Spec, dir string, settings experiments.Settings) (*experiments.Results, int, error) {
	tb.Helper()
	game := new(race)
	batch, err := experiments.Prepare(game.catalog(), spec)
	if err != nil {
		return nil, 0, err
	}
	results, err := batch.Run(tb.Context(), dir, settings)
	return results, int(game.started.Load()), err
}

func run(tb testing.TB, spec experiments.Spec, dir string) (*experiments.Results, int) {
	tb.Helper()
	results, played, err := try(tb, spec, dir, experiments.Settings{})
	must(tb, err)
	return results, played
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// refused checks for an *input.Error that says all the given things.
func refused(t *testing.T, err error, says ...string) {
	t.Helper()
	if _, ok := errors.AsType[*input.Error](err); !ok {
		t.Fatalf("got %v, want an *input.Error that says %q", err, says)
	}
	for _, text := range says {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q does not say %q", err, text)
		}
	}
}

func write(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	must(tb, os.MkdirAll(filepath.Dir(path), 0o750))
	must(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(tb testing.TB, dir, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(tb, err)
	return string(data)
}

func names(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var list []string
	for _, entry := range entries {
		list = append(list, entry.Name())
	}
	return strings.Join(list, " ")
}

// stored returns results.jsonl, times aside.
func stored(t *testing.T, dir string) string {
	t.Helper()
	var text strings.Builder
	for line := range strings.Lines(read(t, dir, "results.jsonl")) {
		var r experiments.Run
		must(t, json.Unmarshal([]byte(line), &r))
		fmt.Fprintln(&text, r.Key, r.Layout, r.Players[0].Agent, r.Options, r.Seed, r.Steps, r.Players[0].Score)
	}
	return text.String()
}

// outline gives each cell's layout, agent and first score.
func outline(r *experiments.Results) string {
	var cells []string
	for _, c := range r.Cells {
		cells = append(cells, fmt.Sprint(c.Layout, " ", c.Agent, " ", c.Runs[0].Players[0].Score))
	}
	return strings.Join(cells, "; ")
}
