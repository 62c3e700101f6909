package games

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func sourcesOf(t *testing.T, files map[string]string) (names []string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write ", path)
		}
	}
	for path := range (Program{Path: filepath.Join(dir, "mine", "agent.py")}).sources {
		name, _ := filepath.Rel(filepath.Join(dir, "mine"), path)
		names = append(names, filepath.ToSlash(name))
	}
	return names
}

func TestSourcesAreOnlyWhatIsPlainlyImported(t *testing.T) {
	got := sourcesOf(t, map[string]string{
		"mine/agent.py":       "\ufeffimport os, one as first\r\nfrom lib import (two,\n  thing)\n# import unused\nfrom course.pacman import Directions\nopen('named.py')",
		"mine/one.py":         "import agent\nif True:\n    from .three import *",
		"mine/three.py":       "",
		"mine/lib/two.py":     "",
		"mine/lib/other.py":   "",
		"mine/unused.py":      "",
		"mine/named.py":       "",
		"mine/pacman/deep.py": "",
		"pacman/neighbour.py": "",
	})
	if want := []string{"agent.py", "one.py", "lib/two.py", "three.py"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSourcesAreFew(t *testing.T) {
	files := map[string]string{"mine/agent.py": "import m0"}
	for i := range 2 * maxSources {
		files[fmt.Sprintf("mine/m%d.py", i)] = fmt.Sprintf("import m%d", i+1)
	}
	if got := sourcesOf(t, files); len(got) != maxSources {
		t.Errorf("%d files were read", len(got))
	}
}
