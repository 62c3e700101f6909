package cs188

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/cs188test"
)

func TestProjectsAreRecognised(t *testing.T) {
	for project, student := range map[Project][]string{
		Search: {"search.py", "searchAgents.py", "helpers.py"}, Multiagent: {"multiAgents.py", "helpers.py"}, Tracking: {"inference.py", "bustersAgents.py", "helpers.py"},
	} {
		f := Recognise(cs188test.Folder(t, string(project), "helpers.py", "", "pass\n"))
		if f.Project != project || f.Err() != nil || !slices.Equal(f.Student, student) || !slices.Contains(f.Engine, "util.py") {
			t.Errorf("%s is taken for %+v", project, f)
		}
		if !f.IsStudents(filepath.Join(f.Path, "helpers.py")) || f.IsStudents("game.py") || f.IsStudents(filepath.Join(t.TempDir(), "helpers.py")) {
			t.Errorf("in %s, the student's files are not told from others", project)
		}
	}
	for _, path := range []string{t.TempDir(), "testdata", "testdata/none", "folder.go", "../info8006/starter"} {
		if f := Recognise(path); f != nil {
			t.Errorf("%s is taken for %+v", path, f)
		}
	}
}

func TestNamesAreComparedWithoutCaseAndUnderscores(t *testing.T) {
	path := cs188test.Folder(t, "search", "search.py", "def depthFirstSearch", "def depth_first_search", "search.py", "def breadthFirstSearch", "def breadth_first_search")
	for old, renamed := range map[string]string{"searchAgents.py": "search_agents.py", "testClasses.py": "test_classes.py"} {
		if err := os.Rename(filepath.Join(path, old), filepath.Join(path, renamed)); err != nil {
			t.Fatal(err)
		}
	}
	f := Recognise(path)
	if f.Err() != nil || f.File("searchAgents.py") != "search_agents.py" || len(f.Student) != 2 {
		t.Errorf("got %+v", f)
	}
}

func TestAFlawIsNamed(t *testing.T) {
	for _, c := range []struct {
		flaw  Flaw
		says  string
		edits []string
	}{
		{Incomplete, "lacks game.py, test_cases", []string{"game.py", "", "", "test_cases", "", ""}},
		{Python2, "Python 2, as pacman.py shows", []string{"pacman.py", `print("Pacman emerges`, `print "Pacman emerges`}},
		{UnknownEdition, "defines neither MinimaxAgent", []string{"multiAgents.py", "class MinimaxAgent", "class A", "multiAgents.py", "class AlphaBetaAgent", "class B"}},
		{UnknownEdition, "is not the search, multiagent or tracking", []string{"multiAgents.py", "", "", "multiagentTestClasses.py", "", ""}},
		{"", "", []string{"pacman.py", "MAX_TURNS = 200", "'''\nprint the score\n'''"}},
	} {
		f := Recognise(cs188test.Folder(t, "multiagent", c.edits...))
		if f.Flaw != c.flaw || c.flaw != "" && !strings.Contains(f.Err().Error(), c.says) {
			t.Errorf("want %q with %q, got %q: %v", c.flaw, c.says, f.Flaw, f.Err())
		}
	}
}
