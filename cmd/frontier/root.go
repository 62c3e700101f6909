package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

func rootCommand(catalog games.Catalog) *cobra.Command {
	cobra.EnableCommandSorting, cobra.EnableCaseInsensitive = false, true
	cobra.MousetrapHelpText = "" // a double click on Windows opens the home screen
	root := &cobra.Command{
		Use:   "frontier",
		Short: "A workbench for learning and teaching classical AI",
		Long: `Frontier steps through what an algorithm is thinking on a real course's game,
runs experiments, and draws the plots for the report.
Without a command it opens the home screen, from which all of this can be reached.`,
		Example: `  Step through breadth-first search:
    frontier step pacman --agent bfs
  Play one game on your own maze:
    frontier run pacman --layout mine.lay
  Run an experiment and write its report:
    frontier batch pacman-search`,
		Version:       games.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			var names []string
			for _, sub := range cmd.Commands() {
				if sub.IsAvailableCommand() {
					names = append(names, sub.Name())
				}
			}
			return input.Unknown("command", args[0], names)
		},
	}
	root.SetVersionTemplate("frontier {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	addHomeScreen(root, catalog)
	addPythonFlag(root)
	root.AddCommand(
		stepCommand(catalog),
		traceCommand(catalog),
		exportCommand(catalog),
		playCommand(catalog),
		runCommand(catalog),
		replayCommand(catalog),
		withPuzzleNames(solveCommand(catalog), catalog),
		withPuzzleNames(verifyCommand(catalog), catalog),
		batchCommand(catalog),
		tournamentCommand(catalog),
		gradeCommand(catalog),
		reportCommand(catalog),
		checkCommand(catalog),
		quizCommand(catalog),
		tourCommand(catalog),
		newCommand(catalog),
		listCommand(catalog),
	)
	return root
}

// flagError makes a bad flag a usage error, and offers the nearest real flag.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := input.Nearest(unknown.GetSpecifiedName(), names); near != "" {
			return input.Errorf("%v; did you mean --%s?", err, near)
		}
	}
	return input.Errorf("%v; see `%s --help`", err, cmd.CommandPath())
}

// arguments makes too few or too many plain arguments a usage error.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return input.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > most:
			return input.Errorf("%q is one argument too many; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}
