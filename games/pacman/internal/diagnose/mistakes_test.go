package diagnose_test

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
)

// eachRecording plays a fixture watched, and yields each turn's thinking with the steps before it.
func eachRecording(t *testing.T, f *games.Fixture, yield func(watch *lens.Watch, before int) bool) {
	t.Helper()
	m, err := f.Start(games.Conduct{Watched: true})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for before := 0; !m.Over(); {
		watch := &lens.Watch{}
		if err := m.Step(t.Context(), games.StepInput{Watch: watch}); err != nil {
			t.Fatal(err)
		}
		if r := watch.Recording(); r != nil {
			if !yield(watch, before) {
				return
			}
			before += r.StepAt(r.Len())
		}
	}
}

// openedAt returns the step that a finding opens on, and the line of source at which that ends.
func openedAt(t *testing.T, f games.Finding) (line lens.Line, code string) {
	t.Helper()
	if !strings.HasSuffix(f.Command, fmt.Sprint("--step ", f.Step)) {
		t.Errorf("step %d is not that of %s", f.Step, f.Command)
	}
	eachRecording(t, f.Fixture, func(watch *lens.Watch, before int) bool {
		r := watch.Recording()
		if before+r.StepAt(r.Len()) < f.Step {
			return true
		}
		position := r.End(f.Step - before)
		line = r.Line(position, false)
		frame := r.Observation().Execution.Frame(r.Observation().MomentAt(position))
		code = strings.TrimSpace(frame.Source[frame.Where.Line-1])
		return false
	})
	return line, code
}

func TestNoCorrectAgentIsSeenToMakeAMistake(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	layouts := map[lens.Kind][]string{
		lens.Search: {"small", string(diagnose.Bordered("._P_./_%o%_/.____"))},
		lens.Tree:   {"small_adv", string(diagnose.Bordered("_P_/._G")), string(diagnose.Bordered(".G_./_%_P"))},
	}
	for _, set := range []string{"first", "second", "third"} {
		sources := studentAgents(t, set)
		for _, name := range slices.Sorted(maps.Keys(sources)) {
			if !strings.HasPrefix(name, "correct/") {
				continue
			}
			t.Run(set+"/"+name, func(t *testing.T) {
				setup := games.Setup{Agents: []string{gametest.WriteFiles(t, path.Base(name), sources[name])}, Seed: 1, MaxSteps: 4, MaxNodes: 3000}
				for _, setup.Layout = range layouts[gametest.Prepare(t, pacman.Game{}, setup).Lens()] {
					turns := 0
					eachRecording(t, gametest.Prepare(t, pacman.Game{}, setup), func(watch *lens.Watch, _ int) bool {
						turns++
						for _, r := range watch.Recordings() {
							anomalies := r.Observation().Anomalies
							if i := slices.IndexFunc(anomalies, func(a lens.Anomaly) bool { return a.Kind != lens.ExpandedAgain }); i >= 0 {
								t.Errorf("on %s, turn %d: %+v", setup.Layout, turns, anomalies[i])
							}
						}
						return true
					})
					if turns == 0 {
						t.Errorf("nothing was seen on %s", setup.Layout)
					}
				}
			})
		}
	}
}

func faultOf(t *testing.T, file, source string) games.Finding {
	t.Helper()
	setup := games.Setup{Agents: []string{gametest.WriteFiles(t, file, source)}, Seed: 1, MaxSteps: 20, MaxNodes: 2000}
	r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: setup})
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(r.Findings, func(f games.Finding) bool { return f.Verdict == games.Faulty && f.Board != "" })
	if i < 0 {
		t.Fatalf("no fault is shown in a maze: %+v", r.Findings)
	}
	return r.Findings[i]
}

const alphaBeta = `
import math
def key(s):
    return s.getPacmanPosition(), s.getFood(), s.getGhostPosition(1), s.getGhostDirection(1)
def highest(s, path, alpha, beta):
    if s.isWin() or s.isLose():
        return s.getScore(), None
    if key(s) in path:
        return -math.inf, None
    best, choice = -math.inf, "Stop"
    for child, move in s.generatePacmanSuccessors():
        value = lowest(child, path | {key(s)}, max(alpha, best), beta)
        if value > best:
            best, choice = value, move
        if best >= beta:
            break
    return best, choice
def lowest(s, path, alpha, beta):
    if s.isWin() or s.isLose():
        return s.getScore()
    worst = math.inf
    for child, _ in s.generateGhostSuccessors(1):
        worst = min(worst, highest(child, path, alpha, min(beta, worst))[0])
        if worst <= alpha:
            return worst  # the cut
    return worst  # the end
class PacmanAgent:
    def get_action(self, state):
        return highest(state, frozenset(), -math.inf, math.inf)[1]
`

