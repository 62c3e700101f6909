package diff

import (
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/tui/internal/live/livetest"
)

func TestAProgramsTreeIsHeldToAPlainSearchOfItsOwnLeaves(t *testing.T) {
	const (
		plain     = ":depth=3,eval=score,revisit=0,wait=0,"
		alphaBeta = "hminimax" + plain + "order=false,table=false,deepen=false"
		minimax   = alphaBeta + ",prune=false"
		loop      = "in state.generateGhostSuccessors(1) if plies % 2 else state.generatePacmanSuccessors():"
	)
	ownLeaves := []string{"return state.getScore(), None", "return 3 * state.getScore() - sum(state.getPacmanPosition()) + state.getGhostPosition(1)[0], None"}
	neverCuts := []string{"alpha >= beta", "False"}
	lastWins := []string{"if best is None or sign * value > sign * best[0]:", "if best is None or plies % 2 or sign * value > sign * best[0]:"}
	for name, c := range map[string]struct {
		edits []string
		rival string
		real  bool
		want  string
	}{
		"correct":                {nil, alphaBeta, false, ""},
		"another evaluation":     {ownLeaves, alphaBeta, false, "a plain search over its own leaves"},
		"another order":          {append([]string{loop, "in (" + loop[3:len(loop)-1] + ")[::-1]:"}, ownLeaves...), alphaBeta, false, "its own leaves"},
		"an odd depth":           {[]string{"plies == 0", "plies == 1"}, alphaBeta, false, "searches on"},
		"deeper":                 {[]string{"state, 6,", "state, 8,"}, alphaBeta, false, "searches below"},
		"no cuts on equality":    {[]string{"alpha >= beta", "alpha > beta"}, alphaBeta, false, "equals the bound"},
		"fail-hard":              {[]string{"        return best\n", "        return max(given[0], min(given[1], best[0])), best[1]\n", "        sign, best =", "        given = alpha, beta\n        sign, best ="}, alphaBeta, false, ""},
		"minimax beside minimax": {slices.Concat(neverCuts, ownLeaves), minimax, false, "its own leaves"},
		"a cut that it lacks":    {neverCuts, alphaBeta, true, "mine.py goes on to"},
		"a cut that ours lacks":  {nil, minimax, true, "That is sound"},
		"a cut too soon":         {[]string{"alpha >= beta", "alpha + 12 >= beta"}, alphaBeta, true, "may stop only once"},
		"bounds that are wrong":  {[]string{"plies - 1, alpha, beta)", "plies - 1, alpha + 12, beta)"}, alphaBeta, true, "may stop only once"},
		"a wrong value":          {slices.Concat(neverCuts, ownLeaves, lastWins), minimax, true, "takes the minimum of the values below it"},
		"a move left out":        {append([]string{"            value = self", "            if plies == 4 and best: continue\n            value = self"}, neverCuts...), minimax, true, "leaves out the move"},
		"the ghost never moves":  {[]string{loop, "in state.generatePacmanSuccessors():"}, alphaBeta, true, "it is the move of MIN"},
		"a minimum for a mean":   {slices.Concat(neverCuts, ownLeaves), "expectimax" + plain[:len(plain)-1], true, "takes the mean"},
	} {
		f := first(t, pacman.Game{}, "medium_adv", livetest.Python(t, livetest.AlphaBeta, c.edits...), c.rival)
		if f.Real != c.real || !strings.Contains(f.Sentence, c.want) {
			t.Errorf("%s: %+v, want %q", name, f, c.want)
		}
	}
}

// The program's visited set is never emptied, so a position that a long way has reached is lost to a short one.
func TestAFullMinimaxMustFindTheValueThatCanBeForced(t *testing.T) {
	const source = `
import math
class PacmanAgent:
    def get_action(self, state):
        self.seen = set()
        return self.value(state, 0)[1]
    def value(self, state, mover):
        if state.isWin() or state.isLose():
            return state.getScore(), None
        key = (mover, state.getPacmanPosition(), state.getGhostPosition(1), state.getGhostDirection(1), state.getFood())
        if key in self.seen:
            return -math.inf, None
        self.seen.add(key)
        children = state.generateGhostSuccessors(1) if mover else state.generatePacmanSuccessors()
        results = [(self.value(child, 1 - mover)[0], move) for child, move in children]
        self.seen.remove(key)
        return min(results) if mover else max(results)
`
	const (
		maze    = "%%%%%%%%/%G_%___%/%%%%P_.%/%%%%%%%%"
		minimax = "hminimax:depth=6,eval=score,revisit=0,wait=0,order=false,table=false,deepen=false,prune=false"
	)
	if f := first(t, pacman.Game{}, maze, livetest.Python(t, source), minimax); f.Real {
		t.Errorf("a check of the path: %+v", f)
	}
	// The dot is two steps away: 500 + 10 - 2.
	if f := first(t, pacman.Game{}, maze, livetest.Python(t, source, "self.seen.remove(key)", "pass"), minimax); !f.Real || !strings.Contains(f.Sentence, "forces 508") {
		t.Errorf("a set that is never emptied: %+v", f)
	}
}

func TestThinkingOfTwoKindsIsNotCompared(t *testing.T) {
	rules := livetest.Python(t, "class PacmanAgent:\n    def get_action(self, state):\n        return 'Stop'\n")
	for _, c := range [][3]string{
		{livetest.Python(t, livetest.BreadthFirst), "alphabeta", "mine.py shows a search, and alphabeta a game tree."},
		{rules, "bfs", "mine.py shows only its calls, and bfs a search."},
		{rules, rules, "mine.py shows only its calls, and mine.py only its calls."},
	} {
		if f := first(t, pacman.Game{}, "small_adv", c[0], c[1]); f.Real || f.Kind != Incomparable || f.Sentence != c[2] {
			t.Errorf("%+v, want %q", f, c[2])
		}
	}
}
