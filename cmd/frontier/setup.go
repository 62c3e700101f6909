package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// gameCommand describes a command whose first argument is a game.
type gameCommand struct {
	lens      bool   // it takes --lens
	screen    bool   // it plays the game at a pace
	saves     bool   // it takes the course's flags that save a game
	firstSeat string // the agent in the first seat if none is named; empty for the game's default
	run       func(cmd *cobra.Command, fixture *games.Fixture) error
	// runAsked, in place of run, is for a command that takes only built-in agents and has defaults of its own.
	runAsked func(cmd *cobra.Command, fixture *games.Fixture, asked games.Setup) error
}

// attach gives parent the flags that set up a match, and a subcommand for each
// game, which alone takes that game's options.
func (g gameCommand) attach(parent *cobra.Command, catalog games.Catalog) *cobra.Command {
	var setup games.Setup
	addSetupFlags(parent, catalog, &setup)
	seats := newAgentFlag(parent)
	if g.lens {
		parent.PersistentFlags().StringVar((*string)(&setup.Lens), "lens", "", "the `lens` to look through (default: the agent's own)")
		completeFlag(parent, catalog, "lens", lensCompletions, cobra.ShellCompDirectiveNoFileComp)
	}

	parent.FParseErrWhitelist.UnknownFlags = true // the real mistake is then the game's name
	parent.RunE = func(_ *cobra.Command, args []string) error { return missingGameError(parent, catalog, args) }
	for _, game := range catalog {
		parent.AddCommand(g.forGame(parent, game, &setup, seats))
	}
	return parent
}

// missingGameError says what is wrong when a command is not followed by a game.
func missingGameError(parent *cobra.Command, catalog games.Catalog, args []string) error {
	if len(args) == 0 {
		return input.Errorf("name a game, as in `%s %s`", parent.CommandPath(), catalog[0].Info().Name)
	}
	if _, err := catalog.Find(args[0]); err != nil {
		return err
	}
	return input.Errorf("put the game's name first, as in `%s %s`", parent.CommandPath(), args[0])
}

func (g gameCommand) forGame(parent *cobra.Command, game games.Game, setup *games.Setup, seats *agentFlag) *cobra.Command {
	info := game.Info()
	cmd := &cobra.Command{
		Use: info.Name, Short: info.Summary, Example: examplesFor(parent, info.Name),
		Long:              parent.Short + ".\n\n" + describeGame(info),
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	if info.Courses != nil {
		cmd.Use = info.Name + " [AGENT]..."
		cmd.Args = cobra.ArbitraryArgs
		cmd.ValidArgsFunction = nil
	}
	addGameFlags(cmd, info, setup)
	courseFlags := info.Courses.Flags()
	if !g.saves {
		courseFlags = slices.DeleteFunc(courseFlags, func(f games.Flag) bool { return f.Save != nil })
	}
	applyCourseFlags := addCourseFlags(cmd, courseFlags)
	cmd.RunE = func(cmd *cobra.Command, agents []string) error {
		setup.Agents = seats.inOrder(setup.Agents, agents)
		if err := checkSetupFlags(cmd, setup); err != nil {
			return err
		}
		if err := g.resolveNames(cmd, game, setup, applyCourseFlags); err != nil {
			return err
		}
		setup.Example = g.lens
		if _, _, err := info.Agent(g.firstSeat); err == nil && len(setup.Agents) == 0 { // a game that no person plays is watched
			setup.Agents = []string{g.firstSeat}
		}
		prepare := games.Prepare
		if g.runAsked != nil && setup.Layout == "" {
			prepare = games.PrepareExample
		}
		fixture, err := prepare(game, *setup)
		if err != nil {
			return err
		}
		printWarnings(cmd, slices.Concat(fixture.Warnings(), fixture.Unused(), g.unusedFlags(cmd, fixture)))
		if g.lens && fixture.Lens() == "" {
			agent := fixture.Setup.Agents[0]
			return input.Errorf("%s has no thinking to show; use `frontier play %s --agent %s`", agent, info.Name, input.ShellWord(info.AgentArg(agent)))
		}
		if g.runAsked != nil {
			return g.runAsked(cmd, fixture, *setup)
		}
		return g.run(cmd, fixture)
	}
	return cmd
}

// resolveNames decides what the typed agents and layout mean, and applies the course's flags.
func (g gameCommand) resolveNames(cmd *cobra.Command, game games.Game, setup *games.Setup, applyCourseFlags func(*games.Setup) error) error {
	r := newResolver(cmd, game)
	if g.runAsked == nil {
		rival, _ := cmd.Flags().GetString("compare") // only step has one
		setup.Agents = r.agents(setup.Agents, rival)
	}
	named := slices.Clone(setup.Agents)
	if err := applyCourseFlags(setup); err != nil {
		return err
	}
	for seat, spec := range setup.Agents {
		if !slices.Contains(named, spec) && spec != games.Human { // a course's flag has seated it, and those take a file
			setup.Agents[seat] = r.agent(spec, true, nil)
		}
	}
	setup.Layout = r.layout(setup.Layout, setup.Agents)
	return nil
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		warn(cmd.ErrOrStderr(), "warning: %s", warning)
	}
}

// unusedFlags is Fixture.Unused for the flags that this command has no use for.
func (g gameCommand) unusedFlags(cmd *cobra.Command, fixture *games.Fixture) (notes []string) {
	if fixture.Setup.Pace != 0 && !g.screen {
		notes = append(notes, "--fps has no effect here; it is for `frontier play`")
	}
	if g.lens && cmd.Flags().Changed("time-limit") && !fixture.HasPrograms() && len(fixture.Setup.Agents) == 1 {
		notes = append(notes, "--time-limit has no effect here, as a built-in agent is not timed while it is recorded; use --max-nodes")
	}
	return notes
}

// examplesFor returns those of a command's examples that name a game.
func examplesFor(cmd *cobra.Command, game string) string {
	lines := xslices.Filter(strings.Split(cmd.Example, "\n"), func(line string) bool { return strings.Contains(line, cmd.Name()+" "+game) })
	return cmp.Or(strings.Join(lines, "\n"), fmt.Sprintf("  frontier %s %s", cmd.Name(), game))
}

func describeGame(info games.Info) string {
	agents := xslices.Map(info.Agents, func(a games.AgentInfo) string { return a.Name })
	layouts := xslices.Map(info.Layouts, func(l games.LayoutInfo) string { return l.Name })
	return fmt.Sprintf("Agents:  %s\nLayouts: %s\nSee `frontier list %s` for what each is, and for the agents' options.",
		strings.Join(agents, ", "), strings.Join(layouts, ", "), info.Name) + describeFlagAliases(info)
}

func agentCompletions(info games.Info) []string {
	return xslices.Map(info.Agents, func(a games.AgentInfo) string { return cobra.CompletionWithDesc(a.Name, a.Summary) })
}

func layoutCompletions(info games.Info) []string {
	return xslices.Map(info.Layouts, func(l games.LayoutInfo) string { return cobra.CompletionWithDesc(l.Name, l.Summary) })
}

func lensCompletions(info games.Info) []string {
	return xslices.Map(info.Lenses, func(l games.LensInfo) string { return cobra.CompletionWithDesc(string(l.Lens), l.Summary) })
}
