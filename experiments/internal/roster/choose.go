package roster

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// deepest is how many folders down a student's agent is looked for.
const deepest = 8

// sideFolder matches the folders in which students keep what they do not hand in as their agent.
var sideFolder = regexp.MustCompile(`(?i)^(old|backups?|archived?|drafts?|unused|tests?|examples?|samples?|templates?|handout|skeleton)([^a-z].*)?$`)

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

func (r Rules) isProgram(path string) bool {
	if r.IsProject != nil {
		return r.IsProject(path)
	}
	return isPython(path) || r.Packages && isPackage(path)
}

// defines reports whether a file, or one of a package's, has what the game needs.
func (r Rules) defines(path string) bool {
	switch {
	case r.IsProject != nil:
		return true
	case input.IsFolder(path):
		imported := importedNames(source(filepath.Join(path, "__init__.py")))
		return slices.ContainsFunc(listFolder(path), func(entry string) bool {
			return (isPython(entry) || slices.Contains(imported, filepath.Base(entry))) && r.defines(entry)
		})
	}
	return r.Defines != nil && r.Defines.MatchString(source(path))
}

// programsIn returns the programs at or below a path, the nearest to it first. A package that defines no agent is also looked into.
func (r Rules) programsIn(top string) (programs []string) {
	level := []string{top}
	for range deepest {
		var below []string
		for _, path := range level {
			isProgram := r.isProgram(path) && r.course(path) == nil
			if isProgram {
				programs = append(programs, path)
			}
			if input.IsFolder(path) && (!isProgram || r.Defines != nil && !r.defines(path)) {
				below = append(below, listFolder(path)...)
			}
		}
		level = below
	}
	return programs
}

// named returns the programs of a name, in any case. The name "search" is also that of search.py, and "bfs.py" of "bfs (1).py".
func named(programs []string, name string) []string {
	name = fold(name)
	return xslices.Filter(programs, func(path string) bool {
		base := fold(filepath.Base(path))
		original := copyNumber.ReplaceAllString(base, "$2")
		return base == name || original == name || filepath.Ext(name) == "" && original == name+".py"
	})
}

// fold makes two spellings of a file's name equal: it drops the case, and joins the accents that macOS writes apart.
func fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// isSetAside reports whether a program lies in one of a submission's side folders.
func isSetAside(top, path string) bool {
	return slices.ContainsFunc(strings.Split(within(top, filepath.Dir(path)), "/"), sideFolder.MatchString)
}

// withoutSetAside drops the programs in side folders, unless all are.
func withoutSetAside(top string, paths []string) []string {
	kept := xslices.Filter(paths, func(path string) bool { return !isSetAside(top, path) })
	if kept == nil {
		return paths
	}
	return kept
}

func depth(path string) int { return strings.Count(path, string(filepath.Separator)) }

// nearest keeps the paths that lie as high as the first.
func nearest(paths []string) []string {
	return xslices.Filter(paths, func(path string) bool { return depth(path) == depth(paths[0]) })
}

// distinct drops the programs that are copies of an earlier one.
func distinct(paths []string) []string {
	if len(paths) < 2 {
		return paths
	}
	seen := map[string]bool{}
	return xslices.Filter(paths, func(path string) bool {
		digest := digestProgram(path)
		isFirst := !seen[digest]
		seen[digest] = true
		return isFirst
	})
}

// digestProgram is the same for copies of one program.
func digestProgram(path string) string {
	if input.IsFolder(path) {
		return digestTree(path)
	}
	return games.Program{Path: path}.Digest()
}

// candidates returns those of a student's programs that may be the agent: the ones that the course would
// load, or else that define what the game needs, or else the highest that no other imports. If all
// are refused, it says why the first is.
func (r Rules) candidates(top string, programs []string) (paths []string, refusal string) {
	programs = xslices.Filter(programs, func(path string) bool { return !r.isSample(top, path) })
	paths = xslices.Filter(programs, func(path string) bool { return slices.Contains(r.course(filepath.Dir(path)), path) })
	if paths == nil {
		paths = xslices.Filter(programs, r.defines)
	}
	if paths == nil {
		paths = withoutHelpers(nearest(programs))
	}
	paths, refusal = r.dropRefused(paths)
	return distinct(withoutSetAside(top, paths)), refusal
}

