package roster

import (
	"fmt"
	"os"
	"path/filepath"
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
		"in":            "a.py b/agent.py c/agent.py Mine.PY e",
		"in/*":          "a.py b/agent.py c/agent.py Mine.PY e",
		"in/*/agent.py": "b/agent.py c/agent.py",
		"[old]/*.py":    "h.py",
		"in/b":          "agent.py",
	} {
		agents, _, err := Find(ref, noRule, anything)
		if got := strings.Join(Labels(agents), " "); got != want || err != nil || !IsGroup(ref) {
			t.Errorf("%s: found %q (%v), want %q", ref, got, err, want)
		}
	}
	_, warnings, _ := Find("in", noRule, anything)
	for _, says := range []string{"late.zip is left out", "f is left out: its agent may be one.py or two.py", "g is left out: it holds no Python"} {
		if len(warnings) != 3 || !strings.Contains(strings.Join(warnings, "\n"), says) {
			t.Errorf("no warning says %q: %q", says, warnings)
		}
	}
	if IsGroup("in/e") || IsGroup("in/a.py") || IsGroup("greedy") {
		t.Error("one agent is taken for a group")
	}
	for _, ref := range []string{"in/g", "out/*.py", "in/[a"} {
		if _, _, err := Find(ref, noRule, anything); err == nil || !strings.Contains(err.Error(), ref) {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func noRule(string) []string { return nil }
func anything(string) error  { return nil }

func TestCoursesRuleChoosesAmongAFoldersFiles(t *testing.T) {
	class(t, map[string]string{"in/a/src/ai_a.py": "", "in/a/src/engine.py": "", "in/b/ai_b.py": "", "in/b/__init__.py": "", "in/c/mine.py": ""})
	rule := func(folder string) []string {
		paths, _ := filepath.Glob(filepath.Join(folder, "ai*.py"))
		return paths
	}
	for ref, want := range map[string]string{"in": "ai_a.py ai_b.py mine.py 0", "in/a/src": "ai_a.py 1", "in/a/src/*.py": "ai_a.py engine.py 0"} {
		agents, warnings, err := Find(ref, rule, anything)
		if got := fmt.Sprint(strings.Join(Labels(agents), " "), " ", len(warnings)); got != want || err != nil {
			t.Errorf("%s: found %q (%v), want %q", ref, got, err, want)
		}
	}
}

func TestLabelsTellNamesakesApart(t *testing.T) {
	got := Labels([]string{"/x/a/src/ai.py", "/x/b/src/ai.py", "/x/c/ai.py", "/x/ai.py", "/x/own.py"})
	if want := "a/src/ai.py b/src/ai.py c/ai.py x/ai.py own.py"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
