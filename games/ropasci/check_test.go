package ropasci

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/diagnose"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

func checkPuzzle(t *testing.T, name string) Puzzle {
	t.Helper()
	layout, err := diagnose.Layout(name)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, layout.Text)
}

func TestEveryCheckBoardIsOneThatTheAssignmentAllows(t *testing.T) {
	for _, group := range diagnose.Groups {
		for _, b := range group.Boards {
			p := checkPuzzle(t, b.Name)
			if len(strings.Fields(b.Picture)) != rules.NumCells || len(p.Upper) < 1 || len(p.Upper) > 3 || p.Lower.Size() < 1 || p.Lower.Size() > 9 {
				t.Errorf("%s has %d Upper and %d Lower tokens", b.Name, len(p.Upper), p.Lower.Size())
			}
			if _, comments := solved(t, games.Setup{Layout: b.LayoutName()}); !strings.Contains(comments, ": optimal") {
				t.Errorf("%s: %s", b.Name, comments)
			}
		}
	}
}

// A solver that is fast enough for the course's boards should not be faulted for being slow on ours.
func TestNoCheckBoardIsHarderThanTheCoursesHardest(t *testing.T) {
	for _, agent := range []string{agents.Shortest, agents.Greedy} {
		effort := func(layout string) int64 {
			result, err := gametest.Prepare(t, Game{}, games.Setup{Layout: layout, Agents: []string{agent}}).Run(t.Context(), games.Conduct{})
			if err != nil {
				t.Fatal(err)
			}
			return result.Players[0].Generated
		}
		hardest := int64(0)
		for file := range courseBoards(t) {
			hardest = max(hardest, effort(recording(t, "boards", file)))
		}
		for _, group := range diagnose.Groups {
			for _, b := range group.Boards {
				if got := effort(b.LayoutName()); got > hardest {
					t.Errorf("%s generates %d nodes on %s, and at most %d on the course's boards", agent, got, b.Name, hardest)
				}
			}
		}
	}
}

// turnsOf returns every legal turn.
func turnsOf(p Puzzle) [][]Action {
	turns := [][]Action{nil}
	for _, u := range p.Upper {
		var longer [][]Action
		for _, turn := range turns {
			for _, a := range p.Legal(u.Cell().Hex()) {
				longer = append(longer, append(slices.Clone(turn), a))
			}
		}
		turns = longer
	}
	return turns
}

// variant plays a legal turn under other rules, and reports whether they allow it.
type variant func(before Puzzle, turn []Action) (after Puzzle, allowed bool)

// fewestUnder returns the length of a shortest win by breadth-first search, or -1 if there is none.
func fewestUnder(start Puzzle, next variant) int {
	key := func(p Puzzle) string { return fmt.Sprintf("%d %d", p.Upper, p.Lower) }
	seen := map[string]bool{key(start): true}
	for queue := []Puzzle{start}; len(queue) > 0; queue = queue[1:] {
		for _, turn := range turnsOf(queue[0]) {
			after, allowed := next(queue[0], turn)
			if allowed && after.Won() {
				return after.Turns()
			}
			if allowed && !seen[key(after)] {
				seen[key(after)] = true
				queue = append(queue, after)
			}
		}
	}
	return -1
}

// without is the game less the turns that have a property.
func without(has func(before, after Puzzle, turn []Action) bool) variant {
	return func(before Puzzle, turn []Action) (Puzzle, bool) {
		after, err := before.Next(turn)
		return after, err == nil && !has(before, after, turn)
	}
}

// upperSurvives is the game in which no Upper token is ever captured.
func upperSurvives(before Puzzle, turn []Action) (Puzzle, bool) {
	after, err := before.Next(turn)
	after.Upper = nil
	for i, a := range turn {
		after.Upper = append(after.Upper, rules.PieceOf(before.Upper[i].Symbol(), a.To.Cell()))
	}
	slices.Sort(after.Upper)
	return after, err == nil
}

func TestEachCheckBoardNeedsWhatItClaims(t *testing.T) {
	anyAction := func(is func(before Puzzle, a Action) bool) variant {
		return without(func(before, _ Puzzle, turn []Action) bool {
			return slices.ContainsFunc(turn, func(a Action) bool { return is(before, a) })
		})
	}
	loses := func(s Symbol) variant {
		return without(func(_, after Puzzle, _ []Action) bool {
			return !slices.ContainsFunc(after.Upper, func(u rules.Piece) bool { return u.Symbol() == s })
		})
	}
	for name, restricted := range map[string]variant{
		"vault": anyAction(func(_ Puzzle, a Action) bool { return a.Verb == Swing }),
		"bent-vault": anyAction(func(_ Puzzle, a Action) bool {
			straight := (a.To.R-a.From.R)%2 == 0 && (a.To.Q-a.From.Q)%2 == 0
			return a.Verb == Swing && !straight
		}),
		"equals": anyAction(func(before Puzzle, a Action) bool {
			symbol, _ := before.UpperAt(a.From)
			return (before.Lower & before.Board.Lower[symbol]).Has(a.To.Cell())
		}),
		"stack": without(func(_, after Puzzle, _ []Action) bool {
			return rules.Occupied(after.Upper).Size() < len(after.Upper)
		}),
		"give-way": loses(Paper),
		"no-room":  loses(Scissors),
	} {
		p := checkPuzzle(t, name)
		optimum, _ := solved(t, games.Setup{Layout: diagnose.LayoutPrefix + ":" + name})
		if all := fewestUnder(p, without(func(_, _ Puzzle, _ []Action) bool { return false })); all != optimum {
			t.Errorf("%s takes %d turns by brute force, and %d by the solver", name, all, optimum)
		}
		if turns := fewestUnder(p, restricted); turns >= 0 {
			t.Errorf("%s can be won in %d turns without what it is to need", name, turns)
		}
	}
}

