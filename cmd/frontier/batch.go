package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// batchFlags are the flags of frontier batch.
type batchFlags struct {
	runFlags
	agents  []string
	seeds   int
	edition string
}

func batchCommand(catalog games.Catalog) *cobra.Command {
	var f batchFlags
	cmd := &cobra.Command{
		Use:   "batch PRESET|SPEC.toml|DIR",
		Short: "Run an experiment and write its report",
		Long: `Play every agent of an experiment on every layout, option and seed, and write
report.html with the plots. Name a preset, a spec file of your own, or the folder
of an earlier batch. The flags replace what the preset or the spec says.

Each game is saved as it ends, so the same command plays only what is missing or
has changed. A game that fails gets the outcome "error", and the batch goes on.
It is played again next time, unless the error was a submission's own.

A folder's spec.toml lists the layouts that a folder or a pattern held at the
time. To take in new ones, run your first command again.

Presets:` + presetLines(),
		Example: `  frontier batch pacman-search
  frontier batch pacman-search --layout mine.lay --layout mazes/ --out results/ours
  frontier batch pacman-search --layout generated:dots=5 --seeds 30 --out results/random
  frontier batch pacman-search --agent submissions/ --out results/class
  frontier batch weights.toml --shard 2/8`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 && cmd.Flags().Changed("layout") {
				return input.Errorf("%q is one argument too many; repeat --layout for each file, or put a pattern in quotes, as in --layout 'mazes/*.lay'", args[1])
			}
			if len(args) != 1 {
				return input.Errorf("batch takes one preset or spec file, as in `frontier batch pacman-search`. The presets are:%s", presetLines())
			}
			return nil
		},
		ValidArgsFunction: completePresets,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, catalog, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.agents, "agent", nil, "run this `agent`, or a folder, archive or pattern of submissions, in place of the spec's agents; repeat for more")
	flags.IntVar(&f.seeds, "seeds", 0, "play each combination under this many seeds (default: as the spec says, or 1)")
	flags.StringVar(&f.edition, games.EditionOption, "", "play by the rules of this `year` of the course (default: as the spec says, else as the course's folder or the agents' files do)")
	f.declare(flags)
	_ = cmd.RegisterFlagCompletionFunc("agent", completeInSpec(catalog, false))
	_ = cmd.RegisterFlagCompletionFunc("layout", completeInSpec(catalog, true))
	return cmd
}

func (f *batchFlags) run(cmd *cobra.Command, catalog games.Catalog, ref string) error {
	spec, err := experiments.Find(ref)
	if err != nil {
		return err
	}
	notePresetNamesake(cmd.ErrOrStderr(), ref)
	if game, err := catalog.Find(spec.Game); err == nil { // experiments.Prepare tells of an unknown one
		f.resolveNames(newResolver(cmd, game), spec)
	}
	if spec, err = f.apply(cmd.Flags(), catalog, spec, ref); err != nil {
		return err
	}
	home := ""
	if input.Exists(filepath.Join(ref, "spec.toml")) && !isPreset(ref) {
		home = ref // an experiment's folder was named, to go on with it
	}
	return f.runExperiment(cmd, catalog, spec, home, []string{"batch", ref})
}

// resolveNames decides what the typed agents and layouts mean, and warns of ambiguous names in a user's spec.
func (f *batchFlags) resolveNames(r *resolver, spec experiments.Spec) {
	r.batchAgents(f.agents)
	r.batchLayouts(f.layouts)
	if len(f.agents) > 0 {
		spec.Agents = nil
	}
	if len(f.layouts) > 0 {
		spec.Layouts = nil
	}
	if path := spec.OwnFile(); path != "" {
		r.noteSpecNamesakes(path, slices.Concat(spec.Agents, spec.Versus, spec.Opponents), spec.Layouts)
	}
}

// apply lets the flags override the spec that ref names.
func (f *batchFlags) apply(flags *pflag.FlagSet, catalog games.Catalog, spec experiments.Spec, ref string) (_ experiments.Spec, err error) {
	if slices.Contains(f.agents, "") {
		return experiments.Spec{}, input.Errorf("--agent needs a name")
	}
	if flags.Changed("agent") {
		spec = spec.WithAgents(catalog, f.agents)
		if isPreset(ref) {
			spec.Title, spec.Description = "", "" // they describe the preset's own agents
		}
	}
	if flags.Changed(games.EditionOption) {
		spec = spec.WithEdition(f.edition)
	}
	if flags.Changed("seeds") {
		if spec.Seeds, err = experiments.Seeds(append(spec.Seeds, 1)[0], f.seeds); err != nil {
			return spec, err
		}
		if spec.GamesPerPair > 0 {
			spec.GamesPerPair = 2 * f.seeds
		}
	}
	return spec, f.override(flags, &spec)
}

func isPreset(ref string) bool {
	name := strings.TrimPrefix(ref, layouts.BuiltInPrefix)
	return slices.ContainsFunc(experiments.Presets(), func(s experiments.Spec) bool { return strings.EqualFold(s.Name, name) })
}

func presetLines() string {
	var lines strings.Builder
	for _, preset := range experiments.Presets() {
		fmt.Fprintf(&lines, "\n  %-18s %s", preset.Name, preset.Title)
	}
	return lines.String()
}

// completePresets offers the presets that fit, and otherwise spec files.
func completePresets(_ *cobra.Command, args []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, preset := range experiments.Presets() {
		if strings.HasPrefix(preset.Name, typed) {
			offers = append(offers, preset.Name+"\t"+preset.Title)
		}
	}
	if offers == nil {
		return []string{"toml"}, cobra.ShellCompDirectiveFilterFileExt
	}
	return offers, cobra.ShellCompDirectiveDefault
}

// completeInSpec offers the agents, or the layouts, of the named experiment's game.
func completeInSpec(catalog games.Catalog, ofLayouts bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (offers []string, _ cobra.ShellCompDirective) {
		spec, _ := experiments.Find(cmp.Or(append(args, "")...))
		game, err := catalog.Find(spec.Game)
		if err != nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		if ofLayouts {
			return layoutCompletions(game.Info()), cobra.ShellCompDirectiveDefault
		}
		for _, agent := range game.Info().Agents {
			if agent.Name != games.Human {
				offers = append(offers, agent.Name+"\t"+agent.Summary)
			}
		}
		return offers, cobra.ShellCompDirectiveDefault
	}
}
