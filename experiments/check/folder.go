package check

import (
	"context"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Folder checks a student's folder that has its course's own engine and tests; see [games.FolderChecker].
// The report's Agent is the path, and its As is the project.
func Folder(ctx context.Context, game games.Game, path string, timeLimit time.Duration) (*Report, error) {
	folders, checksFolders := game.(games.FolderChecker)
	if !checksFolders {
		return nil, input.Errorf("%s has no course whose folders can be checked; name an agent", game.Info().Name)
	}
	began := time.Now()
	findings, err := folders.CheckFolder(ctx, path, timeLimit)
	if err != nil {
		return nil, err
	}
	return &Report{
		Format: reportFormat, Game: game.Info().Name, Agent: path, As: folders.FolderProject(path),
		Findings: findings, Faults: xslices.Count(findings, games.Finding.IsFault), Seconds: time.Since(began).Seconds(),
	}, nil
}

// unfinished counts the checks of a folder that were begun and gave no verdict.
func (r *Report) unfinished() int {
	return xslices.Count(r.Findings, func(f games.Finding) bool { return f.Cause == games.OutOfTime || f.Cause == games.NoAnswer })
}
