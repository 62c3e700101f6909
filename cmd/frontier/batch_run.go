package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

const mostJobs = 4096

// runFlags are the flags that frontier batch and frontier tournament share.
type runFlags struct {
	out, echarts, shard string
	layouts             []string
	jobs                int
	seed                int64
	maxSteps, maxNodes  int
	timeLimit           time.Duration
	prune, retry        bool
}

func (f *runFlags) declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.layouts, "layout", nil, "play on this `layout`: a name, a file, a typed maze, a folder or a pattern in quotes; repeat for more")
	flags.Int64Var(&f.seed, "seed", 1, "the first seed")
	flags.IntVar(&f.maxSteps, "max-steps", 0, "end a game after this many steps (default: the spec's limit, else the game's)")
	flags.IntVar(&f.maxNodes, "max-nodes", 0, "the most nodes that one decision may expand (default: the spec's limit, else the game's)")
	flags.Var((*seconds)(&f.timeLimit), "time-limit", "the most processor time that one decision may take, such as 500ms or 2s; ten times as much may pass on the clock")
	flags.StringVar(&f.out, "out", "", "keep the results in this `folder` (default: results/ and the experiment's name)")
	flags.IntVar(&f.jobs, "jobs", 0, "play this many games at once (default: one for each core)")
	flags.StringVar(&f.shard, "shard", "", "play only part `I/N` of the games, such as 2/8, in the subfolder shard-I-of-N; frontier report joins the parts")
	flags.BoolVar(&f.retry, "retry", false, "play again the games in which an agent had a fault or an error")
	flags.BoolVar(&f.prune, "prune", false, "allow dropping agents or layouts that the folder has; their results move to earlier.jsonl")
	addEChartsFlag(flags, &f.echarts)
	_ = cobra.MarkFlagDirname(flags, "out") // it fails only for a flag that is not there
}

// override checks the flags, and lets them replace what a spec says.
func (f *runFlags) override(flags *pflag.FlagSet, spec *experiments.Spec) (err error) {
	for name, n := range map[string]int{"jobs": f.jobs, "max-steps": f.maxSteps, "max-nodes": f.maxNodes} {
		if flags.Changed(name) && n < 1 {
			return input.Errorf("--%s must be 1 or more, not %d", name, n)
		}
	}
	switch {
	case f.jobs > mostJobs:
		return input.Errorf("--jobs must be at most %d, not %d", mostJobs, f.jobs)
	case slices.Contains(f.layouts, ""):
		return input.Errorf("--layout needs a name")
	}
	if len(f.layouts) > 0 {
		spec.Layouts = f.layouts
	}
	spec.MaxSteps = cmp.Or(f.maxSteps, spec.MaxSteps)
	spec.MaxNodes = cmp.Or(f.maxNodes, spec.MaxNodes)
	if flags.Changed("time-limit") {
		spec.TimeLimit = f.timeLimit
	}
	if flags.Changed("seed") {
		spec.Seeds, err = experiments.Seeds(f.seed, max(len(spec.Seeds), 1))
	}
	return err
}

// runExperiment runs an experiment and reports on it. Home is its folder if --out names none,
// and may be empty. Words are the command's name and arguments.
func (f *runFlags) runExperiment(cmd *cobra.Command, catalog games.Catalog, spec experiments.Spec, home string, words []string) (err error) {
	settings := experiments.Settings{Jobs: f.jobs, Prune: f.prune, Retry: f.retry, Command: commandWords(cmd.Flags(), words)}
	if cmd.Flags().Changed("shard") {
		if settings.Shard, err = experiments.ParseShard(f.shard); err != nil {
			return err
		}
	}
	dir := cmp.Or(f.out, home, spec.DefaultFolder())
	batch, err := experiments.PrepareIn(catalog, spec, dir, nil)
	if err != nil {
		return err
	}
	defer collectSeldom(batch.Total())()
	sharded := settings.Shard.Count > 0
	if sharded && filepath.Base(dir) != settings.Shard.Folder() {
		dir = filepath.Join(dir, settings.Shard.Folder())
	}
	options := reports.Options{ECharts: f.echarts, Warn: warner(cmd)}
	if err := options.Check(dir); err != nil {
		return err
	}
	early := batch.Results().Warnings // such as who is left out, which is worth knowing before an hour's games
	for _, warning := range early {
		warn(cmd.ErrOrStderr(), "%s", strings.ReplaceAll(warning, "\n", " "))
	}
	meter := newBatchMeter(cmd.ErrOrStderr(), batch.Name())
	settings.Progress = meter.update
	results, err := batch.Run(cmd.Context(), dir, settings)
	meter.close()
	switch {
	case err == nil && sharded:
		results.Warnings = results.Warnings[len(early):]
		return printShard(cmd, results, settings.Shard, meter.latest.Total)
	case err == nil:
		meter.setStatus("Drawing the report…")
		var paths []string
		paths, err = reports.Save(cmd.Context(), results, options)
		meter.setStatus("")
		if err == nil {
			results.Warnings = results.Warnings[len(early):]
			printNotices(cmd, results)
			return printBatch(cmd.OutOrStdout(), results, paths[0])
		}
	}
	if errors.Is(err, context.Canceled) && results != nil {
		cmd.PrintErrf("%d of %d runs are saved in %s. Run the same command again to resume.\n", meter.latest.Done, meter.latest.Total, input.Printable(dir))
	}
	return err
}

// commandWords returns the command, less the flags that do not bear on its results.
func commandWords(flags *pflag.FlagSet, start []string) []string {
	words := append([]string{"frontier"}, start...)
	listed := map[pflag.SliceValue]bool{} // two flags may add to one list
	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || slices.Contains([]string{"jobs", "prune", "retry", "echarts", "ascii", "theme"}, flag.Name) {
			return
		}
		switch value := flag.Value.(type) {
		case pflag.SliceValue:
			if listed[value] {
				return
			}
			listed[value] = true
			for _, item := range value.GetSlice() {
				words = append(words, "--"+flag.Name, item)
			}
		case *optionFlag:
			words = append(words, "--"+flag.Name+"="+value.setup.Options[flag.Name])
		default:
			words = append(words, "--"+flag.Name, value.String())
		}
	})
	return words
}
