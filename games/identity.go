package games

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Key is a digest of all that determines the result: Frontier's version, the
// content of the layout and the agents, the options, the limits and the seed.
func (f *Fixture) Key() string {
	s, h := f.Setup, sha256.New()
	parts := []string{Version, f.Info.Name, f.Layout.Text, strconv.Itoa(len(s.Agents))}
	parts = slices.Concat(parts, s.Agents, f.digests)
	for _, o := range f.Info.Options {
		parts = append(parts, o.Name, f.options[o.Name])
	}
	for _, part := range parts {
		_, _ = fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	_, _ = fmt.Fprint(h, s.Seed, s.MaxSteps, s.MaxNodes, int64(s.TimeLimit))
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// Args returns the arguments that ask for this match on the command line, after
// the command: the game's name and every flag that is not at its default.
func (f *Fixture) Args() []string {
	s, args := f.Setup, []string{f.Info.Name}
	for _, agent := range s.Agents {
		args = append(args, "--agent", agent)
	}
	if s.Layout != "" {
		args = append(args, "--layout", s.Layout)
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
