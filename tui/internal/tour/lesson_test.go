package tour

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

const opening = "title = \"Mine\"\ngame = \"textbook\"\ntext = \"Look.\"\n"

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestATeachersFolder(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "exam.txt", "start: S\ngoal: G\nS - G 9\nS - A 1\nA - G 1\n")
	write(t, folder, "1.toml", "\ufeff"+strings.ReplaceAll(opening+"LAYOUT = \"exam.txt\"\nagent = \"bfs\"\nbreak = \"difference\"\n[compare]\nagent = \"ucs\"\n", "\n", "\r\n"))
	write(t, folder, "2.toml", opening+"lens = \"tree\"\nstep = 3\n")
	lessons, first, err := Find(catalog, folder)
	if err != nil || len(lessons) != 2 || first != -1 {
		t.Fatalf("%d lessons, from %d: %v", len(lessons), first, err)
	}
	d := uitest.Start(t, uitest.Plain(), New(lessons, first))
	d.Press("enter")
	d.See("lesson 1 / 2", "Look.", "exam.txt", "First real difference")
	d.Press("b", "n") // which is text while a prompt is open
	d.See("› n", "lesson 1 / 2")
	d.Press("esc", "n")
	d.See("lesson 2 / 2", "step 3 / 17")
	d.Monkey(1, 300, "N", "right", "left", "tab", "d", "end")
	d.Resize(80, 24)
	d.Press("esc")
}

func TestABadLessonIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "the lesson has no title",
		"title = Mine":                      ":1: this is not TOML",
		"format = 2\nnew = 1":               ":1: format 2 is newer",
		opening + "agnet = \"bfs\"":         `:4: unknown key "agnet"; did you mean "agent"?`,
		opening + "agent = \"bsf\"":         `:4: unknown textbook agent "bsf"`,
		opening + "step = \"three\"":        "line 4",
		opening + `agent = "agents\new.py"`: ":4: in double quotes a backslash",
		opening + `layout = "C:\Users"`:     ":4: in double quotes a backslash",
		opening + "step = -1":               ":4: step must be at least 0",
		opening + "break = \"x > 1\"":       ":4: unknown measure",
		opening + "break='difference'":      ":4: the breakpoint \"difference\" needs a second agent",
		opening + "layout = \"romnia\"":     `did you mean "romania"`,
		opening + "options = { w = 2 }":     ":4: ",
		opening + "agent = \"bfs\"\n[compare]\nagent = \"dsf\"":         `:6: unknown textbook agent "dsf"`,
		opening + "[compare]\nagent = \"minimax\"":                      "is seen through the tree lens",
		opening + "[compare]\nstep = 3":                                 ":5: step does not belong under [compare]",
		opening + "x = " + strings.Repeat("[", 1e5):                     "brackets",
		strings.Replace(opening, "Look.", strings.Repeat("a ", 400), 1): ":3: the text has 799 characters",
	} {
		_, _, err := Find(catalog, write(t, t.TempDir(), "bad.toml", text))
		if _, refused := errors.AsType[*input.Error](err); !refused || !strings.Contains(err.Error(), "bad.toml") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100q: %v, want %q", text, err, want)
		}
	}
	if _, _, err := Find(catalog, "horizn"); err == nil || !strings.Contains(err.Error(), `did you mean "horizon"`) {
		t.Error(err)
	}
}
