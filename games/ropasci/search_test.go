package ropasci

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
)

func TestAStarEqualsBreadthFirstSearch(t *testing.T) {
	for seed := range int64(45) {
		size := [][3]int{{1, 5, 10}, {2, 3, 12}, {2, 4, 26}, {3, 2, 30}, {4, 2, 44}}[seed%5]
		layout := fmt.Sprintf("generated:upper=%d,lower=%d,blocks=%d", size[0], size[1], size[2])
		want, _ := solved(t, games.Setup{Layout: layout, Seed: seed, Agents: []string{"bfs"}})
		for _, agent := range []string{agents.Shortest, "astar", "astar:heuristic=tours,partial", "astar:heuristic=farthest,partial", "idastar"} {
			if got, _ := solved(t, games.Setup{Layout: layout, Seed: seed, Agents: []string{agent}}); got != want {
				t.Errorf("%s takes %d turns on %s with seed %d, and bfs %d", agent, got, layout, seed, want)
			}
		}
	}
}

func TestOutOfBudgetTheSolverSettlesAndSaysSo(t *testing.T) {
	for _, layout := range []string{"relay", "crossfire", "generated:upper=4,lower=9,blocks=20"} {
		optimum, _ := solved(t, games.Setup{Layout: layout})
		turns, comments := solved(t, games.Setup{Layout: layout, MaxNodes: 3})
		var printed, fewest, gap int
		if _, err := fmt.Sscanf(comments, "# %d turns: not proved optimal; the optimum is at least %d, so at most %d", &printed, &fewest, &gap); err != nil ||
			printed != turns || fewest > optimum || fewest < 3 || gap != turns-fewest {
			t.Errorf("%s has the optimum %d, and a solution of %d turns says %s", layout, optimum, turns, comments)
		}
	}
}

func TestBoardsTooLargeToSearchAreStillSolved(t *testing.T) {
	for _, layout := range []string{"generated:upper=20,lower=30,blocks=5", "generated:upper=1,lower=60,blocks=0"} {
		if turns, comments := solved(t, games.Setup{Layout: layout}); turns == 0 || !strings.Contains(comments, "optimal") {
			t.Errorf("%s: %d turns, %s", layout, turns, comments)
		}
		if p := gametest.Run(t, Game{}, games.Setup{Layout: layout, Agents: []string{"bfs"}}).Players[0]; p.Outcome != games.Limit || !strings.Contains(p.Note, "too many") {
			t.Errorf("bfs on %s: %+v", layout, p)
		}
	}
}

func TestUnsolvableBoardsGetOnlyAComment(t *testing.T) {
	for want, text := range map[string]string{
		"Upper has no paper to beat the rock at (0,1)": `{"upper":[["r",0,0]],"lower":[["r",0,1]],"block":[]}`,
		"Upper has no rock":                            `{"upper":[],"lower":[["s",0,1]],"block":[]}`,
		"blocks keep every Upper rock":                 `{"upper":[["r",0,0]],"lower":[["s",4,0]],"block":[["",4,-1],["",3,0],["",3,1]]}`,
		"the paper at (4,0) is walled in":              `{"upper":[["r",0,0],["p",4,0]],"lower":[["s",0,1]],"block":[["",4,-1],["",3,0],["",3,1]]}`,
		// The rock's only way out is onto a paper, and no friend can come to capture that in the first turn.
		"the frontier was empty": `{"upper":[["r",4,0],["s",-4,0]],"lower":[["p",3,0],["s",0,0]],"block":[["",4,-1],["",3,1]]}`,
	} {
		lines, err := puzzleRules{parse(t, text)}.Solve(t.Context(), games.Seat{Agent: agents.Shortest}, &games.Turn{Effort: &games.Effort{}}, 0)
		quit, _ := errors.AsType[*games.Quit](err)
		if quit == nil || quit.Outcome != games.Loss || len(lines) != 1 || !strings.HasPrefix(lines[0], "# ") || !strings.Contains(lines[0], want) {
			t.Errorf("got %q, %v; want %q", lines, err, want)
		}
	}
}

func TestFewestIsABoundWhenTimeRunsOut(t *testing.T) {
	puzzle := gametest.Prepare(t, Game{}, games.Setup{Layout: "relay"}).Rules.(games.Puzzle)
	done, cancel := context.WithCancel(t.Context())
	cancel()
	bound, quick := puzzle.Fewest(done)
	if optimum, exact := puzzle.Fewest(t.Context()); quick || !exact || optimum != 16 || bound < 8 || bound > optimum {
		t.Errorf("got %d (%v) at once and %d (%v) in time", bound, quick, optimum, exact)
	}
}

func TestTheLensCountsAPartialSearchAsTheResultDoes(t *testing.T) {
	match, err := gametest.Prepare(t, Game{}, games.Setup{Layout: "crossfire"}).Start(games.Conduct{})
	watch := &lens.Watch{}
	if err := errors.Join(err, match.Step(t.Context(), games.StepInput{Watch: watch})); err != nil {
		t.Fatal(err)
	}
	recording, p := watch.Recording().(*lens.SearchRecording), match.Result().Players[0]
	v := recording.View(lens.SearchQuery{Position: recording.Len(), Rows: 3, Selected: -1})
	if int64(v.Expanded) != *p.Expanded || int64(v.Generated) != p.Generated || int64(v.Peak) != p.PeakFrontier || v.Activity != "goal" {
		t.Errorf("the lens has %+v and the result %+v", v, p)
	}
	if say := recording.Line(recording.End(1), false).Sentence; !strings.Contains(say, "queued again for the rest") {
		t.Errorf("the first step says %q", say)
	}
}
