package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui"
)

// keyboardModule is what a course that names agents by their modules calls the person at the keyboard.
const keyboardModule = games.Human + "agent"

// resolver decides what a typed name means where both something built in and a user's file have it.
// It says what it took, and returns names as a games.Setup reads them.
type resolver struct {
	game   games.Game
	info   games.Info
	stderr io.Writer
	said   map[string]bool // the notes that have been printed, by the name that each is about
}

func newResolver(cmd *cobra.Command, game games.Game) *resolver {
	return &resolver{game: game, info: game.Info(), stderr: cmd.ErrOrStderr(), said: map[string]bool{}}
}

func (r *resolver) note(about, format string, args ...any) {
	if !r.said[about] {
		r.said[about] = true
		warn(r.stderr, format, args...)
	}
}

// agents resolves typed agents. A bare name means the user's module where the course's own
// command would take it so. Others are the agents that the command line names elsewhere.
func (r *resolver) agents(typed []string, others ...string) []string {
	asCourse := len(typed) > 0 && r.info.Courses.NamesModules()
	all := slices.Concat(typed, others)
	return xslices.Map(typed, func(spec string) string { return r.agent(spec, asCourse, all) })
}

// agent resolves one of all the agents that were typed.
func (r *resolver) agent(spec string, preferFile bool, all []string) string {
	if spec == keyboardModule && r.info.Courses != nil {
		return games.Human
	}
	if name, prefixed := strings.CutPrefix(spec, layouts.BuiltInPrefix); prefixed {
		if _, _, err := r.info.Agent(spec); err == nil {
			return name
		}
		return spec // to be refused with the rest of the setup
	}
	file := r.info.SameNamedFile(spec, ".")
	if file == "" {
		return r.withExtension(spec)
	}
	if slices.ContainsFunc(all, func(other string) bool { return r.namesFile(other, file) }) {
		return spec
	}
	name, settings, hasSettings := strings.Cut(spec, ":")
	_, _, refusal := r.info.Agent(spec)
	hasOurOptions := hasSettings && (refusal == nil || strings.Contains(settings, "="))
	if !preferFile || hasOurOptions {
		r.note(name, "%s is the built-in agent; for yours, write %s", name, file)
		return spec
	}
	r.note(name, "%s is your %s; for the built-in agent, write %s%[1]s", name, file, layouts.BuiltInPrefix)
	return file + strings.TrimPrefix(spec, name)
}

// withExtension spells the bare name of a user's module as its file, so that results name the file.
func (r *resolver) withExtension(spec string) string {
	agent, _, err := r.info.Agent(spec)
	if err == nil && agent.Program != nil && filepath.Base(agent.Program.Path) == spec+".py" {
		return spec + ".py"
	}
	return spec
}

// namesFile reports whether spec is a path of a Python file or package, or a pattern that takes it in.
func (r *resolver) namesFile(spec, path string) bool {
	if matches, _ := filepath.Match(filepath.Clean(spec), filepath.Clean(path)); matches && strings.Contains(spec, "*") {
		return true
	}
	agent, _, err := r.info.Agent(spec)
	if err != nil || agent.Program == nil {
		return false
	}
	named, _ := os.Stat(agent.Program.Path) // SameFile is false of what is missing
	file, _ := os.Stat(path)
	return os.SameFile(named, file)
}

// layout resolves a typed layout. As in a course's engine, a bare name means
// the course's own layout, and otherwise a file in the working directory.
func (r *resolver) layout(ref string, agents []string) string {
	file := layouts.SameNamedFile(r.info.Name, ref, ".")
	if file == "" {
		return ref
	}
	found, err := r.game.Layout(games.Setup{Layout: ref, Agents: agents})
	if err != nil || found.Source == file {
		return ref
	}
	own, err := r.game.Layout(games.Setup{Layout: file})
	switch {
	case err == nil && own.Text == found.Text:
	case found.Source == layouts.BuiltIn:
		r.note(file, "%s is your %s; for the built-in layout, write %s%[1]s", ref, file, layouts.BuiltInPrefix)
		return file
	case found.OnDisk():
		r.note(file, "%s is %s; for yours, write %s", ref, found.Source, file)
	default:
		r.note(file, "%s is the built-in generator; for your layout, write %s", ref, file)
	}
	return ref
}

