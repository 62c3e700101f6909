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
  frontier step pacman --agent astar:heuristic=farthest,weight=2 --step 40
  frontier step pacman --agent mine.py --compare bfs --break difference
  frontier step pacman --lens tree --break cut`,
	}
	step := cmd.PersistentFlags().Int("step", 0, "open at this step, as numbered by frontier trace")
	rival := cmd.PersistentFlags().String("compare", "", "show a second `agent` beside the first, on the same problem")
	stop := cmd.PersistentFlags().String("break", "", "run to a `breakpoint`: goal, cut, again, a cell such as 4,5, a threshold such as 'f>40', or, with --compare, difference")
	return gameCommand{lens: true, plays: true, run: func(cmd *cobra.Command, fixture *games.Fixture) error {
		if *step < 0 {
			return input.Errorf("--step must be at least 0, not %d", *step)
		}
		if fixture.Lens() == "" && *rival+*stop != "" {
			return input.Errorf("the thinking of %s cannot be seen, so --compare and --break have nothing to work on", fixture.Setup.Agents[0])
		}
		if fixture.Lens() == "" {
			return show(cmd, tui.Stepper(fixture, 0), "`frontier run "+fixture.Info.Name+"`, which plays a game and prints its result")
		}
		screen, err := tui.StepperUntil(fixture, *rival, *step, *stop)
		if err != nil {
			return err
		}
		return show(cmd, screen, "`frontier trace "+fixture.Info.Name+"`, which prints the same steps")
	}}.attach(cmd, catalog)
}
