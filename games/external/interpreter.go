package external

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
)

// PythonVariable is the environment variable that names the interpreter. Without it,
// the one on PATH is used.
const PythonVariable = "FRONTIER_PYTHON"

// interpreters maps a command to the interpreter that it turned out to start. A shim,
// such as pyenv's, takes longer than Python itself, so it is run only once.
var interpreters sync.Map

// findPython returns the interpreter to start.
func findPython() (string, error) {
	path, err := choosePython(os.Getenv(PythonVariable), runtime.GOOS, exec.LookPath)
	if err != nil {
		return "", err
	}
	return resolvePython(path)
}

// resolvePython returns the interpreter that a command is known to start, or the command itself.
func resolvePython(command string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", err
	}
	if interpreter, known := interpreters.Load(path); known {
		return interpreter.(string), nil
	}
	switch {
	case slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(path))):
		// A shim such as pyenv-win's cannot pass on an argument of several lines.
		return resolveShim(path, "starts no Python 3; give --python the path of python.exe")
	case isStoreLink(path):
		return resolveShim(path, "is only a link to the Microsoft Store; "+installPython)
	}
	return path, nil
}

const installPython = "install Python 3.6 or later (https://www.python.org/downloads/), or name one with --python"

// isStoreLink reports whether a path is the python.exe or python3.exe that Windows has even without any Python.
func isStoreLink(path string) bool {
	return strings.Contains(strings.ToLower(path), `\microsoft\windowsapps\python`)
}

func choosePython(named, system string, lookPath func(string) (string, error)) (string, error) {
	if named != "" {
		path, err := lookPath(named)
		if err != nil {
			return "", fmt.Errorf("there is no Python at %s; give --python the path of an interpreter, or leave it out", named)
		}
		return path, nil
	}
	names := []string{"python3", "python"}
	if system == "windows" {
		names = []string{"python", "py", "python3"}
	}
	var found []string
	for _, name := range names {
		path, err := lookPath(name)
		if err != nil {
			continue
		}
		if !isStoreLink(path) { // Python's installer adds just py, and leaves that link
			return path, nil
		}
		found = append(found, path)
	}
	if found != nil {
		return found[0], nil
	}
	return "", fmt.Errorf("no %s is on PATH; %s", strings.Join(names, " or "), installPython)
}

// resolveShim asks a command which interpreter it starts. If it starts none, the error is its path and the complaint.
func resolveShim(path, complaint string) (string, error) {
	interpreter, err := askPython(context.Background(), "import sys; sys.stdout.buffer.write(sys.executable.encode())", path, "-")
	if err != nil || interpreter == "" {
		return "", fmt.Errorf("%s %s", path, complaint)
	}
	interpreters.Store(path, interpreter)
	return interpreter, nil
}

// askPython runs an interpreter on some input, and returns the last line of its output, since a wrapper may print first.
func askPython(ctx context.Context, stdin, python string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, python, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.WaitDelay = exitTimeout
	out, err := cmd.Output()
	if err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	return lines[len(lines)-1], nil
}

// describeCommand prints what tells one Python from another. Nothing is imported, so no file in the working directory is run.
const describeCommand = `import sys; print("Python", " ".join(sys.version.split()), "in", ascii(sys.prefix))`

// Runtime describes what would run a program now: the Python with its version and its
// environment, or the executable of a command. It starts Python to ask, and is the same for
// all Python agents. It is "" if the program could not be started.
func Runtime(ctx context.Context, p games.Program) string {
	var runtime string
	if p.Path != "" {
		runtime = describePython(ctx)
	} else if executable, err := exec.LookPath(p.Command[0]); err == nil {
		runtime, _ = filepath.Abs(executable)
	}
	if path := os.Getenv("PYTHONPATH"); path != "" && runtime != "" {
		runtime += " with PYTHONPATH=" + path
	}
	return runtime
}

func describePython(ctx context.Context) string {
	python, err := findPython()
	if err != nil {
		return ""
	}
	description, _ := askPython(ctx, "", python, "-c", describeCommand)
	return description
}
