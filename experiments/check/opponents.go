package check

import (
	"context"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// programOpponents returns the programs at the seats after the first.
func programOpponents(f *games.Fixture) []string {
	return xslices.Filter(f.Setup.Agents[1:], func(spec string) bool {
		agent, _, _ := f.Info.Agent(spec)
		return agent.Program != nil
	})
}

// opponentFailure returns an error if an opponent, and not the agent, kept the first game from
// beginning. That game is nil if it could not be started, and unstarted then says why.
func opponentFailure(ctx context.Context, f *games.Fixture, limits playLimits, first *playedGame, unstarted error) error {
	opponents := strings.Join(programOpponents(f), " or ")
	switch {
	case opponents == "":
		return nil
	case unstarted != nil:
		if answersAlone(ctx, f, limits) {
			return input.Errorf("the opponent %s cannot be started: %v", opponents, unstarted)
		}
	case len(first.unloaded) > 0:
		return nil
	case len(first.opponentUnloaded) > 0:
		return input.Errorf("the opponent %s", first.opponentUnloaded[0].text)
	case len(first.frames) == 0 && first.faultless() && answersAlone(ctx, f, limits):
		return input.Errorf("the opponent %s makes no first move; check it on its own", opponents)
	}
	return nil
}

// answersAlone reports whether the agent gets through a first step while the other seats do nothing.
func answersAlone(ctx context.Context, f *games.Fixture, limits playLimits) bool {
	idle := map[int]games.Agent{}
	for seat := 1; seat < len(f.Setup.Agents); seat++ {
		idle[seat] = games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) { return nil, nil })
	}
	ctx, cancel := limits.bound(ctx)
	defer cancel()
	m, err := f.Start(games.Conduct{Agents: idle})
	if err != nil {
		return false
	}
	defer m.Close()
	return m.Step(ctx, games.StepInput{}) == nil
}
