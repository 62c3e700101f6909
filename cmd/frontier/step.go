package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui"
)

func stepCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "step GAME",
		Short: "Step through what an algorithm is thinking",
		Example: `  frontier step pacman
  frontier step pacman --agent bfs --layout small
  frontier step pacman --agent astar:heuristic=farthest,weight=2 --step 40`,
	}
	step := cmd.PersistentFlags().Int("step", 0, "open at this step, as numbered by frontier trace")
	return gameCommand{lens: true, plays: true, run: func(cmd *cobra.Command, fixture *games.Fixture) error {
		if *step < 0 {
			return input.Errorf("--step must be at least 0, not %d", *step)
		}
		if fixture.Lens() == "" {
			return show(cmd, tui.Play(fixture), "`frontier run "+fixture.Info.Name+"`, which plays a game and prints its result")
		}
		return show(cmd, tui.Stepper(fixture, *step), "`frontier trace "+fixture.Info.Name+"`, which prints the same steps")
	}}.attach(cmd, catalog)
}
