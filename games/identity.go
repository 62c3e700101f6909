package games

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/frontier/frontier/layouts"
)

// alwaysKeyed lists the options that are part of every key of a game, as stored results have
// them. Any other option counts only when it is not at its default, so that a game can gain
// one without making its stored results look like another experiment's. Never edit the lists.
var alwaysKeyed = map[string][]string{
	"pacman":   {"ghostagent", "nghosts", "p", "w", "hiddenghosts", "sonar", "mapevery"},
	"ropasci":  {"cpu-budget", "memory-budget"},
	"snake":    {"size", "food", "hidden", "noise"},
	"arena":    {"snakes"},
	"soccer":   {"starts", "fog", "sight", "mates"},
	"textbook": {},
}

// Key is a digest of what was asked for: Frontier's version, the content of the layout and of
// the files that name the agents, the options, the limits and the seed. The result also
// depends on whatever else a program reads; see [Fixture.Traced].
func (f *Fixture) Key() string {
	s, h := f.Setup, sha256.New()
	parts := []string{Version, f.Info.Name, f.Layout.Text, strconv.Itoa(len(s.Agents))}
	parts = append(parts, s.Agents...)
	for _, digest := range f.digests {
		parts = append(parts, digest())
	}
	for _, name := range f.keyedOptions() {
		parts = append(parts, name, f.options[name])
	}
	if f.isTypedProblem() {
		parts = append(parts, "reader 2") // 0.1.0 may have read the same text as another problem
	}
	for _, part := range parts {
		_, _ = fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	_, _ = fmt.Fprint(h, s.Seed, s.MaxSteps, s.MaxNodes, int64(s.TimeLimit))
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// isTypedProblem reports whether the layout is a textbook problem of the user's, in a file or given in place of a name.
func (f *Fixture) isTypedProblem() bool {
	return f.Info.Name == "textbook" && f.Layout.Source != layouts.BuiltIn && f.Layout.Source != layouts.Generated
}

// keyedOptions returns the names of the options that are part of the key.
func (f *Fixture) keyedOptions() []string {
	always, listed := alwaysKeyed[f.Info.Name]
	names := slices.Clone(always)
	for _, o := range f.Info.Options {
		if !slices.Contains(always, o.Name) && (!listed || f.options[o.Name] != cmp.Or(o.Implied, o.Default)) {
			names = append(names, o.Name)
		}
	}
	return names
}

// Args returns the arguments that ask for this match on a command line in the working
// directory, after the command: the game's name and every flag that is not at its default.
func (f *Fixture) Args() []string {
	s, args := f.Setup, []string{f.Info.Name}
	for _, agent := range s.Agents {
		args = append(args, "--agent", f.Info.AgentArg(agent))
	}
	if s.Layout != "" {
		args = append(args, "--layout", f.layoutArg())
	}
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		args = append(args, "--"+name+"="+s.Options[name])
	}
	if s.Seed != 1 {
		args = append(args, "--seed", strconv.FormatInt(s.Seed, 10))
	}
	if s.MaxSteps != f.Info.MaxSteps {
		args = append(args, "--max-steps", strconv.Itoa(s.MaxSteps))
	}
	if s.MaxNodes != f.Info.MaxNodes {
		args = append(args, "--max-nodes", strconv.Itoa(s.MaxNodes))
	}
	if s.TimeLimit != 0 {
		args = append(args, "--time-limit", s.TimeLimit.String())
	}
	return args
}
