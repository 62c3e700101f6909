package pacman

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/games/pacman/internal/cs188/plots"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/input"
)

// layoutFolders returns where a maze's bare name is looked up: in the course's folder
// beside the agent's file, and then in the working directory.
func layoutFolders(s games.Setup) (folders []string) {
	for _, spec := range s.Agents {
		agent, _, _ := sharedInfo().Agent(spec) // Prepare reports a bad one
		if agent.Program != nil && agent.Program.Path != "" {
			given := strings.TrimSuffix(spec, ":"+agent.Program.Settings)
			folders = append(folders, filepath.Join(filepath.Dir(given), info8006.LayoutFolder))
		}
	}
	return append(folders, info8006.LayoutFolder)
}

// FindEdition is as for games.EditionFinder.
func (Game) FindEdition(specs []string) (years, warning string, err error) {
	return info8006.FindEdition(sharedInfo(), specs)
}

// FindEngine is as for watched.EngineFinder.
func (Game) FindEngine(c external.PythonCommand) (external.Engine, error) { return cs188.FindEngine(c) }

var _ watched.EngineFinder = Game{}

// Claims is as for games.Diagnoser.
func (Game) Claims() []string { return diagnose.Claims() }

// Diagnose is as for games.Diagnoser.
func (Game) Diagnose(ctx context.Context, f *games.Fixture, claim string) []games.Finding {
	return diagnose.Run(ctx, f, claim)
}

var (
	_ games.WorkFinder = Game{}
	_ games.FolderHost = Game{}
)

// FindWork is as for games.WorkFinder.
func (Game) FindWork(path string) *games.Work {
	folder := cs188.Recognise(path)
	if folder != nil {
		return folder.Work()
	}
	return info8006.FindWork(sharedInfo(), path)
}

// FolderGames is as for games.FolderHost.
func (Game) FolderGames() []games.FolderGame {
	return []games.FolderGame{plots.Game{Project: cs188.Search}, plots.Game{Project: cs188.Multiagent}}
}

var _ games.FolderChecker = Game{}

// FolderProject is as for games.FolderChecker.
func (Game) FolderProject(path string) string {
	folder := cs188.Recognise(path)
	if folder == nil {
		return ""
	}
	return strings.TrimSuffix("cs188-"+string(folder.Project), "-")
}

// CheckFolder is as for games.FolderChecker.
func (Game) CheckFolder(ctx context.Context, path string, timeLimit time.Duration) ([]games.Finding, error) {
	folder, err := projectFolder(path)
	if err != nil {
		return nil, err
	}
	return folder.Check(ctx, timeLimit)
}

func projectFolder(path string) (*cs188.Folder, error) {
	folder := cs188.Recognise(path)
	if folder == nil {
		return nil, input.At(path, 0, "this is not the folder of a CS188 project; name the one that has autograder.py")
	}
	return folder, nil
}

var _ games.Autograder = Game{}

// Assignment is as for games.Autograder.
func (Game) Assignment(path string) (games.Assignment, error) {
	folder, err := projectFolder(path)
	if err != nil {
		return games.Assignment{}, err
	}
	return folder.Assignment()
}

// Autograde is as for games.Autograder.
func (Game) Autograde(ctx context.Context, path, question string, timeLimit time.Duration) (games.Autograded, error) {
	folder, err := projectFolder(path)
	if err != nil {
		return games.Autograded{}, err
	}
	return folder.Autograde(ctx, question, timeLimit)
}
