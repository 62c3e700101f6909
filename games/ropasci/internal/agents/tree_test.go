package agents

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts"
)

// ask returns an agent's first action as Upper.
func ask(t *testing.T, spec string, d rules.Duel, seed uint64) rules.Action {
	t.Helper()
	info, options, err := games.Info{Agents: Infos()}.Agent(spec)
	if err != nil {
		t.Fatal(err)
	}
	agent, err := NewPlayer(games.Seat{Agent: info.Name, Options: options, Random: rand.New(rand.NewPCG(seed, 0))})
	if err != nil {
		t.Fatal(err)
	}
	action, err := agent.Act(t.Context(), &games.Turn{View: d, MaxNodes: 1e6, Effort: &games.Effort{}})
	if err != nil {
		t.Fatal(err)
	}
	return action.(rules.Action)
}

func TestSearchersStepOutOfReach(t *testing.T) {
	paper := rules.Hex{R: 0, Q: 1}
	d := rules.DuelWith(parse(t, `{"upper": [["r",0,0], ["s",4,-4]], "lower": [["p",0,1], ["r",-4,0]], "block": []}`).Tokens())
	d.Position.ThrowsLeft = [2]uint8{}
	for seed := range uint64(5) {
		if a := ask(t, AlphaBeta, d, seed); a.From != (rules.Hex{}) || a.To.Distance(paper) == 1 {
			t.Errorf("alphabeta leaves its rock to the paper with %v", a)
		}
	}
}

func TestPruningAndOrderKeepAlphaBetasValue(t *testing.T) {
	d := standoff(t)
	l := newLookahead(d, rules.Upper, nil)
	worst := func(own rules.Move) float64 {
		least := math.Inf(1)
		for _, reply := range repliesTo(&d.Position, rules.Lower, own, nil) {
			least = min(least, l.payoff(own, reply))
		}
		return least
	}
	best := math.Inf(-1)
	for _, own := range candidates(&d.Position, rules.Upper, nil) {
		best = max(best, worst(own))
	}
	for _, spec := range []string{"alphabeta:depth=1", "alphabeta:depth=1,prune=false", "alphabeta:depth=1,order=false"} {
		if a := ask(t, spec, d, 1); worst(a.Move()) != best {
			t.Errorf("%s plays %v, which is sure of %v, and the best move of %v", spec, a, worst(a.Move()), best)
		}
	}
}

func TestTheEquilibriumMixesWhereEachSideMustGuess(t *testing.T) {
	d, played := standoff(t), map[rules.Action]bool{}
	for seed := range uint64(12) {
		played[ask(t, Equilibrium, d, seed)] = true
	}
	if len(played) < 2 || len(played) > 4 {
		t.Errorf("it plays %v", played)
	}
}

func standoff(t *testing.T) rules.Duel {
	t.Helper()
	layout, err := layouts.Shelf{Game: "ropasci", Extension: ".json"}.Find(rules.StandoffLayout)
	if err != nil {
		t.Fatal(err)
	}
	return rules.DuelWith(parse(t, layout.Text).Tokens())
}
