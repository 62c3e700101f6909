package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// mostRemarks is how many illegal moves and faults of one game are printed.
const mostRemarks = 20

func runCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run GAME",
		Short: "Play one game without a screen and print its result",
		Example: `  frontier run pacman --agent bfs --layout medium
  frontier run pacman --agent astar:weight=2 --layout mazes/mine.lay --json
  frontier run pacman --agent random --layout arcade --nghosts 4 --record game.jsonl`,
	}
	asJSON := cmd.PersistentFlags().Bool("json", false, "print the result as one JSON object")
	record := cmd.PersistentFlags().String("record", "", "save the game to this `file`, for frontier replay; a .pickle is in the course's own form")
	return gameCommand{saves: true, run: func(cmd *cobra.Command, fixture *games.Fixture) error {
		if err := games.CheckRecordPath(fixture.Rules, *record); err != nil {
			return err
		}
		if _, err := os.Stat(filepath.Dir(*record)); errors.Is(err, fs.ErrNotExist) {
			return input.At(*record, 0, "its folder does not exist; make it, or choose another")
		}
		match, err := fixture.Start(games.Conduct{Record: *record != "" || len(fixture.Setup.Saves) > 0, Remark: remarker(cmd, fixture), Print: printer(cmd)})
		if err != nil {
			return err
		}
		defer match.Close()
		played := match.Finish(cmd.Context())
		if played != nil && cmd.Context().Err() == nil {
			return played
		}
		var printed, saved error
		if played == nil {
			printed = printResult(cmd, fixture, match.Result(), *asJSON)
		}
		if *record != "" { // an interrupted game is saved as far as it went
			saved = match.Record().Save(*record)
		}
		paths, err := fixture.Save(match.Record())
		saved = errors.Join(saved, err)
		for _, path := range paths {
			warn(cmd.ErrOrStderr(), "kept the game in %s", path)
		}
		if saved == nil && played != nil {
			return played
		}
		return errors.Join(played, printed, saved)
	}}.attach(cmd, catalog)
}

// remarker returns a Conduct.Remark that prints the first remarks of a game.
func remarker(cmd *cobra.Command, fixture *games.Fixture) func(int, string) {
	count := 0
	return func(step int, text string) {
		if count++; count <= mostRemarks {
			warn(cmd.ErrOrStderr(), "%s %d: %s", fixture.Info.Step, step, text)
		} else if count == mostRemarks+1 {
			warn(cmd.ErrOrStderr(), "further remarks are not shown")
		}
	}
}

// printer returns a Conduct.Print that passes agents' prints to standard error.
func printer(cmd *cobra.Command) func(int, string) {
	var mu sync.Mutex
	return func(_ int, text string) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = io.WriteString(cmd.ErrOrStderr(), input.Printable(text))
	}
}

// headline is a note without its traceback, which has been printed already.
func headline(note string) string {
	first, _, _ := strings.Cut(note, "\n")
	return first
}

// printResult prints a result, and returns an error if an agent failed.
func printResult(cmd *cobra.Command, fixture *games.Fixture, r games.Result, asJSON bool) (err error) {
	if asJSON {
		err = printJSON(cmd.OutOrStdout(), r)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), input.Printable(strings.Join(resultLines(fixture, r), "\n")))
	}
	for _, p := range r.Players {
		if p.Outcome == games.Failed {
			err = errors.Join(err, fmt.Errorf("%s failed: %s", p.Agent, headline(p.Note)))
		} else if p.Note != "" {
			warn(cmd.ErrOrStderr(), "%s: %s", p.Agent, headline(p.Note))
		}
	}
	return err
}

func resultLines(fixture *games.Fixture, r games.Result) []string {
	where := ""
	if r.Layout != "" {
		where = fmt.Sprintf(" on %s (%s)", r.Layout, r.LayoutSource)
	}
	lines := []string{fmt.Sprintf("%s%s, seed %d: %s", r.Game, where, r.Seed, lens.Plural(r.Steps, fixture.Info.Step))}
	if r.Edition != "" {
		lines = append(lines, "Edition: "+r.Edition)
	}
	for _, p := range r.Players {
		if line := fmt.Sprintf("How %s counts: %s", p.Agent, p.Conventions); p.Conventions != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if announcer, ok := fixture.Rules.(games.Announcer); ok {
		return append(lines, announcer.Announce(r)...)
	}
	for _, p := range r.Players {
		line := fmt.Sprintf("%s: %s, %s %s, %.6f s", p.Agent, p.Outcome, fixture.Rules.Scoring().Name, lens.Number(p.Score), p.Seconds)
		if p.Expanded != nil {
			line += ", " + lens.Plural(*p.Expanded, "node") + " expanded"
		}
		if p.Faults > 0 {
			line += ", " + lens.Plural(p.Faults, "fault")
		}
		if lines = append(lines, line); p.Answer != "" {
			lines = append(lines, p.Answer)
		}
	}
	return lines
}
