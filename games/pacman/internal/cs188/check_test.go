package cs188

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/internal/gametest"
)

func pathsUnder(t *testing.T, folder string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// findingsIn checks a folder, sees that nothing was written in it, and returns the findings by their checks.
func findingsIn(t *testing.T, folder string, limit time.Duration) map[string]games.Finding {
	t.Helper()
	before := pathsUnder(t, folder)
	findings, err := Recognise(folder).Check(t.Context(), limit)
	if err != nil {
		t.Fatal(err)
	}
	if after := pathsUnder(t, folder); !slices.Equal(before, after) {
		t.Errorf("the folder now holds %q", after)
	}
	byCheck := map[string]games.Finding{}
	for _, f := range findings {
		byCheck[f.Check] = f
	}
	return byCheck
}

// sourceAt returns the line that a finding's Where names.
func sourceAt(folder, where string) string {
	file, number, _ := strings.Cut(where, ":")
	data, _ := os.ReadFile(filepath.Join(folder, file))
	for i, line := range strings.Split(string(data), "\n") {
		if fmt.Sprint(i+1) == number {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func TestSoundSolutionsPass(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for project, count := range map[Project]int{Search: 11, Multiagent: 5, Tracking: 4} {
			findings := findingsIn(t, cs188test.Folder(t, string(project)), time.Minute)
			if len(findings) != count {
				t.Errorf("%s has %d findings", project, len(findings))
			}
			for _, f := range findings {
				if f.Verdict != games.Passed && f.Check != tiesCheck {
					t.Errorf("%s: %+v", project, f)
				}
			}
		}
	})
}

// plantedBugs are edits of the mock, with the finding that each must get. An empty line is not compared.
var plantedBugs = []struct {
	name               string
	project            Project
	edits              []string
	check, cause, line string
	says               string
}{
	{"a queue in DFS", Search, []string{"search.py", "util.Stack()", "util.Queue()"}, "q1", "wrong-order", "stack = util.Queue()", ""},
	{"a reversed plan", Search, []string{"search.py", "stack.push((child, plan + [action]))", "stack.push((child, [action] + plan))"}, "q1", "reversed-plan", "stack.push((child, [action] + plan))", ""},
	{"no closed set in UCS", Search, []string{"search.py", "done.append(state)", "pass"}, "q3", "expanded-again", "pass", ""},
	{"a step for a priority", Search, []string{"search.py", "cost + step), cost + step)", "cost + step), -step)"}, "q3", "wrong-order", "frontier.push((child, plan + [action], cost + step), -step)", ""},
	{"a loop without end", Search, []string{"search.py", "stack.pop()", "stack.list[0]"}, "q1", endless, "", ""},
	{"lists in a set", Search, []string{"search.py", "if child not in reached:", "if child not in set(reached):"}, "q5", "unhashable-state", "if child not in set(reached):", "TypeError"},
	{"a stub's last line", Search, []string{"search.py", "return plan", "break", "search.py", "return []", "util.raiseNotDefined()"}, "q1", fallsThrough, "util.raiseNotDefined()", ""},
	{"a stray import", Search, []string{"searchAgents.py", "import time", "import time, no_such_module"}, "loads", "agent-not-specified", "import time, no_such_module", "No module named"},
	{"a syntax error", Multiagent, []string{"multiAgents.py", "results = []", "results = = []"}, "loads", "cannot-load", "results = = []", "SyntaxError"},
	{"three corners", Search, []string{"searchAgents.py", "len(state[1]) == 0", "len(state[1]) <= 1"}, cornersCheck, "false-goal", "return len(state[1]) <= 1", "missed 1 corner"},
	{"a shared list", Search, []string{"searchAgents.py", "left = [corner for corner in state[1] if corner != cell]", "left = state[1]\n            if cell in left:\n                left.remove(cell)"}, cornersCheck, "shared-state", "left = state[1]", ""},
	{"a stack in BFS", Search, []string{"search.py", "util.Queue()", "util.Stack()", "test_cases/q5/CONFIG", "depends", "was"}, "q5", "wrong-search", "queue = util.Stack()", ""},
	{"no goal", Search, []string{"searchAgents.py", "len(state[1]) == 0", "state[1] == ()"}, cornersCheck, "missed-goal", "return state[1] == ()", ""},
	{"a free move", Search, []string{"searchAgents.py", "((cell, left), action, 1)", "((cell, left), action, 0)"}, cornersCheck, "wrong-cost", "successors.append(((cell, left), action, 0))", ""},
	{"moves from the start", Search, []string{"searchAgents.py", "neighbours(self.walls, state[0])", "neighbours(self.walls, self.startingPosition)"}, cornersCheck, "illegal-move", "for cell, action in neighbours(self.walls, self.startingPosition):", ""},
	// One step before a corner, with the corner three beyond it left too: 1 + 4 against 1 + 3.
	{"a sum of distances", Search, []string{"searchAgents.py", "max(distances, default=0)", "sum(distances)"}, "h-corners", "inadmissible", "return sum(distances)", "gives 5, but a plan of cost 4"},
	// The autograder passes these two.
	{"a drop at the last corner", Search, []string{"searchAgents.py", "max(distances, default=0)", "max(distances) if len(left) > 1 else 0"}, "h-corners", "inconsistent", "", "and 0 after the move"},
	{"1 at the goal", Search, []string{"searchAgents.py", "max(lengths, default=0)", "max(lengths, default=1)"}, "h-food", "inadmissible", "return max(lengths, default=1)", "gives 1, but a plan of cost 0"},
	{"no value at the goal", Search, []string{"searchAgents.py", "max(lengths, default=0)", "max(lengths, default=None)"}, "h-food", "not-a-number", "return max(lengths, default=None)", "returns None"},
	{"a cut on equality", Multiagent, []string{"multiAgents.py", "worst < alpha", "worst <= alpha"}, "q2", "early-cut", "if worst <= alpha:", ""},
	{"a ply for a depth", Multiagent, []string{"multiAgents.py", "depth + 1 if following == 0 else depth", "depth + 1"}, "q1", "wrong-depth", "deeper = depth + 1", ""},
	{"a minimum for a mean", Multiagent, []string{"multiAgents.py", "sum(values) / len(values)", "min(values)"}, "q3", "wrong-value", "return min(values)", ""},
	{"a forgotten prior", Tracking, []string{"inference.py", "self.beliefs[cell] *= ", "self.beliefs[cell] = "}, "q1", "wrong-observation", "self.beliefs[cell] = self.getObservationProb(observation, hunter, cell, jail)", ""},
	{"an overwritten sum", Tracking, []string{"inference.py", "predicted[new] += ", "predicted[new] = "}, "q2", "wrong-prediction", "predicted[new] = chance * self.beliefs[old]", ""},
	// The cause of these is in another line than that where they show.
	{"the parent marked", Search, []string{"search.py", "reached.append(child)", "reached.append(state)"}, "q2", "expanded-again", "reached.append(state)", ""},
	{"a line commented out", Search, []string{"search.py", "done.append(state)", "# done.append(state)"}, "q3", "expanded-again", "# done.append(state)", ""},
	{"a corner marked late", Search, []string{"searchAgents.py", "if corner != cell]", "if corner != state[0]]"}, cornersCheck, "missed-goal", "left = [corner for corner in state[1] if corner != state[0]]", ""},
	{"distances to all corners", Search, []string{"searchAgents.py", "for corner in left]", "for corner in problem.corners]"}, "h-corners", "inadmissible", "distances = [util.manhattanDistance(cell, corner) for corner in problem.corners]", ""},
	{"a forgotten isLose", Multiagent, []string{"multiAgents.py", " or state.isLose() or depth == self.depth", " or depth == self.depth"}, "q1", crash, "if state.isWin() or depth == self.depth:", ""},
	{"plies counted as depths", Multiagent, []string{"multiAgents.py", "ply == self.depth * state.getNumAgents()", "ply == self.depth"}, "q3", "wrong-depth", "if state.isWin() or state.isLose() or ply == self.depth:", ""},
	{"overwritten weights", Tracking, []string{"inference.py", "weights[cell] += ", "weights[cell] = "}, "q3", "wrong-belief", "weights[cell] = self.getObservationProb(observation, gameState.getPacmanPosition(), cell, self.getJailPosition())", ""},
}

func TestPlantedBugsAreFound(t *testing.T) {
	gametest.NeedPython(t)
	for _, bug := range plantedBugs {
		t.Run(bug.name, func(t *testing.T) {
			folder := cs188test.Folder(t, string(bug.project), bug.edits...)
			f := findingsIn(t, folder, time.Minute)[bug.check]
			if f.Verdict != games.Faulty || f.Cause != bug.cause || !strings.Contains(f.Fact, bug.says) {
				t.Errorf("got %+v", f)
			}
			if got := sourceAt(folder, f.Where); bug.line != "" && got != bug.line {
				t.Errorf("it leads to %s, which is %q: %s", f.Where, got, f.Detail)
			}
		})
	}
}

// detailFor returns the detail of the finding on one question of the tracking project, after an edit.
func detailFor(t *testing.T, question, old, edited string) string {
	folder := cs188test.Folder(t, "tracking", "inference.py", old, edited, "test_cases/CONFIG", "q1 q2 q3", question)
	return findingsIn(t, folder, time.Minute)[question].Detail
}

func TestTheEditThatMendsALineIsNotShown(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		detail := detailFor(t, "q2", "predicted[new] += ", "predicted[new] = ")
		if !strings.Contains(detail, "predicted[new] = chance * self.beliefs[old]\nWith a small change to this line") || strings.Contains(detail, "+=") {
			t.Error(detail)
		}
	})
}

