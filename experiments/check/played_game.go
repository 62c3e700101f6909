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

// playedGame records what the agent did in one game.
type playedGame struct {
	fixture    *games.Fixture
	seat       int
	frames     []frame
	player     games.Player
	over       bool
	slowest    time.Duration
	waited     time.Duration // for the decision in which the check timed out
	unanswered time.Duration // the part of that wait which the agent is charged
	// What went wrong, by kind.
	unloaded, illegal, late []incident
	stopped                 *games.Remark // why it ended the game itself: a spent budget, or no way to win
	// What went wrong for the other seats.
	opponentUnloaded, opponentLate []incident

	job *jobProgress

	ended     bool          // it was shown the last position, and that was waited for
	busyAtEnd time.Duration // in its last step, if the check timed out at the last position
}

// withStepLimit returns the fixture with a step limit, at which the agents are shown the last position.
func withStepLimit(f *games.Fixture, steps int) *games.Fixture {
	short := *f
	short.Setup.MaxSteps = steps
	return &short
}

func play(ctx context.Context, f *games.Fixture, seat int, limits playLimits) (*playedGame, error) {
	g := &playedGame{fixture: f, seat: seat}
	m, err := withStepLimit(f, limits.steps).Start(games.Conduct{})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	playing, cancel := limits.bound(ctx)
	defer cancel()
	g.job = newJobProgress(f.Rules, m.State(), seat)
	for step := 1; !m.Over(); step++ {
		asked := time.Now()
		interrupted := m.Step(playing, games.StepInput{}) != nil
		before := g.player
		result := m.Result()
		took := time.Duration((result.Players[seat].Seconds - before.Seconds) * float64(time.Second))
		if interrupted {
			g.waited = time.Since(asked)
			g.unanswered = took
			break
		}
		g.player = result.Players[seat]
		g.over = m.State().Over()
		last := m.Over() && result.Steps == step // its time is that of the last position too
		g.ended = last && playing.Err() == nil
		if last && !g.ended {
			g.busyAtEnd = took
		} else if !last || step == 1 {
			g.slowest = max(g.slowest, took)
		}
		g.recordRemarks(step, m.Remarks())
		if result.Steps < step { // an agent has ended the game
			break
		}
		g.frames = append(g.frames, frameOf(m.State()))
		g.job.observe(m.State())
		if limits.untilJobDone && g.job.missing() == nil {
			break
		}
	}
	return g, ctx.Err()
}

// recordRemarks sorts a step's remarks by their seat and kind. Of the agent's faults in one decision only
// the first counts, as the others say what it has led to.
func (g *playedGame) recordRemarks(step int, remarks []games.Remark) {
	faulted := false
	for _, r := range remarks {
		happened := incident{step: step, text: strings.TrimSpace(r.Text + "\n" + r.Detail), afterGame: r.AfterGame}
		switch {
		case r.Kind == games.Notice:
		case r.Seat != g.seat:
			g.recordOpponentRemark(r, happened)
		case !faulted || r.AfterGame:
			faulted = true
			g.recordOwnRemark(r, happened)
		}
	}
}

func (g *playedGame) recordOwnRemark(r games.Remark, happened incident) {
	switch {
	case r.Kind == games.Unloaded:
		g.unloaded = append(g.unloaded, happened)
	case r.Kind == games.Late:
		g.late = append(g.late, happened)
	case g.player.Quit && slices.Contains([]games.RemarkKind{games.OverBudget, games.GaveUp}, r.Kind):
		g.stopped = &r
	default:
		g.illegal = append(g.illegal, happened)
	}
}

func (g *playedGame) recordOpponentRemark(r games.Remark, happened incident) {
	happened.text = g.fixture.Setup.Agents[r.Seat] + " " + happened.text
	switch r.Kind {
	case games.Unloaded:
		g.opponentUnloaded = append(g.opponentUnloaded, happened)
	case games.Late:
		g.opponentLate = append(g.opponentLate, happened)
	}
}

// faultless reports whether nothing went wrong for the agent.
func (g *playedGame) faultless() bool {
	return len(g.illegal)+len(g.late) == 0 && g.stopped == nil
}
