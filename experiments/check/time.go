package check

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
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

func checkTime(ctx context.Context, played []*playedGame, limits playLimits) games.Finding {
	for _, g := range played[1:] { // checkPlay has done this for the first
		if found := g.timeoutFinding(ctx, limits); found != nil {
			return *found
		}
	}
	if late := xslices.Filter(played, func(g *playedGame) bool { return len(g.late) > 0 }); len(late) > 0 {
		return late[0].faultFinding("time", late[0].late)
	}
	slowest := xslices.Max(played, func(g *playedGame) time.Duration { return max(g.slowest, g.unanswered) })
	fact := "It was never late; its slowest decision took " + milliseconds(slowest)
	if limit := limitOf(played[0].fixture); limit > 0 {
		fact += fmt.Sprintf(" of the %v allowed", limit)
	}
	return games.Finding{Check: "time", Verdict: games.Passed, Fact: fact + "."}
}

// timeoutFinding returns the finding on an agent that, when the check timed out, was past its time limit, still
// busy with the last position, or stuck. It returns nil if none holds, or the referee has already found it late.
func (g *playedGame) timeoutFinding(ctx context.Context, limits playLimits) *games.Finding {
	var f games.Finding
	switch limit := limitOf(g.fixture); {
	case len(g.late) > 0:
		return nil
	case limit > 0 && g.unanswered > limit:
		f = g.faultFinding("time", []incident{{step: len(g.frames) + 1, text: fmt.Sprintf("it had not answered after %s, of the %v allowed.", milliseconds(g.unanswered), limit)}})
		f.Detail, _ = g.replayWithLimit(ctx, playLimits{timeout: limits.timeout + overtime}, limit)
	case g.busyAtEnd > max(2*g.slowest, limits.timeout/2):
		text := fmt.Sprintf("after the game: it was still busy with the last position after %s.", milliseconds(g.busyAtEnd))
		f = g.faultFinding("time", []incident{{step: len(g.frames), text: text, afterGame: true}})
		f.Fact += waitsLonger
	case len(g.frames) > 0:
		return g.stuckFinding(ctx, limits)
	default:
		return nil
	}
	return &f
}

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) + " ms"
}

// noAnswerFinding is the finding on an agent that never answered.
func (g *playedGame) noAnswerFinding(ctx context.Context, limits playLimits) games.Finding {
	where, _ := g.replayWithLimit(ctx, limits, limits.timeout/4)
	f := games.Finding{Check: "time", Verdict: games.Faulty, Detail: where, Fact: fmt.Sprintf(
		"It gave no first answer%s within the %v that a check waits.", onLayout(g.fixture), limits.timeout.Round(time.Second)) + waitsLonger}
	if agent, _, _ := g.fixture.Info.Agent(g.fixture.Setup.Agents[g.seat]); where == "" && agent.Program != nil && agent.Program.Path == "" {
		f.Cause = "not-flushed"
		f.Guess = "Its answer may be waiting in a buffer. End each line with a newline, and flush standard output after it."
	}
	return f
}

// stuckFinding returns the finding on an agent that stopped answering, or nil. The wait may have
// run out in an ordinary decision, so a long decision is played again.
func (g *playedGame) stuckFinding(ctx context.Context, limits playLimits) *games.Finding {
	if g.waited <= max(2*g.slowest, limits.timeout/20) {
		return nil
	}
	limit := max(4*g.slowest, limits.timeout/2).Round(100 * time.Millisecond)
	where, late := g.replayWithLimit(ctx, limits, limit)
	if !late {
		return nil
	}
	f := g.faultFinding("time", []incident{{step: len(g.frames) + 1, text: fmt.Sprintf("it gave no answer in %v; the slowest before took %s.", limit, milliseconds(g.slowest))}})
	f.Fact += waitsLonger
	f.Detail = where
	return &f
}

// replayWithLimit plays again up to the decision that was not waited for, under a time limit. It
// reports whether that decision was late, and where the agent then was, if that is known.
func (g *playedGame) replayWithLimit(ctx context.Context, limits playLimits, limit time.Duration) (where string, late bool) {
	s := g.fixture.Setup
	step := len(g.frames) + 1
	s.TimeLimit = limit
	f, err := games.Prepare(g.fixture.Game, s)
	if err != nil { // the agent's file has gone
		return "", false
	}
	again, err := play(ctx, f, g.seat, playLimits{steps: step, timeout: limits.timeout + limit})
	if err != nil || len(again.late) == 0 || again.late[0].step != step {
		return "", false
	}
	_, where = games.SplitReport(again.late[0].text)
	return where, true
}
