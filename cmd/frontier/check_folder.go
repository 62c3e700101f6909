package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// courseFolder returns the only argument, or otherwise the default, if that is a folder which the game can check. If not, it returns "".
func courseFolder(game games.Game, args []string, otherwise string) string {
	path := otherwise
	if len(args) > 0 {
		path = args[0]
	}
	folders, checksFolders := game.(games.FolderChecker)
	if !checksFolders || len(args) > 1 || path == "" || folders.FolderProject(path) == "" {
		return ""
	}
	return path
}

func (c *checker) runFolder(cmd *cobra.Command, game games.Game, path string) error {
	var unusable error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		isGlobal := cmd.Root().PersistentFlags().Lookup(flag.Name) != nil
		if !isGlobal && flag.Name != "json" && flag.Name != "time-limit" {
			unusable = input.Errorf("--%s is for an agent or a heuristic; a folder is checked with its own tests, so leave it out", flag.Name)
		}
	})
	if unusable != nil {
		return unusable
	}
	report, err := check.Folder(cmd.Context(), game, path, c.request.Setup.TimeLimit)
	if err != nil {
		return err
	}
	return c.print(cmd, report)
}
