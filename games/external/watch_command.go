package external

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

var pythonName = regexp.MustCompile(`(?i)^(python|pypy|py)[\d.]*[wt]?(\.exe|\.bat)?$`)

// PythonCommand is a command that runs a Python program, taken apart.
type PythonCommand struct {
	interpreter []string // with its own flags
	form        string   // "-m", "-c" or "script"
	words       []string // the module, the code or the script, and then its arguments
}

// ParsePythonCommand reads a command such as `python3 -u puzzle.py 3`, `python3 -m search board.json` or `puzzle.py`.
func ParsePythonCommand(words []string) (PythonCommand, error) {
	if len(words) == 0 {
		return PythonCommand{}, input.Errorf("a command must follow --, as in: -- python3 puzzle.py")
	}
	if strings.EqualFold(filepath.Ext(words[0]), ".py") {
		python, err := findPython()
		if err != nil {
			return PythonCommand{}, err
		}
		words = append([]string{python}, words...)
	} else if !pythonName.MatchString(filepath.Base(words[0])) {
		return PythonCommand{}, input.Errorf("only Python can be watched, and %s is not Python; write the command as: python3 FILE.py", words[0])
	}
	if strings.HasPrefix(filepath.Base(words[0]), "python2") {
		return PythonCommand{}, oldPython(words[0], "2")
	}
	words = slices.Concat([]string{usualPython(words[0])}, words[1:])
	if _, err := exec.LookPath(words[0]); err != nil {
		return PythonCommand{}, input.Errorf("there is no %s to run; name the Python that you usually use, such as python3, python or py", words[0])
	}
	c := PythonCommand{interpreter: words[:1:1], form: "script", words: words[1:]}
	for len(c.words) > 0 && c.form == "script" && len(c.words[0]) > 1 && c.words[0][0] == '-' {
		c.takeFlag()
	}
	if len(c.words) == 0 || c.words[0] == "-" {
		return c, input.Errorf("%s needs a program to run, as in: %[1]s puzzle.py", words[0])
	}
	if _, err := os.Stat(c.words[0]); err != nil && c.form == "script" {
		return c, input.At(c.words[0], 0, "there is no such file")
	}
	return c, nil
}

// usualPython returns the name that was typed, unless that is python or python3 and this machine calls
// its Python something else. So a command that was written on one system runs on the others.
func usualPython(typed string) string {
	if typed != "python" && typed != "python3" {
		return typed
	}
	if _, err := resolvePython(typed); err == nil {
		return typed
	}
	found, _ := findPython() // without any, the error names the one that was typed
	return cmp.Or(found, typed)
}

func oldPython(name, version string) error {
	return input.Errorf("%s is Python %s, which cannot be watched; use Python 3.6 or later", name, version)
}

// takeFlag moves one of the interpreter's flags, with its value, out of the words. Letters may be joined, as in -um.
func (c *PythonCommand) takeFlag() {
	flag := c.words[0]
	c.words = c.words[1:]
	at := strings.IndexAny(flag, "mcWX")
	switch {
	case at < 0 || flag[1] == '-':
		c.interpreter = append(c.interpreter, flag)
	case flag[at] == 'W' || flag[at] == 'X':
		c.interpreter = append(c.interpreter, flag)
		if at == len(flag)-1 && len(c.words) > 0 {
			c.interpreter = append(c.interpreter, c.words[0])
			c.words = c.words[1:]
		}
	default:
		if at > 1 {
			c.interpreter = append(c.interpreter, flag[:at])
		}
		c.form = "-" + flag[at:at+1]
		if at < len(flag)-1 {
			c.words = slices.Insert(slices.Clone(c.words), 0, flag[at+1:])
		}
	}
}

// Script returns the path of the file that the command runs, or "" if it runs a module or code, and the arguments after that.
func (c PythonCommand) Script() (path string, arguments []string) {
	if c.form != "script" {
		return "", c.words[1:]
	}
	return c.words[0], c.words[1:]
}

// Title names the program in a word.
func (c PythonCommand) Title() string {
	if c.form == "-c" {
		return "python -c"
	}
	return filepath.Base(c.words[0])
}

// Anonymous returns the command without folders, Python's own flags, or the source that follows -c.
func (c PythonCommand) Anonymous() string {
	words := slices.Concat(c.interpreter[:1], c.words)
	if c.form == "-c" {
		words[1] = "…"
	}
	if c.form != "script" {
		words = slices.Insert(words, 1, c.form)
	}
	for i, word := range words {
		if filepath.IsAbs(word) || input.Exists(word) {
			word = filepath.Base(word)
		}
		words[i] = input.WithoutFolders(word)
	}
	return strings.Join(words, " ")
}
