package experiments_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/layouts/input"
)

// FuzzSpec holds that a spec is refused as bad input, or else is saved in a form that asks for the same.
func FuzzSpec(f *testing.F) {
	for _, preset := range experiments.Presets() {
		f.Add(preset.TOML())
	}
	f.Add("game = 'textbook'\nagents = ['bfs', 'astar:weight=2']\nseeds = [3, 5]\ntime_limit = 0.5\n")
	f.Add("game = 'ropasci'\nagents = ['greedy', 'random']\ngames_per_pair = 4\nname = ''\n")
	path := filepath.Join(f.TempDir(), "spec.toml")
	read := func(t *testing.T, text string) (experiments.Spec, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return experiments.ReadSpec(path)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := read(t, text)
		if names := strings.Join(slices.Concat(spec.Agents, spec.Versus, spec.Opponents, spec.Layouts), " "); strings.ContainsAny(names, `/\`) || strings.Contains(names, "..") {
			return // it would read whatever files those are
		}
		if err == nil {
			_, err = experiments.Prepare(catalog.All(), spec)
		}
		if err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		spec.Name = cmp.Or(spec.Name, "spec") // a saved file is named after itself
		if again, err := read(t, spec.TOML()); err != nil || again.TOML() != spec.TOML() {
			t.Fatalf("saved as\n%s\nit reads as\n%s\n%v", spec.TOML(), again.TOML(), err)
		}
	})
}

// FuzzRubric holds that a rubric is refused as bad input, or else has criteria that can each be a column of the grade sheet.
func FuzzRubric(f *testing.F) {
	for _, name := range experiments.RubricNames() {
		rubric, err := experiments.FindRubric(name, "")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(rubric.Text)
	}
	f.Add("game = 'arena'\nversus = ['bfs']\n[[criterion]]\nmeasure = 'wins'\nweight = 1\nfull = { a = 2 }\nseeds = [1]\n[criterion.options]\nx = 1")
	f.Add("game = 'snake'\ncriterion = [{ measure = 'check', weight = 1 }]")
	path := filepath.Join(f.TempDir(), "rubric.toml")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		rubric, err := experiments.FindRubric(path, "")
		if err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		if len(rubric.Criteria) == 0 {
			t.Error("a rubric without criteria is accepted")
		}
		taken := map[string]bool{"": true, "total": true}
		for _, c := range rubric.Criteria {
			name := strings.ToLower(strings.TrimSpace(c.Name))
			hasPoints := c.Weight > 0 || c.Weight == 0 && c.Measure == experiments.ByAutograder
			if taken[name] || !hasPoints || len(c.Cases.Seeds) == 0 {
				t.Errorf("this criterion is accepted: %+v", c)
			}
			taken[name] = true
		}
	})
}
