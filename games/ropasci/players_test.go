package ropasci

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

var thinkers = []string{greedy, alphabeta, equilibrium, reader, champion}

// arranged returns a game with some tokens on the board, and so many throws left.
func arranged(upperThrows, lowerThrows uint8, tokens ...Token) Duel {
	p := position{left: [2]uint8{upperThrows, lowerThrows}}
	for _, t := range tokens {
		p.put(t.Side, t.Symbol, t.At.cell())
	}
	return duelFrom(p)
}

// ask returns an agent's first action as Upper.
func ask(t *testing.T, spec string, d Duel, seed uint64) Action {
	t.Helper()
	info, options, err := Game{}.Info().Agent(spec)
	if err != nil {
		t.Fatal(err)
	}
	agent, err := duelRules{d}.Agent(games.Seat{Agent: info.Name, Options: options, Random: rand.New(rand.NewPCG(seed, 0))})
	if err != nil {
		t.Fatal(err)
	}
	action, err := agent.Act(t.Context(), &games.Turn{View: d, MaxNodes: 1e6, Effort: &games.Effort{}})
	if err != nil {
		t.Fatal(err)
	}
	return action.(styled).Action
}

func TestEveryPlayerKeepsTheContract(t *testing.T) {
	for _, agent := range append([]string{random}, thinkers...) {
		gametest.CheckContract(t, Game{}, games.Setup{Layout: standoffLayout, Agents: []string{agent, agent}, Seed: 2, MaxSteps: 8})
	}
}

func TestWatchingChangesNoMove(t *testing.T) {
	for _, agent := range thinkers {
		var ends [2]position
		for i := range ends {
			match, err := gametest.Prepare(t, Game{}, games.Setup{Layout: standoffLayout, Agents: []string{agent, greedy}, MaxSteps: 5}).Start(games.Conduct{})
			for err == nil && !match.Over() {
				err = match.Step(t.Context(), games.Cue{Watch: []*lens.Watch{nil, {}}[i]})
			}
			if err != nil {
				t.Fatal(err)
			}
			ends[i] = match.State().View(0).(Duel).now
		}
		if ends[0] != ends[1] {
			t.Errorf("%s comes to %v, and when watched to %v", agent, ends[0].list(), ends[1].list())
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

func TestSearchersStepOutOfReach(t *testing.T) {
	paper := Hex{0, 1}
	d := arranged(0, 0, Token{Upper, Rock, Hex{0, 0}}, Token{Upper, Scissors, Hex{4, -4}}, Token{Lower, Paper, paper}, Token{Lower, Rock, Hex{-4, 0}})
	for seed := range uint64(5) {
		if a := ask(t, alphabeta, d, seed); a.From != (Hex{}) || a.To.Distance(paper) == 1 {
			t.Errorf("alphabeta leaves its rock to the paper with %v", a)
		}
	}
}

func TestPruningAndOrderKeepAlphaBetasValue(t *testing.T) {
	d := gametest.Prepare(t, Game{}, games.Setup{Layout: standoffLayout}).Rules.(duelRules).start
	l := look(d, Upper, nil)
	worst := func(own move) float64 {
		least := math.Inf(1)
		for _, reply := range d.now.replies(Lower, own, nil) {
			least = min(least, l.payoff(own, reply))
		}
		return least
	}
	best := math.Inf(-1)
	for _, own := range d.now.candidates(Upper, nil) {
		best = max(best, worst(own))
	}
	for _, spec := range []string{"alphabeta:depth=1", "alphabeta:depth=1,prune=false", "alphabeta:depth=1,order=false"} {
		if a := ask(t, spec, d, 1); worst(a.move()) != best {
			t.Errorf("%s plays %v, which is sure of %v, and the best move of %v", spec, a, worst(a.move()), best)
		}
	}
}

func TestTheEquilibriumMixesWhereEachSideMustGuess(t *testing.T) {
	d, played := gametest.Prepare(t, Game{}, games.Setup{Layout: standoffLayout}).Rules.(duelRules).start, map[Action]bool{}
	for seed := range uint64(12) {
		played[ask(t, equilibrium, d, seed)] = true
	}
	if len(played) < 2 || len(played) > 4 {
		t.Errorf("it plays %v", played)
	}
}

func TestTheProfilerRecognisesEachStyle(t *testing.T) {
	for agent, want := range map[string]int{random: randomStyle, greedy: greedyStyle, "alphabeta:depth=1": cautiousStyle, "equilibrium:depth=1": mixedStyle} {
		var held [styles]float64
		for seed := range int64(3) {
			s := games.Setup{Layout: standoffLayout, Agents: []string{"equilibrium:depth=1", agent}, Seed: seed, MaxSteps: 25}
			match, err := gametest.Prepare(t, Game{}, s).Start(games.Conduct{})
			for p := newProfiler(Lower, styles); err == nil && !match.Over(); err = match.Step(t.Context(), games.Cue{}) {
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

func TestTheChaseTableIsTheValueOfCopsAndRobbers(t *testing.T) {
	longest := 0
	for hunter := range everywhere.all {
		for prey := range (everywhere &^ hunter.set()).all {
			want := 0
			for flight := range (near[prey] | prey.set()).all {
				want = max(want, 1+soonest(near[hunter]|hunter.set(), flight))
			}
			if longest = max(longest, want); int(chase[hunter][prey]) != want {
				t.Fatalf("the chase from %v to %v takes %d turns, want %d", hunter.hex(), prey.hex(), chase[hunter][prey], want)
			}
		}
	}
	if longest != longestChase {
		t.Errorf("the longest chase takes %d turns", longest)
	}
}

func TestTheFiveEndings(t *testing.T) {
	rock, paper, scissors := Token{Upper, Rock, Hex{0, 0}}, Token{Lower, Paper, Hex{-4, 0}}, Token{Lower, Scissors, Hex{-4, 4}}
	shuttle := func(d Duel, turns int) Duel {
		for range turns {
			upper, lower := d.Legal(Upper)[0], d.Legal(Lower)[0]
			if u, l := d.Last(Upper), d.Last(Lower); u.Verb != "" {
				upper, lower = Action{Verb: Slide, From: u.To, To: u.From}, Action{Verb: Slide, From: l.To, To: l.From}
			}
			d, _ = d.Next(upper, lower)
		}
		return d
	}
	open := arranged(1, 1, rock, paper)
	late := open
	late.turns = lastTurn - 1
	for _, c := range []struct {
		game Duel
		want Ending
	}{
		{arranged(1, 0), Ending{Condition: 1, Winner: Upper}},
		{arranged(0, 0), Ending{Condition: 1, Drawn: true}},
		{arranged(0, 0, rock, Token{Lower, Rock, Hex{1, 1}}), Ending{Condition: 2, Drawn: true}},
		{arranged(0, 0, rock, paper, scissors), Ending{Condition: 3, Winner: Lower}},
		{arranged(1, 0, rock, paper), Ending{}},
		{shuttle(open, 3), Ending{}},
		{shuttle(open, 4), Ending{Condition: 4, Drawn: true}},
		{shuttle(late, 1), Ending{Condition: 5, Drawn: true}},
	} {
		if got := c.game.Ending(); got != c.want {
			t.Errorf("%v after %d turns ends %#v, want %#v", c.game.Tokens(), c.game.Turns(), got, c.want)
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
