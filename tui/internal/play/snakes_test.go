package play

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openGame(t *testing.T, theme *ui.Theme, game games.Game, setup games.Setup) *uitest.Driver {
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, theme, New(fixture))
}

func TestSnakeRunsOnceSteeredAndLogsEachRound(t *testing.T) {
	t.Chdir(t.TempDir())
	d := openGame(t, uitest.Plain(), snake.Game{}, games.Setup{Agents: []string{games.Human}, Pace: 30, Saves: map[string]string{"log": "true"}})
	for range 2 {
		d.See("frame 0", "paused 30/s", "arrows steer  space play", "o options")
		d.Press("left")
		d.See("frame 5  game over", "Kept the game in log")
		d.Press("r")
	}
	if kept, _ := filepath.Glob("log/manual_*.pickle"); len(kept) != 2 {
		t.Errorf("two rounds left %v", kept)
	}
}

func TestSnakeBoardsFitInColourAndScrollWithout(t *testing.T) {
	for _, game := range []games.Game{snake.Game{}, arena.Game{}} {
		setup := games.Setup{Agents: []string{games.Human}}
		if screen := openGame(t, uitest.Colorful(), game, setup).See("Steer"); strings.Contains(screen, "scrolled") {
			t.Errorf("the board does not fit:\n%s", screen)
		}
		openGame(t, uitest.Plain(), game, setup).See("scrolled")
	}
}

func TestArenaShowsEveryScoreAndValue(t *testing.T) {
	setup := games.Setup{Agents: []string{"random", games.Human}, Options: map[string]string{"snakes": "16"}}
	for _, theme := range []*ui.Theme{uitest.Plain(), uitest.Colorful()} {
		openGame(t, theme, arena.Game{}, setup).See("you", "P ", "apple 10", "cherry 10", "banana 10", "ticks left 1000")
	}
}
