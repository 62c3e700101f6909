package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// batchFlags are the flags of frontier batch.
type batchFlags struct {
	out, echarts       string
	agents, layouts    []string
	jobs, seeds        int
	seed               int64
	maxSteps, maxNodes int
	timeLimit          time.Duration
	prune              bool
}

func batchCommand(catalog games.Catalog) *cobra.Command {
	var f batchFlags
	cmd := &cobra.Command{
		Use:   "batch PRESET|SPEC.toml",
		Short: "Run an experiment and write its report",
		Long: `Run every agent of an experiment on every layout, option and seed, and write a
report with the plots. Each run is saved as it ends, so the same command runs
only what is missing.

Presets:` + presetLines(),
		Example: `  frontier batch pacman-search
  frontier batch pacman-search --layout mine.lay --layout yours.lay --out results/ours
  frontier batch pacman-search --layout generated:dots=5 --seeds 30 --out results/random
  frontier batch weights.toml --jobs 4`,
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
	flags.StringArrayVar(&f.agents, "agent", nil, "run agent `A` in place of the spec's agents; repeat for more")
	flags.StringArrayVar(&f.layouts, "layout", nil, "use layout `NAME|PATH` in place of the spec's layouts; repeat for more")
	flags.IntVar(&f.seeds, "seeds", 0, "play each combination under `N` seeds (default: as the spec says, or 1)")
	flags.Int64Var(&f.seed, "seed", 1, "the first seed, `N`")
	flags.IntVar(&f.maxSteps, "max-steps", 0, "end a game after `N` steps")
	flags.IntVar(&f.maxNodes, "max-nodes", 0, "let one decision expand at most `N` nodes")
	flags.DurationVar(&f.timeLimit, "time-limit", 0, "allow one decision this `DURATION` of processor time, such as 500ms")
	flags.StringVar(&f.out, "out", "", "keep the results in folder `DIR` (default results/NAME)")
	flags.IntVar(&f.jobs, "jobs", 0, "play `N` games at once (default: one for each core)")
	flags.BoolVar(&f.prune, "prune", false, "set aside the folder's results for agents and layouts that are no longer asked for")
	addEChartsFlag(cmd, &f.echarts)
	_ = cmd.MarkFlagDirname("out") // these fail only for a flag that is not there
	_ = cmd.RegisterFlagCompletionFunc("agent", completeInSpec(catalog, false))
	_ = cmd.RegisterFlagCompletionFunc("layout", completeInSpec(catalog, true))
	return cmd
}

func (f *batchFlags) run(cmd *cobra.Command, catalog games.Catalog, ref string) error {
	spec, err := f.spec(cmd.Flags(), ref)
	if err != nil {
		return err
	}
	batch, err := experiments.Prepare(catalog, spec)
	if err != nil {
		return err
	}
	dir := cmp.Or(f.out, filepath.Join("results", batch.Name()))
	if _, err := os.Stat(filepath.Join(ref, "spec.toml")); err == nil && f.out == "" && !isPreset(ref) {
		dir = ref // an experiment's folder was named, to go on with it
	}
	options := reports.Options{ECharts: f.echarts}
	if err := options.Check(dir); err != nil {
		return err
	}
	meter := newBatchMeter(cmd.ErrOrStderr(), batch.Name())
	results, err := batch.Run(cmd.Context(), dir, experiments.Settings{
		Jobs: f.jobs, Prune: f.prune, Command: batchWords(cmd.Flags(), ref), Progress: meter.update,
	})
	meter.close()
	if err == nil {
		meter.say("Drawing the report…")
		var paths []string
		paths, err = reports.Save(cmd.Context(), results, options)
		if meter.say(""); err == nil {
			printNotices(cmd, results)
			return printBatch(cmd.OutOrStdout(), results, paths[0])
		}
	}
	if errors.Is(err, context.Canceled) && results != nil {
		done, total := results.Count()
		cmd.PrintErrf("%d of %d runs are saved in %s. Run the same command again to resume.\n", done, total, input.Printable(dir))
	}
	return err
}

// spec finds the experiment and lets the flags override it.
func (f *batchFlags) spec(flags *pflag.FlagSet, ref string) (experiments.Spec, error) {
	const mostJobs = 4096
	for name, n := range map[string]int{"jobs": f.jobs, "max-steps": f.maxSteps, "max-nodes": f.maxNodes} {
		if flags.Changed(name) && n < 1 {
			return experiments.Spec{}, input.Errorf("--%s must be 1 or more, not %d", name, n)
		}
	}
	switch {
	case f.jobs > mostJobs:
		return experiments.Spec{}, input.Errorf("--jobs must be at most %d, not %d", mostJobs, f.jobs)
	case slices.Contains(f.agents, ""), slices.Contains(f.layouts, ""):
		return experiments.Spec{}, input.Errorf("--agent and --layout each need a name")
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
	if flags.Changed("layout") {
		spec.Layouts = f.layouts
	}
	spec.MaxSteps, spec.MaxNodes = cmp.Or(f.maxSteps, spec.MaxSteps), cmp.Or(f.maxNodes, spec.MaxNodes)
	if flags.Changed("time-limit") {
		spec.TimeLimit = f.timeLimit
	}
	if flags.Changed("seed") || flags.Changed("seeds") {
		first, count := f.seed, f.seeds
		if !flags.Changed("seed") && len(spec.Seeds) > 0 {
			first = spec.Seeds[0]
		}
		if !flags.Changed("seeds") {
			count = max(len(spec.Seeds), 1)
		}
		spec.Seeds, err = experiments.Seeds(first, count)
	}
	return spec, err
}

// batchWords returns the command, less the flags that do not bear on its results.
func batchWords(flags *pflag.FlagSet, ref string) []string {
	words := []string{"frontier", "batch", ref}
	for _, name := range []string{"agent", "layout", "seeds", "seed", "max-steps", "max-nodes", "time-limit", "out"} {
		flag := flags.Lookup(name)
		if !flag.Changed {
			continue
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			words = append(words, "--"+name, value)
		}
	}
	return words
}

// printBatch prints the table of numbers, and where the report is.
func printBatch(w io.Writer, results *experiments.Results, report string) error {
	const mostRows = 60
	rows := make([]string, 1+min(len(results.Cells), mostRows))
	for _, column := range reports.Table(results) {
		cells, width := append([]string{column.Name}, column.Cells...)[:len(rows)], 0
		for _, cell := range cells {
			width = max(width, uniseg.StringWidth(cell))
		}
		for i, cell := range cells {
			if padding := strings.Repeat(" ", width-uniseg.StringWidth(cell)); column.Numeric {
				rows[i] += "  " + padding + cell
			} else {
				rows[i] += "  " + cell + padding
			}
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimPrefix(row, "  ") + "\n")
	}
	if more := len(results.Cells) - mostRows; more > 0 {
		fmt.Fprintf(&text, "and %d more rows in the report\n", more)
	}
	_, err := fmt.Fprintf(w, "%s\nReport: %s\n", text.String(), input.Printable(report))
	return err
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
