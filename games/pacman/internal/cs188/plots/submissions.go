package plots

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/layouts/input"
)

// SplitAgent is as for games.FolderGame, like the next methods.
func (Game) SplitAgent(spec string) (folder, algorithm string) { return splitAgent(spec) }

// IsCourseFolder reports whether a folder holds any project of CS188.
func (Game) IsCourseFolder(folder string) bool { return cs188.Recognise(folder) != nil }

// IsProject reports whether a folder holds this project.
func (g Game) IsProject(folder string) bool {
	own := cs188.Recognise(folder)
	return own != nil && own.Project == g.Project
}

// Algorithms returns those that are written.
func (g Game) Algorithms(folder, only string) (agents, warnings []string, err error) {
	wanted := g.Project.Algorithms()
	if only != "" {
		a, err := g.algorithm(only)
		if err != nil {
			return nil, nil, err
		}
		wanted = []cs188.Algorithm{a}
	}
	own := cs188.Recognise(folder)
	switch own.Project {
	case "":
		return nil, nil, own.Err()
	case g.Project:
		agents, warnings = agentsIn(own, wanted)
		return agents, warnings, nil
	}
	return nil, nil, input.At(folder, 0, "this is CS188's %s project, and %s is for the %s project", own.Project, g.Project.Preset(), g.Project)
}

// agentsIn returns an agent for each wanted algorithm that is written, and says why the others are skipped.
func agentsIn(folder *cs188.Folder, wanted []cs188.Algorithm) (agents, warnings []string) {
	if !folder.CanPlay() {
		return nil, []string{fmt.Sprintf("%s is left out: %s", folder.Path, folder.Work().Reason)}
	}
	written, unwritten := folder.Progress()
	var stubs, missing []string
	for _, a := range wanted {
		switch {
		case slices.Contains(written, a):
			agents = append(agents, folder.Path+":"+a.Name)
		case slices.Contains(unwritten, a):
			stubs = append(stubs, a.Name)
		default:
			missing = append(missing, a.Name)
		}
	}
	if stubs != nil {
		warnings = append(warnings, fmt.Sprintf("%s: skipped, as not written yet: %s", folder.Path, strings.Join(stubs, ", ")))
	}
	if missing != nil {
		warnings = append(warnings, fmt.Sprintf("%s: skipped, as not in its %s: %s", folder.Path, folder.Student[0], strings.Join(missing, ", ")))
	}
	return agents, warnings
}
