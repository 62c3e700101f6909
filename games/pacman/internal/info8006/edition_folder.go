package info8006

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

// courseModule is the package that holds the course's engine.
const courseModule = "pacman_module"

// project is one of the course's assignments. From 2019 each has a folder of its own.
type project int

const (
	unknownProject project = iota
	searchProject
	ghostProject
	filterProject
)

// courseFolder is what a folder that the course handed out tells of itself.
type courseFolder struct {
	edition rules.Edition // 0 if it is no such folder
	project project
	undated bool // it is of 2020 or later, and has no run.py to tell more
}

var (
	capsuleCharge = regexp.MustCompile(`(?mi)^[^#\n]*score\w*\s*(-=\s*5|\+=\s*-\s*5)\b`)
	ghostFlag     = regexp.MustCompile(`["']--ghost(agent)?["']`)
	// The run.py of 2019 to 2021 leaves its totals in a file.
	totalsFile = regexp.MustCompile(`open\(\s*["']temp["']`)
)

// ReadText returns a file's text, or "" if there is no such text file.
func ReadText(path ...string) string {
	text, _ := input.ReadFile(filepath.Join(path...), input.MaxSize)
	return text
}

// readCourseFolder tells the edition and the project from the course's own files in a folder.
func readCourseFolder(folder string) courseFolder {
	if !input.IsFolder(filepath.Join(folder, courseModule)) {
		return courseFolder{}
	}
	run := ReadText(folder, "run.py")
	engine := ReadText(folder, courseModule, "pacman.py")
	found := courseFolder{project: projectOf(run)}
	switch {
	case strings.Contains(run, "--nographics"):
		found.edition = rules.Edition2022
	case capsuleCharge.MatchString(engine):
		found.edition = rules.Edition2020
	case !strings.Contains(engine, "scoreChange"): // the engine is not there, so its mazes must tell
		holdsCapsule := func(maze string) bool { return strings.Contains(ReadText(folder, LayoutFolder, maze), "o") }
		if slices.ContainsFunc([]string{"small.lay", "medium.lay", "large.lay"}, holdsCapsule) {
			found.edition = rules.Edition2020
		}
	case totalsFile.MatchString(run), strings.Contains(engine, "def getGhostDirection("):
		found.edition = rules.Edition2019
	default:
		found.edition = rules.Edition2018
	}
	found.undated = run == "" && found.edition == rules.Edition2020
	return found
}

// projectOf tells a project by its run.py. Before 2022 one script served search and ghosts alike.
func projectOf(run string) project {
	switch {
	case strings.Contains(run, "edibleGhosts"):
		return filterProject
	case !strings.Contains(run, "--nographics"):
		return unknownProject
	case ghostFlag.MatchString(run):
		return ghostProject
	}
	return searchProject
}

// courseFolderOf returns the course's folder that an agent's file lies in, or else the working
// directory if that is one. The path of a built-in agent is empty.
func courseFolderOf(path string) courseFolder {
	if path != "" {
		if beside := readCourseFolder(filepath.Dir(path)); beside.edition != 0 {
			return beside
		}
	}
	return readCourseFolder(".")
}
