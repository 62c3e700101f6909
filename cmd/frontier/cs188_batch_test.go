package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
)

// inCS188Class goes to a new folder with a copy of one of the mock's projects for each student.
func inCS188Class(t *testing.T, project string, students ...string) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	t.Chdir(t.TempDir())
	for _, student := range students {
		cs188test.Copy(t, filepath.Join("class", student, project), project)
	}
}

func appendToFile(t *testing.T, path, more string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	batchFile(t, path, string(text)+"\n"+more+"\n")
}

func storedResults(t *testing.T, dir string) (results []games.Result) {
	text, err := os.ReadFile(filepath.Join(dir, "results.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var r games.Result
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		results = append(results, r)
	}
	return results
}

// enginePrints runs a folder's pacman.py without Frontier.
func enginePrints(t *testing.T, folder string, seed int64, arguments string) string {
	script := fmt.Sprintf("import random; random.seed(%d); ", seed) + "import runpy, sys, unittest.mock; sys.modules['tkinter'] = unittest.mock.Mock(); runpy.run_path('pacman.py', run_name='__main__')"
	cmd := exec.CommandContext(t.Context(), "python3", append([]string{"-B", "-c", script, "-q"}, strings.Fields(arguments)...)...)
	cmd.Dir = folder
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return string(printed)
}

func TestCS188SearchesHaveTheEnginesNumbers(t *testing.T) {
	inCS188Class(t, "search", "ada")
	t.Chdir("class/ada/search")
	before, _ := filepath.Glob("*")
	const line = "batch cs188-search --layout tinyMaze --layout tinyCorners --out ../out"
	batchLine(t, exitDone, line, "8 to run")
	results := storedResults(t, "../out")
	for _, r := range results {
		p := r.Players[0]
		settings := ",heuristic=manhattanHeuristic"
		if r.Layout == "tinyCorners" {
			settings = ",prob=CornersProblem,heuristic=cornersHeuristic"
		}
		want := enginePrints(t, ".", 1, "-p SearchAgent -l "+r.Layout+" -a fn="+p.Agent+settings)
		for _, got := range []string{
			strings.TrimSuffix(p.Answer, ".") + " in ", fmt.Sprintf("cost of %d in", r.Steps), fmt.Sprintf("expanded: %d\n", *p.Expanded), fmt.Sprintf("Score: %v\n", p.Score),
		} {
			if !strings.Contains(want, got) {
				t.Errorf("%s on %s has %q, and the engine prints\n%s", p.Agent, r.Layout, got, want)
			}
		}
	}
	if after, _ := filepath.Glob("*"); len(results) != 8 || !slices.Equal(before, after) {
		t.Errorf("there are %d results, and the folder now has %v", len(results), after)
	}
	batchLine(t, exitDone, "report ../out --format csv --out -", `frontier step --folder \S+search\S* -- pacman.py -l tinyMaze -p SearchAgent -a "*fn=bfs`)
	appendToFile(t, "autograder.py", "# which no game uses")
	batchLine(t, exitDone, line, "nothing to run")
	appendToFile(t, "util.py", "# which every game uses")
	batchLine(t, exitDone, line, "8 to run")
}

func TestCS188AgentsPlayTheEnginesGames(t *testing.T) {
	inCS188Class(t, "multiagent", "ada")
	const folder = "class/ada/multiagent"
	appendToFile(t, folder+"/multiAgents.py", `
class Counted:
    def __init__(self, state): self.state = state
    def __getattr__(self, name): return getattr(self.state, name)
    def generateSuccessor(self, agent, action):
        print("successor")
        return Counted(self.state.generateSuccessor(agent, action))
Plain = AlphaBetaAgent
class AlphaBetaAgent(Plain):
    def getAction(self, state): return Plain.getAction(self, Counted(state))`)
	batchFile(t, "spec.toml", "game = 'cs188-multiagent'\nagents = ['"+folder+":alphabeta']\nseeds = 2\n[options]\ndepth = [1, 2]\n")
	batchLine(t, exitDone, "batch spec.toml --out out", "4 to run")
	for _, r := range storedResults(t, "out") {
		p := r.Players[0]
		depth := cmp.Or(r.Options["depth"], "2")
		arguments := "-p AlphaBetaAgent -l minimaxClassic -a depth=" + depth
		if r.Seed == 1 {
			arguments += " -f"
		}
		printed := enginePrints(t, folder, r.Seed, arguments)
		count, score := strings.Count(printed, "successor"), strings.TrimSpace(printed[strings.LastIndex(printed, " "):])
		if int(*p.Expanded) != count || fmt.Sprint(p.Score) != score {
			t.Errorf("depth %s, seed %d: %d successors and a score of %v, want %d and %s", depth, r.Seed, *p.Expanded, p.Score, count, score)
		}
	}
	batchLine(t, exitDone, "report out --format csv --out -", `frontier step --folder \S+ --seed 2 -- pacman.py -l minimaxClassic -p AlphaBetaAgent -a depth=1\W*\n`)
}

func TestCS188PresetsRunAnEditionInSnakeCase(t *testing.T) {
	for project, spec := range map[string]string{"search": "layouts = ['tinyMaze', 'tinyCorners']", "multiagent": "[options]\ndepth = 1"} {
		inCS188Class(t, project, "camel", "snake")
		cs188test.ToSnakeCase(t, "class/snake/"+project)
		batchFile(t, "spec.toml", "game = 'cs188-"+project+"'\nagents = ['.']\nseeds = 1\n"+spec)
		var got [2][]string
		for i, student := range []string{"camel", "snake"} {
			batchLine(t, exitDone, fmt.Sprintf("batch spec.toml --agent class/%s/%s --out %[1]s", student, project), "[83] to run")
			for _, r := range storedResults(t, student) {
				p := r.Players[0]
				if p.Expanded == nil || p.Note != "" {
					t.Fatalf("%s: %+v", student, p)
				}
				got[i] = append(got[i], fmt.Sprint(p.Agent, r.Options, p.Outcome, p.Score, *p.Expanded))
			}
			slices.Sort(got[i])
		}
		if !slices.Equal(got[0], got[1]) {
			t.Errorf("%s gives\n%q, and in snake case\n%q", project, got[0], got[1])
		}
	}
}

func TestACS188ClassGoesOnPastWhatIsUnwrittenOrBroken(t *testing.T) {
	inCS188Class(t, "search", "ada", "bo", "cy", "di")
	appendToFile(t, "class/ada/search/search.py", "def uniformCostSearch(problem):\n    util.raiseNotDefined()")
	appendToFile(t, "class/bo/search/search.py", "dfs = lambda p: []\nbfs = lambda p: 1 / 0\ndef ucs(p):\n    while True: pass")
	appendToFile(t, "class/cy/search/searchAgents.py", "import no_such_module")
	appendToFile(t, "class/di/search/util.py", "print 'old'")
	batchLine(t, exitDone, "batch cs188-search --agent class --layout tinyMaze --time-limit 2s --out out",
		"ada.search: skipped, as not written yet: ucs", "di.search is left out: .*Python 2", "11 to run")
	got := map[string]string{}
	for _, r := range storedResults(t, "out") {
		got[r.Players[0].Agent] = string(r.Players[0].Outcome) + " " + r.Players[0].Note
	}
	for agent, want := range map[string]string{
		"ada/search:bfs": "win ", "bo/search:astar": "win ", "bo/search:dfs": "loss its plan ends", "bo/search:bfs": "error raised ZeroDivisionError at search.py",
		"bo/search:ucs": "limit did not finish", "cy/search:dfs": "error raised ModuleNotFoundError at searchAgents.py",
	} {
		if !strings.HasPrefix(got[agent], want) {
			t.Errorf("%s: got %q, want %q", agent, got[agent], want)
		}
	}
	for line, want := range map[string]string{
		"cs188-multiagent":                                  "no CS188 multiagent project here",
		"cs188-multiagent --agent class/ada/search":         "this is CS188's search project",
		"cs188-search --agent class/ada/search:bsf":         `algorithm "bsf"`,
		"cs188-search --agent class/ada/search:ucs":         "nothing to plot",
		"cs188-search --agent class/ada --layout tinyMazes": `did you mean "tinyMaze"`,
		"cs188-search --agent class/ada --max-nodes 50":     "use --time-limit",
	} {
		batchLine(t, exitBadInput, "batch "+line, want)
	}
}