func TestTheEvidenceForALineIsGiven(t *testing.T) {
	gametest.NeedPython(t)
	const loop = "for new, chance in self.getPositionDistribution(gameState, old).items():\n                predicted[new] += chance * self.beliefs[old]"
	for name, c := range map[string]struct{ question, old, edited, want string }{
		"missing":       {"q1", "jail)\n        self.beliefs.normalize()", "jail)", "jail)\nWith one more statement after this line"},
		"misplaced":     {"q2", "self.beliefs = predicted", "    self.beliefs = predicted", "self.beliefs = predicted\nWith this statement in another place"},
		"no small edit": {"q2", loop, "predicted[old] = 1", "\nThe fault shows at this line. Its cause may be in another."},
	} {
		t.Run(name, func(t *testing.T) {
			if detail := detailFor(t, c.question, c.old, c.edited); !strings.Contains(detail, c.want) {
				t.Error(detail)
			}
		})
	}
}

func TestTimeWithoutTheProcessorCostsNoMarks(t *testing.T) {
	gametest.NeedPython(t)
	const limit, wait = 3 * time.Second, "import time\ntime.sleep(3.1)\n" // as on a busy machine
	const slowly = "def slowly(problem, search=depthFirstSearch):\n    time.sleep(0.15)\n    return search(problem)\n"
	folder := cs188test.Folder(t, "search", "search.py", "dfs = ", wait+slowly+"depthFirstSearch = slowly\ndfs = ")
	graded, err := Recognise(folder).Autograde(t.Context(), "q1", limit)
	if err != nil || graded.Why.Verdict != games.Passed {
		t.Errorf("got %+v, %v", graded, err)
	}
}

