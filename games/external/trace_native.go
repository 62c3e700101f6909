package external

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

const (
	// maxDataFiles is how many files are tracked beside an agent. With more, its results are never reused.
	maxDataFiles = 10_000
	// planFile marks the folder of an experiment, which changes with every batch.
	planFile = "plan.json"
)

var (
	installedNativeCode = regexp.MustCompile(`/(?:site|dist)-packages/([^/]+)/?.*\.(?:so|pyd|dll|dylib)$`)
	// tracedPackages open files only in ways that sitecustomize.py sees.
	tracedPackages = map[string]bool{"numpy": true, "scipy": true, "h5py": true}
)

// isUntraced reports whether a record is of native code that may open files unseen, as LightGBM opens a model.
func (r logRecord) isUntraced() bool {
	if r.Kind != games.UseRead {
		return false
	}
	match := installedNativeCode.FindStringSubmatch(filepath.ToSlash(r.Path))
	return match != nil && !tracedPackages[match[1]]
}

// dataFiles returns a use of every file in an agent's folder that native code may have read.
func dataFiles(agent string) (used []games.FileUse) {
	root := agent
	if !input.IsFolder(agent) {
		root = filepath.Dir(agent)
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, path == root: // what cannot be listed, the program cannot list either
		case entry.IsDir() && holdsNoData(path):
			return fs.SkipDir
		case len(used) == maxDataFiles:
			used = append(used, games.FileUse{Kind: games.UseUnknown})
			return fs.SkipAll
		case !entry.IsDir() && filepath.Ext(path) != ".py" && !strings.HasPrefix(entry.Name(), "."):
			used = append(used, useOf(games.UseLook, path))
		}
		return nil
	})
	return used
}

// holdsNoData reports whether a folder is hidden, or is Python's cache, a virtual environment or an experiment's.
func holdsNoData(folder string) bool {
	name := filepath.Base(folder)
	return strings.HasPrefix(name, ".") || name == "__pycache__" ||
		input.Exists(filepath.Join(folder, "pyvenv.cfg")) || input.Exists(filepath.Join(folder, planFile))
}
