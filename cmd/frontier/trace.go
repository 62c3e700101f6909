package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

func traceCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace GAME",
		Short: "Print the stepper's steps as plain text or JSON Lines",
		Example: `  frontier trace pacman --layout small
  frontier trace pacman --agent bfs --limit 10 --fine
  frontier trace pacman --agent astar:heuristic=farthest --json > steps.jsonl`,
	}
	var t tracer
	flags := cmd.PersistentFlags()
	flags.IntVar(&t.limit, "limit", 0, "print at most this many lines (default: all)")
	flags.BoolVar(&t.json, "json", false, "print a JSON object for each step")
	flags.BoolVar(&t.fine, "fine", false, "print fine steps, such as each successor of an expansion")
	return gameCommand{lens: true, run: t.run}.attach(cmd, catalog)
}

// tracer prints the thinking of a match's first seat. Steps are numbered through
// the whole game, as in the stepper.
type tracer struct {
	limit      int
	json, fine bool

	out          *bufio.Writer
	lines, steps int
}

func (t *tracer) run(cmd *cobra.Command, fixture *games.Fixture) error {
	if t.limit < 0 {
		return input.Errorf("--limit must be at least 1, not %d", t.limit)
	}
	match, err := fixture.Start(games.Conduct{Remark: remarkPrinter(cmd, fixture), Print: agentPrinter(cmd)})
	if err != nil {
		return err
	}
	defer match.Close()
	if edition := fixture.Edition(); edition != "" {
		_, _ = fmt.Fprintln(cmd.ErrOrStderr(), "Edition:", edition) // standard output has only steps
	}
	t.out = bufio.NewWriter(cmd.OutOrStdout())
	for turn := 1; !match.Over() && !t.atLimit(); turn++ {
		recording := t.recordStep(cmd.Context(), match)
		if recording != nil {
			t.print(cmd.Context(), recording, turn)
		}
		if err := t.out.Flush(); err != nil || cmd.Context().Err() != nil {
			return cmp.Or(err, cmd.Context().Err())
		}
		if recording != nil && recording.Truncated() && !t.atLimit() {
			warn(cmd.ErrOrStderr(), "%s %d is printed only as far as its first %s fine steps", fixture.Info.Step, turn, text.Count(lens.MaxEvents))
			if t.limit > 0 {
				return nil // recordStep has ended the match
			}
		}
	}
	p := match.Result().Players[0]
	if p.Outcome == games.Failed {
		return fmt.Errorf("%s failed: %s", p.Agent, firstLine(p.Note))
	}
	if t.lines == 0 && fixture.HasPrograms() {
		warn(cmd.ErrOrStderr(), "%s made no counted call of the successor function, so there are no steps", p.Agent)
	}
	return nil
}

func (t *tracer) atLimit() bool { return t.limit > 0 && t.lines >= t.limit }

// recordStep plays one step of the match, or as much of it as the limit will let be printed.
func (t *tracer) recordStep(ctx context.Context, match *games.Match) lens.Recording {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watch := &lens.Watch{}
	if t.limit > 0 {
		watch.MaxSteps = t.limit - t.lines
		watch.Full = cancel
	}
	_ = match.Step(ctx, games.StepInput{Watch: watch}) // the caller looks at its own context
	return watch.Recording()
}

func (t *tracer) print(ctx context.Context, recording lens.Recording, turn int) {
	length := recording.Len()
	position := recording.End(0)
	if t.fine {
		position = 0
	}
	for position < length && !t.atLimit() && ctx.Err() == nil {
		position++
		step := recording.StepAt(position)
		if !t.fine {
			position = recording.End(step)
		}
		t.lines++
		line := recording.Line(position, t.fine)
		if t.json {
			writeJSONLine(t.out, t.steps+step, turn, line)
		} else {
			_, _ = fmt.Fprintf(t.out, "%5d  %s\n", t.steps+step, input.Printable(line.Sentence)) // Flush reports any error
		}
	}
	t.steps += recording.StepAt(length)
}

// writeJSONLine writes the fields in their own order, which a map would lose.
func writeJSONLine(out io.Writer, step, turn int, line lens.Line) {
	fields := append([]lens.Field{
		{Name: "step", Value: step}, {Name: "kind", Value: line.Kind}, {Name: "say", Value: line.Sentence}, {Name: "turn", Value: turn},
	}, line.Fields...)
	opening := '{'
	for _, f := range fields {
		value, err := printableJSON(f.Value)
		if err != nil {
			value = []byte("null")
		}
		_, _ = fmt.Fprintf(out, "%c%q:%s", opening, f.Name, value)
		opening = ','
	}
	_, _ = io.WriteString(out, "}\n")
}
