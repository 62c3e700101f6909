package roster

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// deepest is how many folders down a student's agent is looked for.
const deepest = 6

func (r Rules) isProgram(path string) bool { return isPython(path) || r.Packages && isPackage(path) }

// defines reports whether a file, or one of a package's, has what the game needs.
func (r Rules) defines(path string) bool {
	if input.IsFolder(path) {
		return slices.ContainsFunc(listFolder(path), func(file string) bool { return isPython(file) && r.defines(file) })
	}
	return r.Defines != nil && r.Defines.MatchString(source(path))
}

// amongFiles returns the agents among programs that lie side by side, each perhaps another
// student's. One that lacks what the game needs is entered too, so that it is told why it
// fails, unless it is a helper or a test of another.
func (r Rules) amongFiles(files []string) (agents, warnings []string) {
	definers := filter(files, r.defines)
	own := withoutHelpers(files)
	for _, file := range files {
		if slices.Contains(definers, file) {
			agents = append(agents, file)
		} else if !slices.Contains(own, file) {
			continue
		} else if used := importedBy([]string{file}, definers); used != nil {
			warnings = append(warnings, file+" is left out: it defines no agent, and imports "+filepath.Base(used[0]))
		} else {
			agents = append(agents, file)
		}
	}
	agents, refusals := r.dropRefused(agents)
	return agents, append(warnings, refusals...)
}

// candidates returns the programs nearest the top of a student's folder that define what the
// game needs or, if none does, those nearest its top that are no helpers.
func (r Rules) candidates(folder string) (paths, refusals []string) {
	var fallback []string
	level := []string{folder}
	for range deepest {
		var named, programs, below []string
		for _, dir := range level {
			named = append(named, r.course(dir)...)
			for _, entry := range listFolder(dir) {
				if r.isProgram(entry) {
					programs = append(programs, entry)
				} else if input.IsFolder(entry) {
					below = append(below, entry)
				}
			}
		}
		if named == nil {
			named = filter(programs, r.defines)
		}
		paths, _ = r.dropRefused(named)
		if paths != nil {
			return paths, nil
		}
		level = below
		if len(fallback) == 0 {
			fallback = withoutHelpers(programs)
		}
	}
	return r.dropRefused(fallback)
}

// dropRefused returns the paths that are not refused, and a warning for each of the others.
func (r Rules) dropRefused(paths []string) (kept, warnings []string) {
	if r.Refuse == nil {
		return paths, nil
	}
	for _, path := range paths {
		if err := r.Refuse(path); err != nil {
			warnings = append(warnings, path+" is left out: "+strings.TrimPrefix(err.Error(), path+": "))
		} else {
			kept = append(kept, path)
		}
	}
	return kept, warnings
}

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+[^\s#]+[ \t]+)?import\b(?:[ \t]*\([^)]*\)|[^#\n]*)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
)

// importedBy returns those of some modules that one of the users, lying beside it, names in an import of any form.
func importedBy(users, modules []string) []string {
	imported := map[string]bool{}
	module := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	for _, user := range users {
		for _, name := range word.FindAllString(strings.Join(importLine.FindAllString(source(user), -1), "\n"), -1) {
			if other := filepath.Join(filepath.Dir(user), name); other != module(user) {
				imported[other] = true
			}
		}
	}
	return filter(modules, func(path string) bool { return imported[module(path)] })
}

// withoutHelpers drops the modules that others beside them import, unless all are.
func withoutHelpers(paths []string) []string {
	helpers := importedBy(paths, paths)
	return filter(paths, func(path string) bool { return len(helpers) == len(paths) || !slices.Contains(helpers, path) })
}

func source(path string) string {
	text, _ := input.ReadFile(path, input.MaxSize) // what cannot be read fails when it plays
	return text
}

func filter(paths []string, wanted func(string) bool) (kept []string) {
	for _, path := range paths {
		if wanted(path) {
			kept = append(kept, path)
		}
	}
	return kept
}
