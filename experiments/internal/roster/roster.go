// Package roster finds the submissions in a folder or under a pattern, and names them.
package roster

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// IsGroup reports whether ref stands for any number of agents: it is a pattern, or a
// folder that is not a Python package.
func IsGroup(ref string) bool {
	if _, err := os.Stat(ref); err != nil {
		return strings.ContainsAny(ref, "*?[")
	}
	return isFolder(ref) && !isPackage(ref)
}

// Rules are what a game knows of its agents. Each may be left out.
type Rules struct {
	Course   func(folder string) []string // the files that the course would load from a folder
	Refuse   func(path string) error      // why a program cannot play in this batch
	Defines  *regexp.Regexp               // matches an agent's source
	Packages bool                         // a package may be an agent
}

func (r Rules) course(folder string) []string {
	if r.Course == nil {
		return nil
	}
	return r.Course(folder)
}

// Find returns the agents of a group in the order of their paths, and a warning for
// each submission that is left out, so that one such does not hold up the rest.
func Find(ref string, r Rules) (agents, warnings []string, err error) {
	entries := inside(ref)
	if agents = r.course(ref); agents != nil {
		if slices.ContainsFunc(entries, func(entry string) bool { return isPython(entry) && !slices.Contains(agents, entry) }) {
			warnings = []string{fmt.Sprintf("%s stands for the files that the course would load from it, such as %s; to enter its others too, write '%s'",
				ref, filepath.Base(agents[0]), filepath.Join(ref, "*"))}
		}
		return agents, warnings, nil
	}
	if !isFolder(ref) {
		if entries, err = glob(ref); err != nil {
			return nil, nil, input.Errorf("%s is no pattern: a [ is left open", ref)
		}
		entries = slices.DeleteFunc(entries, isLitter)
	}
	var files, folders []string
	for _, entry := range entries {
		switch {
		case r.isProgram(entry) && r.course(entry) == nil:
			files = append(files, entry)
		case isFolder(entry):
			folders = append(folders, entry)
		case isArchive(entry):
			warnings = append(warnings, entry+" is left out: it is an archive; unpack it")
		}
	}
	loose, refusals := r.amongFiles(files)
	chosen, doubts := r.inFolders(folders)
	agents, warnings = slices.Concat(loose, chosen), slices.Concat(warnings, refusals, doubts)
	if slices.Sort(agents); len(agents) == 0 {
		return nil, nil, nobody(ref, warnings)
	}
	return agents, warnings, nil
}

func nobody(ref string, warnings []string) error {
	if len(warnings) == 0 {
		return input.Errorf("there are no Python files or packages in %s", ref)
	}
	return input.Errorf("no agent is found in %s:\n  %s", ref, strings.Join(warnings, "\n  "))
}

// Top returns the folder that a group lies in, or that holds a single agent.
func Top(ref string) string {
	if isFolder(ref) && !isPackage(ref) {
		return filepath.Clean(ref)
	}
	top := filepath.Dir(filepath.Clean(ref))
	for !isFolder(top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	return top
}

// glob takes the folders that begin a pattern as they are spelt, also if a name has a [ in it.
func glob(pattern string) ([]string, error) {
	top := Top(pattern)
	rest, _ := filepath.Rel(top, pattern) // top is a part of it
	paths, err := fs.Glob(os.DirFS(top), filepath.ToSlash(rest))
	for i, path := range paths {
		paths[i] = filepath.Join(top, path)
	}
	return paths, err
}

func inside(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return slices.DeleteFunc(paths, isLitter)
}

// isLitter reports whether a path is what editors, archivers and Python leave behind.
func isLitter(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "venv", "site-packages"}, name)
}

func isArchive(path string) bool {
	return slices.Contains([]string{".zip", ".gz", ".tgz", ".tar", ".rar", ".7z"}, strings.ToLower(filepath.Ext(path)))
}

func mode(path string) fs.FileMode {
	if info, err := os.Stat(path); err == nil {
		return info.Mode()
	}
	return fs.ModeIrregular
}

func isFolder(path string) bool { return mode(path).IsDir() }
func isPython(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".py") && mode(path).IsRegular()
}
func isPackage(path string) bool {
	return isPython(filepath.Join(path, "__init__.py")) || isPython(filepath.Join(path, "__main__.py"))
}
