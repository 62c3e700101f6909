package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui"
)

func stepCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "step (GAME | -- COMMAND)",
		Short: "Step through what an algorithm is thinking",
		Example: `  frontier step pacman
  frontier step pacman --agent bfs --layout small
  frontier step pacman --agent "astar:heuristic=farthest,weight=2" --step 40
  frontier step pacman --agent mine.py --compare bfs --break difference
  frontier step pacman --lens tree --break cut
  frontier step --break puzzle.py:12 -- python puzzle.py 724506831`,
	}
	step := cmd.PersistentFlags().Int("step", 0, "open at this step, as numbered by frontier trace")
	rival := cmd.PersistentFlags().String("compare", "", "show a second `agent` beside the first, on the same problem")
	stop := cmd.PersistentFlags().String("break", "", "run to a `breakpoint`: goal, cut, again, a cell such as \"4,5\", a threshold such as \"f>40\", a program's FILE:LINE or anomaly, or, with --compare, difference")
	wanted := addWatchFlag(cmd)
	run := func(cmd *cobra.Command, fixture *games.Fixture) error {
		if *step < 0 {
			return input.Errorf("--step must be at least 0, not %d", *step)
		}
		screen, err := tui.StepperWatching(fixture, *wanted, *rival, *step, *stop)
		if err != nil {
			return err
		}
		if watched.Of(fixture) != nil { // standard input may be the program's
			return showIf(true, cmd, screen, "`frontier trace -- COMMAND`, which prints the same steps")
		}
		return show(cmd, screen, "`frontier trace "+fixture.Info.Name+"`, which prints the same steps")
	}
	return acceptProgram(gameCommand{lens: true, run: run}.attach(cmd, catalog), catalog, connectToStepper, run)
}
