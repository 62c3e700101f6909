package games

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/frontier/frontier/games/internal/cpuclock"
)

// decide times one decision and enforces the time limit.
func (m *Match) decide(ctx context.Context, p *player) (Action, error) {
	if p.turn.Watch != nil || p.isProgram {
		return act(ctx, p)
	}
	limit := m.fixture.Setup.TimeLimit
	if limit > 0 {
		wallLimit := limit
		if m.conduct.ChargeCPU {
			wallLimit = max(limit, cpuclock.WallFactor*limit) // the product may overflow
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, wallLimit)
		defer cancel()
	}
	var cpuBefore time.Duration
	byCPU := m.conduct.ChargeCPU
	if byCPU {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cpuBefore, byCPU = cpuclock.Thread()
	}
	began := time.Now()
	action, err := act(ctx, p)
	spent := time.Since(began)
	if byCPU {
		cpuAfter, _ := cpuclock.Thread()
		spent = cpuclock.Charge(spent, cpuAfter-cpuBefore)
	}
	p.spent += spent
	if err == nil && limit > 0 && (spent > limit || ctx.Err() != nil) {
		err = WithKind(Late, fmt.Errorf("answered after the time limit of %v", limit))
	}
	return action, err
}

// act asks an agent for its action, and turns a panic into a Quit.
func act(ctx context.Context, p *player) (action Action, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Quit{Outcome: Failed, Reason: fmt.Sprintf("the agent panicked: %v", cause)}
		}
	}()
	return p.agent.Act(ctx, &p.turn)
}
