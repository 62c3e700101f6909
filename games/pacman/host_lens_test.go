package pacman

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// variant writes a test agent with each pair of texts replaced.
func variant(t *testing.T, name string, pairs ...string) string {
	t.Helper()
	source, err := os.ReadFile(testAgent(name))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(string(source), pairs[i]) {
			t.Fatalf("%s has no %q", name, pairs[i])
		}
	}
	return gametest.WriteFiles(t, name, strings.NewReplacer(pairs...).Replace(string(source)))
}

func watchStep(t *testing.T, match *games.Match) *lens.Watch {
	t.Helper()
	watch := &lens.Watch{}
	step(t, match, games.StepInput{Watch: watch})
	if p := match.Result().Players[0]; p.Faults > 0 || p.Outcome == games.Failed {
		t.Fatal(p.Note)
	}
	return watch
}

func TestObservedSearchShowsTheProgramsOwnFrontier(t *testing.T) {
	gametest.NeedPython(t)
	// After two expansions, the frontier holds the way east, and both ways from the cell to the south.
	layout := layoutFile(t, "%%%%%%/%P  .%/% %%%%/% %%%%/%%%%%%")
	for name, c := range map[string]struct {
		edits    []string
		order    lens.Order
		frontier string
	}{
		"queue": {nil, lens.Queue, "(2,3) (1,3) (1,1)"},
		"stack": {[]string{"Queue", "Stack"}, lens.Stack, "(1,3) (3,3) (1,2)"},
		"priority": {[]string{
			"Queue", "PriorityQueue", "(start, []))", "(start, []), 0)", "state, path =", "_, (state, path) =",
			"[move]))", "[move]), successor.getPacmanPosition()[1] + 0.5)",
		}, lens.Priority, "(1,1)1.5 (2,3)3.5 (1,3)3.5"},
		"its own": {[]string{"from pacman_module.util import Queue", `
class Queue(list):
    push = list.append
    def pop(self): return list.pop(self, 0)
    def isEmpty(self): return not self`}, lens.Queue, "(2,3) (1,3) (1,1)"},
	} {
		match := startMatch(t, games.Setup{Layout: layout, Agents: []string{variant(t, "bfs.py", c.edits...)}}, games.Conduct{Watched: true})
		recording := watchStep(t, match).Recording().(*lens.SearchRecording)
		view := recording.View(lens.SearchQuery{Position: recording.End(2), Rows: 9, Selected: -1})
		var rows []string
		for _, row := range view.Frontier {
			rows = append(rows, strings.Fields(row.Label)[0]+row.Priority)
		}
		if got := strings.Join(rows, " "); !view.Observed || view.Order != c.order || got != c.frontier {
			t.Errorf("%s: order %q and frontier %s, want %q and %s", name, view.Order, got, c.order, c.frontier)
		}
		last := recording.View(lens.SearchQuery{Position: recording.Len(), Selected: -1})
		if counted := *match.Result().Players[0].Expanded; int64(last.Expanded) != counted {
			t.Errorf("%s: the recording has %d expansions of %d", name, last.Expanded, counted)
		}
		if line := recording.Line(recording.End(2), false); c.edits == nil && !strings.Contains(line.Sentence, "bfs.py:26") {
			t.Errorf("%s: the call is placed at %q", name, line.Sentence)
		}
	}
}

func TestObservedTreeHasEveryCountedCall(t *testing.T) {
	gametest.NeedPython(t)
	agent := gametest.WriteFiles(t, "minimax.py", `
def value(state, agent, depth):
    if depth == 0 or state.isWin() or state.isLose():
        return state.getScore(), "Stop"
    children = state.generateGhostSuccessors(1) if agent else state.generatePacmanSuccessors()
    return (min if agent else max)((value(child, 1 - agent, depth - 1)[0], move) for child, move in children)
class PacmanAgent:
    def get_action(self, state):
        return value(state, 0, 4)[1]
`)
	match := startMatch(t, games.Setup{Agents: []string{agent}}, games.Conduct{Watched: true})
	recording, calls := watchStep(t, match).Recording().(*lens.TreeRecording), int64(0)
	for position := range recording.Len() {
		if line := recording.Line(position+1, true); strings.Contains(line.Sentence, "minimax.py:5") && line.Kind == "expand" {
			calls++
		}
	}
	if counted := *match.Result().Players[0].Expanded; calls != counted || calls < 4 {
		t.Errorf("the recording has %d expansions of %d", calls, counted)
	}
}

func TestAFailedTurnSaysWhereItFailed(t *testing.T) {
	gametest.NeedPython(t)
	match, watch := startMatch(t, games.Setup{Agents: []string{variant(t, "bfs.py", "closed.add(key)", "1 / 0")}}, games.Conduct{Watched: true}), &lens.Watch{}
	step(t, match, games.StepInput{Watch: watch})
	if say := watch.Verdict().Sentence; say != "bfs.py raised ZeroDivisionError at bfs.py:25: division by zero." {
		t.Error(say)
	}
}

