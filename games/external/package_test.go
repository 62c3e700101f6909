package external_test

import (
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci"
)

func TestOnlyAnInitFileThatIsNeededMakesAPackageAbove(t *testing.T) {
	const player = `
print(__name__, end="")
class Player:
    def __init__(self, side): pass
    def update(self, theirs, mine): pass
    def action(self): return "THROW", "r", (4, 0)`
	const broken = "raise SystemExit('a stray file has run')"
	cases := map[string]struct {
		folder, imports, above, want string
	}{
		"imports by its own name": {"top/team", "from team.helper import X\nopen('team/helper.py')", broken, "team.player"},
		"imports relatively":      {"top/team", "from .helper import X", broken, "team.player"},
		"has its parent's name":   {"team/team", "from team.helper import X", broken, "team.player"},
		"imports from above":      {"top/team", "from ..shared import X", "", "top.team.player"},
		"names the one above":     {"top/team", "from top.shared import X", "", "top.team.player"},
		"is imported from above":  {"top/team", "", "from .team import helper", "top.team.player"},
	}
	gametest.EachPython(t, func(t *testing.T) {
		for name, c := range cases {
			above := filepath.Dir(c.folder)
			file := gametest.WriteFiles(t,
				c.folder+"/player.py", c.imports+player, c.folder+"/__init__.py", "from .player import Player", c.folder+"/helper.py", "X = 1",
				above+"/__init__.py", c.above, above+"/shared.py", "X = 1", "__init__.py", broken)
			for _, agent := range []string{file, filepath.Dir(file)} {
				h := gametest.Host(t, ropasci.Game{}, games.Setup{Agents: []string{agent, "random"}, MaxSteps: 1})
				if h.Printed != c.want {
					t.Errorf("a package that %s is loaded as %q, want %q: %s", name, h.Printed, c.want, h.Players[0].Note)
				}
			}
		}
	})
}
