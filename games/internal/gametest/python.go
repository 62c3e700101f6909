package gametest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/external"
)

// pythonsVariable lists, as PATH does, the interpreters on which the stand-ins are tested.
const pythonsVariable = "FRONTIER_TEST_PYTHONS"

func pythons() []string {
	if listed := filepath.SplitList(os.Getenv(pythonsVariable)); len(listed) > 0 {
		return listed
	}
	return []string{"python3"}
}

// NeedPython makes the test's agents run on the last interpreter listed, and returns it.
// It skips the test if there is none that has the modules.
func NeedPython(t testing.TB, modules ...string) string {
	t.Helper()
	all := pythons()
	return usePython(t, all[len(all)-1], modules)
}

// EachPython runs test once on every interpreter listed, and skips as NeedPython does.
func EachPython(t *testing.T, test func(t *testing.T), modules ...string) {
	t.Helper()
	for _, python := range pythons() {
		t.Run(filepath.Base(python), func(t *testing.T) {
			usePython(t, python, modules)
			test(t)
		})
	}
}

func usePython(t testing.TB, python string, modules []string) string {
	t.Helper()
	if _, err := exec.LookPath(python); err != nil {
		t.Skipf("%s is not installed", python)
	}
	const probe = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if len(modules) > 0 && exec.CommandContext(t.Context(), python, append([]string{"-c", probe}, modules...)...).Run() != nil {
		t.Skipf("%s lacks %s", python, strings.Join(modules, " or "))
	}
	t.Setenv(external.PythonVariable, python)
	return python
}

// WriteFiles writes pairs of a name and a text into a new folder, and returns the first file's path.
func WriteFiles(t testing.TB, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(dir, filepath.FromSlash(pairs[i]))
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, filepath.FromSlash(pairs[0]))
}
