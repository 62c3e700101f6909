package cs188_test

import (
	"bytes"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/watched"
)

// watchInMock runs a command in an edited copy of a mock project.
func watchInMock(t *testing.T, project, command string, edits ...string) (lens.Recording, string) {
	t.Helper()
	dir := cs188test.Folder(t, project, edits...)
	before, _ := os.ReadDir(dir)
	var output bytes.Buffer
	watch := &lens.Watch{}
	t.Run("watched", func(t *testing.T) {
		t.Chdir(dir)
		program := &watched.Program{Catalog: games.Catalog{pacman.Game{}}, Input: strings.NewReader(""), Output: &output}
		fixture, err := program.Prepare(append([]string{os.Getenv(external.PythonVariable)}, strings.Fields(command)...))
		if err != nil {
			t.Fatal(err)
		}
		match, err := fixture.Start(games.Conduct{})
		if err != nil {
			t.Fatal(err)
		}
		defer match.Close()
		_ = match.Step(t.Context(), games.StepInput{Watch: watch})
	})
	if after, _ := os.ReadDir(dir); len(after) != len(before) || watch.Recording() == nil {
		t.Fatalf("the folder had %d entries and has %d. It printed %s", len(before), len(after), &output)
	}
	return watch.Recording(), output.String()
}

func TestASearchHasAsManyExpansionsAsTheEngineCounts(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, command := range []string{
			"-l tinyMaze -p SearchAgent -a fn=dfs", "-l tinyMaze -p SearchAgent -a fn=astar,heuristic=manhattanHeuristic",
			"-l tinyCorners -p AStarCornersAgent", "-l tinyCorners -p AStarFoodSearchAgent",
		} {
			r, output := watchInMock(t, "search", "pacman.py "+command)
			counted := regexp.MustCompile(`nodes expanded: (\d+)`).FindStringSubmatch(output)
			search, isSearch := r.(*lens.SearchRecording)
			if counted == nil || !isSearch {
				t.Fatalf("%s is shown as %s, and prints %s", command, r.Lens(), output)
			}
			v := search.View(lens.SearchQuery{Position: r.Len(), Selected: -1})
			if strconv.Itoa(v.Expanded) != counted[1] || v.Scene.Board != scene.Grid || len(v.Scene.Fixed) == 0 || v.Order == lens.Unordered {
				t.Errorf("%s: %d expansions of %s, in the order %q", command, v.Expanded, counted[1], v.Order)
			}
			if strings.Contains(command, "heuristic") && !v.HasH {
				t.Errorf("%s has no h", command)
			}
		}
	})
}

func TestTheThreeAgentsAreGameTreesOnTheMaze(t *testing.T) {
	gametest.NeedPython(t)
	values := map[string]float64{}
	for _, agent := range []string{"MinimaxAgent", "AlphaBetaAgent", "ExpectimaxAgent"} {
		r, output := watchInMock(t, "multiagent", "pacman.py -l minimaxClassic -a depth=2 -f -p "+agent)
		tree, isTree := r.(*lens.TreeRecording)
		if !isTree || r.Observation().Anomalies != nil {
			t.Fatalf("%s is shown as %s, with %v. It prints %s", agent, r.Lens(), r.Observation().Anomalies, output)
		}
		for position := r.Len(); position > 0; position-- {
			if e := tree.Event(position); e.Kind == trace.Decide {
				values[agent] = e.A
			}
		}
		if v := tree.View(lens.TreeQuery{Position: r.End(3), Rows: 5, Selected: trace.None}); len(v.Scene.Fixed) == 0 {
			t.Errorf("%s has no maze", agent)
		}
	}
	if len(values) != 3 || values["MinimaxAgent"] != values["AlphaBetaAgent"] || values["ExpectimaxAgent"] < values["MinimaxAgent"] {
		t.Errorf("the first roots are worth %v", values)
	}
}

func TestAFailingTestLeadsToItsFirstWrongStep(t *testing.T) {
	gametest.NeedPython(t)
	for _, c := range []struct{ project, test, file, sound, faulty, says string }{
		{"search", "q2/graph_diamond", "search.py", "util.Queue()", "util.Stack()", "Breadth-first search takes the oldest node"},
		{"search", "q2/graph_diamond", "search.py", "reached.append(child)", "if problem.isGoalState(child): return plan + [action]", "when a node is taken"},
		{"multiagent", "q2/1-tree", "multiAgents.py", "if worst < alpha", "if worst <= alpha", "a cut on equality"},
		{"multiagent", "q2/1-tree", "multiAgents.py", "if worst < alpha", "if False", "expects this move to be cut off"},
		{"multiagent", "q1/2-depth", "multiAgents.py", "depth + 1 if following == 0 else depth", "depth + 1", "depth 2 is 4 moves"},
	} {
		command := "autograder.py -t test_cases/" + c.test
		sound, _ := watchInMock(t, c.project, command)
		if anomalies := sound.Observation().Anomalies; anomalies != nil {
			t.Errorf("%s passes, and has %v", c.test, anomalies)
		}
		faulty, output := watchInMock(t, c.project, command, c.file, c.sound, c.faulty)
		anomalies := faulty.Observation().Anomalies
		if len(anomalies) == 0 || anomalies[0].Kind != lens.FailsTest || !strings.Contains(anomalies[0].Sentence, c.says) {
			t.Errorf("%s with %q has %v. It prints %s", c.test, c.faulty, anomalies, output)
		}
	}
}

func TestTheAutograderGetsItsOwnSpellingOfNoGraphics(t *testing.T) {
	gametest.NeedPython(t)
	r, output := watchInMock(t, "search", "autograder.py -t test_cases/q2/graph_diamond", "autograder.py", "--no-graphics", "--noGraphics")
	if r.Lens() != lens.Search || !strings.Contains(output, "*** PASS") {
		t.Errorf("it is shown as %s, and prints %s", r.Lens(), output)
	}
}
