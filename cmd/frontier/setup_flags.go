package main

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// addSetupFlags gives a command the flags that set up a match of any game.
func addSetupFlags(parent *cobra.Command, catalog games.Catalog, setup *games.Setup) {
	flags := parent.PersistentFlags()
	flags.StringArrayVar(&setup.Agents, "agent", nil, "an `agent`: a name with any options (astar:weight=2), a Python file or exec:COMMAND; once for each seat")
	flags.StringVar(&setup.Layout, "layout", "", "a layout's `name` or path")
	flags.Int64Var(&setup.Seed, "seed", 1, "the seed of all that is random")
	flags.IntVar(&setup.MaxSteps, "max-steps", 0, "end the game after this many steps (default: the game's limit)")
	flags.IntVar(&setup.MaxNodes, "max-nodes", 0, "the most nodes that one decision may expand (default: the game's limit)")
	flags.Var((*seconds)(&setup.TimeLimit), "time-limit", "the most time that one decision may take, such as 500ms or 2s; a late answer is a fault (step and trace do not limit built-in agents)")
	completeFlag(parent, catalog, "agent", agentCompletions, cobra.ShellCompDirectiveDefault)
	completeFlag(parent, catalog, "layout", layoutCompletions, cobra.ShellCompDirectiveDefault)
}

// completeFlag has the shell complete a flag with the names that the chosen game has for it.
func completeFlag(parent *cobra.Command, catalog games.Catalog, flag string, names func(games.Info) []string, directive cobra.ShellCompDirective) {
	_ = parent.RegisterFlagCompletionFunc(flag, func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		game, err := catalog.Find(cmd.Name())
		if err != nil {
			return nil, directive
		}
		return names(game.Info()), directive
	})
}

// checkSetupFlags refuses what a Setup cannot tell from a flag that was left out.
func checkSetupFlags(cmd *cobra.Command, setup *games.Setup) error {
	switch given := cmd.Flags().Changed; {
	case given("max-steps") && setup.MaxSteps == 0:
		return input.Errorf("--max-steps must be at least 1")
	case given("max-nodes") && setup.MaxNodes == 0:
		return input.Errorf("--max-nodes must be at least 1")
	}
	return nil
}

// addGameFlags is addOptionFlags, with the course's name for --layout.
func addGameFlags(cmd *cobra.Command, info games.Info, setup *games.Setup) {
	addOptionFlags(cmd, info, setup)
	if info.LayoutFlag != "" {
		cmd.Flags().StringVar(&setup.Layout, info.LayoutFlag, "", "the course's name for --layout: a `file`")
		markSameAs(cmd.Flags(), info.LayoutFlag, "layout")
	}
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

// randomSeed returns a seed that is hard to guess, and short enough to type again.
func randomSeed() int64 { return 1 + rand.Int64N(999_999_999) }

// addCourseFlags gives a command the other flags of a game's course, and returns what applies those given.
func addCourseFlags(cmd *cobra.Command, flags []games.Flag) func(*games.Setup) error {
	for _, f := range flags {
		if f.Switch {
			cmd.Flags().BoolP(f.Name, f.Short, false, f.Help)
		} else {
			cmd.Flags().StringP(f.Name, f.Short, "", f.Help)
			cmd.Flags().Lookup(f.Name).NoOptDefVal = f.Bare
		}
		if f.SameAs != "" {
			markSameAs(cmd.Flags(), f.Name, f.SameAs)
		}
	}
	return func(setup *games.Setup) error {
		setup.Saves = map[string]string{}
		for _, f := range flags {
			switch given := cmd.Flags().Lookup(f.Name); {
			case !given.Changed:
			case f.Apply != nil:
				if err := f.Apply(setup, given.Value.String()); err != nil {
					return err
				}
			case f.Save != nil && (!f.Switch || given.Value.String() == "true"):
				setup.Saves[f.Name] = given.Value.String()
				if f.Collects && !cmd.Flags().Changed("seed") {
					setup.Seed = randomSeed()
				}
			}
		}
		return nil
	}
}

func choicesOf(o games.Option) string {
	if o.Type != games.Choice {
		return ""
	}
	return "; one of " + strings.Join(o.Choices, ", ")
}

// optionFlag is a game's option as a flag. Prepare checks the value.
type optionFlag struct {
	option games.Option
	setup  *games.Setup
}

func (f *optionFlag) String() string { return f.option.Default }

func (f *optionFlag) Set(value string) error {
	*f.setup = f.setup.With(map[string]string{f.option.Name: value})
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
