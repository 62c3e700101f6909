package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func class(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSubmissionsAsStudentsHandThemIn(t *testing.T) {
	class(t, map[string]string{
		"in/a.py": "import os, shared", "in/shared.py": "", "in/notes.txt": "", "in/._a.py": "", "in/__MACOSX/a.py": "", "in/late.zip": "",
		"in/b/agent.py": "from util import x", "in/b/util.py": "", "in/b/__pycache__/agent.py": "",
		"in/c/agent.py": "", "in/c/old.py": "",
		"in/d/project/src/Mine.PY": "",
		"in/e/__init__.py":         "", "in/e/player.py": "",
		"in/f/one.py": "", "in/f/two.py": "",
		"in/g/report.pdf": "", "[old]/h.py": "",
	})
	for ref, want := range map[string]string{
		"in":            "a.py b/agent.py c/agent.py d/project/src/Mine.PY e",
		"in/*":          "a.py b/agent.py c/agent.py d/project/src/Mine.PY e",
		"in/*/agent.py": "b/agent.py c/agent.py",
		"[old]/*.py":    "h.py",
		"in/b":          "agent.py",
	} {
		agents, _, err := Find(ref, Rules{Packages: true})
		if got := named(ref, agents); got != want || err != nil || !IsGroup(ref) {
			t.Errorf("%s: found %q (%v), want %q", ref, got, err, want)
		}
	}
	_, warnings, _ := Find("in", Rules{Packages: true})
	for _, says := range []string{"late.zip is left out", "f is left out: its agent may be one.py or two.py", "g is left out: it holds no Python", "agent.py is entered, and not old.py"} {
		if len(warnings) != 4 || !strings.Contains(strings.Join(warnings, "\n"), says) {
			t.Errorf("no warning says %q: %q", says, warnings)
		}
	}
	if IsGroup("in/e") || IsGroup("in/a.py") || IsGroup("greedy") {
		t.Error("one agent is taken for a group")
	}
	for _, ref := range []string{"in/g", "out/*.py", "in/[a"} {
		if _, _, err := Find(ref, Rules{Packages: true}); err == nil || !strings.Contains(err.Error(), ref) {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func named(ref string, agents []string) string {
	tops := map[string]string{}
	for _, agent := range agents {
		tops[agent] = Top(ref)
	}
	return strings.Join(Labels(agents, tops), " ")
}

func botsIn(folder string) []string {
	return filter(listFolder(folder), func(path string) bool { return strings.HasPrefix(filepath.Base(path), "ai") })
}

func TestCoursesRuleChoosesAmongAFoldersFiles(t *testing.T) {
	class(t, map[string]string{"in/a/src/ai_a.py": "", "in/a/src/engine.py": "", "in/b/ai_b.py": "", "in/b/__init__.py": "", "in/c/mine.py": ""})
	for ref, want := range map[string]string{"in": "a/src/ai_a.py b/ai_b.py c/mine.py 0", "in/a/src": "ai_a.py 1", "in/a/src/*.py": "ai_a.py engine.py 0"} {
		agents, warnings, err := Find(ref, Rules{Course: botsIn, Packages: true})
		if got := fmt.Sprint(named(ref, agents), " ", len(warnings)); got != want || err != nil {
			t.Errorf("%s: found %q (%v), want %q", ref, got, err, want)
		}
	}
}

func TestLabelsTellNamesakesApart(t *testing.T) {
	got := Labels([]string{"/x/a/src/ai.py", "/x/b/src/ai.py", "/x/c/ai.py", "/x/ai.py", "/x/own.py"}, nil)
	if want := "a/src/ai.py b/src/ai.py c/ai.py x/ai.py own.py"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheFileThatDefinesTheAgentIsEntered(t *testing.T) {
	const agent = "def play(): pass\n"
	class(t, map[string]string{
		"in/a/agent.py": agent, "in/a/test_agent.py": "from agent import play",
		"in/b/plots.py": "", "in/b/src/own.py": agent, "in/b/src/old/agent.py": agent,
		"in/c/__init__.py": "", "in/c/agent.py": agent,
		"in/d/broken.py": "from . import h\nfrom games.ml import (\n i,\n j)\nimport d.k as z", "in/d/h.py": "", "in/d/i.py": "", "in/d/j.py": "", "in/d/k.py": "",
		"flat/a.py": agent, "flat/b.py": "import a, h\n" + agent, "flat/h.py": "", "flat/test_a.py": "import a", "flat/wrong.py": "",
	})
	for ref, want := range map[string]string{
		"in":        "a/agent.py b/src/own.py c/agent.py d/broken.py 0",
		"in/*/*/o*": "b/src/old/agent.py b/src/own.py 3",
		"flat":      "a.py b.py wrong.py 1",
	} {
		agents, warnings, err := Find(ref, Rules{Defines: regexp.MustCompile(`def play`)})
		if got := fmt.Sprint(named(ref, agents), " ", len(warnings)); got != want || err != nil {
			t.Errorf("%s: found %q (%v, %q), want %q", ref, got, err, warnings, want)
		}
	}
}

func TestEveryCauseIsGivenWhenNobodyIsFound(t *testing.T) {
	class(t, map[string]string{"in/a.zip": "", "in/b/notes.txt": "", "in/c/one.py": "", "in/c/two.py": "", "in/d/team.zip": ""})
	if _, _, err := Find("in", Rules{}); err == nil || strings.Count(err.Error(), "is left out") != 4 || strings.Count(err.Error(), "unpack it") != 2 {
		t.Errorf("got %v", err)
	}
}

func TestFoldersThatAShellSpeltOutKeepTheirNames(t *testing.T) {
	got := Labels([]string{"/in/a/x.py", "/in/b/src/y.py", "/own.py"}, map[string]string{"/in/a/x.py": "/in/a", "/in/b/src/y.py": "/in/b", "/own.py": "/"})
	if want := "a/x.py b/src/y.py own.py"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatTheCourseHandedOutLosesToAStudentsOwn(t *testing.T) {
	const template = "def play(): pass\n"
	class(t, map[string]string{
		"in/a/template.py": template, "in/a/mine.py": template + "# a",
		"in/b/template.py": template, "in/b/rules.py": template + "# b",
		"in/c/template.py":       template + "# c",
		"in/d/template.py":       template,
		"in/e/team1/__init__.py": template + "# e", "in/e/team2/__init__.py": template,
		"in/f/team1/__init__.py": template, "in/f/team2/__init__.py": template + "# f",
		"thin/a/agent.py": "import brain\n" + template, "thin/a/brain.py": "# a", "thin/a/old.py": template + "# a",
		"thin/b/agent.py": "import brain\n" + template, "thin/b/brain.py": "# b",
	})
	for ref, want := range map[string]string{"in": "a/mine.py b/rules.py c/template.py d/template.py e/team1 f/team2", "thin": "a/agent.py b/agent.py"} {
		agents, warnings, err := Find(ref, Rules{Defines: regexp.MustCompile(`def play`), Packages: true})
		told := strings.Contains(fmt.Sprint(warnings), "template.py and 1 more are passed over")
		if got := named(ref, agents); got != want || err != nil || told != (ref == "in") {
			t.Errorf("%s: found %q (%v, %q), want %q", ref, got, err, warnings, want)
		}
	}
}

func TestNobodyIsLeftOutInSilence(t *testing.T) {
	class(t, map[string]string{
		"in/a/bfs.py": "", "in/b/project/bfs.py": "", "in/b/venv/lib/bfs.py": "", "in/c/search.py": "", "in/d.zip": "", "in/notes.txt": "",
		"bots/ai_loose.py": "", "bots/a/ai_a.py": "", "bots/b.zip": "", "bots/pictures/a.png": "",
	})
	for ref, want := range map[string]string{
		"in/*/bfs.py":  `^a/bfs.py \[in.b is left out: it has no bfs.py in.c is left out: .* in.d.zip is left out: .*\]$`,
		"in/[ab]/*.py": `^a/bfs.py \[in.b is left out: it has no \*.py\]$`,
		"in/**/bfs.py": `^a/bfs.py b/project/bfs.py \[in.c is left out: it has no bfs.py in.d.zip .*\]$`,
		"bots":         `^ai_loose.py \[.* so a and 1 more are left out; to enter all, write 'bots.\*'\]$`,
		"bots/*":       `^a/ai_a.py ai_loose.py \[bots.b.zip is left out`,
	} {
		agents, warnings, err := Find(ref, Rules{Course: botsIn})
		if got := fmt.Sprint(named(ref, agents), " ", warnings); !regexp.MustCompile(want).MatchString(got) || err != nil {
			t.Errorf("%s: got %q (%v), want %s", ref, got, err, want)
		}
	}
}