// resolveForCheck resolves the names of frontier check, where the first agent is the
// user's own if there is one of that name, and the opponents are built in.
func resolveForCheck(cmd *cobra.Command, game games.Game, setup *games.Setup) {
	r := newResolver(cmd, game)
	if len(setup.Agents) > 0 {
		setup.Agents[0] = r.agent(setup.Agents[0], true, setup.Agents)
	}
	setup.Layout = r.layout(setup.Layout, setup.Agents)
}

// withPuzzleNames has a command resolve the names of its board, which is its first argument, and of any --agent.
func withPuzzleNames(cmd *cobra.Command, catalog games.Catalog) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := catalog.Puzzler()
		if err != nil {
			return err
		}
		r := newResolver(cmd, game)
		if flag := cmd.Flags().Lookup("agent"); flag != nil && flag.Changed {
			if err := flag.Value.Set(r.agents([]string{flag.Value.String()})[0]); err != nil {
				return err
			}
		}
		args[0] = r.layout(args[0], nil)
		return run(cmd, args)
	}
	return cmd
}

// batchAgents resolves in place the lists of agents that were typed for a batch or a tournament.
// The command that is stored with the results then says which were meant.
func (r *resolver) batchAgents(lists ...[]string) {
	all := slices.Concat(lists...)
	for _, list := range lists {
		for i, spec := range r.agents(list, all...) {
			if strings.HasPrefix(list[i], layouts.BuiltInPrefix) {
				continue
			}
			agent, _, err := r.info.Agent(spec)
			if err == nil && agent.Program == nil && input.IsFolder(spec) && r.info.SameNamedFile(spec, ".") == "" {
				r.note(spec, "%s is the built-in agent; for the submissions in your folder, write %[1]s/", spec)
			}
			list[i] = r.info.AgentArg(spec)
		}
	}
}

// batchLayouts resolves in place the layouts that were typed for a batch or a tournament.
func (r *resolver) batchLayouts(refs []string) {
	for i, ref := range refs {
		refs[i] = r.layout(ref, nil)
		if input.IsFolder(ref) && r.info.HasLayout(refs[i]) {
			r.note(ref+"/", "%s is the name of one layout; for those in your folder, write %[1]s/", ref)
		}
	}
}

// noteSpecNamesakes says where a bare name in a user's spec file is not taken for the file of that name beside it.
func (r *resolver) noteSpecNamesakes(path string, agents, refs []string) {
	folder := filepath.Dir(path)
	for _, spec := range agents {
		file := r.info.SameNamedFile(spec, folder)
		if file != "" && !slices.ContainsFunc(agents, func(other string) bool { return r.namesFile(other, file) }) {
			name, _, _ := strings.Cut(spec, ":")
			r.note(name, "%s: %s is the built-in agent; for yours, write %s", path, name, baseName(file))
		}
	}
	for _, ref := range refs {
		if file := layouts.SameNamedFile(r.info.Name, ref, folder); file != "" && r.info.HasLayout(ref) {
			r.note(file, "%s: %s is not the layout beside the spec; for that, write %s", path, ref, filepath.Base(file))
		}
	}
}

// baseName is filepath.Base, but keeps the slash that marks a folder.
func baseName(path string) string {
	if strings.HasSuffix(path, "/") {
		return filepath.Base(path) + "/"
	}
	return filepath.Base(path)
}

// notePresetNamesake says so if ref is taken for a preset though a spec or an experiment's folder has that name.
func notePresetNamesake(stderr io.Writer, ref string) {
	switch {
	case !isPreset(ref):
	case input.Exists(ref + ".toml"):
		warn(stderr, "%s is the preset; for your spec, write %[1]s.toml", ref)
	case input.Exists(filepath.Join(ref, "spec.toml")):
		warn(stderr, "%s is the preset; for the experiment in your folder, write ./%[1]s", ref)
	}
}

// noteLessonNamesake says which is taken if both a lesson of the tour and a file or a folder have the name ref.
func noteLessonNamesake(stderr io.Writer, catalog games.Catalog, ref string) {
	if ref == "" || !input.Exists(ref) && !input.Exists(ref+".toml") {
		return
	}
	if err := tui.PrintTour(io.Discard, catalog, layouts.BuiltInPrefix+ref); err != nil {
		return // the tour has no such lesson
	}
	if input.Exists(ref) {
		warn(stderr, "%s is your ./%[1]s; for the tour's lesson, write %s%[1]s", ref, layouts.BuiltInPrefix)
	} else {
		warn(stderr, "%s is the tour's lesson; for yours, write %[1]s.toml", ref)
	}
}
