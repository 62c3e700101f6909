package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// reportCommand needs no game: a folder of results describes itself.
func reportCommand(catalog games.Catalog) *cobra.Command {
	var options reports.Options
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Write the report of an experiment again",
		Long: `Write the report of a batch or a tournament again, without playing anything. It
warns if games are missing, or if a layout or a submission has changed since.
Several folders of one game are joined, with the shards inside them. A game that
two of them have counts once.

Formats, and where they go without --out:
  html   one page: report.html
  svg    a file for each figure, in figures/
  png    the same, 1,680 pixels wide
  pdf    the same, cropped for LaTeX, and the whole page as report.pdf;
         --out FILE.pdf writes only the page
  csv    a row for each game and agent: report.csv; for a tournament or a class,
         also a row for each agent: standings.csv

They go in the folder, or in the working directory if you name several.
png and pdf need Chrome, Chromium or Edge. If yours is not found, put its path in
the environment variable FRONTIER_BROWSER.`,
		Example: `  frontier report results/pacman-search
  frontier report results/pacman-search --format svg --out figures
  frontier report results/pacman-search --format pdf
  frontier report results/monday results/tuesday --format csv --out -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return input.Errorf("report takes a folder that frontier batch has written, as in `frontier report results/pacman-search`")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(cmd *cobra.Command, dirs []string) error { return writeReport(cmd, catalog, dirs, options) },
	}
	formats := []string{string(reports.HTML), string(reports.SVG), string(reports.CSV), string(reports.PNG), string(reports.PDF)}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar((*string)(&options.Format), "format", "",
		"the `format`: html (the default), svg, png, pdf or csv")
	cmd.Flags().StringVar(&options.Path, "out", "", "write to this `path`: a file, a folder, or - for standard output")
	addEChartsFlag(cmd.Flags(), &options.ECharts)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func writeReport(cmd *cobra.Command, catalog games.Catalog, dirs []string, options reports.Options) error {
	results, err := experiments.Load(dirs...)
	if err != nil {
		return err
	}
	results.FillImpliedOptions(catalog)
	results.SpellCommands(catalog)
	runs, _ := results.Count()
	defer collectSeldom(runs)()
	options.Warn = warner(cmd)
	var paths []string
	if options.Path == "-" || options.Path == "/dev/stdout" {
		err = reports.Write(cmd.Context(), cmd.OutOrStdout(), results, options)
	} else {
		paths, err = reports.Save(cmd.Context(), results, options)
	}
	if err != nil {
		return err
	}
	printNotices(cmd, results)
	for _, path := range paths {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), input.Printable(path)); err != nil {
			return err
		}
	}
	return nil
}

func addEChartsFlag(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "echarts", "", "put this `file`, an echarts.min.js, in the page in place of the built-in one")
	_ = cobra.MarkFlagFilename(flags, "echarts", "js") // fails only for a flag that is not there
}

func warner(cmd *cobra.Command) func(string) {
	return func(warning string) { warn(cmd.ErrOrStderr(), "%s", warning) }
}

func printNotices(cmd *cobra.Command, results *experiments.Results) {
	for _, notice := range reports.Notices(results) {
		warn(cmd.ErrOrStderr(), "%s", notice)
	}
}
