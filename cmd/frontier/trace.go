package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

func traceCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace (GAME | -- COMMAND)",
		Short: "Print the stepper's steps as plain text or JSON Lines",
		Example: `  frontier trace pacman --layout small
  frontier trace pacman --agent bfs --limit 10 --fine
  frontier trace pacman --agent astar:heuristic=farthest --json > steps.jsonl
  frontier trace -- python puzzle.py 724506831`,
	}
	var t tracer
	flags := cmd.PersistentFlags()
	flags.IntVar(&t.limit, "limit", 0, "print at most this many lines (default: all)")
	flags.BoolVar(&t.json, "json", false, "print a JSON object for each step")
	flags.BoolVar(&t.fine, "fine", false, "print fine steps, such as each successor of an expansion")
	t.wanted = addWatchFlag(cmd)
	return acceptProgram(gameCommand{lens: true, run: t.run}.attach(cmd, catalog), catalog, connectToTrace, t.run)
}

// tracer prints the thinking of a match's first seat. Steps are numbered through
// the whole game, as in the stepper.
type tracer struct {
	limit      int
	json, fine bool
	wanted     *string

	out          *bufio.Writer
	lines, steps int
	found        bool // what --watch names
}

func (t *tracer) run(cmd *cobra.Command, fixture *games.Fixture) error {
	if t.limit < 0 {
		return input.Errorf("--limit must be at least 1, not %d", t.limit)
	}
	match, err := fixture.Start(t.conduct(cmd, fixture))
	if err != nil {
		return err
	}
	defer match.Close()
	if edition := fixture.Edition(); edition != "" {
		_, _ = fmt.Fprintln(cmd.ErrOrStderr(), "Edition:", edition) // standard output has only steps
	}
	if fixture.HasPrograms() || watched.Of(fixture) != nil {
		defer collectSeldom(0)()
	}
	t.out = bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	for turn := 1; !match.Over() && !t.atLimit(); turn++ {
		watch := t.recordStep(cmd.Context(), match)
		recording := watch.Recording()
		if watched.Of(fixture) != nil && recording != nil {
			t.print(context.WithoutCancel(cmd.Context()), recording, turn) // as far as it got, if Ctrl-C has stopped it
			t.listOthers(cmd, watch)
		} else if recording != nil {
			t.print(cmd.Context(), recording, turn)
		}
		t.found = t.found || recording != nil && recording.Observation() != nil && slices.Contains(recording.Observation().Names, *t.wanted)
		if err := t.out.Flush(); err != nil || cmd.Context().Err() != nil {
			return cmp.Or(err, cmd.Context().Err())
		}
		if recording != nil && recording.Truncated() && !t.atLimit() {
			warn(cmd.ErrOrStderr(), "%s %d is printed only as far as its first %s fine steps", fixture.Info.Step, turn, text.Count(recording.Len()))
			if t.limit > 0 {
				return nil // recordStep has ended the match
			}
		}
	}
	p := match.Result().Players[0]
	if p.Outcome == games.Failed && watched.Of(fixture) != nil {
		return errors.New(firstLine(p.Note))
	}
	if p.Outcome == games.Failed {
		return fmt.Errorf("%s failed: %s", p.Agent, firstLine(p.Note))
	}
	if p.Outcome == games.Limit && wasLate(match) {
		return fmt.Errorf("the steps are incomplete: %s %s; give it longer with --time-limit", p.Agent, firstLine(p.Note))
	}
	if p.Outcome == games.Limit && p.Note != "" && !t.atLimit() {
		warn(cmd.ErrOrStderr(), "%s: %s", p.Agent, firstLine(p.Note))
	}
	if *t.wanted != "" && *t.wanted != string(lens.Calls) && !t.found {
		return input.Errorf("no function named %s has run, and no container of that name was seen to be taken from", *t.wanted)
	}
	if t.lines == 0 && (fixture.HasPrograms() || watched.Of(fixture) != nil) {
		warn(cmd.ErrOrStderr(), "%s was not seen to think, so there are no steps", p.Agent)
	}
	return nil
}

