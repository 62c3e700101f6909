package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
)

// incident is a decision that went wrong.
type incident struct {
	step      int
	text      string // a sentence, and perhaps a traceback
	afterGame bool   // it happened at the last position
}

// outing is one game of the agent.
type outing struct {
	fixture    *games.Fixture
	seat       int
	frames     []frame
	player     games.Player
	over       bool
	slowest    time.Duration
	waited     time.Duration // for the decision in which the check's patience ran out
	unanswered time.Duration // the part of that wait which the agent is charged
	// What went wrong, by kind.
	unloaded, illegal, late []incident
	stopped                 *games.Remark // why it ended the game itself: a spent budget, or no way to win
	// What went wrong for the other seats.
	opponentUnloaded, opponentLate []incident

	job *progress

	ended    bool          // it was shown the last position, and that was waited for
	lingered time.Duration // in its last step, if the check's patience ran out at the last position
}

// cut returns the fixture with a step limit, at which the agents are shown the last position.
func cut(f *games.Fixture, steps int) *games.Fixture {
	short := *f
	short.Setup.MaxSteps = steps
	return &short
}

func play(ctx context.Context, f *games.Fixture, seat int, t terms) (*outing, error) {
	o, playing := &outing{fixture: f, seat: seat}, ctx
	m, err := cut(f, t.steps).Start(games.Conduct{})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if t.patience > 0 {
		var cancel context.CancelFunc
		playing, cancel = context.WithTimeout(ctx, t.patience)
		defer cancel()
	}
	o.job = newProgress(f.Rules, m.State(), seat)
	for step := 1; !m.Over(); step++ {
		asked := time.Now()
		interrupted := m.Step(playing, games.Cue{}) != nil
		before, result := o.player, m.Result()
		took := time.Duration((result.Players[seat].Seconds - before.Seconds) * float64(time.Second))
		if interrupted {
			o.waited, o.unanswered = time.Since(asked), took
			break
		}
		o.player, o.over = result.Players[seat], m.State().Over()
		last := m.Over() && result.Steps == step // its time is that of the last position too
		o.ended = last && playing.Err() == nil
		if last && !o.ended {
			o.lingered = took
		} else if !last || step == 1 {
			o.slowest = max(o.slowest, took)
		}
		o.hear(step, m.Remarks())
		if result.Steps < step { // an agent has ended the game
			break
		}
		o.frames = append(o.frames, frameOf(m.State()))
		o.job.observe(m.State())
		if t.untilJobDone && o.job.missing() == nil {
			break
		}
	}
	return o, ctx.Err()
}

// hear files a step's remarks by their seat and kind. Of the agent's faults in one decision only
// the first counts, as the others say what it has led to.
func (o *outing) hear(step int, remarks []games.Remark) {
	faulted := false
	for _, r := range remarks {
		happened := incident{step: step, text: strings.TrimSpace(r.Text + "\n" + r.Detail), afterGame: r.AfterGame}
		switch {
		case r.Kind == games.Notice:
		case r.Seat != o.seat:
			o.fileOpponents(r, happened)
		case !faulted || r.AfterGame:
			faulted = true
			o.file(r, happened)
		}
	}
}

func (o *outing) file(r games.Remark, happened incident) {
	switch {
	case r.Kind == games.Unloaded:
		o.unloaded = append(o.unloaded, happened)
	case r.Kind == games.Late:
		o.late = append(o.late, happened)
	case o.player.Quit && slices.Contains([]games.RemarkKind{games.OverBudget, games.GaveUp}, r.Kind):
		o.stopped = &r
	default:
		o.illegal = append(o.illegal, happened)
	}
}

func (o *outing) fileOpponents(r games.Remark, happened incident) {
	happened.text = o.fixture.Setup.Agents[r.Seat] + " " + happened.text
	switch r.Kind {
	case games.Unloaded:
		o.opponentUnloaded = append(o.opponentUnloaded, happened)
	case games.Late:
		o.opponentLate = append(o.opponentLate, happened)
	}
}

// flawless reports whether nothing went wrong for the agent.
func (o *outing) flawless() bool {
	return len(o.illegal)+len(o.late) == 0 && o.stopped == nil
}