// On these boards every shortest plan of a solver that overlooks the capture of its tokens is invalid.
func TestOverlookingACaptureSeemsToSaveTurns(t *testing.T) {
	for _, name := range []string{"head-on", "guard"} {
		optimum, _ := solved(t, games.Setup{Layout: diagnose.LayoutPrefix + ":" + name})
		if seeming := fewestUnder(checkPuzzle(t, name), upperSurvives); seeming < 0 || seeming >= optimum {
			t.Errorf("%s seems to take %d turns, and takes %d", name, seeming, optimum)
		}
		sacrifices := func(before, after Puzzle, _ []Action) bool { return len(after.Upper) < len(before.Upper) }
		if fewestUnder(checkPuzzle(t, name), without(sacrifices)) < 0 {
			t.Errorf("%s needs a sacrifice too", name)
		}
	}
}

// solverWith returns a fixture for the solver in testdata, with a mistake planted in it.
func solverWith(t *testing.T, mistake string, limit time.Duration) *games.Fixture {
	t.Helper()
	gametest.NeedPython(t)
	source := strings.Replace(readText(t, "testdata/solver.py"), `MISTAKE = ""`, fmt.Sprintf("MISTAKE = %q", mistake), 1)
	return gametest.Prepare(t, Game{}, games.Setup{Agents: []string{packageOf(t, source)}, TimeLimit: limit})
}

// notPassed returns the findings of a whole examination but for its passes.
func notPassed(t *testing.T, f *games.Fixture) []games.Finding {
	t.Helper()
	findings := f.Rules.(games.Examiner).Examine(t.Context(), f)
	if len(findings) != len(diagnose.Groups) {
		t.Errorf("there are %d findings", len(findings))
	}
	return slices.DeleteFunc(findings, func(f games.Finding) bool { return f.Verdict == games.Passed })
}

func TestASolverWhosePlansAreValidPassesThoughTheyAreLong(t *testing.T) {
	if others := notPassed(t, solverWith(t, "", 0)); len(others) > 0 {
		t.Errorf("%+v", others)
	}
}

func TestAPlantedMistakeIsFoundOnItsBoard(t *testing.T) {
	for mistake, want := range map[string]struct{ board, cause string }{
		"prints":          {"rock", "syntax"},
		"square board":    {"wall", "off-board"},
		"no blocks":       {"wall", "onto-block"},
		"no return":       {"dead-ends", diagnose.NoPlan},
		"idle tokens":     {"pair", "unmoved"},
		"lower harmless":  {"guard", rules.ByLower},
		"friends pass":    {"head-on", rules.ByFriend},
		"no stacks":       {"stack", diagnose.NoPlan},
		"avoids equals":   {"equals", diagnose.NoPlan},
		"no sacrifice":    {"give-way", diagnose.NoPlan},
		"no swings":       {"vault", diagnose.NoPlan},
		"straight swings": {"bent-vault", diagnose.NoPlan},
		"two at most":     {"triangle", diagnose.Crashed},
	} {
		t.Run(mistake, func(t *testing.T) {
			group := slices.IndexFunc(diagnose.Groups, func(g diagnose.Group) bool {
				return slices.ContainsFunc(g.Boards, func(b diagnose.Board) bool { return b.Name == want.board })
			})
			f, _ := diagnose.ExamineGroup(t.Context(), solverWith(t, mistake, 0), diagnose.Groups[group])
			if f.Verdict != games.Faulty || f.Cause != want.cause || f.Guess == "" || !strings.Contains(f.Command, "--layout check:"+want.board+" ") {
				t.Errorf("%+v", f)
			}
		})
	}
}

func TestALateSolverIsWaitedForOnce(t *testing.T) {
	others := notPassed(t, solverWith(t, "hangs", 100*time.Millisecond))
	if others[0].Cause != diagnose.TooSlow || len(others) != len(diagnose.Groups) || others[1].Verdict != games.Skipped {
		t.Errorf("%+v", others)
	}
}

func TestFindingNoSolutionIsRightIfThereIsNone(t *testing.T) {
	gametest.NeedPython(t)
	// The rock's only move is onto the paper, which captures it.
	const board = `
    R p s . S
   # # # # # #
  . . . . . . .
 . . . . . . . .
. . . . . . . . .
 . . . . . . . .
  . . . . . . .
   . . . . . .
    . . . . .`
	h := host(t, games.Setup{Agents: []string{packageOf(t, "print('# no way')")}, Layout: gametest.WriteFiles(t, "board.json", diagnose.PictureToJSON(board))})
	if p := h.Players[0]; p.Outcome != games.Loss || !strings.Contains(p.Note, "rightly") {
		t.Errorf("%+v", p)
	}
}
