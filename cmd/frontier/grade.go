package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
)

// gradeFlags are the flags of frontier grade.
type gradeFlags struct {
	out, edition, autograder, format, shard string
	jobs                                    int
	retry, print                            bool
}

const gradescopeFormat = "gradescope"

var gradeFormats = []string{"csv", gradescopeFormat}

func gradeCommand(catalog games.Catalog) *cobra.Command {
	var f gradeFlags
	cmd := &cobra.Command{
		Use:   "grade RUBRIC SUBMISSIONS",
		Short: "Mark a class's download, and write the grade sheet and feedback",
		Long: `Mark every submission in a folder or an archive, as it comes from Moodle, Canvas
or GitHub Classroom, or with a folder for each student. It writes grades.csv, a
page of feedback for each student, a report on the class, and roster.csv, in
which you can correct a student's name or file.

A mark is left empty where the student may not be at fault; the column "note"
says why. You can stop at any time, and the same command then does only what is
missing or has changed.

RUBRIC is a TOML file of your own, or one of these:
  ` + strings.Join(experiments.RubricNames(), "\n  "),
		Example: `  frontier grade pacman-search download.zip
  frontier grade pacman-search --edition 2021 --print > mine.toml
  frontier grade mine.toml submissions/ --out grades
  frontier grade cs188-search download.zip --autograder my-copy/search
  frontier grade mine.toml one-student/ --format gradescope --out results`,
		Args: func(cmd *cobra.Command, args []string) error {
			if f.print {
				return arguments(1, 1)(cmd, args)
			}
			return arguments(2, 2)(cmd, args)
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return experiments.RubricNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, catalog, args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "keep the grades in this `folder` (default: results/RUBRIC-grades)")
	flags.StringVar(&f.edition, games.EditionOption, "", "mark the assignment of this `year` (default: the rubric's, or the latest)")
	flags.StringVar(&f.autograder, "autograder", "", "the `folder` with your own copy of a CS188 project, whose tests give the marks")
	flags.StringVar(&f.format, "format", "csv", "the `format`: csv, or gradescope, which treats SUBMISSIONS as one student's and also writes results.json")
	flags.IntVar(&f.jobs, "jobs", 0, "play this many games at once (default: one for each core)")
	flags.StringVar(&f.shard, "shard", "", "do only part `I/N` of the work, such as 2/8; then run without this flag to join the parts")
	flags.BoolVar(&f.retry, "retry", false, "play and check again whatever had a fault or an error")
	flags.BoolVar(&f.print, "print", false, "print the rubric, to copy and change, and mark nobody")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(gradeFormats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *gradeFlags) run(cmd *cobra.Command, catalog games.Catalog, args []string) error {
	rubric, err := experiments.FindRubric(args[0], f.edition)
	if err != nil {
		return err
	}
	if f.print {
		_, err := io.WriteString(cmd.OutOrStdout(), rubric.Text)
		return err
	}
	if f.autograder != "" && !rubric.UsesAutograder() {
		return input.Errorf("--autograder has no effect, as no criterion of %s is marked by one; leave it out", args[0])
	}
	rubric.Autograder = cmp.Or(f.autograder, rubric.Autograder)
	settings, err := f.settings(cmd)
	if err != nil {
		return err
	}
	forGradescope := strings.EqualFold(f.format, gradescopeFormat)
	dir := cmp.Or(f.out, grading.DefaultFolder(rubric))
	if err := reports.CheckGradesFolder(dir, forGradescope); err != nil {
		return err
	}
	job, err := grading.Prepare(catalog, grading.Request{Rubric: rubric, Submissions: args[1], Folder: dir, Single: forGradescope})
	if err != nil {
		return err
	}
	for _, warning := range job.Warnings {
		warner(cmd)(warning)
	}
	grades, err := runWithMeters(cmd, job, settings)
	switch {
	case errors.Is(err, context.Canceled):
		cmd.PrintErrf("What is done is saved in %s, but no grades are written. Run the same command again to resume.\n", input.Printable(dir))
		return err
	case err != nil:
		return err
	case grades == nil:
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Shard %v is done. Once all are, run this without --shard to write the grades.\n", settings.Shard)
		return err
	}
	warnings, err := reports.SaveGrades(grades, forGradescope)
	for _, warning := range append(grades.Warnings, warnings...) {
		warner(cmd)(warning)
	}
	if err != nil {
		return err
	}
	return printGrades(cmd.OutOrStdout(), grades, forGradescope)
}

func (f *gradeFlags) settings(cmd *cobra.Command) (settings grading.Settings, err error) {
	settings = grading.Settings{Jobs: f.jobs, Retry: f.retry}
	switch {
	case !slices.Contains(gradeFormats, strings.ToLower(f.format)):
		err = input.Unknown("format", f.format, gradeFormats)
	case cmd.Flags().Changed("jobs") && (f.jobs < 1 || f.jobs > mostJobs):
		err = input.Errorf("--jobs must be from 1 to %d, not %d", mostJobs, f.jobs)
	case cmd.Flags().Changed("shard"):
		settings.Shard, err = experiments.ParseShard(f.shard)
	}
	return settings, err
}

// runWithMeters shows a progress bar for each stage of a job.
func runWithMeters(cmd *cobra.Command, job *grading.Job, settings grading.Settings) (*grading.Grades, error) {
	var meter *batchMeter
	closeMeter := func() {
		if meter != nil {
			meter.close()
		}
	}
	defer closeMeter()
	settings.Stage = func(name string) func(experiments.Progress) {
		closeMeter()
		meter = newBatchMeter(cmd.ErrOrStderr(), name)
		return meter.update
	}
	return job.Run(cmd.Context(), settings)
}

func printGrades(w io.Writer, g *grading.Grades, forGradescope bool) error {
	const mostRows, mostFaults = 40, 5
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n%s\n", reports.GradesTitle(g), tableText(reports.GradesTable(g, false), mostRows, terminalWidth(w)))
	faults := reports.CommonestFaults(g, mostFaults)
	if len(g.Students) > 1 && len(faults) > 0 {
		out.WriteString("The commonest faults:\n")
		for _, fault := range faults {
			fmt.Fprintf(&out, "  %13s  %s\n", text.Plural(len(fault.Students), "student"), strings.TrimPrefix(fault.Criterion+": "+fault.Name, ": "))
		}
		out.WriteString("\n")
	}
	files := [][2]string{{"Grades:", reports.GradesFile}, {"Feedback:", reports.FeedbackFolder}, {"Report:", reports.ClassReport}, {"Roster:", "roster.csv"}}
	if forGradescope {
		files = append(files, [2]string{"Gradescope:", reports.GradescopeFile})
	}
	for _, file := range files {
		fmt.Fprintf(&out, "%-11s %s\n", file[0], filepath.Join(g.Folder, file[1]))
	}
	_, err := io.WriteString(w, input.Printable(out.String()))
	return err
}