// wasLate reports whether the first seat ran out of time in the latest step.
func wasLate(match *games.Match) bool {
	return slices.ContainsFunc(match.Remarks(), func(r games.Remark) bool { return r.Seat == 0 && r.Kind == games.Late })
}

func (t *tracer) conduct(cmd *cobra.Command, fixture *games.Fixture) games.Conduct {
	if watched.Of(fixture) != nil { // its own output says what went wrong
		return games.Conduct{}
	}
	return games.Conduct{Watched: true, Remark: remarkPrinter(cmd, fixture), Print: agentPrinter(cmd)}
}

// listOthers names the searches and the game trees of a program that were not printed.
func (t *tracer) listOthers(cmd *cobra.Command, watch *lens.Watch) {
	_ = t.out.Flush() // the caller's Flush reports any error
	for _, other := range watch.Recordings()[1:] {
		if o := other.Observation(); other.Lens() != lens.Calls && len(o.Names) > 0 {
			warn(cmd.ErrOrStderr(), "it also has a %s; see that with --watch %s", o.Name, o.Names[0])
		}
	}
}

func (t *tracer) atLimit() bool { return t.limit > 0 && t.lines >= t.limit }

// recordStep plays one step of the match, or as much of it as the limit will let be printed.
func (t *tracer) recordStep(ctx context.Context, match *games.Match) *lens.Watch {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watch := &lens.Watch{Wanted: *t.wanted}
	if t.fine {
		watch.Lines = lens.DefaultLines
	}
	if t.limit > 0 {
		watch.MaxSteps = t.limit - t.lines
		watch.Full = cancel
	}
	_ = match.Step(ctx, games.StepInput{Watch: watch}) // the caller looks at its own context
	return watch
}

// linesAtOnce is how many lines one core writes at a time.
const linesAtOnce = 256

func (t *tracer) print(ctx context.Context, recording lens.Recording, turn int) {
	length := recording.Len()
	position := recording.End(0)
	hasOnlyPrior := recording.Lens() == lens.Belief && recording.Observation() != nil && position == length
	if t.fine || hasOnlyPrior {
		position = 0
	}
	for position < length && !t.atLimit() && ctx.Err() == nil {
		var positions []int
		for position < length && !t.atLimit() && len(positions) < linesAtOnce*runtime.GOMAXPROCS(0) {
			position++
			if !t.fine {
				position = recording.End(recording.StepAt(position))
			}
			positions = append(positions, position)
			t.lines++
		}
		t.printAt(positions, recording, turn)
	}
	t.steps += recording.StepAt(length)
}

// printAt words the lines on all cores, since a long trace takes longer to word than to record.
func (t *tracer) printAt(positions []int, recording lens.Recording, turn int) {
	parts := slices.Collect(slices.Chunk(positions, linesAtOnce))
	texts := make([][]byte, len(parts))
	var writers sync.WaitGroup
	for i, part := range parts {
		writers.Go(func() {
			for _, position := range part {
				texts[i] = t.appendLine(texts[i], recording, position, turn)
			}
		})
	}
	writers.Wait()
	for _, text := range texts {
		_, _ = t.out.Write(text) // Flush reports any error
	}
}

func (t *tracer) appendLine(text []byte, recording lens.Recording, position, turn int) []byte {
	step := t.steps + recording.StepAt(position)
	line := recording.Line(position, t.fine)
	if t.json {
		if script := lens.ScriptOf(recording); script != nil {
			line.Fields = append(slices.Clip(line.Fields), lens.Field{Name: "code", Value: script.Pseudocode(position, t.fine).Current()})
		}
		return appendJSONLine(text, step, turn, recording.Lens(), line)
	}
	return fmt.Appendf(text, "%5d  %s\n", step, input.Printable(line.Sentence))
}
