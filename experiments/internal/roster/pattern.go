package roster

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/layouts/input"
)

// split splits a pattern into the folders that begin it, which are taken as they are spelt, and the rest.
func split(pattern string) (top, rest string) {
	top = Top(pattern)
	rest, _ = filepath.Rel(top, pattern) // top is a part of it
	return top, filepath.ToSlash(rest)
}

// glob returns what a pattern matches, without ignored files. In it ** stands for any number of folders.
func glob(pattern string) (paths []string, err error) {
	top, rest := split(pattern)
	var options []doublestar.GlobOption
	if strings.Contains(rest, "**") {
		options = append(options, doublestar.WithNoFollow()) // a link may lead in a circle
	}
	matches, err := doublestar.Glob(os.DirFS(top), rest, options...)
	for _, match := range matches {
		if match != "." && !slices.ContainsFunc(strings.Split(match, "/"), isIgnored) {
			paths = append(paths, filepath.Join(top, match))
		}
	}
	slices.Sort(paths)
	return paths, err
}

// unmatched warns of the students whose folder matches a pattern such as class/*/bfs.py, but holds no matching file.
func unmatched(pattern string, matches []string) (warnings []string) {
	top, rest := split(pattern)
	student, file, goesOn := strings.Cut(rest, "/")
	if !goesOn {
		return nil
	}
	for _, entry := range listFolder(top) {
		switch meant, _ := doublestar.Match(student, filepath.Base(entry)); {
		case !meant || holdsAny(entry, matches):
		case input.IsFolder(entry):
			warnings = append(warnings, entry+" is left out: it has no "+file)
		case isArchive(entry):
			warnings = append(warnings, entry+archiveWarning)
		}
	}
	return warnings
}
