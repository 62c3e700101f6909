package pacman

import (
	"context"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/layouts/input"
)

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
