package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

func solveCommand(catalog games.Catalog) *cobra.Command {
	var asked games.Setup
	var agent string
	cmd := &cobra.Command{
		Use:   "solve BOARD.json",
		Short: "Solve a RoPaSci puzzle, in the course's output format",
		Long: `Solve a RoPaSci puzzle, in the course's output format. Every line but the actions begins with #.
The default agent finds a shortest solution. If it cannot prove one in time, it prints the best
that it has, and how far from optimal that may be. Without a solution the exit status is 1.
Your own search package is run as the course runs it, and its solution is verified and timed.`,
		Example: `  frontier solve board.json
  frontier solve board.json --agent bfs
  frontier solve board.json --agent search/
  frontier solve generated:upper=4,lower=9 --seed 3`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSetupFlags(cmd, &asked); err != nil {
				return err
			}
			asked.Agents = []string{agent}
			fixture, err := preparePuzzle(cmd, catalog, args[0], asked)
			if err != nil {
				return err
			}
			printText := agentPrinter(cmd)
			lines, err := fixture.Solve(cmd.Context(), func(text string) { printText(0, text) })
			if len(lines) > 0 {
				_, printed := fmt.Fprintln(cmd.OutOrStdout(), input.Printable(strings.Join(lines, "\n")))
				if _, unsolved := errors.AsType[*games.Quit](err); unsolved {
					err = errors.New("no solution")
				}
				err = errors.Join(err, printed)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&agent, "agent", "", "the `agent` that searches, with options after a colon, or your own search package (default: shortest)")
	flags.Int64Var(&asked.Seed, "seed", 1, "the seed of a generated board")
	flags.IntVar(&asked.MaxNodes, "max-nodes", 0, "the most nodes that a search may expand (default: the game's limit)")
	flags.Var((*seconds)(&asked.TimeLimit), "time-limit", "how long to search, such as 2s (default: within the course's 30 seconds)")
	return cmd
}

// preparePuzzle loads a board, for the agents, the seed and the limits that were asked for.
func preparePuzzle(cmd *cobra.Command, catalog games.Catalog, board string, asked games.Setup) (*games.Fixture, error) {
	game, err := catalog.Puzzler()
	if err != nil {
		return nil, err
	}
	setup, err := game.PuzzleSetup(board)
	if err != nil {
		return nil, err
	}
	setup.Agents = asked.Agents
	setup.Seed = asked.Seed
	setup.MaxNodes = asked.MaxNodes
	setup.TimeLimit = asked.TimeLimit
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		return nil, err
	}
	printWarnings(cmd, fixture.Warnings())
	return fixture, nil
}
