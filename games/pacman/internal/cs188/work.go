package cs188

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/stubs"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Algorithm is one that a project asks for.
type Algorithm struct {
	Name       string // ours
	Definition string // Berkeley's name of its function or class
	method     string // that shows whether it is written, if the course supplies the rest of the class
}

// Algorithms returns a project's algorithms, in the order of its questions.
func (p Project) Algorithms() []Algorithm {
	switch p {
	case Search:
		return []Algorithm{
			{Name: "dfs", Definition: "depthFirstSearch"}, {Name: "bfs", Definition: "breadthFirstSearch"},
			{Name: "ucs", Definition: "uniformCostSearch"}, {Name: "astar", Definition: "aStarSearch"},
		}
	case Multiagent:
		return []Algorithm{
			{Name: "minimax", Definition: "MinimaxAgent"}, {Name: "alphabeta", Definition: "AlphaBetaAgent"},
			{Name: "expectimax", Definition: "ExpectimaxAgent"},
		}
	case Tracking:
		return []Algorithm{
			{Name: "exact inference", Definition: "ExactInference", method: "observeUpdate"},
			{Name: "particle filter", Definition: "ParticleFilter", method: "observeUpdate"},
		}
	}
	return nil
}

// Preset returns the name of the preset that plots a project, which is also that of its game.
func (p Project) Preset() string { return "cs188-" + string(p) }

// CanPlay reports whether the folder has all that a game needs. It may still lack the autograder.
func (f *Folder) CanPlay() bool {
	needed := []string{"game.py", "util.py", "layout.py"}
	for _, p := range projects {
		if p.project == f.Project {
			needed = slices.Concat(needed, p.student, p.engine)
		}
	}
	return f.Flaw == "" || f.Flaw == Incomplete && len(f.present(needed)) == len(needed)
}

// Progress tells the algorithms that are written from those that are still stubs. It runs nothing.
// One that the edition does not have is in neither list. The folder must be one that CanPlay.
func (f *Folder) Progress() (written, unwritten []Algorithm) {
	code := stubs.Code(f.source(f.Student[0]))
	for _, a := range f.Project.Algorithms() {
		definition := stubs.Definition(code, a.Definition)
		method := stubs.Definition(definition, a.method)
		switch {
		case definition == "":
		case stubs.IsStub(definition), method != "" && stubs.IsStub(method):
			unwritten = append(unwritten, a)
		default:
			written = append(written, a)
		}
	}
	return written, unwritten
}

// SearchArguments returns the arguments with which pacman.py runs a search in a maze. As in
// the handout, the problem and the heuristic follow from the end of the maze's name.
func SearchArguments(folder, algorithm, maze string) []string {
	settings, heuristic := "fn="+algorithm, "manhattan"
	name := Fold(strings.TrimSuffix(filepath.Base(maze), filepath.Ext(maze)))
	switch {
	case strings.HasSuffix(name, "corners"):
		settings += ",prob=CornersProblem"
		heuristic = "corners"
	case strings.HasSuffix(name, "search"):
		settings += ",prob=FoodSearchProblem"
		heuristic = "food"
	}
	ending := "Heuristic"
	if input.IsFile(filepath.Join(folder, "search_agents.py")) { // an edition in snake case
		ending = "_heuristic"
	}
	if algorithm == "astar" {
		settings += ",heuristic=" + heuristic + ending
	}
	return []string{"-l", maze, "-p", "SearchAgent", "-a", settings}
}

// GameArguments returns the arguments with which pacman.py has an agent of the multiagent project play a maze.
func GameArguments(a Algorithm, maze, depth string) []string {
	return []string{"-l", maze, "-p", a.Definition, "-a", "depth=" + depth}
}

// MazeNames returns the names of the mazes of the folder at path.
func MazeNames(path string) (names []string) {
	files, _ := fs.Glob(os.DirFS(filepath.Join(path, "layouts")), "*.lay") // the pattern is sound
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, ".lay"))
	}
	return names
}

// MazeName returns the spelling that the folder at path has for a maze, or "" if it has no such maze.
func MazeName(path, name string) string {
	names := MazeNames(path)
	if slices.Contains(names, name) {
		return name
	}
	own, _ := xslices.Find(names, func(own string) bool { return Fold(own) == Fold(name) })
	return own
}

var flawSummaries = map[Flaw]string{Incomplete: "it is incomplete", Python2: "it is in Python 2", UnknownEdition: "its edition is unknown"}

// Work describes the folder for the home screen.
func (f *Folder) Work() *games.Work {
	w := &games.Work{Found: "CS188's " + string(f.Project) + " project", Flaw: flawSummaries[f.Flaw], Reason: f.reason}
	if f.Project == "" {
		w.Found = "a project of CS188"
	}
	if !f.CanPlay() {
		return w
	}
	w.Checkable = f.Flaw == ""
	written, unwritten := f.Progress()
	for _, a := range written {
		command := f.exampleCommand(a)
		if command != nil {
			w.Written = append(w.Written, games.Solution{Name: a.Name, Command: command})
		}
	}
	for _, a := range unwritten {
		w.Unwritten = append(w.Unwritten, a.Name)
	}
	if written != nil && f.Project != Tracking {
		w.Plots = []games.Plots{{Of: map[Project]string{Search: "searches", Multiagent: "agents"}[f.Project], Preset: f.Project.Preset()}}
	}
	return w
}

// exampleCommand returns a command that shows an algorithm at work, or nil if the folder has nothing to run it on.
func (f *Folder) exampleCommand(a Algorithm) []string {
	if f.Project == Tracking {
		return f.inferenceCommand(a)
	}
	mazes := []string{"minimaxClassic", "smallClassic"}
	if f.Project == Search {
		mazes = []string{"mediumMaze", "tinyMaze"}
	}
	for _, name := range mazes {
		maze := MazeName(f.Path, name)
		switch {
		case maze == "":
		case f.Project == Search:
			return append([]string{f.File("pacman.py")}, SearchArguments(f.Path, a.Name, maze)...)
		default:
			return slices.Concat([]string{f.File("pacman.py")}, GameArguments(a, maze, "2"), []string{"-f"})
		}
	}
	return nil
}

// inferenceCommand returns the command of the first test in which a filter observes.
func (f *Folder) inferenceCommand(a Algorithm) []string {
	if f.Flaw != "" {
		return nil
	}
	paths, _ := fs.Glob(os.DirFS(f.Path), f.File("test_cases")+"/*/*.test") // the pattern is sound
	for _, path := range paths {
		test, err := ReadTestFile(filepath.Join(f.Path, path))
		if err == nil && test.Get("inference") == a.Definition && test.Get("observe") == "True" && !strings.EqualFold(test.Get("disabled"), "true") {
			return []string{f.File("autograder.py"), "-t", strings.TrimSuffix(path, ".test")}
		}
	}
	return nil
}
