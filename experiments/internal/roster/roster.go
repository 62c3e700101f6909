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

// deepest is how many folders down a student's agent is looked for.
const deepest = 4

// IsGroup reports whether ref stands for any number of agents: it is a pattern, or a
// folder that is not a Python package.
func IsGroup(ref string) bool {
	if _, err := os.Stat(ref); err != nil {
		return strings.ContainsAny(ref, "*?[")
	}
	return isFolder(ref) && !isPackage(ref)
}

// Find returns the agents of a group in the order of their paths, and a warning for
// each student's folder in which there is no telling which file is the agent. Where
// the course's rule finds agents in a folder, those are taken. What refuse gives an error
// for is no agent, so one such submission does not hold up the rest.
func Find(ref string, course func(folder string) []string, refuse func(path string) error) (agents, warnings []string, err error) {
	entries := inside(ref)
	if agents = course(ref); agents != nil {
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
	var files []string
	found, votes := map[string][]string{}, map[string]int{}
	for _, entry := range entries {
		switch {
		case isPackage(entry) && course(entry) == nil || isPython(entry):
			files = append(files, entry)
		case isFolder(entry):
			paths, refusals := sift(withoutHelpers(search(entry, deepest, course)), refuse)
			if paths == nil && refusals != nil {
				warnings = append(warnings, refusals[0])
				continue
			}
			found[entry] = paths
			for _, path := range found[entry] {
				votes[filepath.Base(path)]++
			}
		case slices.Contains([]string{".zip", ".gz", ".tgz", ".tar", ".rar", ".7z"}, strings.ToLower(filepath.Ext(entry))):
			warnings = append(warnings, entry+" is left out: it is an archive; unpack it")
		}
	}
	agents, refusals := sift(withoutHelpers(files), refuse)
	warnings = append(warnings, refusals...)
	for _, entry := range entries {
		if paths, searched := found[entry]; searched {
			if paths = commonest(paths, votes); len(paths) == 1 {
				agents = append(agents, paths[0])
			} else {
				warnings = append(warnings, entry+" is left out: "+doubt(paths))
			}
		}
	}
	if slices.Sort(agents); agents == nil {
		return nil, nil, nobody(ref, warnings)
	}
	return agents, warnings, nil
}

func nobody(ref string, warnings []string) error {
	if len(warnings) == 0 {
		return input.Errorf("there are no Python files or packages in %s", ref)
	}
	return input.Errorf("no agent is found in %s; %s", ref, warnings[0])
}

// sift returns the paths that are not refused, and a warning for each of the others.
func sift(paths []string, refuse func(string) error) (kept, warnings []string) {
	for _, path := range paths {
		if err := refuse(path); err != nil {
			warnings = append(warnings, path+" is left out: "+strings.TrimPrefix(err.Error(), path+": "))
		} else {
			kept = append(kept, path)
		}
	}
	return kept, warnings
}

// glob takes the folders that begin a pattern as they are spelt, also if a name has a [ in it.
func glob(pattern string) ([]string, error) {
	top := filepath.Dir(pattern)
	for !isFolder(top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	rest, _ := filepath.Rel(top, pattern) // top is a part of it
	paths, err := fs.Glob(os.DirFS(top), filepath.ToSlash(rest))
	for i, path := range paths {
		paths[i] = filepath.Join(top, path)
	}
	return paths, err
}

func doubt(paths []string) string {
	if len(paths) == 0 {
		return "it holds no Python file"
	}
	names := Labels(paths)
	return "its agent may be " + names[0] + " or " + names[1] + "; name the file with a pattern such as 'FOLDER/*/" + names[0] + "'"
}

// commonest keeps the paths whose names most students use.
func commonest(paths []string, votes map[string]int) []string {
	most := 0
	for _, path := range paths {
		most = max(most, votes[filepath.Base(path)])
	}
	return slices.DeleteFunc(paths, func(path string) bool { return votes[filepath.Base(path)] < most })
}

// search returns the Python files and packages nearest the top of a folder.
func search(dir string, depth int, course func(string) []string) (paths []string) {
	for level := []string{dir}; depth > 0 && paths == nil; depth-- {
		var below []string
		for _, dir := range level {
			if named := course(dir); named != nil {
				paths = append(paths, named...)
				continue
			}
			for _, entry := range inside(dir) {
				if isPython(entry) || isPackage(entry) {
					paths = append(paths, entry)
				} else if isFolder(entry) {
					below = append(below, entry)
				}
			}
		}
		level = below
	}
	return paths
}

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+\.*(\w+)|import[ \t]+(\w+(?:[ \t]*,[ \t]*\w+)*))`)
	word       = regexp.MustCompile(`\w+`)
)

// withoutHelpers drops the modules that others beside them import, unless all are.
func withoutHelpers(paths []string) []string {
	imported := map[string]bool{}
	module := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	for _, path := range paths {
		text, _ := input.ReadFile(path, input.MaxSize) // what cannot be read fails when it plays
		for _, match := range importLine.FindAllStringSubmatch(text, -1) {
			for _, name := range word.FindAllString(match[1]+match[2], -1) {
				if other := filepath.Join(filepath.Dir(path), name); other != module(path) {
					imported[other] = true
				}
			}
		}
	}
	if kept := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return imported[module(path)] }); len(kept) > 0 {
		return kept
	}
	return paths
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
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "venv"}, name)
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

// Labels names each of some different paths by its last part, after as many of its
// folders as tell it from the others.
func Labels(paths []string) []string {
	parts, ends := make([][]string, len(paths)), map[string]int{}
	end := func(i, from int) string { return strings.Join(parts[i][from:], "/") }
	for i, path := range paths {
		parts[i] = strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
		for from := range parts[i] {
			ends[end(i, from)]++
		}
	}
	labels := make([]string, len(paths))
	for i := range paths {
		from := len(parts[i]) - 1
		for from > 0 && ends[end(i, from)] > 1 {
			from--
		}
		labels[i] = end(i, from)
	}
	return labels
}
