package experiments

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// resolveNames brings the spec's agents and layouts to names that mean the same in any folder:
// a built-in agent's bare name, a module's path, and the files in a folder or under a pattern of layouts.
func (b *Batch) resolveNames() error {
	s := &b.spec
	s.speller = &speller{game: b.game, info: b.info}
	for _, list := range []*[]string{&s.Agents, &s.Versus, &s.Opponents} {
		*list = slices.Clone(*list)
		for i, spec := range *list {
			(*list)[i] = b.resolveAgent(spec)
		}
	}
	b.keepImpliedOptions()
	return b.expandLayouts()
}

// keepImpliedOptions gives a stored spec the value that it had before the game gained an option,
// such as the edition, so that the working directory does not decide it. A spec that names
// a file is left open: it may be a later course's, whose rules then put its results right.
func (b *Batch) keepImpliedOptions() {
	s := &b.spec
	namesFile := slices.ContainsFunc(s.Layouts, filepath.IsAbs) ||
		slices.ContainsFunc(slices.Concat(s.Agents, s.Versus, s.Opponents), func(spec string) bool { return !b.builtIn(spec) })
	if !strings.HasPrefix(s.source.text, specHeader) || namesFile {
		return
	}
	options := map[string][]string{}
	for _, o := range b.info.Options {
		if o.Implied != "" {
			options[o.Name] = []string{o.Implied}
		}
	}
	maps.Copy(options, s.Options)
	s.Options = options
}

// resolveAgent leaves alone a path, a command and whatever names no agent.
func (b *Batch) resolveAgent(spec string) string {
	if name, prefixed := strings.CutPrefix(spec, layouts.BuiltInPrefix); prefixed && b.builtIn(name) {
		return name
	}
	if b.builtIn(spec) || agentPath(spec) {
		return spec
	}
	if from := b.spec.source; from.lineOfValue(spec) > 0 {
		switch beside := from.beside(spec); {
		case input.Exists(beside):
			return spec
		case input.IsFile(beside + ".py"):
			return beside + ".py"
		}
	}
	agent, _, err := b.info.Agent(spec)
	if err != nil || agent.Program == nil || agent.Program.Path == "" || input.Exists(spec) {
		return spec
	}
	if agent.Program.Settings != "" {
		return agent.Program.Path + ":" + agent.Program.Settings
	}
	return agent.Program.Path
}

// playedBuiltIn reports whether the spec is that of an experiment's folder
// in which the layout of this name has been the built-in one.
func (b *Batch) playedBuiltIn(name string) bool {
	file := b.spec.source.file
	if filepath.Base(file) != specFile || !b.info.HasLayout(name) {
		return false
	}
	p, _ := readPlan(filepath.Dir(file)) // a damaged plan is reported when the batch runs
	return p != nil && slices.ContainsFunc(p.Cells, func(c plannedCell) bool {
		return c.LayoutSource == layouts.BuiltIn && strings.EqualFold(c.LayoutName, name)
	})
}

// speller writes the names of built-in agents and layouts as a command line in the working
// directory needs them. A report has a command for each run, so it looks for each name once.
type speller struct {
	game            games.Game
	info            games.Info
	agents, layouts sync.Map
}

// SpellCommands makes each [Run.Command] of loaded results say "built-in:" wherever
// a file in the working directory would be taken for a built-in agent or layout.
// The results of a [Batch] do so by themselves.
func (r *Results) SpellCommands(catalog games.Catalog) {
	game, err := catalog.FindForBatch(r.Game)
	if err != nil {
		return // no command can play them
	}
	s := &speller{game: game, info: game.Info()}
	for _, cell := range r.Cells {
		for _, run := range cell.Runs {
			run.cell.spec.speller = s
		}
	}
}

// spell returns the agents and the layout of a cell for a command line. Without a speller they stay as they are.
func (s *speller) spell(c *plannedCell) (agents []string, layout string) {
	if s == nil {
		return c.Asked.Agents, c.Asked.Layout
	}
	agents = xslices.Map(c.Asked.Agents, func(spec string) string { return cached(&s.agents, spec, s.info.AgentArg) })
	if c.bareBuiltIn() {
		return agents, cached(&s.layouts, c.Asked.Layout, s.builtInLayoutArg)
	}
	return agents, c.Asked.Layout
}

func (s *speller) builtInLayoutArg(name string) string {
	found, _ := s.game.Layout(games.Setup{Layout: name})
	if found.Source != layouts.BuiltIn || layouts.SameNamedFile(s.info.Name, name, ".") != "" {
		return layouts.BuiltInPrefix + name
	}
	return name
}

func cached(known *sync.Map, name string, spell func(string) string) string {
	if arg, ok := known.Load(name); ok {
		return arg.(string)
	}
	arg := spell(name)
	known.Store(name, arg)
	return arg
}

// bareBuiltIn reports whether the cell's layout is built in, and was asked for by its bare name.
func (c *plannedCell) bareBuiltIn() bool {
	return c.LayoutSource == layouts.BuiltIn && c.Asked.Layout == c.LayoutName
}
