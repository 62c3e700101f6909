package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui"
)

func solveCommand(catalog games.Catalog) *cobra.Command {
	var asked games.Setup
	var agent string
	cmd := &cobra.Command{
		Use:   "solve BOARD.json",
		Short: "Solve a RoPaSci puzzle, in the course's output format",
		Long: `Solve a RoPaSci puzzle, and print the solution in the course's format, where every
line but the actions begins with #.

The default agent finds a shortest solution. If time runs out first, it prints the
best that it has found, and how much longer than the shortest that may be. Your
own search package is run as the course runs it, and its solution is checked and
timed. If there is no solution, the exit status is 1.`,
		Example: `  frontier solve board.json
  frontier solve board.json --agent bfs
  frontier solve board.json --agent search/
  frontier solve "generated:upper=4,lower=9" --seed 3`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSetupFlags(cmd, &asked); err != nil {
				return err
			}
			asked.Agents = []string{agent}
			fixture, err := preparePuzzle(cmd, catalog, args[0], asked)
			if err != nil {
				return err
			}
			printText := agentPrinter(cmd)
			lines, err := fixture.Solve(cmd.Context(), func(text string) { printText(0, text) })
			if len(lines) > 0 {
				_, printed := fmt.Fprintln(cmd.OutOrStdout(), input.Printable(strings.Join(lines, "\n")))
				if _, unsolved := errors.AsType[*games.Quit](err); unsolved {
					err = errors.New("no solution")
				}
				err = errors.Join(err, printed)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&agent, "agent", "", "the `agent` that searches, with options after a colon, or your own search package (default: shortest)")
	flags.Int64Var(&asked.Seed, "seed", 1, "the seed of a generated board")
	flags.IntVar(&asked.MaxNodes, "max-nodes", 0, "the most nodes that a search may expand (default: the game's limit)")
	flags.Var((*seconds)(&asked.TimeLimit), "time-limit", "how long to search, such as 2s (default: within the course's 30 seconds)")
	return cmd
}

// preparePuzzle loads a board, for the agents, the seed and the limits that were asked for.
func preparePuzzle(cmd *cobra.Command, catalog games.Catalog, board string, asked games.Setup) (*games.Fixture, error) {
	game, err := catalog.Puzzler()
	if err != nil {
		return nil, err
	}
	setup, err := game.PuzzleSetup(board)
	if err != nil {
		return nil, err
	}
	setup.Agents = asked.Agents
	setup.Seed = asked.Seed
	setup.MaxNodes = asked.MaxNodes
	setup.TimeLimit = asked.TimeLimit
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		return nil, err
	}
	printWarnings(cmd, fixture.Warnings())
	return fixture, nil
}

// verifier checks one written solution.
type verifier struct {
	seed        int64
	limit       seconds
	json, watch bool
	record      string
}