// isSample reports whether a program, or a folder that it lies in, has one of the names of the Samples.
func (r Rules) isSample(top, path string) bool {
	for name := range strings.SplitSeq(strings.ToLower(within(top, path)), "/") {
		for _, pattern := range r.Samples {
			matches, _ := filepath.Match(strings.ToLower(pattern), name) // a bad pattern matches nothing
			if matches {
				return true
			}
		}
	}
	return false
}

// dropRefused returns the paths that are not refused, and why the first of the others is.
func (r Rules) dropRefused(paths []string) (kept []string, refusal string) {
	for _, path := range paths {
		reason := r.refusal(path)
		if reason == "" {
			kept = append(kept, path)
		} else if refusal == "" {
			refusal = reason
		}
	}
	return kept, refusal
}

func (r Rules) refusal(path string) string {
	if r.Refuse == nil {
		return ""
	}
	err := r.Refuse(path)
	if err == nil {
		return ""
	}
	return strings.ReplaceAll(err.Error(), filepath.Dir(path)+string(filepath.Separator), "")
}

// withoutHelpers drops the modules that others among them import, unless all are.
func withoutHelpers(paths []string) []string {
	imported := map[string]bool{}
	for _, user := range paths {
		for _, name := range importedNames(source(user)) {
			module := filepath.Join(filepath.Dir(user), name)
			imported[module] = imported[module] || module != stem(user)
		}
	}
	own := xslices.Filter(paths, func(path string) bool { return !imported[stem(path)] })
	if own == nil {
		return paths
	}
	return own
}

// The number of students who must have the same program before it is taken for the course's sample. Partners are fewer.
const (
	fewestWithSample = 5
	fewestIfAll      = 3 // if every student has it
)

// dropSamples takes out of each student's candidates those that are the course's samples, unless none would be left.
// It returns their names. A student who has been entered with nothing but samples, and has more, becomes ambiguous.
func dropSamples(students []*Student, r Rules) (names []string) {
	digests := map[string]string{}
	copies := map[string]int{}
	total := 0
	for _, s := range students {
		paths := slices.Concat(s.candidates, s.enteredPaths())
		total += min(len(paths), 1)
		for _, path := range paths {
			digests[path] = digestProgram(path)
			copies[digests[path]]++
		}
	}
	isSample := func(path string) bool { return copies[digests[path]] >= min(fewestWithSample, max(total, fewestIfAll)) }
	for _, s := range students {
		entered := s.enteredPaths()
		if entered != nil && xslices.All(entered, isSample) {
			s.doubt(r, entered, func(other string) bool { return r.defines(other) && !isHandedOut(students, other) })
		}
		if xslices.All(s.candidates, isSample) {
			continue
		}
		names = append(names, xslices.Map(xslices.Filter(s.candidates, isSample), filepath.Base)...)
		s.candidates = slices.DeleteFunc(s.candidates, isSample)
	}
	return xslices.Unique(names)
}

// isHandedOut reports whether most students have a file of this one's name.
func isHandedOut(students []*Student, path string) bool {
	has := func(s *Student) bool {
		return slices.ContainsFunc(s.names, func(name string) bool { return filepath.Base(name) == filepath.Base(path) })
	}
	return 2*xslices.Count(students, has) > len(students)
}

// sparringName matches the names that students give the agents which they only play against or start from.
var sparringName = regexp.MustCompile(`(?i)rand|greedy|dummy|manual|human|sample|example|template`)

var notAlphanumeric = regexp.MustCompile(`[^\pL\pN]+`)

// teamsPackage returns the one package among the paths that has the team's name, as the courses ask, or else all the paths.
func teamsPackage(team string, paths []string) []string {
	fold := func(name string) string { return notAlphanumeric.ReplaceAllString(strings.ToLower(name), "") }
	own := xslices.Filter(paths, func(path string) bool { return input.IsFolder(path) && fold(filepath.Base(path)) == fold(team) })
	if len(own) == 1 {
		return own
	}
	return paths
}