const aStar = `
import heapq, itertools
def h(s):
    x, y = s.getPacmanPosition()
    return max([0] + [abs(x - a) + abs(y - b) for a, b in s.getFood().asList()])
class PacmanAgent:
    plan = None
    def get_action(self, state):
        count, seen = itertools.count(1), set()
        heap = [(h(state), 0, state, [])]
        while self.plan is None:
            _, _, s, path = heapq.heappop(heap)  # the take
            if s.isWin():
                self.plan = path
            elif (s.getPacmanPosition(), s.getFood()) not in seen:
                seen.add((s.getPacmanPosition(), s.getFood()))
                for child, move in s.generatePacmanSuccessors():
                    heapq.heappush(heap, (len(path) + 1 + h(child), next(count), child, path + [move]))  # the push
        return self.plan.pop(0)
`

func TestAMistakeIsNamedWithItsLineAndOpensThere(t *testing.T) {
	gametest.NeedPython(t)
	for _, c := range []struct {
		kind                  lens.AnomalyKind
		file, source, comment string
		edits                 []string
	}{
		{lens.WrongCut, "alphabeta.py", alphaBeta, "# the cut", []string{"worst <= alpha", "worst <= beta"}},
		{lens.WrongValue, "alphabeta.py", alphaBeta, "# the end", []string{"worst = min(worst, highest(child, path, alpha, min(beta, worst))[0])", "worst = highest(child, path, alpha, beta)[0]"}},
		{lens.IgnoresCost, "astar.py", aStar, "# the push", []string{"len(path) + 1 + ", ""}},
		{lens.OutOfOrder, "astar.py", aStar, "# the take", []string{"heapq.heappush(heap, ", "heap.append("}},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			source := strings.NewReplacer(c.edits...).Replace(c.source)
			f := faultOf(t, c.file, source)
			before, _, _ := strings.Cut(source, c.comment)
			where := fmt.Sprintf("%s:%d", c.file, 1+strings.Count(before, "\n"))
			if f.Cause != string(c.kind) || f.Where != where || f.Guess != "" || !strings.Contains(f.Fact, where) || !strings.HasSuffix(f.Detail, c.comment) {
				t.Fatalf("want %s at %s: %+v", c.kind, where, f)
			}
			line, code := openedAt(t, f)
			endsThere := strings.HasSuffix(code, c.comment) || c.kind == lens.OutOfOrder // a take only begins its step
			if !slices.Contains(line.Fields, lens.Field{Name: "anomaly", Value: c.kind}) || !endsThere {
				t.Errorf("it opens on %q: %+v", code, line)
			}
		})
	}
}

func TestAFindingOpensOnTheExpansionThatItTellsOf(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	state := regexp.MustCompile(`(\(\d+,\d+\)) with (\d+ dots?) left`)
	first := studentAgents(t, "first")
	// Its heuristic expands states too, and those are no steps of its search.
	searchingHeuristic := strings.NewReplacer("    x, y = s", "    s.isWin() or s.generatePacmanSuccessors()\n    x, y = s", "s.getFood())", "s.getFood(), s.getScore())").Replace(aStar)
	for name, source := range map[string]string{
		"score-in-key/bfs.py": first["score-in-key/bfs.py"], "no-visited-set/bfs.py": first["no-visited-set/bfs.py"],
		"wrong-order/dfs.py": first["wrong-order/dfs.py"], "searching-heuristic/astar.py": searchingHeuristic,
	} {
		t.Run(name, func(t *testing.T) {
			f := faultOf(t, path.Base(name), source)
			told := state.FindAllStringSubmatch(f.Fact, -1)
			line, _ := openedAt(t, f)
			if last := told[len(told)-1]; line.Kind != "expand" || !strings.Contains(line.Sentence, last[1]+" "+last[2]) {
				t.Errorf("%s\nopens on: %s", f.Fact, line.Sentence)
			}
			if repeats := f.Check == "repeats"; repeats != strings.Contains(line.Sentence, "already expanded") || repeats != (f.Where != "") {
				t.Errorf("%+v\nopens on: %s", f, line.Sentence)
			}
		})
	}
	if line, _ := openedAt(t, faultOf(t, "minimax.py", first["no-cycle-check/minimax.py"])); line.Kind != "expand" {
		t.Errorf("an endless line of play opens on: %s", line.Sentence)
	}
	if line, _ := openedAt(t, faultOf(t, "hminimax.py", first["ghost-ignored/hminimax.py"])); line.Kind != "decide" && line.Kind != "return" {
		t.Errorf("a losing move opens on: %s", line.Sentence)
	}
}
