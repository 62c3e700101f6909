package diagnose_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
)

func filterSetup(t *testing.T, source string) games.Setup {
	t.Helper()
	return games.Setup{Agents: []string{gametest.WriteFiles(t, "bayesfilter.py", source)}, Seed: 1}
}

func tell(findings []games.Finding) (story string) {
	for _, f := range findings {
		story += fmt.Sprintf("\n%s %s (%s): %s %s", f.Verdict, f.Check, f.Cause, f.Fact, f.Detail)
	}
	return story
}

func TestCheckBlamesOnlyTheFilterFunctionAtFault(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	sources := studentAgents(t, "filter")
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		parts := strings.Split(name, "/")
		t.Run(name, func(t *testing.T) {
			f := gametest.Prepare(t, pacman.Game{}, filterSetup(t, sources[name]))
			var findings []games.Finding
			if parts[0] == "hunter" {
				findings = []games.Finding{diagnose.CheckHunter(t.Context(), f)}
			} else {
				findings = diagnose.CheckFilterFunctions(t.Context(), f)
			}
			var got, want []string
			for _, found := range findings {
				switch {
				case found.Verdict == games.Faulty:
					got = append(got, found.Check+"/"+found.Cause)
				case found.Verdict != games.Passed && parts[0] != "together":
					got = append(got, string(found.Verdict)+"/"+found.Cause)
				}
			}
			if parts[0] != "correct" {
				want = []string{parts[0] + "/" + parts[1]}
			}
			if !slices.Equal(got, want) {
				t.Errorf("want %v:%s", want, tell(findings))
			}
		})
	}
}

func TestCheckNamesTheWrongEntryOfAFilter(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	// At (3,1) a ghost has one move away from Pacman and two toward him: 8 in 10 for a terrified one, and 4 in 6 for this.
	f := gametest.Prepare(t, pacman.Game{}, filterSetup(t, studentAgents(t, "filter")["transition/wrong-fear"]))
	found := diagnose.CheckFilterFunctions(t.Context(), f)[0]
	for _, want := range []string{`"terrified"`, "transition_matrix(walls, (2, 4))", "has 0.6667 at [3, 1, 4, 1]", "should be 0.8"} {
		if !strings.Contains(found.Fact, want) {
			t.Errorf("%q lacks %q", found.Fact, want)
		}
	}
}

func TestCheckPassesEveryPartOfARightFilter(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	// Its hunter needs what the filter's constructor has set, as the course's run.py builds both.
	source := strings.NewReplacer(
		"self.kept = {}", "BeliefStateAgent.steps = STEPS",
		"in STEPS.items()", "in BeliefStateAgent.steps.items()",
	).Replace(studentAgents(t, "filter")["correct/loops"])
	r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: filterSetup(t, source)})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"transition", "observation", "update", "hunter"} {
		if r.Faults > 0 || !slices.ContainsFunc(r.Findings, func(f games.Finding) bool { return f.Check == name }) {
			t.Fatalf("want a finding on %s and no fault:%s", name, tell(r.Findings))
		}
	}
}

// handoutFilter is the filter that the handout of 2018 asks for, which ignores the walls.
const handoutFilter = `import random
import numpy as np

class BeliefStateAgent:
    def __init__(self, args):
        self.w, self.p, self.b = args.w, args.p, None

    def updateAndGetBeliefStates(self, evidences):
        out, w, q = [], self.w, (1 - self.p) / 4
        for b, (x, y) in zip(self.b, evidences):
            pad = np.pad(b, 1, "constant")
            moved = (self.p + q) * pad[:-2, 1:-1] + q * (pad[2:, 1:-1] + pad[1:-1, :-2] + pad[1:-1, 2:])
            seen = np.zeros_like(moved)
            seen[max(x - w, 0):x + w + 1, max(y - w, 0):y + w + 1] = 1
            out.append(moved * seen / (moved * seen).sum())
        self.b = out
        return out

    def get_action(self, state):
        if self.b is None:
            self.b = state.getGhostBeliefStates()
        off = lambda: random.randint(-self.w, self.w)
        return self.updateAndGetBeliefStates([(x + off(), y + off()) for x, y in state.getGhostPositions()])
`

func TestAFilterOf2018ThatIgnoresTheWallsGetsANoteAndItsBugsAreStillNamed(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	for want, source := range map[string]string{
		"note ignores-walls":     handoutFilter,
		"fault not-normalised":   strings.Replace(handoutFilter, " / (moved * seen).sum()", " * 4", 1),
		"fault wrong-transition": strings.Replace(handoutFilter, "args.w, args.p,", "args.w, 0.5,", 1),
	} {
		s := filterSetup(t, source)
		s.MaxSteps = 3
		r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: s})
		if err != nil {
			t.Fatal(err)
		}
		last := r.Findings[len(r.Findings)-1]
		if got := string(last.Verdict) + " " + last.Cause; got != want || last.Verdict == games.Noted && r.Faults > 0 {
			t.Errorf("want %s:%s", want, tell(r.Findings))
		}
	}
}
