package roster

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/layouts/input"
)

// IsGroup reports whether ref stands for any number of agents: it is a pattern, an archive, or a
// folder that is not a Python package.
func IsGroup(ref string) bool {
	if !input.Exists(ref) {
		return strings.ContainsAny(ref, "*?[")
	}
	return IsArchive(ref) || input.IsFolder(ref) && !isPackage(ref)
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

// splitPattern splits a pattern into the folders that begin it, which are taken as they are spelt, the part
// that picks the students, and the part that picks a file of each. In it ** stands for any number of folders.
func splitPattern(pattern string) (top, students, file string) {
	top = Top(pattern)
	rest, _ := filepath.Rel(top, pattern) // top is a part of it
	rest = filepath.ToSlash(rest)
	students, file, _ = strings.Cut(rest, "/")
	if students == "**" {
		return top, "*", rest
	}
	return top, students, file
}

// matching returns the programs that a pattern picks in a submission, in any case, the highest first.
// In what was unpacked, it may begin at any depth.
func (s *Student) matching(r Rules, pattern string) (programs []string) {
	if s.isUnpacked {
		pattern = "**/" + pattern
	}
	for _, name := range s.filesAndFolders() {
		matches, _ := doublestar.Match(strings.ToLower(pattern), strings.ToLower(name)) // it is valid
		isHidden := name != "." && strings.Contains("/"+name, "/.")
		if matches && !isHidden && (name != "." || pattern == "**") {
			programs = append(programs, r.programsIn(filepath.Join(s.Files.Base, name))...)
		}
	}
	slices.SortFunc(programs, func(a, b string) int { return cmp.Or(depth(a)-depth(b), strings.Compare(a, b)) })
	return slices.Compact(programs)
}