func TestWhatIsNotWrittenIsSkipped(t *testing.T) {
	gametest.NeedPython(t)
	findings := findingsIn(t, cs188test.Folder(t, "search",
		"search.py", "dfs = ", "def uniformCostSearch(problem):\n    util.raiseNotDefined()\n\n\ndfs = ",
		"searchAgents.py", "max(lengths, default=0)", "0"), time.Minute)
	for check, f := range findings {
		isUnwritten := check == "q3" || check == "h-food"
		if isUnwritten != (f.Verdict == games.Skipped && f.Cause == unwritten) || f.Verdict == games.Faulty {
			t.Errorf("got %+v", f)
		}
	}
}

func TestAQuestionWaitsForItsPrerequisite(t *testing.T) {
	gametest.NeedPython(t)
	folder := cs188test.Folder(t, "search", "search.py", "f = g + step + ", "f = ")
	findings := findingsIn(t, folder, time.Minute)
	if f := findings["q6"]; f.Verdict != games.Skipped || !strings.Contains(f.Fact, "once q4 passes") {
		t.Errorf("got %+v", f)
	}
	command := findings["q4"].Command
	if !strings.HasPrefix(command, "frontier step --break anomaly --folder ") ||
		!strings.HasSuffix(command, " autograder.py -t test_cases/q4/graph_diamond --no-graphics") {
		t.Errorf("the command is %s", command)
	}
}

