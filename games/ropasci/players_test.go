package ropasci

import (
	"slices"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

var thinkers = []string{greedy, alphabeta, equilibrium, reader, champion}

func TestEveryPlayerKeepsTheContract(t *testing.T) {
	for _, agent := range append([]string{random}, thinkers...) {
		gametest.CheckContract(t, Game{}, games.Setup{Layout: rules.StandoffLayout, Agents: []string{agent, agent}, Seed: 2, MaxSteps: 8})
	}
}

func TestWatchingChangesNoMove(t *testing.T) {
	for _, agent := range thinkers {
		var ends [2]rules.Position
		for i := range ends {
			match, err := gametest.Prepare(t, Game{}, games.Setup{Layout: rules.StandoffLayout, Agents: []string{agent, greedy}, MaxSteps: 5}).Start(games.Conduct{})
			for err == nil && !match.Over() {
				err = match.Step(t.Context(), games.Cue{Watch: []*lens.Watch{nil, {}}[i]})
			}
			if err != nil {
				t.Fatal(err)
			}
			ends[i] = match.State().View(0).(rules.Duel).Position
		}
		if ends[0] != ends[1] {
			t.Errorf("%s comes to %v, and when watched to %v", agent, ends[0].Tokens(), ends[1].Tokens())
		}
	}
}

func TestThinkersBeatRandomPlayOnBothSides(t *testing.T) {
	for _, agent := range thinkers {
		for side, agents := range [][]string{{agent, random}, {random, agent}} {
			if r := gametest.Run(t, Game{}, games.Setup{Agents: agents, Seed: 501}); r.Players[side].Outcome != games.Win || *r.Players[side].Expanded == 0 {
				t.Errorf("%v: %+v", agents, r)
			}
		}
	}
}

func TestTheProfilerRecognisesEachStyle(t *testing.T) {
	for agent, want := range map[string]int{random: randomStyle, greedy: greedyStyle, "alphabeta:depth=1": cautiousStyle, "equilibrium:depth=1": mixedStyle} {
		var held [styles]float64
		for seed := range int64(3) {
			s := games.Setup{Layout: rules.StandoffLayout, Agents: []string{"equilibrium:depth=1", agent}, Seed: seed, MaxSteps: 25}
			match, err := gametest.Prepare(t, Game{}, s).Start(games.Conduct{})
			for p := newProfiler(rules.Lower, styles); err == nil && !match.Over(); err = match.Step(t.Context(), games.Cue{}) {
				p.read(t.Context(), &games.Turn{View: match.State().View(0), Effort: &games.Effort{}})
				for style, belief := range p.beliefs() {
					held[style] += belief
				}
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if slices.Max(held[:]) != held[want] {
			t.Errorf("against %s the beliefs in %v add up to %.1f", agent, styleNames[:styles], held)
		}
	}
}

func TestChampionHuntsGreedyDown(t *testing.T) {
	for side, agents := range [][]string{{champion, greedy}, {greedy, champion}} {
		if r := gametest.Run(t, Game{}, games.Setup{Agents: agents, Seed: 502}); r.Players[side].Outcome != games.Win {
			t.Errorf("%v: %+v", agents, r)
		}
	}
}

func TestADuelCutShortScoresAsItCounts(t *testing.T) {
	for _, c := range []struct {
		setup games.Setup
		want  [2]float64
	}{
		{games.Setup{Agents: []string{"random", greedy}, MaxSteps: 3}, [2]float64{0.5, 0.5}},
		{games.Setup{Agents: []string{alphabeta, greedy}, MaxNodes: 1}, [2]float64{0, 1}},
		{games.Setup{Agents: []string{greedy, alphabeta}, MaxNodes: 1}, [2]float64{1, 0}},
		{games.Setup{Agents: []string{alphabeta, alphabeta}, MaxNodes: 1}, [2]float64{0.5, 0.5}},
	} {
		if p := gametest.Run(t, Game{}, c.setup).Players; [2]float64{p[0].Score, p[1].Score} != c.want {
			t.Errorf("%v: %s with %v and %s with %v, want %v", c.setup.Agents, p[0].Outcome, p[0].Score, p[1].Outcome, p[1].Score, c.want)
		}
	}
}
