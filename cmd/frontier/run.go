package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// mostRemarks is how many illegal moves and faults of one game are printed.
const mostRemarks = 20

func runCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run GAME",
		Short: "Play a game without a screen and print its result",
		Long: `Play a game without a screen and print its result. Each game has flags of its
own, which frontier run GAME --help lists. Except in textbook, agents may also
follow the game's name without --agent. They take the seats in the order typed.

The exit status is 1 if an agent fails. With --seeds, the other games are still
played.`,
		Example: `  frontier run pacman --agent bfs --layout medium
  frontier run pacman --agent astar:weight=2 --layout mazes/mine.lay --json
  frontier run pacman --agent random --layout arcade --nghosts 4 --record game.jsonl
  frontier run snake --agent greedy --moments
  frontier run snake --agent astar --seeds 10 -r`,
	}
	var s series
	flags := cmd.PersistentFlags()
	flags.IntVar(&s.count, "seeds", 1, "play this many games, under --seed and the seeds that follow it")
	flags.BoolVar(&s.json, "json", false, "print each result as one JSON object on a line")
	flags.BoolVar(&s.moments, "moments", false, "also print the game's key moments, such as goals, crashes and faults")
	flags.StringVar(&s.record, "record", "", "save the game to this `file`, for frontier replay; a .pickle is in the course's own form. With --seeds, each file's name ends in its seed")
	return gameCommand{saves: true, run: s.play}.attach(cmd, catalog)
}

// remarkPrinter returns a Conduct.Remark that prints the first remarks of a game.
func remarkPrinter(cmd *cobra.Command, fixture *games.Fixture) func(int, string) {
	count := 0
	return func(step int, text string) {
		count++
		if count <= mostRemarks {
			warn(cmd.ErrOrStderr(), "%s %d: %s", fixture.Info.Step, step, text)
		} else if count == mostRemarks+1 {
			warn(cmd.ErrOrStderr(), "further remarks are not shown")
		}
	}
}

// agentPrinter returns a Conduct.Print that passes agents' prints to standard error.
func agentPrinter(cmd *cobra.Command) func(int, string) {
	var mu sync.Mutex
	return func(_ int, text string) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = io.WriteString(cmd.ErrOrStderr(), input.Printable(text))
	}
}

// firstLine is a note without its traceback, which has been printed already.
func firstLine(note string) string {
	first, _, _ := strings.Cut(note, "\n")
	return first
}

// printResult prints a result, and the notes on the agents that did not fail. Moments is nil unless they are asked for.
func printResult(cmd *cobra.Command, fixture *games.Fixture, r games.Result, moments []games.Moment, asJSON bool) (err error) {
	switch {
	case asJSON && moments != nil:
		err = printJSON(cmd.OutOrStdout(), reviewedResult{r, moments})
	case asJSON:
		err = printJSON(cmd.OutOrStdout(), r)
	default:
		lines := resultLines(fixture, r)
		if moments != nil {
			lines = append(lines, momentLines(fixture, r, moments)...)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), input.Printable(strings.Join(lines, "\n")))
	}
	for _, p := range r.Players {
		if p.Outcome != games.Failed && p.Note != "" {
			warn(cmd.ErrOrStderr(), "%s: %s", p.Agent, firstLine(p.Note))
		}
	}
	return err
}

// agentFailures returns an error if an agent failed.
func agentFailures(r games.Result) (err error) {
	for _, p := range r.Players {
		if p.Outcome == games.Failed {
			err = errors.Join(err, fmt.Errorf("%s failed: %s", p.Agent, firstLine(p.Note)))
		}
	}
	return err
}

func resultLines(fixture *games.Fixture, r games.Result) []string {
	where := ""
	if r.Layout != "" {
		where = fmt.Sprintf(" on %s (%s)", r.Layout, r.LayoutSource)
	}
	lines := []string{fmt.Sprintf("%s%s, seed %d: %s", r.Game, where, r.Seed, text.Plural(r.Steps, fixture.Info.Step))}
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
		line := fmt.Sprintf("%s: %s, %s %s, %.6f s", p.Agent, p.Outcome, fixture.Traits.Scoring.Name, text.Number(p.Score), p.Seconds)
		if p.Expanded != nil {
			line += ", " + text.Plural(*p.Expanded, "node") + " expanded"
		}
		if p.Faults > 0 {
			line += ", " + text.Plural(p.Faults, "fault")
		}
		lines = append(lines, line)
		if space := p.Space(); space != "" {
			lines = append(lines, space)
		}
		if p.Answer != "" {
			lines = append(lines, p.Answer)
		}
	}
	return lines
}
