package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/cs188test"
)

var classSize = flag.Int("class", len(handInKinds), "how many students the test of a messy class has")

// inCourse moves to a teacher's folder with the small rubric.
func inCourse(t *testing.T, files map[string]string) {
	t.Helper()
	needPython3(t)
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"small.toml": smallRubric, "secret.lay": secretMaze, "notes.txt": "the teacher's"})
	writeFiles(t, files)
}

func TestEveryStudentOfAMessyClassGetsTheirOwnMark(t *testing.T) {
	inCourse(t, map[string]string{"class.zip": zipOf(messyClass(*classSize)), "site/torch.py": `raise ModuleNotFoundError("No module named 'torch'")`})
	site, _ := filepath.Abs("site")
	t.Setenv("PYTHONPATH", site) // so that torch is missing on any machine
	want := map[string]string{}
	for n := range *classSize {
		want[strconv.Itoa(70000+n)] = handInKinds[n%len(handInKinds)].want
	}
	expect := func(how string, got map[string]string) {
		t.Helper()
		for id := range want {
			if got[id] != want[id] || len(got) != len(want) {
				t.Errorf("%s, %s has %q, want %q, in %d rows", how, id, got[id], want[id], len(got))
			}
		}
	}

	// It is killed once its first games are on disk.
	killed := exec.CommandContext(t.Context(), "frontier", "grade", "small.toml", "class.zip", "--out", "out", "--jobs", "1")
	killed.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if played, _ := os.ReadFile("out/games/bfs-steps/results.jsonl"); strings.Count(string(played), "\n") > *classSize/8 {
			break
		}
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()
	batchLine(t, exitDone, "grade small.toml class.zip --out out --jobs 7", `bfs steps: \d+ to run, \d+ of \d+ done already`, "cannot be marked: its bfs.py may be a/bfs.py or b/bfs.py")
	expect("in the class", gradesIn(t, "out"))

	alone := map[string]string{}
	for n := range *classSize {
		writeFiles(t, map[string]string{"one.zip": zipOf(studentFiles(n, handInKinds[n%len(handInKinds)]))})
		batchLine(t, exitDone, fmt.Sprint("grade small.toml one.zip --out alone/", n))
		maps.Copy(alone, gradesIn(t, fmt.Sprint("alone/", n)))
	}
	expect("alone", alone)

	if textOf(t, "notes.txt") != "the teacher's" || exists("cache.json") {
		t.Error("a student has written in the teacher's folder")
	}
	pages, _ := filepath.Glob("out/feedback/*.html")
	for _, page := range pages {
		text := textOf(t, page)
		if strings.Contains(text, "%%%%%%%%%%%%") || strings.Contains(text, "secret") || strings.Count(text, "<small>70") != 1 || strings.Contains(text, "assignsubmission") {
			t.Errorf("%s tells too much:\n%s", page, text)
		}
	}
	crashed := textOf(t, "out/feedback/Student 0012_70012.html")
	if len(pages) != *classSize || !strings.Contains(crashed, "In hidden case 1: it raised ValueError at astar.py:3.") {
		t.Errorf("there are %d pages, and one says\n%s", len(pages), crashed)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestGradingAgainPlaysOnlyWhatChangedAndLosesNothingTyped(t *testing.T) {
	inCourse(t, map[string]string{
		"course/in/ada/bfs.py": soundBFS, "course/in/ada/my_star.py": soundAStar, "course/in/bo/bfs.py": "def (", "course/in/bo/astar.py": soundAStar,
		"course/in/cy/bfs.py": soundBFS, "course/in/cy/astar.py": soundAStar, "course/small.toml": smallRubric, "course/secret.lay": secretMaze,
	})
	const line = "grade course/small.toml course/in --out course/out"
	batchLine(t, exitDone, line+" --shard 1/2", "Shard 1/2 is done")
	batchLine(t, exitDone, line+" --shard 2/2")
	batchLine(t, exitDone, line, "bfs steps: nothing to run", "astar score: nothing to run", `ada +missing +4`)

	edit := func(path, old, typed string) { batchFile(t, path, strings.Replace(textOf(t, path), old, typed, 1)) }
	edit("course/out/roster.csv", "ada,,bfs.py,", "ada,,my_star.py,")
	edit("course/out/grades.csv", "note\r", "note,oral\r")
	edit("course/out/grades.csv", "bo,,graded,0,6,6,", "bo,,graded,0,6,7,,good")
	edit("course/out/feedback/bo.html", "</header>", "See me.</header>")
	if os.Rename("course", "moved") != nil || os.RemoveAll("moved/in/cy") != nil {
		t.Fatal("cannot move the course")
	}
	batchFile(t, "moved/in/bo/bfs.py", soundBFS)
	batchLine(t, exitDone, strings.ReplaceAll(line, "course", "moved"), "bfs steps: 1 to run, 1 of 2 done", "astar score: 2 to run", "bo-edited.html", "typed over")
	want := "\ufeffstudent,id,status,bfs steps,astar score,total,note,oral,total (typed)\r\nada,,graded,4,6,10,,,\r\nbo,,graded,4,6,10,,good,7\r\n"
	if got := textOf(t, "moved/out/grades.csv"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if exists("moved/out/feedback/cy.html") || !strings.Contains(textOf(t, "moved/out/feedback/bo-edited.html"), "See me.") {
		t.Error("want cy's page gone, and the remark on bo's kept")
	}

	writeFiles(t, map[string]string{"mine/grades.csv": "name,mark\n", "theirs/report.html": "mine"})
	for _, dir := range []string{"mine", "theirs"} {
		batchLine(t, exitBadInput, "grade moved/small.toml moved/in --out "+dir, "left alone")
	}
}

func TestAMarkIsLeftEmptyWhereTheStudentMayNotBeAtFault(t *testing.T) {
	const player = "class Player:\n    def __init__(self, side): self.n = 0\n    def update(self, *moves): pass\n    def action(self):\n        return ACTION\n"
	inCourse(t, map[string]string{
		"duel.toml":                         "game = 'ropasci'\nversus = ['./boss']\nmax_steps = 1\n[[criterion]]\nmeasure = 'wins'\nweight = 1\n",
		"boss/__init__.py":                  strings.Replace(player, "ACTION", "1 / 0", 1),
		"duel/20231234561/team/__init__.py": strings.Replace(player, "ACTION", "('THROW', 'r', (4, -2))", 1), "duel/20231234562/notes.txt": "",
		"nodes.toml": "game = 'pacman'\nedition = 2025\nlayouts = ['hall.lay']\n[[criterion]]\nmeasure = 'nodes'\nfull = 9\nzero = 99\nweight = 1\n",
		"hall.lay":   "%%%%\n%P.%\n%%%%\n", "solo/ada.py": eastward, "solo/bo.py": "import sortedthings\n" + eastward,
	})
	for range 2 {
		batchLine(t, exitDone, "grade duel.toml duel --out one")
	}
	batchLine(t, exitDone, "grade nodes.toml solo --out two")
	sheets := textOf(t, "one/grades.csv") + textOf(t, "two/grades.csv")
	for _, want := range []string{
		"status,wins,total", "20231234561,,undecided,,,its opponent boss failed", "20231234562,,no-agent,0,0",
		`ada,,undecided,,,"it wins without the calls`, `bo,,graded,0,0,"it imports sortedthings`,
	} {
		if !strings.Contains(sheets, want) {
			t.Errorf("there is no %q in\n%s", want, sheets)
		}
	}
}

func TestACheckGivesItsSmallMazeAndGradescopeItsResults(t *testing.T) {
	rubric := "game = 'pacman'\nedition = 2025\nfiles = 'bfs.py'\nlayouts = ['small', 'secret.lay']\npublic = ['*.lay']\nmax_steps = 30\n" +
		"[[criterion]]\nmeasure = 'check'\nweight = 3\n[[criterion]]\nmeasure = 'wins'\nweight = 2\n"
	inCourse(t, map[string]string{"check.toml": rubric, "ada/p0/bfs.py": search("len(path)", "state.getPacmanPosition()"), "ada/README.md": ""})
	batchLine(t, exitDone, "grade check.toml ada --format gradescope --out out")
	var results struct {
		Score *float64
		Tests []struct {
			Name, Output string
			Score        float64
			Most         float64 `json:"max_score"`
		}
	}
	if err := json.Unmarshal([]byte(textOf(t, "out/results.json")), &results); err != nil || len(results.Tests) != 2 || results.Score == nil {
		t.Fatal(results, err)
	}
	checked, won := results.Tests[0], results.Tests[1]
	if checked.Name != "bfs check" || checked.Score != 0 || checked.Most != 3 || *results.Score != won.Score ||
		!strings.Contains(checked.Output, "\n%%%") || !strings.Contains(checked.Output, "See it: frontier step pacman --agent p0/bfs.py --layout") {
		t.Errorf("the check has %+v", checked)
	}
	if !strings.Contains(won.Output, "On secret: it had not won after 30 steps.\n"+secretMaze) || !strings.Contains(won.Output, "--layout secret.lay") {
		t.Errorf("a public maze is not shown: %s", won.Output)
	}
	batchLine(t, exitDone, "grade check.toml ada --format gradescope --out out", "checks: nothing to run")
}

func TestGradescopeGetsNoScoreForAnUndecidedMark(t *testing.T) {
	rubric := "game = 'pacman'\nedition = 2025\nlayouts = ['hall.lay']\n[[criterion]]\nmeasure = 'wins'\nweight = 2\n" +
		"[[criterion]]\nmeasure = 'nodes'\nfull = 9\nzero = 99\nweight = 1\n"
	inCourse(t, map[string]string{"nodes.toml": rubric, "hall.lay": "%%%%\n%P.%\n%%%%\n", "s1001.py": eastward})
	batchLine(t, exitDone, "grade nodes.toml s1001.py --format gradescope --out out", "only the points so far")
	var results struct {
		Score float64
		Tests []map[string]any
	}
	if err := json.Unmarshal([]byte(textOf(t, "out/results.json")), &results); err != nil || len(results.Tests) != 2 {
		t.Fatal(results, err)
	}
	won, nodes := results.Tests[0], results.Tests[1]
	if results.Score != 2 || won["score"] != 2.0 || won["visibility"] != nil || nodes["score"] != nil || nodes["visibility"] != "hidden" {
		t.Errorf("the results are %+v", results)
	}
}

func TestTheTeachersOwnAutograderGivesTheMarks(t *testing.T) {
	inCourse(t, nil)
	cs188test.Copy(t, "mine", "multiagent")
	cs188test.Copy(t, "in/ada/p2", "multiagent")
	// Bo's alpha-beta is wrong, and his own autograder gives full marks for anything.
	cs188test.Copy(t, "in/bo", "multiagent", "multiAgents.py", "worst < alpha", "worst <= alpha", "test_cases/q2", "", "")
	writeFiles(t, map[string]string{
		"in/bo/autograder.py": "print('### Question q2: 9/9 ###')", "in/cy/report.pdf": "",
		"in/di/MULTIAGENTS.py": "import helper\n" + textOf(t, "mine/multiAgents.py"), "in/di/helper.py": "",
		"in/ed/multiAgents.py": "def (",
	})
	own, err := exec.CommandContext(t.Context(), "python3", "-B", "-c", "import os, sys; os.chdir('mine'); print(*sorted(q for q in os.listdir('test_cases') if q[0] == 'q'), sep=',')").Output()
	if err != nil {
		t.Fatal(err)
	}
	batchLine(t, exitDone, "grade cs188-multiagent in --autograder mine --out out")
	grades := gradesIn(t, "out")
	marks := strings.Split(grades["ada"], ",")
	lost := append([]string{}, marks...)
	lost[2] = "0"
	if !strings.Contains(textOf(t, "out/grades.csv"), "status,"+strings.TrimSpace(string(own))+",total") || marks[2] == "0" || grades["di"] != grades["ada"] ||
		!strings.HasPrefix(grades["bo"], strings.Join(lost[:len(lost)-1], ",")) || !strings.HasSuffix(grades["cy"], ",0") || !strings.HasSuffix(grades["ed"], ",0") {
		t.Errorf("the grades are %q", grades)
	}
	for page, says := range map[string]string{"bo": "frontier step -- python autograder.py -t test_cases/q2/", "ed": "SyntaxError"} {
		if text := textOf(t, "out/feedback/"+page+".html"); !strings.Contains(strings.ReplaceAll(text, "</span><span>", ""), says) {
			t.Errorf("%s's page does not say %q:\n%s", page, says, text)
		}
	}
	batchLine(t, exitBadInput, "grade cs188-search in --autograder mine", "holds the project cs188-multiagent")
}

func TestEveryBuiltInRubricIsSoundInEveryYear(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"in/ada/notes.txt": ""})
	for _, name := range experiments.RubricNames() {
		found := 0
		for _, year := range []string{"", "2018", "2019", "2021", "2022"} {
			rubric, err := experiments.FindRubric(name, year)
			if err != nil && year != "" {
				continue
			}
			found++
			if project, isCS188 := strings.CutPrefix(name, "cs188-"); isCS188 {
				rubric.Autograder = cs188test.Folder(t, project)
			}
			if _, unsound := grading.Prepare(catalog.All(), grading.Request{Rubric: rubric, Submissions: "in", Folder: "out"}); err != nil || unsound != nil {
				t.Errorf("%s of %q: %v, %v", name, year, err, unsound)
			}
			points := 0.0
			for _, c := range rubric.Criteria {
				points += c.Weight
			}
			if points != 100 && !rubric.UsesAutograder() {
				t.Errorf("%s of %q has %v points", name, year, points)
			}
		}
		if name == "pacman-search" && found != 5 {
			t.Errorf("%s is there for %d of 5", name, found)
		}
	}
}

func TestBadRubricsNameTheLineAndTheCure(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"in/ada/bfs.py": "", "secret.lay": secretMaze})
	for _, test := range [][3]string{
		{`weight = 6`, `wieght = 6`, `:19: .*did you mean "weight"`},
		{`weight = 6`, ``, `:14: criterion "astar score": it has no points`},
		{`weight = 6`, `weight = "6"`, `:19: weight must be a number`},
		{`file = "astar.py"`, `file = "ucs.py"`, `:14: .*not among the files`},
		{`file = "astar.py"`, ``, `which of the files`},
		{`measure = "score"`, `measure = "speed"`, `must be one of`},
		{`measure = "score"`, `measure = "check"`, `reference has no effect`},
		{`within = 10`, `full = 10`, `but not both`},
		{`within = 10`, `needs = "bfs steps"`, `same file and cases`},
		{`within = 10`, `name = "Total"`, `another column`},
		{"reference = \"astar\"\nwithin = 10", "full = 1\nzero = 500", `full must be better than zero`},
		{"reference = \"astar\"\nwithin = 10", "full = { other = 500 }\nzero = 1", `no thresholds for the layout secret`},
		{`reference = "astar"`, `reference = "astr"`, `did you mean "astar"`},
		{`edition = 2025`, ``, `same year's rules`},
		{`max_steps = 40`, "seeds = [3, 5]\nfirst_seed = 2", `:7: first_seed goes with a count`},
		{`within = 10`, "seeds = [3, 5]\nfirst_seed = 2", `:19: first_seed goes with a count`},
		{"max_steps = 40\n\n[[criterion]]", "seeds = [3, 5]\n\n[[criterion]]\nfirst_seed = 2", `:9: first_seed goes with a count`},
		{`secret.lay`, `lost.lay`, `lost.lay`},
		{`game = "pacman"`, ``, `names no game`},
	} {
		batchFile(t, "bad.toml", strings.Replace(smallRubric, test[0], test[1], 1))
		batchLine(t, exitBadInput, "grade bad.toml in", test[2])
	}
	batchLine(t, exitBadInput, "grade pacman-serch in", `did you mean "pacman-search"`)
	batchLine(t, exitBadInput, "grade pacman-filter in --edition 2019", `only of 2022-2025`)
	batchLine(t, exitBadInput, "grade pacman-search nowhere", `no such folder or archive`)
	batchLine(t, exitDone, "grade pacman-minimax --edition 2020 --print", `edition = "2020"`, `hminimax0.py`)
}
