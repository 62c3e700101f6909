package ropasci

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// The player takes its moves from the stand-in's Game, which is told of Frontier's. Either would refuse an illegal one.
func TestTheRefereesGameFollowsTheRules(t *testing.T) {
	const player = `
import random
from referee.game import Game
from referee.log import comment
class Player:
    def __init__(self, side):
        self.game = Game()
    def action(self):
        assert not self.game.over()
        return random.choice(list(self.game._available_actions("upper")))
    def update(self, opponent_action, player_action):
        self.game.update(player_action, opponent_action)
        if self.game.over():
            comment(self.game.nturns, self.game.end())
`
	verdicts := map[games.Outcome]string{games.Win: "winner: upper", games.Loss: "winner: lower", games.Draw: "draw: "}
	gametest.EachPython(t, func(t *testing.T) {
		agent := gametest.WriteFiles(t, "mine.py", player)
		for seed, opponent := range []string{"random", "random", "random", "greedy"} {
			h := gametest.Host(t, Game{}, games.Setup{Agents: []string{agent, opponent}, Seed: int64(seed)})
			h.CheckNoFaults(t)
			if want := fmt.Sprintf("* %d %s", h.Steps, verdicts[h.Players[0].Outcome]); !strings.HasPrefix(h.Printed, want) {
				t.Errorf("seed %d: printed %q, want %q", seed, h.Printed, want)
			}
		}
	})
}
