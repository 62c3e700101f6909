package external_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
)

// traced plays a fixture as a batch does, and returns the names of the files that its program read.
func traced(t *testing.T, f *games.Fixture) (p games.Player, read []string) {
	t.Helper()
	result, err := f.Traced(func(_ int, use games.FileUse) {
		if use.Kind == games.UseRead {
			read = append(read, filepath.Base(use.Path))
		}
	}).Run(t.Context(), games.Conduct{ChargeCPU: true})
	if err != nil {
		t.Fatal(err)
	}
	return result.Players[0], read
}

func TestAGameThatIsNotStartedRestsOnTheLoadThatHung(t *testing.T) {
	gametest.NeedPython(t)
	external.ShortenLoadLimit(t, 100*time.Millisecond)
	agent := gametest.WriteFiles(t, "agent.py", "import helper", "helper.py", "while True: pass")
	f := gametest.Prepare(t, pacman.Game{}, corridor(t, agent))
	for game := range 2 {
		if p, read := traced(t, f); p.Outcome != games.Failed || !slices.Contains(read, "helper.py") {
			t.Errorf("game %d read %q, and got %+v", game, read, p)
		}
	}
}

func TestTracingLeavesNoMark(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		own := gametest.WriteFiles(t, "sitecustomize.py", "OWN = True")
		agent := agentFile(t, "import sitecustomize\nassert sitecustomize.OWN and os.stat in os.supports_fd and not any('frontier-trace' in p for p in sys.path)\nopen('absent')")
		setup := corridor(t, agent)
		temporary := t.TempDir()
		t.Setenv("PYTHONPATH", filepath.Dir(own))
		t.Setenv("TMPDIR", temporary)
		plain, _ := play(t, setup)
		if p, read := traced(t, gametest.Prepare(t, pacman.Game{}, setup)); p.Note != plain.Note || !slices.Contains(read, "absent") {
			t.Errorf("it read %q and failed with\n%s\nand untraced with\n%s", read, p.Note, plain.Note)
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%s is left", left[0].Name())
		}
	})
}
