package input

import (
	"strings"
	"testing"
	"unicode"

	"github.com/BurntSushi/toml"
)

func TestAPathInDoubleQuotesGetsAHint(t *testing.T) {
	for _, line := range []string{
		`agents = ["bfs", "agents\new.py"]`, `agents = "C:\temp\bfs.py"`, `agents = "C:\Users\me\a.py"`, `agent = "src\bfs.py:depth=2"`,
		`files = "src\filter"`, `versus = "class\red"`, `opponents = "class\eve"`, `autograder = "My Course\new"`, `"agents" = "a\new"`,
		`agents = "class\u1234567"`, `agents = "builds\x86"`, `agents = "class\uma"`, `agents = "\\server\share"`, `agents = "a\ b"`,
		`agents = "submissions\"`, `agents = ["one\", "two"]`, `agents = ["one\"]`, `agents = ["one\", "./two\"] # both`, `agents = """a\new"""`,
		`layouts = "mazes\new"`, `layouts = ".\tiny"`, `layouts = "D:\n1"`, `Layout = "My Mazes\new"`, `layouts = ["m\n1.lay"]`, `layouts = "mazes\big"`,
		`options = { ghostagent = "ghosts\nasty" }`, `description = "Kept in C:\temp"`, `text = "Open agents\new.py now"`,
	} {
		err := CheckBackslashes("f", "title = \"a\\nb\" # \"\\q\"\n"+line+"\n")
		if err == nil || !strings.HasPrefix(err.Error(), "f:2: ") || !strings.Contains(err.Error(), "'single quotes'") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestEscapesThatAreMeantPass(t *testing.T) {
	for _, line := range []string{
		`agents = 'C:\temp\new.py'`, `agents = "C:\\temp\\new.py"`, `agents = "C:/temp/new.py"`, `agents = '''a\new'''`, `agents = "dir\\"`,
		`agents = "zo\u00eb.py"`, `agents = ["exec:\"my agent\" -v", "b"]`, `agents = "exec:run \"a b\""`, `agents = "a" # not "a\new.py"`,
		`title = "Two\nlines"`, `description = "Part B:\nthe rest\tof it. Hand in:\nbfs.py"`, `"Title" = "one\ntwo"`, "text = \"\"\"a \\\n  b\"\"\"",
		`layouts = "%%%%\n%P.%\n%%%%"`, `layouts = ["..vv\n..v.\n..H."]`, `layouts = "1...\n...2\n"`, `layout = "start: Home\ngoal: School"`,
		`layouts = "root\n  left 3\n  right 4"`, `layouts = "{\n\t\"upper\": []}"`, `layouts = "%%%\r\n%P%\r\n"`,
	} {
		var table map[string]any
		if _, err := toml.Decode(line, &table); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if err := CheckBackslashes("f", line+"\n"); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

// FuzzBackslashes holds that no path passes with a backslash that was read as a control character, and that each cure passes.
func FuzzBackslashes(f *testing.F) {
	for _, path := range []string{`agents\new.py`, `C:\Users\me\`, `a\\b", "c\x41`, `zo\u00eb.py # \t`} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		if strings.ContainsFunc(path, unicode.IsControl) {
			return
		}
		var spec struct{ Agents string }
		line := `agents = "` + path + `"`
		if CheckBackslashes("f", line) == nil && CheckTOML("f", line) == nil {
			_, err := toml.Decode(line, &spec)
			if err == nil && strings.ContainsAny(spec.Agents, "\b\f\n\r\t\x1b") && !strings.Contains(strings.ToLower(path), `\u00`) {
				t.Errorf("%s passes as %q", line, spec.Agents)
			}
		}
		if strings.ContainsAny(path, `'"`) {
			return
		}
		for _, cure := range []string{`'` + path + `'`, `"` + strings.ReplaceAll(path, `\`, `\\`) + `"`, `"` + strings.ReplaceAll(path, `\`, "/") + `"`} {
			if err := CheckBackslashes("f", "agents = "+cure); err != nil {
				t.Errorf("%s: %v", cure, err)
			}
		}
	})
}
