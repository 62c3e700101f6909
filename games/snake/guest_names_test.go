package snake

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

func TestAnAgentHasMLGamesEnumerations(t *testing.T) {
	const agent = `
from games.snake.game.gameobject import SnakeAction
from ..game.gamecore import GameStatus
from mlgame.utils.enum import StringEnum, auto
class Mood(StringEnum):
    CALM = auto()
class MLPlay:
    def update(self, scene_info):
        print(scene_info["status"] == GameStatus.GAME_ALIVE, Mood.CALM, scene_info["snake_head"])
        return SnakeAction.RIGHT
`
	gametest.EachPython(t, func(t *testing.T) {
		play := func(source string) gametest.Hosted {
			return gametest.Host(t, Game{}, games.Setup{Agents: []string{gametest.WriteFiles(t, "ml_play.py", source)}, MaxSteps: 3})
		}
		got := play(agent)
		got.Sound(t)
		want := play("class MLPlay:\n    def update(self, s):\n        print(s['status'] == 'GAME_ALIVE', 'CALM', s['snake_head'])\n        return 'RIGHT'")
		if got.Printed != want.Printed || got.Printed == "" {
			t.Errorf("printed %q, and with plain strings %q", got.Printed, want.Printed)
		}
	})
}
