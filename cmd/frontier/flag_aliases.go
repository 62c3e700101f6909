package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// expandFlagAliases rewrites a course's names for our flags, such as `-l` for `--layout`.
// The parser has no aliases, and would read `-ng` as `-n -g`.
func expandFlagAliases(root *cobra.Command, catalog games.Catalog, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	game, err := catalog.Find(cmd.Name())
	if err != nil {
		return args
	}
	aliases := game.Info().Courses.FlagAliases()
	expanded := slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		alias, _, _ := strings.Cut(arg, "=")
		if name, known := aliases[alias]; known {
			expanded[i] = "--" + name + strings.TrimPrefix(arg, alias)
		}
	}
	return expanded
}

// describeFlagAliases returns a line for a command's help, or "" if the course has no names of its own.
func describeFlagAliases(info games.Info) string {
	aliases := info.Courses.FlagAliases()
	if len(aliases) == 0 {
		return ""
	}
	pairs := xslices.Map(slices.Sorted(maps.Keys(aliases)), func(alias string) string { return alias + " for --" + aliases[alias] })
	return "\nThe course's flags work too: " + strings.Join(pairs, ", ") + "."
}
