package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/layouts/input"
)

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
