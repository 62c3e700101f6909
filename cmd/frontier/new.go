package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
)

func newCommand(catalog games.Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "new GAME [DIR]",
		Short: "Write a starter agent in Python",
		Example: `  frontier new pacman
  frontier new pacman homework`,
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := catalog.Find(args[0])
			if err != nil {
				return err
			}
			agent, err := external.WriteStarter(game.Info(), append(args, ".")[1])
			if err != nil {
				return err
			}
			agent = input.ShellWord(input.Printable(filepath.ToSlash(agent)))
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s%s. Try it:\n\n  frontier run %s --agent %[1]s\n  frontier step %[3]s --agent %[1]s\n",
				agent, otherStarterFiles(game.Info().Courses[0]), game.Info().Name)
			return err
		},
	}
}

// otherStarterFiles names what a starter has besides its agent.
func otherStarterFiles(h *games.Course) (words string) {
	entries, _ := fs.ReadDir(h.Starter, "starter") // it has just been copied
	for _, entry := range entries {
		if own, _, _ := strings.Cut(h.Entry, "/"); entry.Name() != own {
			words += ", and " + entry.Name() + " beside it"
		}
	}
	return words
}

// addPythonFlag lets every command choose the interpreter, also for agents that are
// picked later on a screen.
func addPythonFlag(root *cobra.Command) {
	root.PersistentFlags().Func("python", "the `interpreter` for Python agents (default: $"+external.PythonVariable+", else the one on PATH)",
		func(path string) error { return os.Setenv(external.PythonVariable, path) })
}
