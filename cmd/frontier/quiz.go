package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/exam"
	"github.com/frontier/frontier/tui"
)

// quizFlags are the flags of quiz beside those that set up a match.
type quizFlags struct {
	questions, sheets int
	asText, exam      bool
	out               string
}

func quizCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quiz GAME",
		Short: "Predict an algorithm's next step, or sit an exam, and have each answer explained",
		Long: `Predict an algorithm's next step, and have each answer explained. With --exam,
work out whole problems, on the screen or on sheets.

Anyone who knows an exam's seed can print its solutions. So without --seed, the
sheets of --print and --out get a random seed, which only the solutions show.`,
		Example: `  frontier quiz textbook --seed 20231234
  frontier quiz textbook --lens tree
  frontier quiz textbook --layout exam.txt --agent ucs:goal=generation
  frontier quiz pacman --lens belief --questions 5 --print
  frontier quiz textbook --exam --agent astar:ties=alphabetical
  frontier quiz textbook --exam --seeds 30 --out exam.pdf`,
	}
	var f quizFlags
	flags := cmd.PersistentFlags()
	flags.IntVar(&f.questions, "questions", 8, "ask at most this many questions")
	flags.BoolVar(&f.asText, "print", false, "print the questions and then the answers as plain text")
	flags.BoolVar(&f.exam, "exam", false, "ask for whole answers, as an exam does; the game is then textbook")
	flags.StringVar(&f.out, "out", "", "write the exam to this .html or .pdf `file`, and its worked solution beside it")
	flags.IntVar(&f.sheets, "seeds", 1, "with --print or --out, set this many different exams of about equal difficulty")
	_ = cobra.MarkFlagFilename(flags, "out", "html", "pdf") // fails only for a flag that is not there
	return gameCommand{lens: true, runAsked: f.run}.attach(cmd, catalog)
}

// withExamGame adds the game that has exams to `quiz --exam` if that names none.
func withExamGame(root *cobra.Command, catalog games.Catalog, args []string) []string {
	if !slices.Contains(args, "--exam") {
		return args
	}
	cmd, _, _ := root.Find(args)
	game := slices.IndexFunc(catalog, func(g games.Game) bool { return exam.Offered(g.Info()) })
	if cmd == nil || cmd.Name() != "quiz" || game < 0 {
		return args
	}
	return append(slices.Clip(args), catalog[game].Info().Name)
}

func (f *quizFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case !f.exam && (given("out") || given("seeds")):
		return input.Errorf("--out and --seeds are for an exam; add --exam")
	case f.exam && given("questions"):
		return input.Errorf("an exam takes no --questions; choose its problems with --lens or --layout")
	case f.asText && given("out"):
		return input.Errorf("--print writes text here, and --out writes files; choose one")
	case given("seeds") && !f.asText && !given("out"):
		return input.Errorf("--seeds sets several sheets, for --print or --out; on the screen, choose one with --seed")
	}
	return nil
}

func (f *quizFlags) run(cmd *cobra.Command, fixture *games.Fixture, setup games.Setup) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	if setup.Layout != "" {
		setup.Layout = fixture.Setup.Layout // a pipe has been read, and is there as text
	}
	if f.exam {
		return f.runExam(cmd, fixture.Game, setup)
	}
	setup.Lens = fixture.Lens()
	if f.asText {
		return tui.PrintQuiz(cmd.Context(), cmd.OutOrStdout(), fixture.Game, setup, f.questions)
	}
	screen, err := tui.Quiz(fixture.Game, setup, f.questions)
	if err != nil {
		return err
	}
	return show(cmd, screen, "`frontier quiz "+fixture.Info.Name+" --print`, which prints the questions and their answers")
}

func (f *quizFlags) runExam(cmd *cobra.Command, game games.Game, setup games.Setup) (err error) {
	var files exam.Files
	toFiles := cmd.Flags().Changed("out")
	if toFiles {
		if files, err = exam.FilesAt(f.out); err != nil {
			return err
		}
	}
	setter, err := exam.NewSetter(cmd.Context(), game, setup)
	if err != nil {
		return err
	}
	// Anyone can print the solutions of a seed, so sheets to hand out never get the default one.
	if (toFiles || f.asText) && setter.IsGenerated() && !cmd.Flags().Changed("seed") {
		if err := files.CheckUnused(); err != nil {
			return err
		}
		setup.Seed = randomSeed()
	}
	sheets, err := setter.Sheets(cmd.Context(), setup.Seed, f.sheets)
	if err != nil {
		return err
	}
	if repeats := exam.Repeats(sheets); repeats > 0 {
		warn(cmd.ErrOrStderr(), "warning: %d of the sheets repeat an earlier one; choose a larger layout, or another --seed", repeats)
	}
	switch {
	case f.asText:
		return exam.Print(cmd.OutOrStdout(), sheets)
	case !toFiles:
		return show(cmd, tui.Exam(game, setup), "`frontier quiz --exam --print`, which prints the sheet and its worked solution")
	}
	if err := files.Save(cmd.Context(), sheets); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", input.Printable(files.Sheets), input.Printable(files.Solutions))
	return err
}
