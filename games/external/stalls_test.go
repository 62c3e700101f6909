package external_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/snake"
)

func TestABatchWaitsOnceForAProgramThatHangsWhileLoading(t *testing.T) {
	gametest.NeedPython(t)
	external.ShortenLoadLimit(t, 200*time.Millisecond)
	starts := filepath.Join(t.TempDir(), "starts")
	t.Setenv("STARTS", starts)
	agent := gametest.WriteFiles(t, "agent.py", "import os\nwith open(os.environ['STARTS'], 'a') as f: f.write('x')\nwhile True: pass")
	fixture := gametest.Prepare(t, pacman.Game{}, corridor(t, agent))
	var notes [3]string
	for i := range notes {
		another, err := fixture.Another(fixture.Setup)
		if err != nil {
			t.Fatal(err)
		}
		result, err := another.Run(t.Context(), games.Conduct{ChargeCPU: true})
		if notes[i] = result.Players[0].Note; err != nil || notes[i] != notes[0] || !strings.Contains(notes[i], "cannot be loaded") {
			t.Fatalf("game %d: %q, %v", i+1, notes[i], err)
		}
	}
	if marks, _ := os.ReadFile(starts); string(marks) != "x" {
		t.Errorf("it was started %d times", len(marks))
	}
}

func TestABatchWaitsOnceForAProgramThatHangsAfterTheGame(t *testing.T) {
	gametest.NeedPython(t)
	external.ShortenLoadLimit(t, 300*time.Millisecond)
	agent := gametest.WriteFiles(t, "ml_play.py", `class MLPlay:
    def update(self, scene):
        while scene["status"] == "GAME_OVER": pass
        return "LEFT"
    def reset(self): pass`)
	fixture := gametest.Prepare(t, snake.Game{}, games.Setup{Agents: []string{agent}, TimeLimit: 100 * time.Millisecond})
	for _, limit := range []string{"300ms", "100ms"} {
		result, err := fixture.Run(t.Context(), games.Conduct{ChargeCPU: true})
		if err != nil || !strings.Contains(result.Players[0].Note, "after the game: gave no answer within the time limit of "+limit) {
			t.Fatalf("want a limit of %s: %+v, %v", limit, result.Players, err)
		}
	}
}
