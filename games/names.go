package games

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// In a Setup, the bare name of a built-in agent always means that agent. Only the command
// line may take it for a user's file, so a printed command says which of the two it means.

// builtInAgent returns the built-in agent that a spec without a prefix names.
func (i Info) builtInAgent(spec string) (AgentInfo, bool) {
	name, _, _ := strings.Cut(spec, ":")
	return xslices.Find(i.Agents, func(a AgentInfo) bool { return strings.EqualFold(a.Name, strings.TrimSpace(name)) })
}

// SameNamedFile returns the Python file, or the folder of them, that lies in folder and has the name of the
// built-in agent in spec. It returns "" if there is none, or if spec is no bare name of a built-in agent.
// A folder's path ends in a slash.
func (i Info) SameNamedFile(spec, folder string) string {
	if _, builtIn := i.builtInAgent(spec); !builtIn || i.Courses == nil {
		return ""
	}
	name, _, _ := strings.Cut(spec, ":")
	module := filepath.Join(folder, strings.TrimSpace(name))
	if input.Exists(filepath.Join(module, "__init__.py")) { // as in Python, a package wins over a file
		return module + "/"
	}
	if input.IsFile(module + ".py") {
		return module + ".py"
	}
	entries, _ := os.ReadDir(module) // some courses' agents are folders without an __init__.py
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".py" }) {
		return module + "/"
	}
	return ""
}

// AgentArg returns how a command line in the working directory names an agent of a Setup.
func (i Info) AgentArg(spec string) string {
	if i.SameNamedFile(spec, ".") != "" {
		return layouts.BuiltInPrefix + spec
	}
	return spec
}

// layoutArg returns how a command line in the working directory names the fixture's layout.
func (f *Fixture) layoutArg() string {
	ref := f.Setup.Layout
	if f.Layout.Source == layouts.BuiltIn && layouts.SameNamedFile(f.Info.Name, ref, ".") != "" {
		return layouts.BuiltInPrefix + ref
	}
	return ref
}

// dropPrefixes takes "built-in:" off each name that means the same without it,
// so that games need not know the prefix.
func (f *Fixture) dropPrefixes(s *Setup) error {
	for seat, spec := range s.Agents {
		if name, prefixed := strings.CutPrefix(spec, layouts.BuiltInPrefix); prefixed {
			if _, _, err := f.agent(spec); err != nil {
				return err
			}
			s.Agents[seat] = name
		}
	}
	if name, prefixed := strings.CutPrefix(s.Layout, layouts.BuiltInPrefix); prefixed {
		layout, err := f.Game.Layout(Setup{Layout: name, Agents: s.Agents, Seed: s.Seed})
		if err == nil && !layout.OnDisk() {
			s.Layout = name
		}
	}
	return nil
}

// PrepareExample is Prepare for a match that must be the same in any working directory, such as a lesson's.
// The name of a built-in layout means that layout, also if it is the default and a course's folder has
// another of that name. An option that is left out has its [Option.Implied] value, if there is one.
func PrepareExample(game Game, s Setup) (*Fixture, error) {
	info := game.Info()
	s.Options = info.WithImplied(LowerNames(s.Options))

	trial, err := newFixture(game).complete(s)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(s.Layout, trial.Layout)
	if info.HasLayout(name) {
		// A game may choose the agent together with the layout.
		s.Layout = layouts.BuiltInPrefix + name
		s.Agents = trial.Agents
		s.Lens = trial.Lens
	}
	return Prepare(game, s)
}

// HasLayout reports whether name is that of a built-in layout or a generator.
func (i Info) HasLayout(name string) bool {
	return slices.ContainsFunc(i.Layouts, func(l LayoutInfo) bool { return strings.EqualFold(l.Name, name) })
}

// keyVersion is part of every key, so raising it makes a batch play all its stored runs again.
// Set it to [Version] in a release in which the same request may give another result. A narrower
// change has a narrower means: [Option.Added] or [Info.ReaderRevision].
const keyVersion = "0.1.0"

// Key is a digest of what was asked for: the content of the layout and of
// the files that name the agents, the options, the limits and the seed. The result also
// depends on whatever else a program reads; see [Fixture.Traced].
func (f *Fixture) Key() string { return f.KeyWith(nil) }

// KeyWith is Key, in which some agents are known by other names than their paths.
func (f *Fixture) KeyWith(names map[string]string) string {
	s := f.Setup
	h := sha256.New()
	parts := []string{keyVersion, f.Info.Name, f.Layout.Text, strconv.Itoa(len(s.Agents))}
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
	if curve := f.Traits.Scoring.RankedBy; curve != "" { // a stored result may lack the curve that ranks it now
		parts = append(parts, curve)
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
