package diagnose_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
)

func TestTheTieMazesCatchABoundTakenAtTheRootInAnyOrderOfMoves(t *testing.T) {
	gametest.NeedPython(t)
	archive, err := txtar.ParseFile("../../testdata/check/second.txtar")
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "correct/two-functions/alpha_beta.py" })
	const root, own, ghost = "reversed(state.generatePacmanSuccessors())", " s.generatePacmanSuccessors()", " s.generateGhostSuccessors(1)"
	for order, edits := range map[string][]string{
		"the game's":           {root, "state.generatePacmanSuccessors()"},
		"reversed at the root": nil,
		"reversed":             {own, own + "[::-1]", ghost, ghost + "[::-1]"},
	} {
		for test, loses := range map[string]bool{"if v > alpha": false, "if v >= alpha": true} {
			source := strings.NewReplacer(append(edits, "if v > alpha", test)...).Replace(string(archive.Files[at].Data))
			f, err := games.Prepare(pacman.Game{}, games.Setup{Agents: []string{gametest.WriteFiles(t, "alphabeta.py", source)}})
			if err != nil {
				t.Fatal(err)
			}
			if lost := diagnose.LosesATieMaze(t.Context(), f); lost != loses {
				t.Errorf("with %q and the order %s, caught is %v", test, order, lost)
			}
		}
	}
}
