package games

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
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
