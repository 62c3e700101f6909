package games

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Unused returns a sentence, with what to do about it, on each thing that the setup asked for and that has no
// effect on this match. Such a setup is accepted, as one set of options may serve several matches.
func (f *Fixture) Unused() []string { return f.unused }

// noteUnused compares a prepared fixture with the agents and options that it was given.
func (f *Fixture) noteUnused(agents int, given map[string]string) {
	if agents > len(f.seats) {
		f.unused = append(f.unused, fmt.Sprintf("only the first %d of the %d agents have a seat; add seats, or name fewer agents", len(f.seats), agents))
	}
	if len(given) == 0 {
		return
	}
	asked, _ := CheckOptions(f.Info.Name, f.Info.Options, given) // nil only if the game has replaced a bad value
	rules, conditional := f.Rules.(OptionChecker)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		name = strings.ToLower(name)
		if name == EditionOption {
			continue
		}
		if asked != nil && asked[name] != f.options[name] {
			f.unused = append(f.unused, fmt.Sprintf("the option %s follows from the agent, and is %s here; leave it out", name, f.options[name]))
		} else if conditional {
			if need := rules.Needs(name, f.seats); need != "" {
				f.unused = append(f.unused, fmt.Sprintf("the option %s has no effect here; it needs %s", name, need))
			}
		}
	}
}
