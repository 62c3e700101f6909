package play

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestPrintsLeaveTheArenaWhole(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"ai.py": "#bot\nprint(world.timer, 'left')", "bad.py": ""} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	fixture, err := games.Prepare(arena.Game{}, games.Setup{Agents: []string{"ai.py", "bad.py"}, MaxSteps: 4, TimeLimit: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Start(t, uitest.Colorful(), New(fixture))
	d.Resize(80, 24)
	d.Press("end")
	d.See("game over")
	d.Press("left")
	if screen := d.See("Printed in tick 3", "998 left", "B  bad.py", "bad.py cannot be loaded"); strings.Contains(screen, "scrolled") {
		t.Errorf("the screen is\n%s", screen)
	}
}
