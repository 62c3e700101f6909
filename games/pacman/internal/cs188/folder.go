// Package cs188 knows UC Berkeley's Pacman projects: search, multiagent and tracking. It has no
// stand-in for their engine. It runs the one in the student's folder, and writes nothing there.
package cs188

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Project is one of the course's assignments.
type Project string

// The projects that we know.
const (
	Search     Project = "search"
	Multiagent Project = "multiagent"
	Tracking   Project = "tracking"
)

// Flaw is why a folder of the course cannot be treated as one of its projects.
type Flaw string

// The flaws. A sound folder has none.
const (
	Incomplete     Flaw = "incomplete"
	Python2        Flaw = "python-2"
	UnknownEdition Flaw = "unknown-edition"
)

// projectFiles describes a project by the names that Berkeley uses.
type projectFiles struct {
	project Project
	student []string // what the student edits
	marks   []string // what no other project has
	engine  []string // what it needs besides commonFiles
	// defines lists what the first student file defines in every edition that we know.
	defines []string
}

var projects = []projectFiles{
	{
		project: Tracking, student: []string{"inference.py", "bustersAgents.py"}, engine: []string{"busters.py"},
		marks:   []string{"bustersAgents.py", "busters.py", "trackingTestClasses.py", "bayesHMMTestClasses.py"},
		defines: []string{"ExactInference", "ParticleFilter"},
	},
	{
		project: Multiagent, student: []string{"multiAgents.py"}, engine: []string{"pacman.py"},
		marks:   []string{"multiAgents.py", "multiagentTestClasses.py"},
		defines: []string{"MinimaxAgent", "AlphaBetaAgent"},
	},
	{
		project: Search, student: []string{"search.py", "searchAgents.py"}, engine: []string{"pacman.py"},
		marks:   []string{"searchAgents.py", "searchTestClasses.py"},
		defines: []string{"depthFirstSearch", "breadthFirstSearch"},
	},
}

// commonFiles are needed by every project.
var commonFiles = []string{"game.py", "util.py", "layout.py", "autograder.py", "grading.py", "testClasses.py", "testParser.py", "test_cases"}

// otherEngineFiles are the rest of what the course hands out and students do not edit.
var otherEngineFiles = []string{
	"pacman.py", "busters.py", "hunters.py", "bayesNet.py", "eightpuzzle.py", "distanceCalculator.py", "projectParams.py",
	"ghostAgents.py", "bustersGhostAgents.py", "keyboardAgents.py", "pacmanAgents.py",
	"graphicsDisplay.py", "graphicsUtils.py", "textDisplay.py", "submission_autograder.py",
}

// Folder is a student's copy of one of the course's projects.
type Folder struct {
	Path    string  // as it was given
	Project Project // empty for a project that we do not know
	// Student and Engine name the folder's Python files. The student's are those that the
	// assignment has them edit, and then any that they have added.
	Student, Engine []string
	Flaw            Flaw

	reason string            // of the Flaw
	names  map[string]string // each entry's name, by its folded name
}

// Fold returns a name without case and underscores, in which form all editions agree.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func isAmong(name string, names []string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return Fold(other) == Fold(name) })
}

// Recognise returns the folder at path, or nil if it is not one of the course's. It may have a Flaw.
func Recognise(path string) *Folder {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil
	}
	f := &Folder{Path: path, names: map[string]string{}}
	for _, entry := range entries {
		f.names[Fold(entry.Name())] = entry.Name()
	}
	var files projectFiles
	for _, p := range projects {
		if len(f.present(p.marks)) > len(f.present(files.marks)) {
			files = p
		}
	}
	hasEngine := len(f.present([]string{"autograder.py", "game.py", "util.py", "layout.py"})) == 4
	if files.project == "" && !hasEngine {
		return nil
	}
	f.Project = files.project
	f.Student = f.present(files.student)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case filepath.Ext(name) != ".py" || entry.IsDir() || slices.Contains(f.Student, name):
		case isAmong(name, commonFiles) || isAmong(name, otherEngineFiles) || strings.HasSuffix(Fold(name), "testclasses.py"):
			f.Engine = append(f.Engine, name)
		default:
			f.Student = append(f.Student, name)
		}
	}
	f.Flaw, f.reason = f.findFlaw(files)
	return f
}

// File returns this folder's spelling of a file or a folder that Berkeley calls name, or "" if it has none.
func (f *Folder) File(name string) string { return f.names[Fold(name)] }

// IsStudents reports whether a path, absolute or relative to the folder, is one of the student's files.
func (f *Folder) IsStudents(path string) bool {
	if filepath.IsAbs(path) {
		folder, err := os.Stat(f.Path)
		parent, parentErr := os.Stat(filepath.Dir(path))
		return err == nil && parentErr == nil && os.SameFile(folder, parent) && slices.Contains(f.Student, filepath.Base(path))
	}
	return slices.Contains(f.Student, filepath.Clean(path))
}

// Err explains the folder's Flaw. It is nil if there is none.
func (f *Folder) Err() error {
	if f.Flaw == "" {
		return nil
	}
	return input.At(f.Path, 0, "%s", f.reason)
}

// present returns the folder's spellings of those names that it has.
func (f *Folder) present(names []string) (found []string) {
	for _, name := range names {
		if f.File(name) != "" {
			found = append(found, f.File(name))
		}
	}
	return found
}

// source returns the text of one of the folder's files, or "" if it cannot be read.
func (f *Folder) source(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.Path, name)) // Python will name the cause
	return string(data)
}

var (
	longString       = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''`)
	python2Statement = regexp.MustCompile(`(?m)^[ \t]*(print[ \t]+["'\w]|except[ \t]+[\w.]+[ \t]*,[ \t]*[a-z]\w*[ \t]*:|import Tkinter)`)
	definition       = regexp.MustCompile(`(?m)^(?:def|class)[ \t]+(\w+)`)
)

func (f *Folder) findFlaw(files projectFiles) (Flaw, string) {
	for _, name := range f.present([]string{"autograder.py", "pacman.py", "busters.py", "util.py", "game.py"}) {
		if python2Statement.MatchString(longString.ReplaceAllString(f.source(name), "")) {
			return Python2, "this edition of CS188 is written in Python 2, as " + name + " shows, and Frontier runs only Python 3; " +
				"move your code into an edition from 2019 or later"
		}
	}
	if f.Project == "" {
		return UnknownEdition, "this has CS188's engine, but is not the search, multiagent or tracking project, which are those that Frontier knows"
	}
	missing := xslices.Filter(slices.Concat(files.student, files.engine, commonFiles), func(name string) bool { return f.File(name) == "" })
	if missing != nil {
		return Incomplete, "this CS188 " + string(f.Project) + " project is incomplete: it lacks " + strings.Join(missing, ", ") +
			"; copy what is missing from your course's download"
	}
	defined := xslices.Map(definition.FindAllStringSubmatch(f.source(f.Student[0]), -1), func(match []string) string { return match[1] })
	if !slices.ContainsFunc(files.defines, func(name string) bool { return isAmong(name, defined) }) {
		return UnknownEdition, "this is an edition of CS188's " + string(f.Project) + " project that Frontier does not know: " +
			f.Student[0] + " defines neither " + strings.Join(files.defines, " nor ")
	}
	return "", ""
}
