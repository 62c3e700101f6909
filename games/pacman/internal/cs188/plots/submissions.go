package plots

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/layouts/input"
)

// maxDepth is how many folders below a student's own the project may lie.
const maxDepth = 3

// Submissions is as for games.FolderGame.
func (g Game) Submissions(ref string) (agents, warnings []string, err error) {
	path, only := splitAgent(ref)
	wanted := g.Project.Algorithms()
	if only != "" {
		a, err := g.algorithm(only)
		if err != nil {
			return nil, nil, err
		}
		wanted = []cs188.Algorithm{a}
	}
	folders, warnings, err := g.findFolders(path)
	if err != nil {
		return nil, nil, err
	}
	for _, folder := range folders {
		found, skipped := agentsIn(folder, wanted)
		agents = append(agents, found...)
		warnings = append(warnings, skipped...)
	}
	if agents == nil {
		return nil, nil, input.Errorf("there is nothing to plot:\n  %s", strings.Join(warnings, "\n  "))
	}
	return agents, warnings, nil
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

// findFolders returns the folders of this project that a path or a pattern stands for, and a warning for each student who has none.
func (g Game) findFolders(path string) (folders []*cs188.Folder, warnings []string, err error) {
	var students []string
	own := cs188.Recognise(path)
	switch {
	case own != nil && own.Project == "":
		return nil, nil, own.Err()
	case own != nil && own.Project != g.Project:
		return nil, nil, input.At(path, 0, "this is CS188's %s project, and %s is for the %s project", own.Project, g.Project.Preset(), g.Project)
	case own != nil:
		return []*cs188.Folder{own}, nil, nil
	case input.IsFolder(path):
		students = foldersIn(path)
	default:
		students, _ = filepath.Glob(path) // a bad pattern matches nothing
	}
	for _, student := range students {
		found := g.below(student, maxDepth)
		if found == nil && cs188.Recognise(student) == nil {
			warnings = append(warnings, fmt.Sprintf("%s is left out: it holds no %s project", student, g.Project))
		}
		folders = append(folders, found...)
	}
	if folders == nil {
		return nil, nil, input.At(path, 0, "there is no CS188 %s project here; run this in the folder that has pacman.py, or name that folder or a class's with --agent", g.Project)
	}
	return folders, warnings, nil
}

// below returns the folders of this project at a path or within some levels below it.
func (g Game) below(path string, levels int) (folders []*cs188.Folder) {
	own := cs188.Recognise(path)
	if own != nil && own.Project == g.Project {
		return []*cs188.Folder{own}
	}
	if levels == 0 {
		return nil
	}
	for _, inner := range foldersIn(path) {
		folders = append(folders, g.below(inner, levels-1)...)
	}
	return folders
}

func foldersIn(path string) (folders []string) {
	entries, _ := os.ReadDir(path) // a folder that cannot be read holds nothing
	for _, entry := range entries {
		name := entry.Name()
		inner := filepath.Join(path, name)
		ignored := strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "venv", "test_cases", "results"}, name)
		if !ignored && input.IsFolder(inner) {
			folders = append(folders, inner)
		}
	}
	return folders
}
