package snake

import (
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

func TestWatchingShowsTheThinkingAndChangesNoMove(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, c := range []struct {
			agent string
			lens  lens.Kind
			want  string
		}{
			{"internal/course/starter/ml_play.py", lens.Calls, "distance("},
			{gametest.WriteFiles(t, "ml_play.py", searchingPlayer), lens.Search, "from its queue and expanded it"},
		} {
			setup := games.Setup{Agents: []string{c.agent}, Seed: 1, MaxSteps: 30, TimeLimit: time.Minute}
			if shown := gametest.CheckWatching(t, Game{}, setup); !strings.Contains(shown[c.lens], c.want) {
				t.Errorf("%s: want %q through the %s lens in %.2000v", c.agent, c.want, c.lens, shown)
			}
		}
	})
}

const searchingPlayer = `
from collections import deque
STEPS = {"UP": (0, -10), "DOWN": (0, 10), "LEFT": (-10, 0), "RIGHT": (10, 0)}
class MLPlay:
    def update(self, scene):
        if scene["status"] == "GAME_OVER":
            return "RESET"
        frontier = deque([(scene["snake_head"], None)])
        seen = {scene["snake_head"], *scene["snake_body"]}
        while frontier:
            (x, y), first = frontier.popleft()
            if (x, y) == scene["food"]:
                return first
            for move, (dx, dy) in STEPS.items():
                cell = (x + dx, y + dy)
                if cell not in seen and 0 <= min(cell) and max(cell) < 300:
                    seen.add(cell)
                    frontier.append((cell, first or move))
    def reset(self):
        pass
`
