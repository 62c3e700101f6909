package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui"
)

func tourCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tour [LESSON|FILE|DIR]",
		Short: "Take the guided tour, or a teacher's own lessons",
		Example: `  frontier tour
  frontier tour horizon
  frontier tour lessons/week3`,
		Args: arguments(0, 1),
	}
	asText := cmd.Flags().Bool("print", false, "check the lessons and print their text")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		which := cmp.Or(args...)
		noteLessonNamesake(cmd.ErrOrStderr(), catalog, which)
		if *asText {
			return tui.PrintTour(cmd.OutOrStdout(), catalog, which)
		}
		screen, err := tui.Tour(catalog, which)
		if err != nil {
			return err
		}
		return show(cmd, screen, "`frontier tour --print`, which prints the lessons' text")
	}
	return cmd
}
