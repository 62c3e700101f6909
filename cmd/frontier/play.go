package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui"
)

func playCommand(catalog games.Catalog) *cobra.Command {
	return gameCommand{screen: true, saves: true, firstSeat: games.Human, run: func(cmd *cobra.Command, fixture *games.Fixture) error {
		return show(cmd, tui.Play(fixture), "`frontier run "+fixture.Info.Name+"`, which plays a game and prints its result")
	}}.attach(&cobra.Command{
		Use:   "play GAME",
		Short: "Play by keyboard, or watch an agent",
		Example: `  frontier play pacman
  frontier play pacman --layout medium_adv --ghostagent smarty
  frontier play pacman --agent dfs --layout large`,
	}, catalog)
}