func TestPythonBeliefsStandBesideTheExactOnes(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for want, agent := range map[string]string{
			"equal the exact filter's": testAgent("bayes.py"),
			"differs most":             variant(t, "bayes.py", "east = self.p if", "east = 0 if"),
			"sums to 1.00":             variant(t, "bayes.py", "np.matrix(belief)", "1.004 * belief"),
		} {
			match := startMatch(t, sonarSetup(agent, "", 3, "w=3", "p=0.7", "nghosts=2"), games.Conduct{})
			step(t, match, games.StepInput{Watch: &lens.Watch{}})
			for range 3 {
				if say := watchStep(t, match).Verdict().Sentence; !strings.Contains(say, want) {
					t.Errorf("got %q, want %q", say, want)
				}
			}
		}
	}, "numpy")
}

func TestWhatIsNoBeliefIsAFaultAndMeasuresWorst(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	// The ghost can only go to and fro between (3,1) and (4,1), in a maze of 6 by 3 cells.
	layout := layoutFile(t, "%%%%%%/%P%G %/%%%%%%")
	for returned, c := range map[string]struct {
		says          string
		entropy, miss float64
	}{
		"belief / 1000":   {"sums to 0.001, not 1", math.Log2(18), 4.5},
		"belief * 0":      {"sums to 0, not 1", math.Log2(18), 4.5},
		"-belief":         {"a negative number", math.Log2(18), 4.5},
		"belief * np.nan": {"NaN", math.Log2(18), 4.5},
		"belief.T":        {"of shape", math.Log2(18), 4.5},
		// All of it in a corner of the padding counts as at (0,0), and a sum that is nearly 1 as 1.
		"0.995 * (np.indices(belief.shape).sum(0) == 0)": {"", 0, 4.5},
	} {
		setup := sonarSetup(variant(t, "bayes.py", "np.matrix(belief)", returned), layout, 1, "w=2")
		setup.MaxSteps = 3
		h := gametest.Host(t, Game{}, setup)
		p := h.Players[0]
		if told := fmt.Sprint(h.Remarks); (p.Faults == 2) != (c.says != "") || !strings.Contains(p.Note, c.says) || !strings.Contains(told, c.says) {
			t.Errorf("%s: %d faults, %q and %s", returned, p.Faults, p.Note, told)
		}
		if p.Score != -3 || len(p.Curves) != 3 || mean(p.Curves[0].Values) != rounded(c.entropy) || mean(p.Curves[1].Values) != c.miss || mean(p.Curves[2].Values) != worstBrier {
			t.Errorf("%s: score %v and %+v", returned, p.Score, p.Curves)
		}
	}
}

func TestAnOverconfidentFilterRanksBelowTheExactOne(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	means := func(returned string) map[string]float64 {
		setup := sonarSetup(variant(t, "bayes.py", "np.matrix(belief)", returned), "", 1, "w=2", "nghosts=4")
		byName := map[string]float64{}
		for _, curve := range gametest.Host(t, Game{}, setup).Players[0].Curves {
			byName[curve.Name] = mean(curve.Values)
		}
		return byName
	}
	exact := means("belief")
	overconfident := means("belief**4 / (belief**4).sum()")
	if overconfident["error"] >= exact["error"] {
		t.Fatalf("overconfidence was meant to lower the error: %v against %v", overconfident, exact)
	}
	fixture, err := games.Prepare(Game{}, sonarSetup("bayes", "", 1))
	if err != nil {
		t.Fatal(err)
	}
	if by := fixture.Traits.Scoring.RankedBy; overconfident[by] <= exact[by] {
		t.Errorf("by %q, the overconfident filter has %v and the exact one %v", by, overconfident[by], exact[by])
	}
}

func TestAFoodGridIsWrittenAsItsDots(t *testing.T) {
	gametest.NeedPython(t)
	agent := gametest.WriteFiles(t, "agent.py", `
class PacmanAgent:
    def get_action(self, state):
        seen = {(state.getPacmanPosition(), state.getFood())}
        copy = state.getFood().copy()
        return "East"
`)
	match := startMatch(t, games.Setup{Layout: layoutFile(t, "%%%%%/%P..%/%%%%%"), Agents: []string{agent}}, games.Conduct{Watched: true})
	watch := &lens.Watch{Lines: lens.DefaultLines}
	step(t, match, games.StepInput{Watch: watch})
	recording := watch.Recording()
	o := recording.Observation()
	got := map[string]string{}
	for position := 1; position <= recording.Len(); position++ {
		for _, variable := range o.Execution.Frame(o.MomentAt(position)).Variables {
			got[variable.Name] = variable.Value
		}
	}
	if got["seen"] != "{((1, 1), Grid((2, 1), (3, 1)))}" || got["copy"] != "Grid((2, 1), (3, 1))" {
		t.Errorf("the variables are %q", got)
	}
}
