package roster

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// download is what a group stands for.
type download struct {
	folder  string
	entries []string // the students', in folder
	pattern string   // picks the files within each
	single  *Student // if it is all one submission
	isOwn   bool     // it is one person's folder of agents
	source  Source   // without its digests
}

func (c *Class) open(ref string, r Rules) (d download, err error) {
	d.folder = absolute(ref)
	picks := "*"
	switch {
	case r.Single && input.Exists(ref), isPython(ref), r.Packages && isPackage(ref) && r.defines(ref):
		d.single = onlyStudent(d.folder)
		return d, nil
	case IsArchive(ref):
		archive := d.folder
		d.folder, err = c.store.get(filepath.Base(ref), digestTree(archive), func(folder string) error { return unpackDownload(archive, folder) })
		if err != nil {
			return d, input.At(ref, 0, "this cannot be unpacked (%v)", input.WithoutPath(err))
		}
	case input.IsFile(ref):
		return d, input.At(ref, 0, "this is no folder, archive or Python file; name the class's download")
	case input.IsFolder(ref):
	case !IsGroup(ref):
		return d, input.At(ref, 0, "there is no such folder or archive; check the path")
	default:
		d.folder, picks, d.pattern = splitPattern(d.folder)
		if !doublestar.ValidatePattern(picks + "/" + d.pattern) {
			return d, input.Errorf("%s is no pattern: a bracket is left open", ref)
		}
	}
	d.entries = c.entriesOf(d.folder, r)
	for input.Exists(ref) && len(d.entries) == 1 && r.isWrapper(d.entries[0]) {
		d.folder = d.entries[0]
		d.entries = c.entriesOf(d.folder, r)
	}
	d.isOwn = r.isOneStudents(d.entries)
	if d.isOwn && r.Independent {
		d.isOwn = false
		d.single = onlyStudent(d.folder)
		d.single.Key = cleanName(archiveEnding.ReplaceAllString(filepath.Base(absolute(ref)), ""))
		d.single.Name = d.single.Key
		if slices.ContainsFunc(d.entries, IsArchive) || xslices.Count(d.entries, r.defines) > len(r.Due)+fewestIfAll {
			c.Warnings = append(c.Warnings, ref+" is taken for one student's submission, as files that are due lie at its top")
		}
	}
	d.source = Source{Path: d.folder, Pattern: picks}
	if IsArchive(ref) {
		d.source = Source{Path: absolute(ref)}
	}
	d.entries = xslices.Filter(d.entries, func(entry string) bool {
		picked, _ := doublestar.Match(picks, filepath.Base(entry)) // it is valid
		return picked && (d.pattern == "" || !isPython(entry) || isFromSite(entry) || matchesAtTop(d.pattern, entry))
	})
	return d, nil
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // without a working directory nothing runs
	return path
}

// matchesAtTop reports whether a pattern such as **/bfs.py picks a file that lies in no student's folder.
func matchesAtTop(pattern, file string) bool {
	matches, _ := doublestar.Match(pattern, filepath.Base(file)) // it is valid
	return matches && strings.HasPrefix(pattern, "**")
}

func onlyStudent(path string) *Student {
	s, p := ownerOf(path, "")
	s.parts = []part{p}
	return s
}

// entriesOf lists a folder, without what is the teacher's or ours.
func (c *Class) entriesOf(folder string, r Rules) []string {
	return xslices.Filter(listFolder(folder), func(entry string) bool {
		isResults := holds(entry, c.home) && !holds(entry, folder) && (entry == c.home || filepath.Base(entry) == "results") ||
			input.IsFile(filepath.Join(entry, "plan.json")) && input.IsFile(filepath.Join(entry, "results.jsonl"))
		isTeachers := slices.Contains(r.Ignore, entry)
		if isTeachers && r.programsIn(entry) != nil {
			c.Warnings = xslices.Unique(append(c.Warnings, entry+" has no row, as the rubric names it"))
		}
		holdsTeachers := slices.ContainsFunc(r.Ignore, func(own string) bool { return holds(entry, own) }) && r.programsIn(entry) == nil
		return !isResults && !isTeachers && !holdsTeachers
	})
}

// isWrapper reports whether a folder holds the class, and is not one student's.
func (r Rules) isWrapper(folder string) bool {
	if !input.IsFolder(folder) || isFromSite(folder) || r.isProgram(folder) {
		return false
	}
	entries := listFolder(folder)
	switch {
	case slices.ContainsFunc(entries, isFromSite) || classroomFolder.MatchString(filepath.Base(folder)):
		return true
	case len(entries) == 1:
		return r.isWrapper(entries[0])
	case r.isOneStudents(entries):
		return false
	}
	// A student's projects hold different files, and a class's submissions the same.
	names := r.Due
	if names == nil {
		names = slices.Concat(r.Usual...)
	}
	holders := map[string]int{}
	for _, entry := range entries {
		programs := r.programsIn(entry)
		found := xslices.Filter(names, func(name string) bool { return named(programs, name) != nil })
		if IsArchive(entry) || found == nil && slices.ContainsFunc(programs, r.defines) {
			found = append([]string{""}, names...)
		}
		for _, name := range found {
			holders[name]++
		}
	}
	return holders[""] >= fewestIfAll || slices.ContainsFunc(names, func(name string) bool { return holders[name] > max(1, holders[""]) })
}

// isOneStudents reports whether some entries are one student's files: those that are due lie among them, and in none of their folders.
func (r Rules) isOneStudents(entries []string) bool {
	names := slices.Concat(r.Due, slices.Concat(r.Usual...))
	hasDue := func(programs []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return named(programs, name) != nil })
	}
	if slices.ContainsFunc(entries, isFromSite) || xslices.Count(entries, IsArchive) > 1 || !hasDue(xslices.Filter(entries, r.isProgram)) {
		return false
	}
	return !slices.ContainsFunc(entries, func(entry string) bool {
		isStudents := input.IsFolder(entry) && !r.isProgram(entry) && !sideFolder.MatchString(filepath.Base(entry))
		return isStudents && hasDue(r.programsIn(entry))
	})
}
