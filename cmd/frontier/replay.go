package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui"
)

func replayCommand(catalog games.Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a recorded game, forward and back",
		Example: `  frontier run pacman --agent dfs --record game.jsonl
  frontier replay game.jsonl`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			record, err := games.OpenRecord(args[0], catalog)
			if err != nil {
				return err
			}
			return show(cmd, tui.Replay(record), "`frontier run "+record.Info.Name+"` for a result, or read the record, which is JSON Lines")
		},
	}
}
