package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui"
)

func quizCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quiz GAME",
		Short: "Predict an algorithm's next step, and have each answer explained",
		Example: `  frontier quiz textbook --seed 20231234
  frontier quiz textbook --lens tree
  frontier quiz textbook --layout exam.txt --agent ucs:goal=generation
  frontier quiz pacman --lens belief --questions 5 --print`,
	}
	count := cmd.PersistentFlags().Int("questions", 8, "ask at most this many questions")
	asText := cmd.PersistentFlags().Bool("print", false, "print the questions and then the answers as plain text")
	return gameCommand{lens: true, runAsked: func(cmd *cobra.Command, fixture *games.Fixture, setup games.Setup) error {
		setup.Lens = fixture.Lens()
		if setup.Layout != "" {
			setup.Layout = fixture.Setup.Layout // a pipe has been read, and is there as text
		}
		if *asText {
			return tui.PrintQuiz(cmd.Context(), cmd.OutOrStdout(), fixture.Game, setup, *count)
		}
		screen, err := tui.Quiz(fixture.Game, setup, *count)
		if err != nil {
			return err
		}
		return show(cmd, screen, "`frontier quiz "+fixture.Info.Name+" --print`, which prints the questions and their answers")
	}}.attach(cmd, catalog)
}
