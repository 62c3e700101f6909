package pacman

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/games/pacman/internal/cs188/plots"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
)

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
