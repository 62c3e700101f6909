package external

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/games"
)

// hostFiles are sent to every Python agent, along with its game's stand-in.
//
//go:embed python/frontier_*.py
var hostFiles embed.FS

// bootCommand runs the source on the first line of input, and so needs no file on disk.
// It keeps the working directory off the path, where a student's json.py could hide Python's.
const bootCommand = `import sys
sys.version_info >= (3, 6) or sys.exit("This is Python %d.%d, and 3.6 or later is needed; choose one with --python." % sys.version_info[:2])
sys.path[:] = [entry for entry in sys.path if entry]
import json
sources = json.loads(sys.stdin.buffer.readline().decode())
exec(compile(sources["frontier_boot.py"], "<frontier>/boot", "exec"), {"__name__": "frontier_boot", "SOURCES": sources, "PARENT": None})`

// utf8Pipes makes any Python read and write the protocol's encoding, which on Windows is not its default.
const utf8Pipes = "PYTHONIOENCODING=utf-8"

func pythonLaunchConfig(d Dialect, seed uint32, watched bool) (launchConfig, error) {
	python, err := findPython()
	if err != nil {
		return launchConfig{}, err
	}
	sources := map[string]string{"entry": d.Entry, "cache": bytecodeFolder()}
	err = errors.Join(addSources(sources, hostFiles, "python"), addSources(sources, d.StandIn, "python"))
	if watched {
		err = errors.Join(err, addSources(sources, watchFiles, "watch"))
	}
	if err != nil {
		return launchConfig{}, err
	}
	preamble, err := json.Marshal(sources)
	l := launchConfig{command: []string{python, "-B", "-c", bootCommand}, preamble: append(preamble, '\n'), env: []string{
		fmt.Sprint("PYTHONHASHSEED=", seed), utf8Pipes,
	}}
	// A pool of threads would be charged for every core that it spins on, and a plot's window would wait to be closed.
	for name, value := range map[string]string{"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "MPLBACKEND": "Agg"} {
		l.env = append(l.env, name+"="+cmp.Or(os.Getenv(name), value))
	}
	return l, err
}

// bytecodeFolder returns where frontier_boot.py keeps our modules compiled, or "" if there is no such place.
// Its last name keeps it out of the files that a result depends on; see sitecustomize.py.
func bytecodeFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	folder := filepath.Join(cache, "frontier", "__pycache__")
	if os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return folder
}

// addSources adds the text of each module in a folder of files, by its path in that folder.
func addSources(sources map[string]string, files fs.FS, folder string) error {
	return fs.WalkDir(files, folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".py") {
			return err
		}
		text, err := fs.ReadFile(files, path)
		sources[strings.TrimPrefix(path, folder+"/")] = string(text)
		return err
	})
}

// keepPrivate makes a Python program in a throwaway copy start there, with its home and its temporary files beside it.
func (l *launchConfig) keepPrivate(p games.Program) error {
	private := p.PrivateFolder()
	if private == "" {
		return nil
	}
	python, err := filepath.Abs(l.command[0])
	if err != nil {
		return err
	}
	l.command[0] = python
	l.dir = filepath.Dir(p.Path)
	home := filepath.Join(private, "home")
	for _, name := range []string{"FRONTIER_HOME", "TMPDIR", "TEMP", "TMP"} {
		l.env = append(l.env, name+"="+home)
	}
	return os.MkdirAll(home, 0o700)
}
