package roster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frontier/frontier/layouts/xslices"
)

const agent = "def play(): pass\n"

var plays = regexp.MustCompile(`def play`)

func write(t testing.TB, files map[string]string) {
	t.Helper()
	for path, text := range files {
		err := os.MkdirAll(filepath.Dir(path), 0o750)
		if err == nil && !strings.HasSuffix(path, "/") {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func class(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, files)
}

// read returns the class of a group, with its roster in the folder "out".
func read(t testing.TB, ref string, r Rules) *Class {
	t.Helper()
	c := New("out")
	if _, err := c.Add(ref, r); err != nil {
		t.Fatalf("%s: %v", ref, err)
	}
	c.AddAbsent(r)
	if _, err := c.Save(); err != nil {
		t.Fatal(err)
	}
	return c
}

// summary has each agent's label, and the status of those that are not entered.
func summary(c *Class) string {
	var words []string
	for _, s := range c.Students {
		for _, a := range s.Agents {
			if a.Status == Entered {
				words = append(words, a.Label)
			} else {
				words = append(words, fmt.Sprintf("%s(%s)", a.Label, a.Status))
			}
		}
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, r Rules, wants map[string]string) {
	t.Helper()
	for ref, want := range wants {
		if got := summary(read(t, ref, r)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", ref, got, want)
		}
		if err := os.RemoveAll("out"); err != nil {
			t.Fatal(err)
		}
	}
}

func student(t *testing.T, c *Class, name string) *Student {
	t.Helper()
	for _, s := range c.Students {
		if s.Name == name {
			return s
		}
	}
	t.Fatalf("no student is named %s in %s", name, summary(c))
	return nil
}

func TestSubmissionsAsStudentsHandThemIn(t *testing.T) {
	class(t, map[string]string{
		"in/a.py": "import os, shared", "in/shared.py": "", "in/._a.py": "", "in/__MACOSX/a.py": "",
		"in/b/agent.py": "from util import x", "in/b/util.py": "", "in/b/__pycache__/agent.py": "",
		"in/d/project/src/Mine.PY": "",
		"in/e/__init__.py":         "", "in/e/player.py": "",
		"in/f/one.py": "", "in/f/two.py": "", "[old]/h.py": "",
	})
	expect(t, Rules{Packages: true}, map[string]string{
		"in":            "a.py b/agent.py d/project/src/Mine.PY e f(ambiguous)",
		"in/*":          "a.py b/agent.py d/project/src/Mine.PY e f(ambiguous)",
		"in/*/AGENT.py": "b/agent.py d(missing) e(missing) f(missing)",
		"[old]/*.py":    "h.py",
		"in/b":          "agent.py",
	})
	if IsGroup("in/e") || IsGroup("in/a.py") || IsGroup("greedy") {
		t.Error("one agent is taken for a group")
	}
	for _, ref := range []string{"out/*.py", "in/[a", "nowhere"} {
		if _, err := New("out").Add(ref, Rules{}); err == nil || !strings.Contains(err.Error(), ref) {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func TestEverybodyHasARowAndAReason(t *testing.T) {
	class(t, map[string]string{
		"in/ada/bfs.py": agent, "in/bo.ipynb": "{}", "in/cy/bfs.py.txt": agent, "in/di/": "", "in/ed/report.pdf": "%PDF", "in/fay.py.txt": agent,
		"in/gus.zip": "PK but no zip", "in/hal/work.rar": "Rar!", "in/ivy/Search.ipynb": "{}",
	})
	c := read(t, "in", Rules{Defines: plays})
	for name, want := range map[string]string{
		"ada": "entered ", "bo": "no-agent bo.ipynb is a notebook", "cy": "no-agent bfs.py.txt is not named as", "di": "empty it holds no file",
		"ed": "no-agent it holds no Python file, only report.pdf", "fay": "no-agent fay.py.txt is not", "gus": "refused gus.zip cannot be unpacked",
		"hal": "refused work.rar cannot be unpacked (it is no zip", "ivy": "no-agent Search.ipynb is a notebook",
	} {
		s := student(t, c, name)
		if got := fmt.Sprint(s.Status(), " ", s.Reason()); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestANameThatIsNotUTF8IsSpeltOutAndPlays(t *testing.T) {
	class(t, map[string]string{"in/ok/a.py": agent})
	if os.Mkdir("in/Andr\xe9", 0o750) != nil {
		return // this file system has no such names
	}
	write(t, map[string]string{"in/Andr\xe9/a.py": agent, "in/Andr\xe8/a.py": agent, "in/L\xe9a.py": agent, "in/mo/r\xe9ponse/a.py": agent})
	c := read(t, "in", Rules{Defines: plays})
	if got, want := summary(c), "Andr%E8/a.py Andr%E9/a.py L%E9a/L%E9a.py mo/a.py ok/a.py"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if reason := student(t, c, "Andr%E9").Reason(); reason != "its name is not UTF-8" {
		t.Errorf("the reason is %q", reason)
	}
}

func botsIn(folder string) []string {
	return xslices.Filter(listFolder(folder), func(path string) bool { return strings.HasPrefix(filepath.Base(path), "ai") })
}

func TestCoursesRuleChoosesAmongAFoldersFiles(t *testing.T) {
	class(t, map[string]string{"in/a/src/ai_a.py": "", "in/a/src/engine.py": "", "in/b/ai_b.py": "", "in/b/__init__.py": "", "in/c/mine.py": ""})
	expect(t, Rules{Course: botsIn, Packages: true}, map[string]string{"in": "a/src/ai_a.py b/ai_b.py c/mine.py", "in/a/src": "ai_a.py"})
}

func TestLabelsTellNamesakesApart(t *testing.T) {
	got := Labels([]string{"/x/a/src/ai.py", "/x/b/src/ai.py", "/x/c/ai.py", "/x/ai.py", "/x/own.py"}, nil)
	if want := "a/src/ai.py b/src/ai.py c/ai.py x/ai.py own.py"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFoldersThatAShellSpeltOutKeepTheirNames(t *testing.T) {
	got := Labels([]string{"/in/a/x.py", "/in/b/src/y.py", "/own.py"}, map[string]string{"/in/a/x.py": "/in/a", "/in/b/src/y.py": "/in/b", "/own.py": "/"})
	if want := "a/x.py b/src/y.py own.py"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheFileThatDefinesTheAgentIsEntered(t *testing.T) {
	class(t, map[string]string{
		"in/a/agent.py": agent, "in/a/test_agent.py": "from agent import play",
		"in/b/plots.py": "", "in/b/src/own.py": agent, "in/b/src/old/agent.py": agent + "# old",
		"in/c/__init__.py": "", "in/c/agent.py": agent,
		"in/d/broken.py": "from . import h\nfrom games.ml import (\n i,\n j)\nimport d.k as z", "in/d/h.py": "", "in/d/i.py": "", "in/d/j.py": "", "in/d/k.py": "",
		"flat/a.py": agent, "flat/b.py": "import a, h\n" + agent, "flat/h.py": "", "flat/test_a.py": "import a", "flat/wrong.py": "",
	})
	expect(t, Rules{Defines: plays}, map[string]string{
		"in":   "a/agent.py b/src/own.py c/agent.py d/broken.py",
		"flat": "a.py b.py test_a(no-agent) wrong.py",
	})
}

func TestASparringPartnerIsNeverGuessed(t *testing.T) {
	files := map[string]string{
		// Partners hand in the same team, each with a sparring partner of their own.
		"in/ada/team/__init__.py": agent + "# ours", "in/ada/random/__init__.py": agent + "# ada",
		"in/bo/team/__init__.py": agent + "# ours", "in/bo/random/__init__.py": agent + "# bo",
		"in/cy/random/__init__.py": agent + "# cy", "in/cy/part_b/final/__init__.py": agent + "# deeper",
		"in/Deep Blue/deep_blue/__init__.py": agent + "# named", "in/Deep Blue/random/__init__.py": agent + "# blue",
		"in/ed/mine.py": agent, "in/ed/random_bot.py": "import mine\n" + agent,
	}
	class(t, files)
	write(t, map[string]string{
		"odd/a/bots/__init__.py": "from .x import *", "odd/a/random_player/__init__.py": agent,
		"odd/b/team/__init__.py": "from .core.brain import play", "odd/b/team/core/__init__.py": "", "odd/b/team/core/brain.py": agent,
		"odd/c/template.py": agent + "#", "odd/c/mine.py.txt": agent, "odd/d/greedy.py": agent + "##",
		"given/a/dfs.py": agent, "given/a/a_star.py": agent + "#", "given/b/dfs.py": agent, "given/b/bfs.py.txt": "", "given/c/dfs.py": agent, "given/c/bfs.py": agent,
	})
	expect(t, Rules{Defines: plays, Packages: true, Usual: [][]string{{"dfs.py", "bfs.py"}}}, map[string]string{
		"odd": "a(ambiguous) b/team c(ambiguous) d/greedy.py", "given": "a(ambiguous) b(ambiguous) c/dfs.py c/bfs.py",
	})
	expect(t, Rules{Defines: plays, Packages: true}, map[string]string{"in": "Deep Blue/deep_blue ada(ambiguous) bo(ambiguous) cy(ambiguous) ed(ambiguous)"})
	expect(t, Rules{Defines: plays, Packages: true, Samples: []string{"Random*"}}, map[string]string{"in": "Deep Blue/deep_blue ada/team bo/team cy/part_b/final ed/mine.py"})
}

func TestWhatManyHaveIsTheCoursesSample(t *testing.T) {
	files := map[string]string{"in/only/template.py": agent, "in/z/own.py": agent + "# z"}
	for _, name := range []string{"a", "b", "c", "d"} {
		files["in/"+name+"/template.py"] = agent
		files["in/"+name+"/mine.py"] = agent + "# " + name
	}
	class(t, files)
	expect(t, Rules{Defines: plays}, map[string]string{
		"in":       "a/mine.py b/mine.py c/mine.py d/mine.py only/template.py z/own.py",
		"in/[abc]": "a/mine.py b/mine.py c/mine.py",
		"in/[ab]":  "a(ambiguous) b(ambiguous)",
	})
	expect(t, Rules{Defines: plays, Independent: true}, map[string]string{"in/[abc]": "a(ambiguous) b(ambiguous) c(ambiguous)"})
}

func TestEveryFileThatTheCourseAsksForIsEntered(t *testing.T) {
	class(t, map[string]string{
		"in/a/p0/bfs.py": agent, "in/a/p0/ASTAR.py": agent, "in/a/p0/human.py": agent, "in/a/p1/minimax.py": agent,
		"in/b/bfs (1).py": agent, "in/b/my_astar.py": agent,
		"in/c/x/bfs.py": agent + "#", "in/c/y/bfs.py": agent, "in/c/x/astar.py": agent, "in/c/y/astar.py": agent,
		"in/d/minimax.py": agent,
	})
	usual := [][]string{{"bfs.py", "astar.py"}, {"bfs.py", "astar.py", "minimax.py"}}
	expect(t, Rules{Defines: plays, Usual: usual}, map[string]string{
		"in":      "a/p0/bfs.py a/p0/ASTAR.py b/bfs (1).py c(ambiguous) c/x/astar.py d/minimax.py",
		"in/a/p0": "ASTAR.py bfs.py human.py",
	})
	due := Rules{Defines: plays, Due: usual[0], Independent: true}
	expect(t, due, map[string]string{
		"in":      "a/p0/bfs.py a/p0/ASTAR.py b/bfs (1).py b(missing) c(ambiguous) c/x/astar.py d(missing) d(missing)",
		"in/a/p0": "p0/bfs.py p0/ASTAR.py",
	})
	if got := student(t, read(t, "in", due), "b").Reason(); got != "it has no astar.py, but has my_astar.py" {
		t.Errorf("the reason is %q", got)
	}
}

func TestTwoVersionsOfAFileAreNeverChosenBetween(t *testing.T) {
	class(t, map[string]string{
		"in/a/old/bfs.py": agent + "#", "in/a/p/src/bfs.py": agent, "in/b/bfs.py": agent + "#", "in/b/bfs (1).py": agent,
		"in/c/bfs.py": agent + "#", "in/c/final.zip": zipped(map[string]string{"bfs.py": agent}),
		"zips/a.zip": zipped(map[string]string{"bfs.py": agent}), "zips/b.zip": zipped(map[string]string{"bfs.py": agent}), "zips/bfs.py": agent,
		"site/x_1_2_bfs-1.py": agent, "site/x_1_3_w-1.json": "",
	})
	expect(t, dueBFS, map[string]string{"in": "a/p/src/bfs.py b(ambiguous) c(ambiguous)", "zips": "a/bfs.py b/bfs.py bfs.py"})
	if got := fmt.Sprint(read(t, "site", dueBFS).Students[0].names); got != "[bfs.py w-1.json w.json]" {
		t.Error(got)
	}
}

func TestAProgramThatTheGameRefusesSaysWhy(t *testing.T) {
	class(t, map[string]string{"in/a/solver.py": agent, "in/b/solver.py": agent, "in/b/player.py": agent + "#"})
	refuse := func(path string) error {
		if filepath.Base(path) == "solver.py" {
			return errors.New(path + " solves the puzzle")
		}
		return nil
	}
	c := read(t, "in", Rules{Defines: plays, Refuse: refuse})
	if got := summary(c) + ": " + c.Students[0].Reason(); got != "a(no-agent) b/player.py: solver.py solves the puzzle" {
		t.Error(got)
	}
}

func TestALooseFileHasOnlyTheNeighboursThatItUses(t *testing.T) {
	class(t, map[string]string{
		"in/ada.py": "import queue, lib\nopen('data/x')\nopen(f'w{n}.npy')\n" + agent, "in/lib.py": "open(\"model.pkl\")", "in/model.pkl": "", "in/data/x": "", "in/w1.npy": "",
		"in/queue.py": agent, "in/bo.py": agent, "in/cache.json": "",
	})
	c := read(t, "in", Rules{Defines: plays})
	if got := fmt.Sprint(student(t, c, "ada").Files.Only, summary(c)); got != "[ada.py data lib.py model.pkl w1.npy]ada.py bo.py cache(no-agent) queue.py" {
		t.Error(got)
	}
}

func TestASubmissionIsKnownByItsContent(t *testing.T) {
	class(t, map[string]string{"one/a/a.py": agent, "one/a/data/w": "1", "two/a/a.py": agent, "two/a/data/w": "1", "two/a/.git/HEAD": "", "two/a/env/pyvenv.cfg": ""})
	identity := func(ref string) string {
		s := read(t, ref, Rules{}).Students[0]
		return s.Identity(s.Agents[0])
	}
	if identity("one") != identity("two") {
		t.Error("a copy is another submission")
	}
	write(t, map[string]string{"two/a/data/w": "2"})
	if identity("one") == identity("two") {
		t.Error("an edit is not noticed")
	}
}
