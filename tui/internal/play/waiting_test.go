package play

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestAStuckAgentIsToldOf(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	defer func(before time.Duration) { slowStep = before }(slowStep)
	slowStep = 50 * time.Millisecond
	t.Chdir(t.TempDir())
	const agent = "import time\nclass MLPlay:\n    def update(self, scene):\n        if scene['frame'] == 2: time.sleep(999)\n    def reset(self): pass"
	if err := os.WriteFile("ml_play.py", []byte(agent), 0o600); err != nil {
		t.Fatal(err)
	}
	fixture, err := games.Prepare(snake.Game{}, games.Setup{Agents: []string{"ml_play.py"}, Pace: 100})
	if err != nil {
		t.Fatal(err)
	}
	uitest.Start(t, uitest.Plain(), New(fixture)).See("Still thinking about frame 3", "shows the line")
}
