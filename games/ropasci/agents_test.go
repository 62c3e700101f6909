package ropasci

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

var thinkers = []string{agents.Greedy, agents.AlphaBeta, agents.Equilibrium, agents.Reader, agents.Champion}

func TestEveryPlayerKeepsTheContract(t *testing.T) {
	for _, agent := range append([]string{agents.Random}, thinkers...) {
		gametest.CheckContract(t, Game{}, games.Setup{Layout: rules.StandoffLayout, Agents: []string{agent, agent}, Seed: 2, MaxSteps: 8})
		gametest.CheckContract(t, Game{}, games.Setup{Layout: rules.EndgameLayout, Agents: []string{agent, agent}, Seed: 2, MaxSteps: 8})
	}
}

func TestWatchingChangesNoMove(t *testing.T) {
	for _, agent := range thinkers {
		var ends [2]rules.Position
		for i := range ends {
			match, err := gametest.Prepare(t, Game{}, games.Setup{Layout: rules.StandoffLayout, Agents: []string{agent, agents.Greedy}, MaxSteps: 5}).Start(games.Conduct{})
			for err == nil && !match.Over() {
				err = match.Step(t.Context(), games.StepInput{Watch: []*lens.Watch{nil, {}}[i]})
			}
			if err != nil {
				t.Fatal(err)
			}
			ends[i] = match.State().View(0).(Duel).Position
		}
		if ends[0] != ends[1] {
			t.Errorf("%s comes to %v, and when watched to %v", agent, ends[0].Tokens(), ends[1].Tokens())
		}
	}
}

func TestThinkersBeatRandomPlayOnBothSides(t *testing.T) {
	for _, agent := range thinkers {
		for side, pair := range [][]string{{agent, agents.Random}, {agents.Random, agent}} {
			if r := gametest.Run(t, Game{}, games.Setup{Agents: pair, Seed: 501}); r.Players[side].Outcome != games.Win || *r.Players[side].Expanded == 0 {
				t.Errorf("%v: %+v", pair, r)
			}
		}
	}
}

func TestChampionHuntsGreedyDown(t *testing.T) {
	for side, pair := range [][]string{{agents.Champion, agents.Greedy}, {agents.Greedy, agents.Champion}} {
		if r := gametest.Run(t, Game{}, games.Setup{Agents: pair, Seed: 502}); r.Players[side].Outcome != games.Win {
			t.Errorf("%v: %+v", pair, r)
		}
	}
}

func TestADuelCutShortScoresAsItCounts(t *testing.T) {
	for _, c := range []struct {
		setup games.Setup
		want  [2]float64
	}{
		{games.Setup{Agents: []string{"random", agents.Greedy}, MaxSteps: 3}, [2]float64{0.5, 0.5}},
		{games.Setup{Agents: []string{agents.AlphaBeta, agents.Greedy}, MaxNodes: 1}, [2]float64{0, 1}},
		{games.Setup{Agents: []string{agents.Greedy, agents.AlphaBeta}, MaxNodes: 1}, [2]float64{1, 0}},
		{games.Setup{Agents: []string{agents.AlphaBeta, agents.AlphaBeta}, MaxNodes: 1}, [2]float64{0.5, 0.5}},
	} {
		if p := gametest.Run(t, Game{}, c.setup).Players; [2]float64{p[0].Score, p[1].Score} != c.want {
			t.Errorf("%v: %s with %v and %s with %v, want %v", c.setup.Agents, p[0].Outcome, p[0].Score, p[1].Outcome, p[1].Score, c.want)
		}
	}
}
