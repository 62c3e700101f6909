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

// Key is a digest of what was asked for: Frontier's version, the content of the layout and of
// the files that name the agents, the options, the limits and the seed. The result also
// depends on whatever else a program reads; see [Fixture.Traced].
func (f *Fixture) Key() string { return f.KeyWith(nil) }

// KeyWith is Key, in which some agents are known by other names than their paths.
func (f *Fixture) KeyWith(names map[string]string) string {
	s := f.Setup
	h := sha256.New()
	parts := []string{Version, f.Info.Name, f.Layout.Text, strconv.Itoa(len(s.Agents))}
	for _, agent := range s.Agents {
		parts = append(parts, cmp.Or(names[agent], agent))
	}
	for _, digest := range f.digests {
		parts = append(parts, digest())
	}
	for _, o := range f.Info.Options {
		if value := f.options[o.Name]; !o.Added || value != cmp.Or(o.Implied, o.Default) {
			parts = append(parts, o.Name, value)
		}
	}
	ours := f.Layout.Source == layouts.BuiltIn || f.Layout.Source == layouts.Generated
	if !ours && f.Info.ReaderRevision != "" {
		parts = append(parts, f.Info.ReaderRevision)
	}
	for _, part := range parts {
		_, _ = fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	_, _ = fmt.Fprint(h, s.Seed, s.MaxSteps, s.MaxNodes, int64(s.TimeLimit))
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// Args returns the arguments that ask for this match on a command line in the working
// directory, after the command: the game's name and every flag that is not at its default.
func (f *Fixture) Args() []string {
	s := f.Setup
	args := []string{f.Info.Name}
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
