package diagnose_test

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
)

// studentAgents returns the sources of a set of agents by name. The head of first.txtar explains the format.
func studentAgents(t testing.TB, set string) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("..", "..", "testdata", "check", set+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{}
	for _, file := range archive.Files {
		source, lines := string(file.Data), strings.Split(strings.TrimSpace(string(file.Data)), "\n")
		if base := sources[strings.TrimPrefix(lines[0], "from ")]; base != "" {
			source = base
			for edit := range slices.Chunk(lines[1:], 2) {
				if strings.Count(source, edit[0][2:]) != 1 {
					t.Fatalf("%s: %q is not there just once", file.Name, edit[0])
				}
				source = strings.Replace(source, edit[0][2:], strings.ReplaceAll(edit[1][2:], `\n`, "\n"), 1)
			}
		}
		sources[file.Name] = source
	}
	return sources
}

// judgeAgent checks an agent of a set, and says what the report has if that is not what the name says.
func judgeAgent(ctx context.Context, t testing.TB, name, source string, s games.Setup) (seconds float64, misjudged string) {
	t.Helper()
	s.Agents = []string{gametest.WriteFiles(t, path.Base(name), source)}
	r, err := check.Run(ctx, pacman.Game{}, check.Request{Setup: s})
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(name, "/")
	named, story := want == "correct" && r.Faults == 0, ""
	for _, f := range r.Findings {
		story += "\n" + string(f.Verdict) + " " + f.Check + " (" + f.Cause + "): " + f.Fact + "\n" + f.Board
		if f.Where != "" {
			t.Logf("the mistake %s is placed at\n%s", f.Cause, f.Detail)
		}
		if f.Check == "key" { // only a note, but it names a bug
			named = want == "key"
		}
		if want == "key" && f.Verdict == games.Faulty && strings.HasSuffix(f.Cause, "-in-key") {
			named = true
		}
		named = named || f.Verdict == games.Faulty && (f.Check == want || slices.Contains(strings.Split(want, ","), f.Cause))
	}
	if named {
		return r.Seconds, ""
	}
	return r.Seconds, name + " was judged:" + story
}

// onceMisjudged is the part of the second set that every test run takes. BenchmarkCheck takes it all.
var onceMisjudged = regexp.MustCompile(`searching-heuristic|fortran-order|first-path-kept|ghost-not-in-key|plan-lost|endless-loop`)

func TestCheckNamesEveryPlantedBugAndAccusesNoCorrectAgent(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	for _, set := range []string{"first", "second", "third"} {
		sources := studentAgents(t, set)
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			if set == "second" && !onceMisjudged.MatchString(name) {
				continue
			}
			t.Run(set+"/"+name, func(t *testing.T) {
				// The limits shorten only the games on the default layout and those of the assignment.
				s := games.Setup{Seed: 1, MaxSteps: 20, MaxNodes: 2000}
				if strings.HasPrefix(name, "endless-loop") {
					s.TimeLimit = 50 * time.Millisecond
				}
				if strings.HasPrefix(name, "hash-as-key") { // it shows only in a whole maze
					s.MaxSteps, s.MaxNodes = 0, 0
				}
				if _, misjudged := judgeAgent(t.Context(), t, name, sources[name], s); misjudged != "" {
					t.Error(misjudged)
				}
			})
		}
	}
}

// BenchmarkCheck times the check of each agent as a user runs it, and judges it under a new seed each time.
func BenchmarkCheck(b *testing.B) {
	gametest.NeedPython(b, "numpy")
	for _, set := range []string{"first", "second", "third", "unseen"} {
		sources := studentAgents(b, set)
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			b.Run(set+"/"+name, func(b *testing.B) {
				slowest, wrong := 0.0, 0.0
				for seed := int64(201); b.Loop(); seed++ {
					seconds, misjudged := judgeAgent(b.Context(), b, name, sources[name], games.Setup{Seed: seed})
					if slowest = max(slowest, seconds); misjudged != "" {
						wrong++
						b.Log(misjudged)
					}
				}
				b.ReportMetric(slowest, "slowest-s")
				b.ReportMetric(wrong, "misjudged")
			})
		}
	}
}

func TestAnExceptionInTheSearchIsNotTakenForALostPlan(t *testing.T) {
	gametest.NeedPython(t)
	for body, want := range map[string]string{"sorted([(0, state), (0, 0)])": "unordered", "state.missing()": "", "[].pop()": "plan-lost"} {
		agent := gametest.WriteFiles(t, "astar.py", "class PacmanAgent:\n    def get_action(self, state):\n        return "+body)
		r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: games.Setup{Agents: []string{agent}, Seed: 1}})
		if err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(r.Findings, func(f games.Finding) bool { return f.Check == "plan" }); i < 0 || r.Findings[i].Verdict != games.Faulty || r.Findings[i].Cause != want {
			t.Errorf("%s: want the cause %q in %+v", body, want, r.Findings)
		}
	}
}
