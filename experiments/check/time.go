package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/frontier/frontier/games"
)

const (
	waitsLonger = " With --max-steps a check waits as long as the rules do."
	// overtime is more than any game lets a late decision run on before it is interrupted.
	overtime = 12 * time.Second
)

// limitOf returns the time that a decision is allowed, or 0 if neither the rules nor the setup say.
func limitOf(f *games.Fixture) time.Duration {
	if f.Info.Courses == nil {
		return f.Setup.TimeLimit
	}
	return cmp.Or(f.Setup.TimeLimit, f.Course(0).TimeLimit)
}

func punctuality(ctx context.Context, outings []*outing, t terms) games.Finding {
	for _, o := range outings[1:] { // conduct has asked this of the first
		if found := o.hung(ctx, t); found != nil {
			return *found
		}
	}
	if late := slices.DeleteFunc(slices.Clone(outings), func(o *outing) bool { return len(o.late) == 0 }); len(late) > 0 {
		f := late[0].blame("time", late[0].late)
		if len(late) == 1 {
			f.Guess, f.Cause = "It was late in only one of the games, so the machine may have been busy. Check again to see.", "busy-machine"
		}
		return f
	}
	slowest := time.Duration(0)
	for _, o := range outings {
		slowest = max(slowest, o.slowest, o.unanswered)
	}
	fact := "It was never late; its slowest decision took " + milliseconds(slowest)
	if limit := limitOf(outings[0].fixture); limit > 0 {
		fact += fmt.Sprintf(" of the %v allowed", limit)
	}
	return games.Finding{Check: "time", Verdict: games.Passed, Fact: fact + "."}
}

// hung returns the finding on an agent that the check's patience left past its time limit, long
// at the last position, or stuck. It returns nil if none holds, or the referee has found it late before.
func (o *outing) hung(ctx context.Context, t terms) *games.Finding {
	var f games.Finding
	switch limit := limitOf(o.fixture); {
	case len(o.late) > 0:
		return nil
	case limit > 0 && o.unanswered > limit:
		f = o.blame("time", []incident{{step: len(o.frames) + 1, text: fmt.Sprintf("it had not answered after %s, of the %v allowed.", milliseconds(o.unanswered), limit)}})
		f.Detail, _ = o.interrupt(ctx, terms{patience: t.patience + overtime}, limit)
	case o.lingered > max(2*o.slowest, t.patience/2):
		text := fmt.Sprintf("after the game: it was still busy with the last position after %s.", milliseconds(o.lingered))
		f = o.blame("time", []incident{{step: len(o.frames), text: text, afterGame: true}})
		f.Fact += waitsLonger
	case len(o.frames) > 0:
		return o.stuck(ctx, t)
	default:
		return nil
	}
	return &f
}

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) + " ms"
}

// silent is the finding on an agent that never answered.
func (o *outing) silent(ctx context.Context, t terms) games.Finding {
	where, _ := o.interrupt(ctx, t, t.patience/4)
	f := games.Finding{Check: "time", Verdict: games.Faulty, Detail: where, Fact: fmt.Sprintf(
		"It gave no first answer%s within the %v that a check waits.", on(o.fixture), t.patience.Round(time.Second)) + waitsLonger}
	if agent, _, _ := o.fixture.Info.Agent(o.fixture.Setup.Agents[o.seat]); where == "" && agent.Program != nil && agent.Program.Path == "" {
		f.Cause, f.Guess = "not-flushed", "Its answer may be waiting in a buffer. End each line with a newline, and flush standard output after it."
	}
	return f
}

// stuck returns the finding on an agent that stopped answering, or nil. The wait may have
// run out in an ordinary decision, so a long one is put to it again.
func (o *outing) stuck(ctx context.Context, t terms) *games.Finding {
	if o.waited <= max(2*o.slowest, t.patience/20) {
		return nil
	}
	limit := max(4*o.slowest, t.patience/2).Round(100 * time.Millisecond)
	where, late := o.interrupt(ctx, t, limit)
	if !late {
		return nil
	}
	f := o.blame("time", []incident{{step: len(o.frames) + 1, text: fmt.Sprintf("it gave no answer in %v; the slowest before took %s.", limit, milliseconds(o.slowest))}})
	f.Fact, f.Detail = f.Fact+waitsLonger, where
	return &f
}

// interrupt plays again up to the decision that was not waited for, under a time limit. It
// reports whether that decision was late, and where the agent then was, if that is known.
func (o *outing) interrupt(ctx context.Context, t terms, limit time.Duration) (where string, late bool) {
	s, step := o.fixture.Setup, len(o.frames)+1
	s.TimeLimit = limit
	f, err := games.Prepare(o.fixture.Game, s)
	if err != nil { // the agent's file has gone
		return "", false
	}
	again, err := play(ctx, f, o.seat, terms{steps: step, patience: t.patience + limit})
	if err != nil || len(again.late) == 0 || again.late[0].step != step {
		return "", false
	}
	_, where = sentence(again.late[0].text)
	return where, true
}
