package cs188

import (
	"context"
	"fmt"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

const tiesCheck = "ties"

// tiedRoot is what check_ties.py has found. Tied is empty if Pacman never dithered over a tie.
type tiedRoot struct {
	Turns, Still int // played, and of those the last in which he got nowhere
	Tied         []string
	Chosen       string
	Value        float64
	Cell         [2]float64
	Failure      *failure
}

// checkTies plays the handout's games until Pacman dithers. That is a note, since a sound search does it too.
func (c checker) checkTies(ctx context.Context) games.Finding {
	layout := strings.TrimSuffix(c.layoutFile("smallClassic"), ".lay")
	if layout == "" {
		return games.Finding{Check: tiesCheck, Verdict: games.Skipped, Fact: "The folder has no maze smallClassic to play on."}
	}
	// Editions spell the parameter of the evaluation function differently.
	parameter := "evalFn"
	if strings.Contains(c.source(c.File("multiAgents.py")), "eval_fn") {
		parameter = "eval_fn"
	}
	turns := 0
	for _, player := range []struct{ agent, settings, evaluation string }{
		{"ExpectimaxAgent", "depth=2," + parameter + "=better", "your evaluation function"},
		{"AlphaBetaAgent", "depth=2", "the score"},
		{"MinimaxAgent", "depth=2", "the score"},
	} {
		arguments := []string{"-p", player.agent, "-l", layout, "-a", player.settings, "-f", "-q"}
		var root tiedRoot
		if err := c.run(ctx, job{Job: "ties", Agent: player.agent, Arguments: arguments}, c.limit(tiesTime), &root); err != nil {
			return lostJob(tiesCheck, err)
		}
		turns += root.Turns
		if len(root.Tied) == 0 {
			continue
		}
		f := games.Finding{
			Check: tiesCheck, Verdict: games.Noted, Cause: "root-tie",
			Fact: fmt.Sprintf("%s dithers on %s: by turn %d it has spent %d turns at or beside (%v, %v). By %s at depth 2, %s are all worth %s there, and it takes %s.",
				player.agent, layout, root.Turns, root.Still, root.Cell[0], root.Cell[1], player.evaluation, strings.Join(root.Tied, ", "), text.Number(root.Value), root.Chosen),
			Guess: "This is no bug in the search. Nothing within its depth makes one move better, so the order of the moves decides. " +
				"An evaluation that rises as Pacman nears food, and rises more when he eats, breaks most such ties.",
		}
		c.offer(&f, "", c.pythonCommand("pacman.py", arguments...))
		return f
	}
	if turns == 0 {
		return games.Finding{Check: tiesCheck, Verdict: games.Skipped, Fact: "No agent made a move, so none could be seen to dither."}
	}
	return games.Finding{Check: tiesCheck, Verdict: games.Passed, Fact: fmt.Sprintf("In %s on %s, no tie kept Pacman in one place.", text.Plural(turns, "turn"), layout)}
}
