package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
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
		Long: `Run every agent of an experiment on every layout, option and seed, and write a
report with the plots. Each run is saved as it ends, so the same command runs
only what is missing.

Presets:` + presetLines(),
		Example: `  frontier batch pacman-search
  frontier batch pacman-search --layout mine.lay --layout yours.lay --out results/ours
  frontier batch pacman-search --layout generated:dots=5 --seeds 30 --out results/random
  frontier batch pacman-search --agent submissions/ --out results/class
  frontier batch weights.toml --shard 2/8`,
		Args: func(_ *cobra.Command, args []string) error {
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
	flags.StringArrayVar(&f.agents, "agent", nil, "run this `agent`, or a folder or pattern of submissions, in place of the spec's agents; repeat for more")
	flags.IntVar(&f.seeds, "seeds", 0, "play each combination under this many seeds (default: as the spec says, or 1)")
	flags.StringVar(&f.edition, games.EditionOption, "", "play by the rules of this `year` of the course (default: as the spec says, else as the course's folder or the agents' files do)")
	f.declare(flags)
	_ = cmd.RegisterFlagCompletionFunc("agent", completeInSpec(catalog, false))
	_ = cmd.RegisterFlagCompletionFunc("layout", completeInSpec(catalog, true))
	return cmd
}

func (f *batchFlags) run(cmd *cobra.Command, catalog games.Catalog, ref string) error {
	spec, err := f.spec(cmd.Flags(), ref)
	if err != nil {
		return err
	}
	home := ""
	if _, err := os.Stat(filepath.Join(ref, "spec.toml")); err == nil && !isPreset(ref) {
		home = ref // an experiment's folder was named, to go on with it
	}
	return f.conduct(cmd, catalog, spec, home, []string{"batch", ref})
}

// spec finds the experiment and lets the flags override it.
func (f *batchFlags) spec(flags *pflag.FlagSet, ref string) (experiments.Spec, error) {
	if slices.Contains(f.agents, "") {
		return experiments.Spec{}, input.Errorf("--agent needs a name")
	}
	spec, err := experiments.Find(ref)
	if err != nil {
		return spec, err
	}
	if flags.Changed("agent") {
		if spec.Agents = f.agents; isPreset(ref) {
			spec.Title, spec.Description = "", "" // they speak of other agents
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
	return slices.ContainsFunc(experiments.Presets(), func(s experiments.Spec) bool { return strings.EqualFold(s.Name, ref) })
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
func completeInSpec(catalog games.Catalog, layouts bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (offers []string, _ cobra.ShellCompDirective) {
		spec, _ := experiments.Find(cmp.Or(append(args, "")...))
		game, err := catalog.Find(spec.Game)
		if err != nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		if layouts {
			for _, layout := range game.Info().Layouts {
				offers = append(offers, layout.Name+"\t"+layout.Summary)
			}
			return offers, cobra.ShellCompDirectiveDefault
		}
		for _, agent := range game.Info().Agents {
			if agent.Name != games.Human {
				offers = append(offers, agent.Name+"\t"+agent.Summary)
			}
		}
		return offers, cobra.ShellCompDirectiveDefault
	}
}
