package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// gameCommand describes a command whose first argument is a game.
type gameCommand struct {
	lens      bool   // it takes --lens
	plays     bool   // it can show a program whose thinking cannot be seen
	saves     bool   // it takes the course's flags that save a game
	firstSeat string // the agent in the first seat if none is named; empty for the game's default
	run       func(cmd *cobra.Command, fixture *games.Fixture) error
}

// attach gives parent the flags that set up a match, and a subcommand for each
// game, which alone takes that game's options.
func (g gameCommand) attach(parent *cobra.Command, catalog games.Catalog) *cobra.Command {
	var setup games.Setup
	flags := parent.PersistentFlags()
	flags.StringArrayVar(&setup.Agents, "agent", nil, "an `agent`: a name with any options (astar:weight=2), a Python file or exec:COMMAND; once for each seat")
	flags.StringVar(&setup.Layout, "layout", "", "a layout's `name` or path")
	flags.Int64Var(&setup.Seed, "seed", 1, "the seed of all that is random")
	flags.IntVar(&setup.MaxSteps, "max-steps", 0, "end the game after this many steps (default: the game's limit)")
	flags.IntVar(&setup.MaxNodes, "max-nodes", 0, "the most nodes that one decision may expand (default: the game's limit)")
	flags.Var((*seconds)(&setup.TimeLimit), "time-limit", "the most time that one decision may take, such as 500ms or 2s")
	if g.lens {
		flags.StringVar((*string)(&setup.Lens), "lens", "", "the `lens` to look through (default: the agent's own)")
	}
	complete := func(flag string, names func(games.Info) []string, directive cobra.ShellCompDirective) {
		_ = parent.RegisterFlagCompletionFunc(flag, func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			game, err := catalog.Find(cmd.Name())
			if err != nil {
				return nil, directive
			}
			return names(game.Info()), directive
		})
	}
	complete("agent", agentCompletions, cobra.ShellCompDirectiveDefault)
	complete("layout", layoutCompletions, cobra.ShellCompDirectiveDefault)
	if g.lens {
		complete("lens", lensCompletions, cobra.ShellCompDirectiveNoFileComp)
	}

	parent.FParseErrWhitelist.UnknownFlags = true // the real mistake is then the game's name
	parent.RunE = func(_ *cobra.Command, args []string) error { return wantGame(parent, catalog, args) }
	for _, game := range catalog {
		parent.AddCommand(g.forGame(parent, game, &setup))
	}
	return parent
}

// wantGame says what is wrong when a command is not followed by a game.
func wantGame(parent *cobra.Command, catalog games.Catalog, args []string) error {
	if len(args) == 0 {
		return input.Errorf("name a game, as in `%s %s`", parent.CommandPath(), catalog[0].Info().Name)
	}
	if _, err := catalog.Find(args[0]); err != nil {
		return err
	}
	return input.Errorf("put the game's name first, as in `%s %s`", parent.CommandPath(), args[0])
}

