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
	folder := cs188.Recognise(path)
	if folder == nil {
		return nil, input.At(path, 0, "this is not the folder of a CS188 project; name the one that has autograder.py")
	}
	return folder.Check(ctx, timeLimit)
}
