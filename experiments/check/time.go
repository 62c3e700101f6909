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

const waitsLonger = " With --max-steps a check waits as long as the rules do."

// punctuality takes one late game for the machine's doing, and two for the agent's.
func punctuality(ctx context.Context, outings []*outing, again *outing, t terms) games.Finding {
	for _, o := range outings {
		if stuck := o.stuck(ctx, t); stuck != nil {
			return *stuck
		}
	}
	all := append(slices.Clone(outings), again)
	late := slices.DeleteFunc(slices.Clone(all), func(o *outing) bool { return len(o.late) == 0 })
	if len(late) > 0 {
		f := late[0].blame("time", late[0].late)
		if len(late) == 1 {
			f.Verdict, f.Guess, f.Cause = games.Noted, "It was late in only one of the games, so the machine may have been busy.", "busy-machine"
		}
		return f
	}
	f := outings[0].fixture
	limit, slowest := f.Setup.TimeLimit, time.Duration(0)
	for _, o := range all {
		slowest = max(slowest, o.slowest, o.waited)
	}
	if f.Info.Programs != nil {
		limit = cmp.Or(limit, f.Info.Programs.TimeLimit)
	}
	fact := "It was never late; its slowest decision took " + milliseconds(slowest)
	if limit > 0 {
		fact += fmt.Sprintf(" of the %v allowed", limit)
	}
	return games.Finding{Check: "time", Verdict: games.Passed, Fact: fact + "."}
}

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) + " ms"
}

// silent is the finding on an agent that never answered.
func (o *outing) silent(ctx context.Context, t terms) games.Finding {
	where, _ := o.interrupt(ctx, t, t.patience/4)
	return games.Finding{Check: "time", Verdict: games.Faulty, Detail: where, Fact: fmt.Sprintf(
		"It gave no first answer%s within the %v that a check waits.", on(o.fixture), t.patience.Round(time.Second)) + waitsLonger}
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
	f := o.blame("time", []incident{{len(o.frames) + 1, fmt.Sprintf("it gave no answer in %v; the slowest before took %s.", limit, milliseconds(o.slowest))}})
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
	again, err := play(ctx, f, o.seat, terms{step, t.patience + limit})
	if err != nil || len(again.late) == 0 || again.late[0].step != step {
		return "", false
	}
	_, where = sentence(again.late[0].text)
	return where, true
}
