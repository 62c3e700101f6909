package pacman

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/watched"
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
