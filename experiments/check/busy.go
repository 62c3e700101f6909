package check

import (
	"context"
	"time"

	"github.com/frontier/frontier/games"
)

// idleShare is how many times its processor time a step must last before the agents are taken to
// sleep or to wait. It is well above games.MostSlowdown, so that a busy machine is not mistaken for that.
const idleShare = 25

// play plays a game in which the agents are charged their processor time, so that a busy machine makes
// none of them late. That would also excuse an agent that sleeps or waits, so its game is played again by the clock.
func play(ctx context.Context, f *games.Fixture, seat int, limits playLimits) (*playedGame, error) {
	g, err := playOnce(ctx, f, seat, limits, games.Conduct{ChargeCPU: true})
	if err != nil || !g.idles() {
		return g, err
	}
	return playOnce(ctx, f, seat, limits, games.Conduct{})
}

// noteIdling takes in a step's time by the clock and by the processor. timedOut says that the check's wait ended in it.
func (g *playedGame) noteIdling(wall, processor time.Duration, timedOut bool, limits playLimits) {
	if wall <= idleShare*processor {
		return
	}
	limit := limitOf(g.fixture)
	isLate := limit > 0 && wall > limit && len(g.frames) > 0 // the first step includes the loading
	if isLate {
		g.idleSteps++
	}
	if isLate && wall > time.Second || timedOut && wall > limits.timeout/4 {
		g.idledLong = true
	}
}

// idles reports whether an agent hung without computing, or slept past the time limit in most of its steps.
func (g *playedGame) idles() bool {
	return g.idledLong || g.idleSteps > max(1, len(g.frames)/2)
}

// playFirst plays the first game. If the wait for its first answer went on loading the agent,
// which is not charged, it plays again with time for that. It returns the limits for all further games.
func playFirst(ctx context.Context, f *games.Fixture, limits playLimits) (*playedGame, playLimits, error) {
	g, err := play(ctx, f, 0, limits)
	if err != nil || len(g.frames) > 0 || g.waited == 0 || g.unanswered > limits.timeout/2 {
		return g, limits, err
	}
	agent, _, _ := f.Info.Agent(f.Setup.Agents[0]) // Prepare has checked it
	if agent.Program == nil || agent.Program.Path == "" {
		return g, limits, nil // a command that seems to be loading has most likely not flushed its output
	}
	began := time.Now()
	if err := f.LoadFailure(ctx); err != nil {
		return nil, limits, err
	}
	limits.timeout += 2 * time.Since(began)
	g, err = play(ctx, f, 0, limits)
	return g, limits, err
}
