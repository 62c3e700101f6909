package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui"
)

func exportCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export (GAME | -- COMMAND)",
		Short: "Write a step as a figure, or many as a page that works offline",
		Example: `  frontier export pacman --layout medium --step 40 --out maze.svg
  frontier export textbook --step 5 --show tree --bare --out tree.pdf
  frontier export textbook --agent alphabeta --break cut --out cut.png
  frontier export pacman --agent bfs --steps 0-200 --out bfs.html
  frontier export --source --out puzzle.html -- python puzzle.py 724506831`,
	}
	var e exporter
	flags := cmd.PersistentFlags()
	flags.StringVar(&e.options.Path, "out", "", "the `file` to write: .svg, .png or .pdf for a figure, or .html for a page")
	flags.IntVar(&e.selection.Step, "step", 0, "the step to draw or to begin at, as numbered by frontier trace")
	flags.StringVar(&e.steps, "steps", "", "the `range` of a page, such as 10-200, or 10- for all from there (default: to the end of the decision)")
	flags.StringVar(&e.selection.Break, "break", "", "go on to a `breakpoint` first, as frontier step does")
	flags.StringVar(&e.selection.Rival, "compare", "", "show a second `agent` beside the first, on the same problem")
	flags.StringSliceVar(&e.parts, "show", nil, "the `parts` to draw, among board, tree, table and code (default: those that suit the lens)")
	flags.BoolVar(&e.options.Bare, "bare", false, "leave out a figure's title, sentence and counts")
	flags.BoolVar(&e.options.Source, "source", false, "include a Python program's source, and on a page its variables")
	e.wanted = addWatchFlag(cmd)
	_ = cmd.RegisterFlagCompletionFunc("show", cobra.FixedCompletions(export.PartNames, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return acceptProgram(gameCommand{lens: true, run: e.run}.attach(cmd, catalog), catalog, connectToTrace, e.run)
}

// exporter holds the flags of `frontier export`.
type exporter struct {
	options   export.Options
	selection tui.Selection
	steps     string
	parts     []string
	wanted    *string
}

func (e *exporter) run(cmd *cobra.Command, fixture *games.Fixture) error {
	if err := e.readFlags(cmd); err != nil {
		return err
	}
	if err := e.options.Ready(); err != nil {
		return err
	}
	document, warnings, err := tui.Steps(cmd.Context(), fixture, e.selection)
	for _, warning := range warnings {
		warn(cmd.ErrOrStderr(), "warning: %s", warning)
	}
	if err != nil {
		return err
	}
	saved, err := export.Save(cmd.Context(), document, e.options)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), input.Printable(saved.Sentence(e.options.Path)))
	return err
}

func (e *exporter) readFlags(cmd *cobra.Command) (err error) {
	e.selection.Watch = *e.wanted
	for _, part := range e.parts {
		e.options.Parts = append(e.options.Parts, export.Part(part))
	}
	ranged := cmd.Flags().Changed("steps")
	switch {
	case e.options.Path == "":
		return input.Errorf("name the file to write, as in --out step.svg or --out steps.html")
	case e.selection.Step < 0:
		return input.Errorf("--step must be at least 0, not %d", e.selection.Step)
	case ranged && cmd.Flags().Changed("step"):
		return input.Errorf("give --step or --steps, not both")
	case ranged && !e.options.IsPage():
		return input.Errorf("--steps is for an .html page; a figure shows the one step that --step names")
	case ranged:
		e.selection.Step, e.selection.Last, err = export.ParseRange(e.steps)
	case e.options.IsPage():
		e.selection.Last = tui.ToTurnsEnd
	default:
		e.selection.Last = tui.OneStep
	}
	return err
}
