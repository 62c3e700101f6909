// Package roster finds the submissions in a folder or under a pattern, and names them.
package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

const archiveWarning = " is left out: it is an archive; unpack it"

// IsGroup reports whether ref stands for any number of agents: it is a pattern, or a
// folder that is not a Python package.
func IsGroup(ref string) bool {
	if !input.Exists(ref) {
		return strings.ContainsAny(ref, "*?[")
	}
	return input.IsFolder(ref) && !isPackage(ref)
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
	entries := listFolder(ref)
	agents = r.course(ref)
	if agents != nil {
		return agents, r.warnOfOtherSubmissions(ref, agents), nil
	}
	if !input.IsFolder(ref) {
		if entries, err = glob(ref); err != nil {
			return nil, nil, input.Errorf("%s is no pattern: a bracket is left open", ref)
		}
		warnings = unmatched(ref, entries)
	}
	var files, folders []string
	for _, entry := range entries {
		switch {
		case r.isProgram(entry) && r.course(entry) == nil:
			files = append(files, entry)
		case input.IsFolder(entry):
			folders = append(folders, entry)
		case isArchive(entry):
			warnings = append(warnings, entry+archiveWarning)
		}
	}
	loose, refusals := r.amongFiles(files)
	chosen, folderWarnings := r.inFolders(folders)
	agents = slices.Concat(loose, chosen)
	warnings = slices.Concat(warnings, refusals, folderWarnings)
	slices.Sort(agents)
	if len(agents) == 0 {
		return nil, nil, noAgentError(ref, warnings)
	}
	return agents, warnings, nil
}

// warnOfOtherSubmissions warns if a folder may hold more submissions than the agents that the course would load from it.
func (r Rules) warnOfOtherSubmissions(folder string, agents []string) []string {
	others := filter(listFolder(folder), func(entry string) bool {
		if holdsAny(entry, agents) {
			return false
		} else if input.IsFolder(entry) {
			paths, _ := r.candidates(entry)
			return paths != nil
		}
		return isPython(entry) || isArchive(entry)
	})
	if others == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s stands for the files that the course would load from it, such as %s, so %s left out; to enter all, write '%s'",
		folder, filepath.Base(agents[0]), someAre(filepath.Base(others[0]), len(others)), filepath.Join(folder, "*"))}
}

// someAre names n things by the first of them, as a sentence's subject.
func someAre(first string, n int) string {
	if n == 1 {
		return first + " is"
	}
	return fmt.Sprintf("%s and %d more are", first, n-1)
}

// holdsAny reports whether one of the paths is entry, or lies within it.
func holdsAny(entry string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return path == entry || strings.HasPrefix(path, entry+string(filepath.Separator))
	})
}

func noAgentError(ref string, warnings []string) error {
	if len(warnings) == 0 {
		return input.Errorf("there are no Python files or packages in %s", ref)
	}
	return input.Errorf("no agent is found in %s:\n  %s", ref, strings.Join(warnings, "\n  "))
}

// Top returns the folder that a group lies in, or that holds a single agent.
func Top(ref string) string {
	if input.IsFolder(ref) && !isPackage(ref) {
		return filepath.Clean(ref)
	}
	top := filepath.Dir(filepath.Clean(ref))
	for !input.IsFolder(top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	return top
}

func listFolder(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return slices.DeleteFunc(paths, isIgnored)
}

// isIgnored reports whether a path is what editors, archivers and Python leave behind.
func isIgnored(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "venv", "site-packages"}, name)
}

func isArchive(path string) bool {
	return slices.Contains([]string{".zip", ".gz", ".tgz", ".tar", ".rar", ".7z"}, strings.ToLower(filepath.Ext(path)))
}

func isPython(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".py") {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
func isPackage(path string) bool {
	return isPython(filepath.Join(path, "__init__.py")) || isPython(filepath.Join(path, "__main__.py"))
}
