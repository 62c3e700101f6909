package snake

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

func TestChampionAndCycleFillEveryBoard(t *testing.T) {
	for side, seeds := range map[int]int64{6: 200, 8: 100, 12: 20, rules.ClassicSide: 1} {
		frames := map[string]int{}
		for seed := range seeds {
			for _, agent := range []string{"cycle", "champion"} {
				setup := sized(agent, side, seed)
				setup.Options["food"] = foodOption.Choices[seed%2]
				r := gametest.Run(t, Game{}, setup)
				if p := r.Players[0]; p.Outcome != games.Win || int(p.Score) != side*side-3 {
					t.Fatalf("size %d, seed %d: %+v", side, seed, p)
				}
				frames[agent] += r.Steps
			}
		}
		if frames["champion"] >= frames["cycle"] || side == rules.ClassicSide && frames["champion"] > 47_918 {
			t.Errorf("size %d: %v", side, frames)
		}
	}
}

func TestChampionWinsFromEveryLayout(t *testing.T) {
	for _, layout := range (Game{}).Info().Layouts[1:] {
		for seed := range int64(5) {
			if p := gametest.Run(t, Game{}, games.Setup{Agents: []string{"champion"}, Layout: layout.Name, Seed: seed}).Players[0]; p.Outcome != games.Win {
				t.Errorf("%s, seed %d: %+v", layout.Name, seed, p)
			}
		}
	}
}

func TestASearchPastItsBudgetEndsAsALimit(t *testing.T) {
	r := gametest.Run(t, Game{}, games.Setup{Agents: []string{"bfs"}, MaxNodes: 2, Seed: 1})
	if p := r.Players[0]; p.Outcome != games.Limit || r.Steps != 0 || p.Note != "no plan within the budget of 2 expansions; raise --max-nodes" {
		t.Errorf("after %d frames: %+v", r.Steps, p)
	}
}
