package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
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

// joinBareFlags rewrites `-t 30` as `-t=30` for the flags whose number may be left out,
// as in `-t`, and `--json true` as `--json=true`. The parser would take these for plain arguments.
func joinBareFlags(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	joined := []string{}
	bare := "" // the type of the flag before, if it may stand alone
	for _, arg := range args {
		_, notNumber := strconv.ParseFloat(arg, 64)
		_, notBool := strconv.ParseBool(arg)
		if bare == "string" && notNumber == nil || bare == "bool" && notBool == nil && len(arg) > 1 {
			joined[len(joined)-1] += "=" + arg
			bare = ""
			continue
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
		if len(arg) == 2 && arg[0] == '-' {
			flag = cmd.Flags().ShorthandLookup(arg[1:])
		}
		joined = append(joined, arg)
		bare = ""
		if flag != nil && arg[0] == '-' && flag.NoOptDefVal != "" {
			bare = flag.Value.Type()
		}
	}
	return joined
}

// sameAsAnnotation marks a flag as another name for the flag that the annotation holds.
const sameAsAnnotation = "frontier-same-as"

func markSameAs(flags *pflag.FlagSet, name, other string) {
	flags.Lookup(name).Annotations = map[string][]string{sameAsAnnotation: {other}}
}

// flagUse is one appearance of a flag on the command line.
type flagUse struct {
	flag  *pflag.Flag
	value string
}

// name returns the one name of all the flags that mean the same.
func (u flagUse) name() string {
	if other := u.flag.Annotations[sameAsAnnotation]; other != nil {
		return other[0]
	}
	return u.flag.Name
}

// accumulates reports whether the flag keeps every value that it is given.
func (u flagUse) accumulates() bool {
	kind := u.flag.Value.Type()
	return strings.HasSuffix(kind, "Array") || strings.HasSuffix(kind, "Slice")
}

func (u flagUse) String() string {
	switch {
	case u.flag.NoOptDefVal == "":
		return input.ShellLine([]string{"--" + u.flag.Name, u.value})
	case u.value == "true":
		return "--" + u.flag.Name
	}
	return input.ShellLine([]string{"--" + u.flag.Name + "=" + u.value})
}

// refuseRepeatedFlags refuses a command line that gives two values to a flag that keeps only one.
// The parser would drop the first without a word.
func refuseRepeatedFlags(root *cobra.Command, args []string) error {
	cmd, rest, err := root.Find(args)
	if err != nil {
		return nil // the command's own parsing reports it, as it does any bad flag
	}
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.Usage = func() {}
	flags.AddFlagSet(cmd.LocalFlags())
	flags.AddFlagSet(cmd.InheritedFlags())
	var uses []flagUse
	err = flags.ParseAll(rest, func(flag *pflag.Flag, value string) error {
		uses = append(uses, flagUse{flag, value})
		return nil
	})
	if err != nil {
		return nil
	}
	firstUses := map[string]flagUse{}
	for _, use := range uses {
		first, repeated := firstUses[use.name()]
		switch {
		case !repeated:
			firstUses[use.name()] = use
		case first == use, first.accumulates() && use.accumulates():
		case first.flag == use.flag:
			return input.Errorf("--%s takes one value, and is given twice: %v and %v; give one of them", use.name(), first, use)
		default:
			return input.Errorf("%v and %v both set --%s; give one of them", first, use, use.name())
		}
	}
	return nil
}

// agentFlag is an --agent flag that notes where each use of it stands among the plain arguments, which are agents too.
type agentFlag struct {
	pflag.Value
	parent *cobra.Command
	before []int // how many plain arguments each use follows
}

func newAgentFlag(parent *cobra.Command) *agentFlag {
	flag := parent.PersistentFlags().Lookup("agent")
	s := &agentFlag{Value: flag.Value, parent: parent}
	flag.Value = s
	flag.DefValue = ""
	return s
}

func (s *agentFlag) String() string { return "" }

func (s *agentFlag) Set(agent string) error {
	plain := xslices.Sum(s.parent.Commands(), func(game *cobra.Command) int { return game.Flags().NArg() }) // only the one that is being read has any
	s.before = append(s.before, plain)
	return s.Value.Set(agent)
}

// inOrder returns the agents in the order in which they were typed.
func (s *agentFlag) inOrder(flagged, plain []string) []string {
	agents := slices.Clone(plain)
	for i, agent := range flagged {
		agents = slices.Insert(agents, s.before[i]+i, agent)
	}
	return agents
}
