package stepper

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

func TestAStudentsFilterIsSteppedToTheUpdateThatIsOff(t *testing.T) {
	folder := filepath.Dir(livetest.Python(t, ""))
	if err := os.CopyFS(folder, os.DirFS("../../../games/pacman/internal/cs188/testdata/mock/tracking")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	source, err := os.ReadFile("inference.py")
	if err != nil {
		t.Fatal(err)
	}
	unnormalised := strings.Replace(string(source), "jail)\n        self.beliefs.normalize()", "jail)", 1)
	if err := os.WriteFile("inference.py", []byte(unnormalised), 0o600); err != nil {
		t.Fatal(err)
	}
	fixture, err := (&watched.Program{Catalog: games.Catalog{pacman.Game{}}}).Prepare([]string{"python3", "autograder.py", "-t", "test_cases/q1/1-observe"})
	if err != nil {
		t.Fatal(err)
	}
	d := watch(t, fixture, Opening{})
	d.See("paused", "Belief about ghost 1", "Pacman", "Press ! to go to")
	d.Press("!")
	d.See("[correct]", "which is off", "≠", "exact", "self.beliefs[cell] *=", "does not normalise")
	d.Press("t", "c")
	d.See("Board, by the exact column")
	lacks(t, d, "truth")

	d = watch(t, fixture, Opening{Break: "anomaly"})
	d.Resize(80, 24)
	d.See("step 2 /", "does not normalise")
	d.Monkey(1, 200, "left", "right", "!", "t", "c", "n", "s", "S", "i", "l", "down", "tab", "w")
}
