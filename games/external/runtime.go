package external

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/frontier/frontier/games"
)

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
