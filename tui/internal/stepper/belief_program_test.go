package stepper

import (
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

func TestAStudentsFilterIsSteppedToTheUpdateThatIsOff(t *testing.T) {
	folder := filepath.Dir(livetest.Python(t, ""))
	cs188test.Copy(t, folder, "tracking", "inference.py", "jail)\n        self.beliefs.normalize()", "jail)")
	t.Chdir(folder)
	fixture, err := (&watched.Program{Catalog: games.Catalog{pacman.Game{}}}).Prepare([]string{"python3", "autograder.py", "-t", "test_cases/q1/1-observe"})
	if err != nil {
		t.Fatal(err)
	}
	d := watch(t, fixture, Opening{})
	d.See("paused", "Belief about ghost 1", "Pacman", "Press ! to go to")
	d.Press("!")
	d.See("[correction]", "which is off", "≠", "exact", "self.beliefs[cell] *=", "does not normalise")
	d.Press("t", "c")
	d.See("Board, by the exact column")
	lacks(t, d, "truth")

	d = watch(t, fixture, Opening{Break: "anomaly"})
	d.Resize(80, 24)
	d.See("step 2 /", "does not normalise")
	d.Monkey(1, 200, "left", "right", "!", "t", "c", "n", "s", "S", "i", "l", "down", "tab", "w")
}
