package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// tournamentFlags are the flags of frontier tournament.
type tournamentFlags struct {
	runFlags
	agents, versus []string
	games          int
	options        games.Setup // holds the game's own flags
}

func tournamentCommand(catalog games.Catalog) *cobra.Command {
	var f tournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament GAME AGENT...",
		Short: "Play agents against each other, and rate them",
		Long: `Play every agent against every other (a round robin) or, with --versus, against
fixed opponents (a gauntlet), and write report.html with the ratings. An AGENT may
also be a class's folder or archive, or a pattern in quotes.

Each pair plays twice under each seed, changing seats. An agent that cannot go on
loses the game. A game that --max-steps cuts short goes to the leader in the arena
and in soccer, and is a draw in RoPaSci.

Each game is saved as it ends, so the same command plays only what is missing or
has changed. The results go to results/GAME-tournament or results/GAME-gauntlet.`,
		Example: `  frontier tournament ropasci random greedy alphabeta
  frontier tournament arena submissions/ --games 8
  frontier tournament soccer "class/*/team.py" --versus random --shard 1/4`,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // the real mistake is then the game's name
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return input.Errorf("name a game and its agents, as in `frontier tournament ropasci random greedy`")
			}
			if _, err := catalog.Find(args[0]); err != nil {
				return err
			}
			return input.Errorf("put the game's name first, as in `frontier tournament %s`", args[0])
		},
	}
	flags := cmd.PersistentFlags()
	flags.IntVar(&f.games, "games", 10, "let each pair play this many games, counting both seatings")
	flags.StringArrayVar(&f.versus, "versus", nil, "play a gauntlet against this `agent` in place of a round robin; repeat for more")
	flags.StringArrayVar(&f.agents, "agent", nil, "enter this `agent`, as if it were an argument")
	f.declare(flags)
	for _, game := range catalog {
		cmd.AddCommand(f.forGame(cmd, catalog, game))
	}
	return cmd
}

func (f *tournamentFlags) forGame(parent *cobra.Command, catalog games.Catalog, game games.Game) *cobra.Command {
	info := game.Info()
	agents := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return agentCompletions(info), cobra.ShellCompDirectiveDefault
	}
	cmd := &cobra.Command{
		Use: info.Name + " AGENT...", Short: info.Summary, Long: parent.Long + "\n\n" + describeGame(info),
		Example: fmt.Sprintf("  frontier tournament %s submissions/", info.Name), ValidArgsFunction: agents, Hidden: !experiments.HasTournaments(game),
		RunE: func(cmd *cobra.Command, args []string) error {
			r := newResolver(cmd, game)
			r.batchAgents(args, f.agents, f.versus)
			r.batchLayouts(f.layouts)
			spec, err := f.spec(info, args)
			if err == nil {
				err = f.override(cmd.Flags(), &spec)
			}
			if err != nil {
				return err
			}
			return f.runExperiment(cmd, catalog, spec, "", append([]string{"tournament", info.Name}, args...))
		},
	}
	addOptionFlags(cmd, info, &f.options)
	if info.LayoutFlag != "" { // both names add to one list
		cmd.Flags().Var(parent.PersistentFlags().Lookup("layout").Value, info.LayoutFlag, "the course's name for --layout: a `file`")
	}
	return cmd
}

func (f *tournamentFlags) spec(info games.Info, args []string) (experiments.Spec, error) {
	spec := experiments.Spec{
		Name: info.Name + "-tournament", Title: info.Title + ": a round robin", Game: info.Name,
		Agents: slices.Concat(args, f.agents), Versus: f.versus, GamesPerPair: f.games, Options: map[string][]string{},
	}
	if len(f.versus) > 0 {
		spec.Name = info.Name + "-gauntlet"
		spec.Title = info.Title + ": a gauntlet"
	}
	for name, value := range f.options.Options {
		spec.Options[name] = []string{value}
	}
	switch {
	case len(spec.Agents) == 0:
		return spec, input.Errorf("name the agents, or a folder of them, as in `frontier tournament %s submissions/`", info.Name)
	case slices.Contains(spec.Agents, "") || slices.Contains(f.versus, ""):
		return spec, input.Errorf("an agent's name is empty")
	case f.games < 1:
		return spec, input.Errorf("--games must be 1 or more, not %d", f.games)
	}
	return spec, nil
}
