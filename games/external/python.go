package external

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
)

// PythonVariable is the environment variable that names the interpreter. Without it,
// the one on PATH is used.
const PythonVariable = "FRONTIER_PYTHON"

var (
	//go:embed python/frontier_boot.py
	bootSource string
	//go:embed python/frontier_host.py
	hostSource string
	//go:embed python/frontier_package.py
	packageSource string
)

// bootCommand runs the source on the first line of input, and so needs no file on disk.
// It keeps the working directory off the path, where a student's json.py could hide Python's.
const bootCommand = `import sys
sys.version_info >= (3, 6) or sys.exit("This is Python %d.%d, and 3.6 or later is needed; choose one with --python." % sys.version_info[:2])
sys.path[:] = [entry for entry in sys.path if entry]
import json
sources = json.loads(sys.stdin.buffer.readline().decode())
exec(compile(sources.pop("frontier_boot.py"), "<frontier>/boot", "exec"), {"__name__": "frontier_boot", "SOURCES": sources})`

// interpreters maps a command to the interpreter that it turned out to start. A shim,
// such as pyenv's, takes longer than Python itself, and is gone through only once.
var interpreters sync.Map

func notePython(real string, l launch) {
	if real != "" && len(l.preamble) > 0 {
		interpreters.Store(l.command[0], real)
	}
}

func findPython() (string, error) {
	if named := os.Getenv(PythonVariable); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("there is no Python at %s; give --python the path of an interpreter, or leave it out", named)
		}
		return path, nil
	}
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" { // where python3 may only be a link to the shop
		names = []string{"python", "py", "python3"}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no %s is on PATH; install Python 3.6 or later (https://www.python.org/downloads/), or name one with --python", strings.Join(names, " or "))
}

func pythonLaunch(d Dialect, seed uint32) (launch, error) {
	python, err := findPython()
	if err != nil {
		return launch{}, err
	}
	if real, known := interpreters.Load(python); known {
		python = real.(string)
	}
	sources := map[string]string{"frontier_boot.py": bootSource, "frontier_host.py": hostSource, "frontier_package.py": packageSource, "entry": d.Entry}
	err = fs.WalkDir(d.StandIn, ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".py") {
			var text []byte
			text, err = fs.ReadFile(d.StandIn, path)
			sources[path] = string(text)
		}
		return err
	})
	if err != nil {
		return launch{}, err
	}
	preamble, err := json.Marshal(sources)
	l := launch{command: []string{python, "-B", "-c", bootCommand}, preamble: append(preamble, '\n'), env: []string{
		fmt.Sprint("PYTHONHASHSEED=", seed), "PYTHONIOENCODING=utf-8",
	}}
	// A pool of threads would be charged for every core that it spins on, and a plot would wait for a person.
	for name, value := range map[string]string{"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "MPLBACKEND": "Agg"} {
		l.env = append(l.env, name+"="+cmp.Or(os.Getenv(name), value))
	}
	return l, err
}
