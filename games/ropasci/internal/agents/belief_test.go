package agents_test

import (
	"slices"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

func TestEachStyleIsRecognised(t *testing.T) {
	for agent, want := range map[string]string{agents.Random: "random", agents.Greedy: "greedy", "alphabeta:depth=1": "cautious", "equilibrium:depth=1": "mixed"} {
		held := make([]float64, len(agents.StyleNames))
		for seed := range int64(3) {
			s := games.Setup{Layout: rules.StandoffLayout, Agents: []string{"equilibrium:depth=1", agent}, Seed: seed, MaxSteps: 25}
			match, err := gametest.Prepare(t, ropasci.Game{}, s).Start(games.Conduct{})
			for track := agents.TrackStyle(rules.Lower); err == nil && !match.Over(); err = match.Step(t.Context(), games.StepInput{}) {
				beliefs := track(t.Context(), &games.Turn{View: match.State().View(0), Effort: &games.Effort{}})
				for style, belief := range beliefs {
					held[style] += belief
				}
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if slices.Max(held) != held[slices.Index(agents.StyleNames, want)] {
			t.Errorf("against %s the beliefs in %v add up to %.1f", agent, agents.StyleNames, held)
		}
	}
}