func (g gameCommand) forGame(parent *cobra.Command, game games.Game, setup *games.Setup) *cobra.Command {
	info := game.Info()
	cmd := &cobra.Command{
		Use: info.Name, Short: info.Summary, Example: examplesFor(parent, info.Name),
		Long:              parent.Short + ".\n\n" + describeGame(info),
		Args:              usage(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	if info.Programs != nil && info.Programs.Arguments {
		cmd.Use, cmd.Args, cmd.ValidArgsFunction = info.Name+" [AGENT]...", cobra.ArbitraryArgs, nil
	}
	addOptionFlags(cmd, info, setup)
	if !g.saves {
		info.Flags = slices.DeleteFunc(slices.Clone(info.Flags), func(f games.Flag) bool { return f.Save != nil })
	}
	applyCourseFlags := addCourseFlags(cmd, info)
	if info.LayoutFlag != "" {
		cmd.Flags().StringVar(&setup.Layout, info.LayoutFlag, "", "the course's name for --layout: a `file`")
	}
	cmd.RunE = func(cmd *cobra.Command, agents []string) error {
		setup.Agents = append(setup.Agents, agents...)
		if cmd.Flags().Changed(info.LayoutFlag) && cmd.Flags().Changed("layout") {
			return input.Errorf("--%s is another name for --layout; give one of them", info.LayoutFlag)
		}
		if err := applyCourseFlags(setup); err != nil {
			return err
		}
		setup.Example = g.lens
		for flag, value := range map[string]int{"max-steps": setup.MaxSteps, "max-nodes": setup.MaxNodes} {
			if cmd.Flags().Changed(flag) && value == 0 {
				return input.Errorf("--%s must be at least 1", flag)
			}
		}
		if _, _, err := info.Agent(g.firstSeat); len(setup.Agents) == 0 && err == nil { // a game that no person plays is watched
			setup.Agents = []string{g.firstSeat}
		}
		fixture, err := games.Prepare(game, *setup)
		if err != nil {
			return err
		}
		for _, warning := range fixture.Warnings() {
			warn(cmd.ErrOrStderr(), "warning: %s", warning)
		}
		if g.lens && fixture.Lens() == "" && (!g.plays || !fixture.HasPrograms()) {
			return input.Errorf("%s has no thinking to show; use `frontier play %s --agent %[1]s`", fixture.Setup.Agents[0], info.Name)
		}
		return g.run(cmd, fixture)
	}
	return cmd
}

// addOptionFlags gives a command a flag for each of a game's options.
func addOptionFlags(cmd *cobra.Command, info games.Info, setup *games.Setup) {
	for _, o := range info.Options {
		flag := cmd.Flags().VarPF(&optionFlag{o, setup}, o.Name, "", o.Help+choicesOf(o))
		if o.Type == games.Switch {
			flag.NoOptDefVal = "true"
		}
		_ = cmd.RegisterFlagCompletionFunc(o.Name, cobra.FixedCompletions(o.Choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

// addCourseFlags gives a command the other flags of a game's course, and returns what applies those given.
func addCourseFlags(cmd *cobra.Command, info games.Info) func(*games.Setup) error {
	for _, f := range info.Flags {
		if f.Switch {
			cmd.Flags().BoolP(f.Name, f.Short, false, f.Help)
		} else {
			cmd.Flags().StringP(f.Name, f.Short, "", f.Help)
			cmd.Flags().Lookup(f.Name).NoOptDefVal = f.Bare
		}
	}
	return func(setup *games.Setup) error {
		setup.Saves = map[string]string{}
		for _, f := range info.Flags {
			switch given := cmd.Flags().Lookup(f.Name); {
			case !given.Changed:
			case f.Apply != nil:
				if err := f.Apply(setup, given.Value.String()); err != nil {
					return err
				}
			case f.Save != nil && (!f.Switch || given.Value.String() == "true"):
				setup.Saves[f.Name] = given.Value.String()
			}
		}
		return nil
	}
}

// examplesFor returns those of a command's examples that name a game.
func examplesFor(cmd *cobra.Command, game string) string {
	var lines []string
	for line := range strings.SplitSeq(cmd.Example, "\n") {
		if strings.Contains(line, cmd.Name()+" "+game) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return fmt.Sprintf("  frontier %s %s", cmd.Name(), game)
	}
	return strings.Join(lines, "\n")
}

func describeGame(info games.Info) string {
	names := func(completions []string) string {
		for i, c := range completions {
			completions[i], _, _ = strings.Cut(c, "\t")
		}
		return strings.Join(completions, ", ")
	}
	return fmt.Sprintf("Agents:  %s\nLayouts: %s\nSee `frontier list %s` for what each is, and for the agents' options.",
		names(agentCompletions(info)), names(layoutCompletions(info)), info.Name)
}

func agentCompletions(info games.Info) (names []string) {
	for _, agent := range info.Agents {
		names = append(names, cobra.CompletionWithDesc(agent.Name, agent.Summary))
	}
	return names
}

func layoutCompletions(info games.Info) (names []string) {
	for _, layout := range info.Layouts {
		names = append(names, cobra.CompletionWithDesc(layout.Name, layout.Summary))
	}
	return names
}

func lensCompletions(info games.Info) (names []string) {
	for _, l := range info.Lenses {
		names = append(names, cobra.CompletionWithDesc(string(l.Lens), l.Summary))
	}
	return names
}

func choicesOf(o games.Option) string {
	if o.Type != games.Choice {
		return ""
	}
	return ": " + strings.Join(o.Choices, ", ")
}

// optionFlag is a game's option as a flag. Prepare checks the value.
type optionFlag struct {
	option games.Option
	setup  *games.Setup
}

func (f *optionFlag) String() string { return f.option.Default }

func (f *optionFlag) Set(value string) error {
	if f.setup.Options == nil {
		f.setup.Options = map[string]string{}
	}
	f.setup.Options[f.option.Name] = value
	return nil
}

func (f *optionFlag) Type() string {
	return map[games.OptionType]string{games.Switch: "bool", games.Whole: "int", games.Number: "number", games.Choice: "name"}[f.option.Type]
}

// seconds is a duration as a flag, in which a bare number counts seconds.
type seconds time.Duration

func (s *seconds) Type() string { return "duration" }

func (s *seconds) String() string {
	if *s == 0 {
		return ""
	}
	return time.Duration(*s).String()
}

func (s *seconds) Set(value string) error {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	d, err := time.ParseDuration(value)
	if err != nil {
		return input.Errorf("write a duration such as 500ms or 2s")
	}
	*s = seconds(d)
	return nil
}