func TestInconsistencyIsANoteWhereTheEditionAllowsIt(t *testing.T) {
	gametest.NeedPython(t)
	f := findingsIn(t, cs188test.Folder(t, "search",
		"searchAgents.py", "max(distances, default=0)", "max(distances) if len(left) > 1 else 0",
		"searchTestClasses.py", "consistency test", "a test"), time.Minute)["h-corners"]
	if f.Verdict != games.Noted || f.Cause != "inconsistent" {
		t.Errorf("got %+v", f)
	}
}

// Many students mark a corner only when they leave it, and change the state that they are given.
func TestCornersAreJudgedByTheirPlans(t *testing.T) {
	gametest.NeedPython(t)
	findings := findingsIn(t, cs188test.Folder(t, "search",
		"searchAgents.py", "return len(state[1]) == 0", "if state[0] in state[1]:\n            state[1].remove(state[0])\n        return not state[1]",
		"searchAgents.py", "[corner for corner in state[1] if corner != cell]", "list(state[1])"), time.Minute)
	if findings[cornersCheck].Verdict != games.Passed || findings["h-corners"].Verdict != games.Passed {
		t.Errorf("got %+v", findings)
	}
}

func TestAnAuditSaysHowMuchItCovered(t *testing.T) {
	gametest.NeedPython(t)
	const maze = "%%%%%%%%%%%%\n%P.........%\n%..........%\n%..........%\n%..........%\n%%%%%%%%%%%%\n"
	c := checker{Recognise(cs188test.Folder(t, "search", "layouts/trickySearch.lay", "", maze)), 3 * time.Second}
	f := c.audit(t.Context(), foodSubject)
	if f.Verdict != games.Passed || !strings.Contains(f.Fact, "of the 2 mazes, and in the first ") {
		t.Errorf("got %+v", f)
	}
}

// On the mock's smallClassic no dot and no ghost is within two moves of the start, so each move costs the same.
func TestTiesExplainDithering(t *testing.T) {
	gametest.NeedPython(t)
	f := findingsIn(t, cs188test.Folder(t, "multiagent"), time.Minute)[tiesCheck]
	if f.Verdict != games.Noted || !strings.Contains(f.Fact, "Stop, East, South are all worth -9") {
		t.Errorf("got %+v", f)
	}
	const nearer = "x, y = state.getPacmanPosition() if hasattr(state, 'cells') else (0, 0)\n    return state.getScore() + x"
	f = findingsIn(t, cs188test.Folder(t, "multiagent", "multiAgents.py", "return state.getScore()", nearer), time.Minute)[tiesCheck]
	if f.Verdict != games.Passed {
		t.Errorf("with an evaluation that leads to the food: %+v", f)
	}
}

func TestAnEditionInSnakeCaseIsChecked(t *testing.T) {
	gametest.NeedPython(t)
	folder := cs188test.Folder(t, "search", "searchAgents.py", "max(distances, default=0)", "sum(distances)")
	cs188test.ToSnakeCase(t, folder)
	for check, f := range findingsIn(t, folder, time.Minute) {
		isWrong := check == "q6" || check == "h-corners"
		if isWrong == (f.Verdict == games.Passed) || isWrong && !strings.HasPrefix(f.Where, "search_agents.py:") {
			t.Errorf("got %+v", f)
		}
	}
}
