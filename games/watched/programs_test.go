package watched

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// truth is what an instrumented copy of a program has counted.
type truth struct {
	Folder, Stdin, Kind, Bug string
	Command                  []string
	Taken, Expanded, Calls   int
	Priorities               []any
	GPlusH                   bool    `json:"g_plus_h"`
	RootValue                float64 `json:"root_value"`
	Unproven                 bool
	GoalStays                bool `json:"goal_stays"` // it is chosen, and never removed
	MemoHits                 bool `json:"memo_hits"`  // they are calls too, which the count leaves out

	dir string
}

func unpackPrograms(t testing.TB) (all []truth) {
	t.Helper()
	sets, _ := filepath.Glob("testdata/programs*.txtar")
	for _, set := range sets {
		archive, err := txtar.ParseFile(set)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		if err := txtar.Write(archive, dir); err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(archive.Files[0].Data) {
			var one truth
			if err := json.Unmarshal(line, &one); err != nil {
				t.Fatal(err)
			}
			one.dir = filepath.Join(dir, one.Folder)
			all = append(all, one)
		}
	}
	return all
}

func runPlain(t testing.TB, want truth) string {
	t.Helper()
	plain := exec.CommandContext(t.Context(), os.Getenv(external.PythonVariable), want.Command[1:]...)
	plain.Stdin = strings.NewReader(want.Stdin)
	plain.Env = append(os.Environ(), "PYTHONHASHSEED=0")
	output, err := plain.CombinedOutput()
	if err != nil {
		t.Fatal(err, string(output))
	}
	return string(output)
}

func TestProgramsInManyStylesAreSeenAsTheyRun(t *testing.T) {
	programs := unpackPrograms(t)
	gametest.EachPython(t, func(t *testing.T) {
		for i, want := range programs {
			t.Run(want.Folder, func(t *testing.T) {
				t.Chdir(want.dir)
				watch := &lens.Watch{Lines: i % 2 * 2000}
				got := watchCommand(t.Context(), t, &Program{Input: strings.NewReader(want.Stdin)}, watch, want.Command[1:]...)
				if plain := runPlain(t, want); got.output != plain || got.failure != "" {
					t.Fatalf("watched, it prints %q and fails with %q; unwatched, it prints %q", got.output, got.failure, plain)
				}
				checkAgainstTruth(t, got.Recording(), want)
			})
		}
	})
}

func checkAgainstTruth(t *testing.T, r lens.Recording, want truth) {
	kind := lens.Kind(want.Kind)
	if want.Kind == "control" || want.Unproven {
		kind = lens.Calls
	}
	if r.Lens() != kind {
		t.Fatalf("it is shown as %s (%s), want %s", r.Lens(), r.Observation().Name, kind)
	}
	if mistakes := mistakesOf(r); want.Bug == "" && mistakes != nil {
		t.Errorf("a correct program is accused: %+v", mistakes[0])
	}
	steps := stepsOf(r)
	counts := countKinds(steps)
	switch kind {
	case lens.Search:
		checkSearch(t, steps, counts, want)
	case lens.Tree:
		if calls := counts["expand"] + counts["leaf"]; calls != want.Calls && !want.MemoHits {
			t.Errorf("%d calls, want %d", calls, want.Calls)
		}
		last := steps[len(steps)-1]
		if value, _ := last.fields["value"].(float64); last.Kind != "decide" || math.Abs(value-want.RootValue) > 1e-9 {
			t.Errorf("it ends with %+v, want the value %v", last.Line, want.RootValue)
		}
	default:
	}
}

func checkSearch(t *testing.T, steps []step, counts map[string]int, want truth) {
	if want.GoalStays {
		want.Taken--
	}
	// The take that ends a search counts as an expansion.
	if extra := counts["expand"] - want.Expanded; counts["expand"]+counts["pop"] != want.Taken || extra < 0 || extra > 1 {
		t.Errorf("%v, want %d taken and %d expanded", counts, want.Taken, want.Expanded)
	}
	for i, s := range steps {
		priority, shown := s.fields["priority"].(string)
		first, _, _ := strings.Cut(priority, ",")
		got, _ := strconv.ParseFloat(first, 64)
		if i < len(want.Priorities) && shown {
			if number, plain := want.Priorities[i].(float64); plain && math.Abs(got-number) > 0.001 {
				t.Errorf("step %d has the priority %s, want %v", i+1, priority, number)
			}
		}
		if f, split := s.fields["f"].(float64); split && (!want.GPlusH || math.Abs(f-got) > 0.001) {
			t.Fatalf("step %d has f = %v and the priority %s; that it is g + h is %v", i+1, f, priority, want.GPlusH)
		}
	}
}
