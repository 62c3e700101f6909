package arena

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
			{"internal/course/starter/ai_mine.py", lens.Calls, "going for the"},
			{"testdata/agents/ai_search.py", lens.Search, "and expanded it"},
		} {
			setup := games.Setup{Agents: []string{c.agent, "bfs"}, Seed: 1, MaxSteps: 20, TimeLimit: time.Minute}
			if shown := gametest.CheckWatching(t, Game{}, setup); !strings.Contains(shown[c.lens], c.want) {
				t.Errorf("%s: want %q through the %s lens in %.2000v", c.agent, c.want, c.lens, shown)
			}
		}
	})
}
