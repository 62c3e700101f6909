package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// printBatch prints the tables that suit the results, and where the report is.
func printBatch(w io.Writer, results *experiments.Results, report string) error {
	const mostRows = 60
	var parts []string
	width := terminalWidth(w)
	if !reports.IsContest(results) {
		parts = append(parts, tableText(reports.Table(results), mostRows, width))
	}
	standings := results.Standings()
	if reports.HasStandings(results) {
		key := ansi.Wordwrap(reports.LeaderboardKey(results), 80, "")
		parts = append(parts, tableText(reports.Leaderboard(results, standings), len(standings), width)+key+"\n")
	}
	if results.LeftOut != nil {
		parts = append(parts, "Left out:\n"+tableText(reports.LeftOutTable(results), len(results.LeftOut), width))
	}
	if columns := reports.Differences(results, standings); columns != nil {
		what := "score"
		if curve := results.RankedBy(); curve != "" {
			what = "mean " + input.Printable(curve)
		}
		parts = append(parts, "Differences in "+what+", paired by seed:\n"+tableText(columns, mostRows, width))
	}
	edition := ""
	if years := experiments.Editions(results.Cells); years != nil {
		edition = "Edition: " + input.Printable(strings.Join(years, ", ")) + "\n"
	}
	_, err := fmt.Fprintf(w, "%s\n%sReport: %s\n", strings.Join(parts, "\n"), edition, input.Printable(report))
	return err
}

// printShard says where a shard's runs are, and how to join them with the others'.
func printShard(cmd *cobra.Command, results *experiments.Results, shard experiments.Shard, runs int) error {
	for _, warning := range results.Warnings {
		warn(cmd.ErrOrStderr(), "%s", warning)
	}
	dir := results.Folders[0].Path
	join := input.ShellLine([]string{"frontier", "report", filepath.Dir(dir)})
	_, total := results.Count()
	_, err := fmt.Fprint(cmd.OutOrStdout(), input.Printable(fmt.Sprintf("Shard %v is done: %d of %d runs, in %s\nOnce all are: %s\n", shard, runs, total, dir, join)))
	return err
}
