package info8006

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/stubs"
	"github.com/frontier/frontier/layouts/input"
)

// suppliedAgents are the files of the course's own agents, in which students write nothing.
var suppliedAgents = []string{"humanagent.py", "randomagent.py", "sherlockpacman.py"}

// FindWork describes one of the course's folders for the home screen. It returns nil for any other folder.
func FindWork(info games.Info, path string) *games.Work {
	folder := readCourseFolder(path)
	if folder.edition == 0 && !input.IsFolder(filepath.Join(path, courseModule)) {
		return nil
	}
	w := &games.Work{Found: "a project of INFO8006"}
	if folder.edition == 0 {
		w.Flaw = "its edition is unknown"
		w.Reason = "this INFO8006 project lacks " + courseModule + "/pacman.py, which tells its year; your agents still run, but copy that file from your course's download to be sure of the rules"
	}
	byLens := map[lens.Kind][]string{}
	entries, _ := os.ReadDir(path) // a folder that cannot be listed shows no work
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != ".py" || slices.Contains(suppliedAgents, name) {
			continue
		}
		file := filepath.Join(path, name)
		source := ReadText(file)
		agent, _, err := info.Agent(file)
		switch {
		case err != nil || !Course.Defines.MatchString(source):
		case isWritten(source):
			w.Written = append(w.Written, games.Solution{Name: name, Agent: file})
			byLens[agent.Lens] = append(byLens[agent.Lens], file)
		case name != "pacmanagent.py": // the template, which students copy
			w.Unwritten = append(w.Unwritten, name)
		}
	}
	filters := "pacman-belief"
	if folder.edition >= rules.Edition2022 {
		filters = "pacman-filter"
	}
	all := []games.Plots{
		{Of: "searches", Preset: "pacman-search", Agents: byLens[lens.Search]},
		{Of: "game trees", Preset: "pacman-minimax", Agents: byLens[lens.Tree]},
		{Of: "filters", Preset: filters, Agents: byLens[lens.Belief]},
	}
	w.Plots = slices.DeleteFunc(all, func(p games.Plots) bool { return p.Agents == nil })
	return w
}

// isWritten reports whether the method that decides, in an agent's source, is more than the template's.
func isWritten(source string) bool {
	code := stubs.Code(source)
	method := stubs.Definition(stubs.Definition(code, "PacmanAgent"), "get_action")
	if beliefClass.MatchString(code) {
		method = stubs.Definition(stubs.Definition(code, "BeliefStateAgent"), "update")
	}
	return method == "" || !stubs.IsStub(method)
}