// verdict is what `verify --json` prints.
type verdict struct {
	Format   int          `json:"format"`
	Valid    bool         `json:"valid"`
	Turns    int          `json:"turns"`              // of an invalid solution, those that were legal
	Optimum  *int         `json:"optimum,omitempty"`  // if it was quick to know
	AtLeast  int          `json:"at_least,omitempty"` // if it was not
	Error    *games.Fault `json:"error,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
}

func verifyCommand(catalog games.Catalog) *cobra.Command {
	v := verifier{limit: seconds(3 * time.Second)}
	cmd := &cobra.Command{
		Use:   "verify BOARD.json [SOLUTION]",
		Short: "Check a solution of a RoPaSci puzzle, as the course's checker does",
		Long: `Check a solution of a RoPaSci puzzle. It is read from the file SOLUTION, or else
from standard input.

For a valid solution, this says how much longer it is than the shortest. For an
invalid one, it names the turn, the token and the rule of the first error, and
the exit status is 1.`,
		Example: `  python -m search board.json | frontier verify board.json
  frontier verify board.json solution.txt --watch`,
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return v.run(cmd, catalog, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&v.watch, "watch", false, "show the solution on the board, up to its first error")
	flags.StringVar(&v.record, "record", "", "save the solution as a record in this `file`, for frontier replay")
	flags.BoolVar(&v.json, "json", false, "print the verdict as one JSON object")
	flags.Var(&v.limit, "time-limit", "how long to search for the optimum")
	flags.Int64Var(&v.seed, "seed", 1, "the seed of a generated board")
	return cmd
}

func (v *verifier) run(cmd *cobra.Command, catalog games.Catalog, args []string) error {
	if v.limit < 0 {
		return input.Errorf("the time limit must be positive, not %v", time.Duration(v.limit))
	}
	fixture, err := preparePuzzle(cmd, catalog, args[0], games.Setup{Seed: v.seed})
	if err != nil {
		return err
	}
	name, text, err := readSolution(cmd, args[1:])
	if err != nil {
		return err
	}
	puzzle := fixture.Rules.(games.Puzzle)
	verification := puzzle.Verify(text)
	printWarnings(cmd, verification.Warnings)
	if err := v.recordAndWatch(cmd, fixture, name, verification); err != nil {
		return err
	}
	out := verdict{Format: 1, Valid: verification.Fault == nil, Turns: len(verification.Actions), Error: verification.Fault, Warnings: verification.Warnings}
	if out.Valid {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Duration(v.limit))
		defer cancel()
		if fewest, exact := puzzle.Fewest(ctx); exact || fewest == out.Turns {
			out.Optimum = &fewest
		} else {
			out.AtLeast = fewest
		}
	}
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case v.json:
		err = printJSON(cmd.OutOrStdout(), out)
	default:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), input.Printable(out.sentence()))
	}
	if !out.Valid {
		return errors.Join(fmt.Errorf("%s is not a valid solution", name), err)
	}
	return err
}

func readSolution(cmd *cobra.Command, files []string) (name, text string, err error) {
	if len(files) > 0 && files[0] != "-" {
		text, err = input.ReadFile(files[0], games.MaxSolutionSize)
		return files[0], text, err
	}
	if term.IsTerminal(int(os.Stdin.Fd())) && len(files) == 0 {
		return "", "", input.Errorf("name the solution's file or pipe the solution in; to type it here, name -")
	}
	const stdin = "standard input"
	text, err = input.Read(stdin, cmd.InOrStdin(), games.MaxSolutionSize)
	return stdin, text, err
}

// recordAndWatch records and shows the solution, if that was asked for.
func (v *verifier) recordAndWatch(cmd *cobra.Command, fixture *games.Fixture, name string, verification games.Verification) error {
	if !v.watch && v.record == "" {
		return nil
	}
	record, err := fixture.RecordSolution(cmd.Context(), filepath.Base(name), verification)
	if err == nil && v.record != "" {
		err = record.Save(v.record)
	}
	if err != nil || !v.watch {
		return err
	}
	// The solution may have come through a pipe, so standard input need not be the keyboard.
	return showIf(true, cmd, tui.Replay(record), "--record FILE, and then `frontier replay FILE`")
}

func (v verdict) sentence() string {
	turns := text.Plural(v.Turns, "turn")
	switch e := v.Error; {
	case e != nil && e.Line > 0:
		return fmt.Sprintf("invalid: %s (line %d, rule %s)", e.Why, e.Line, e.Rule)
	case e != nil:
		return fmt.Sprintf("invalid: %s (rule %s)", e.Why, e.Rule)
	case v.Optimum == nil:
		return fmt.Sprintf("valid: %s, at most %d above the optimum, which is at least %d and was not quick to find", turns, v.Turns-v.AtLeast, v.AtLeast)
	case *v.Optimum == v.Turns:
		return fmt.Sprintf("valid: %s, which is optimal", turns)
	}
	return fmt.Sprintf("valid: %s, %d above the optimum of %d", turns, v.Turns-*v.Optimum, *v.Optimum)
}
