package external_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
)

// FuzzPythonCommand holds that a command is refused as bad input, or else its program gets the last words as they were typed.
func FuzzPythonCommand(f *testing.F) {
	for _, line := range []string{"-u puzzle.py 3", "-um search -c board.json", "-X utf8 -Wignore puzzle.py -m", "-cprint(1) a", "--version", "-W", "-"} {
		f.Add(line)
	}
	folder := f.TempDir()
	python := filepath.Join(folder, "python3.exe") // it is never run
	for _, path := range []string{python, filepath.Join(folder, "puzzle.py")} {
		if err := os.WriteFile(path, nil, 0o700); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		t.Chdir(folder)
		words := strings.Split(line, " ")
		c, err := external.ParsePythonCommand(slices.Concat([]string{python}, words))
		if err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		_, arguments := c.Script()
		if !slices.Equal(arguments, words[len(words)-len(arguments):]) || c.Title() == "" || !strings.HasPrefix(c.Anonymous(), "python3.exe ") {
			t.Errorf("it reads as %q, named %q, with the arguments %q", c.Anonymous(), c.Title(), arguments)
		}
	})
}
