package check_test

import (
	"testing"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/textbook"
	checkscreen "github.com/frontier/frontier/tui/internal/check"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestAFaultOpensInTheStepper(t *testing.T) {
	request := check.Request{Setup: games.Setup{Agents: []string{"dfs"}, Layout: "small", Seed: 1}}
	d := uitest.Start(t, uitest.Plain(), checkscreen.New(pacman.Game{}, request))
	d.See("dfs as dfs", "No fault found")
	d.Press("a", "b", "f", "s", "enter")
	d.See("dfs as bfs", "Seen", "will do", "Guess")
	d.Press("enter")
	d.See("typed", "Frontier")
}

func TestHeuristicsAreAuditedInTurn(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), checkscreen.New(pacman.Game{}, check.Request{Setup: games.Setup{Layout: "small", Seed: 1}}))
	d.See("mst (exhaustive)", "h against the true cost")
	d.Press("left")
	d.See("sum (exhaustive)", "but the rest costs")
	d.Press("l", "x", "enter")
	d.See("unknown layout")
}

func TestAnyKeysAtAnySize(t *testing.T) {
	d := uitest.Start(t, uitest.Colorful(), checkscreen.New(textbook.Game{}, check.Request{Setup: games.Setup{Layout: "inconsistent"}}))
	d.See("h drops from 4 to 0")
	d.Monkey(1, 300, "up", "down", "pgup", "pgdown", "left", "a", "e")
}

func TestAFoldersFaultOpensAtItsFirstWrongStep(t *testing.T) {
	livetest.Python(t, "")
	t.Chdir(cs188test.Folder(t, "multiagent", "multiAgents.py", "worst < alpha", "worst <= alpha"))
	d := uitest.Start(t, uitest.Plain(), checkscreen.Folder(pacman.Game{}, "."))
	d.See("1-tree fails", "if worst <= alpha:", "see it")
	d.Press("enter")
	d.See("autograder.py -t test_cases/q2/1-tree", "equal")
}
