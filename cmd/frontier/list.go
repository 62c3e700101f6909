package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// listing is what `frontier list --json` prints.
type listing struct {
	Format  int          `json:"format"`
	Version string       `json:"version"`
	Games   []games.Info `json:"games"`
	Presets []preset     `json:"presets"`
}

type preset struct {
	Name    string `json:"name"`
	Game    string `json:"game"`
	Summary string `json:"summary"`
}

func listCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [GAME]",
		Short: "List the games, agents, layouts and presets",
		Long: `List the games with their agents and layouts, and the presets of frontier batch.
Name a game to see also every option of that game and of its agents.`,
		Example: `  frontier list
  frontier list pacman
  frontier list --json`,
		Args: arguments(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return xslices.Map(catalog, func(game games.Game) string { return game.Info().Name }), cobra.ShellCompDirectiveNoFileComp
		},
	}
	asJSON := cmd.Flags().Bool("json", false, "print everything as one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen := catalog
		if len(args) == 1 {
			game, err := catalog.Find(args[0])
			if err != nil {
				return err
			}
			chosen = games.Catalog{game}
		}
		l := listOf(chosen)
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), l)
		}
		return l.print(cmd.OutOrStdout(), len(args) == 1)
	}
	return cmd
}

func listOf(catalog games.Catalog) listing {
	l := listing{Format: 1, Version: games.Version, Presets: []preset{}}
	for _, game := range catalog {
		info := game.Info()
		l.Games = append(l.Games, info)
		for _, spec := range experiments.Presets() {
			hosted := slices.ContainsFunc(games.FolderGamesOf(game), func(g games.FolderGame) bool { return g.Info().Name == spec.Game })
			if spec.Game == info.Name || hosted {
				l.Presets = append(l.Presets, preset{spec.Name, spec.Game, spec.Title})
			}
		}
	}
	return l
}

func (l listing) print(out io.Writer, withOptions bool) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) } // Flush reports any error
	options := func(heading string, options []games.Option) {
		if !withOptions || len(options) == 0 {
			return
		}
		line("  %s", heading)
		for _, o := range options {
			line("    %s=%s\t%s%s", o.Name, o.Default, o.Help, rangeOf(o))
		}
	}
	for _, g := range l.Games {
		line("%s: %s\n  From %s.", g.Name, g.Summary, g.Credit)
		line("  Default agent %s, opponent %s, limit %s.", g.DefaultAgent, cmp.Or(g.DefaultOpponent, "none"), text.Plural(g.MaxSteps, g.Step))
		line("  Agents, and what `frontier step` shows of each")
		for _, a := range g.Agents {
			line("    %s\t%s\t%s", a.Name, a.Lens, a.Summary)
		}
		if g.Courses != nil {
			line("    PATH\t\tYour own, in Python: %s. `frontier new %s` writes one", g.Courses.Summary(), g.Name)
		}
		if len(g.Layouts) > 0 {
			line("  Layouts")
		}
		for _, layout := range g.Layouts {
			line("    %s\t%s", layout.Name, layout.Summary)
		}
		options("Options of the game, as flags", g.Options)
		for _, group := range groupOptions(g.Agents) {
			options("Options of "+strings.Join(group.agents, ", "), group.options)
		}
		for _, layout := range g.Layouts {
			options("Options of the layout "+layout.Name, layout.Options)
		}
		line("")
	}
	line("Presets, for `frontier batch`")
	for _, p := range l.Presets {
		line("    %s\t%s", p.Name, p.Summary)
	}
	if !withOptions {
		line("\n`frontier list GAME` adds the options of a game and its agents.")
		return w.Flush()
	}
	line("\nEach option is shown with its default, and its possible values in brackets. Give a game's option as a flag.")
	line(`Put an agent's or a layout's options after its name, as in "NAME:option=value,option=value".`)
	return w.Flush()
}

func rangeOf(o games.Option) string {
	switch o.Type {
	case games.Choice:
		return " (" + strings.Join(o.Choices, ", ") + ")"
	case games.Switch:
		return ""
	}
	return fmt.Sprintf(" (%s to %s)", strconv.FormatFloat(o.Min, 'f', -1, 64), strconv.FormatFloat(o.Max, 'f', -1, 64))
}

// optionGroup is options that the same agents share.
type optionGroup struct {
	agents  []string
	options []games.Option
}

// groupOptions lists each option once, under all the agents that have it.
func groupOptions(agents []games.AgentInfo) (groups []optionGroup) {
	for _, agent := range agents {
		for _, o := range agent.Options {
			same := func(other games.Option) bool {
				return other.Name == o.Name && other.Default == o.Default && slices.Equal(other.Choices, o.Choices)
			}
			sharing := xslices.Filter(agents, func(a games.AgentInfo) bool { return slices.ContainsFunc(a.Options, same) })
			owners := xslices.Map(sharing, func(a games.AgentInfo) string { return a.Name })
			if owners[0] != agent.Name {
				continue
			}
			i := slices.IndexFunc(groups, func(g optionGroup) bool { return slices.Equal(g.agents, owners) })
			if i < 0 {
				i = len(groups)
				groups = append(groups, optionGroup{agents: owners})
			}
			groups[i].options = append(groups[i].options, o)
		}
	}
	return groups
}
