package agents

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// everyTurn calls visit with the puzzle after each legal turn, by the rules alone.
func everyTurn(t *testing.T, p rules.Puzzle, chosen []rules.Action, visit func(rules.Puzzle)) {
	if len(chosen) < len(p.Upper) {
		for _, a := range p.Legal(p.Upper[len(chosen)].Cell().Hex()) {
			everyTurn(t, p, append(chosen, a), visit)
		}
		return
	}
	next, err := p.Next(chosen)
	if err != nil {
		t.Fatal(err)
	}
	visit(next)
}

func TestJointMovesAreTheRulesTurns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		j := newJointProblem(parse(t, rules.RandomBoard(1+random.IntN(4), 9, 36, random)), noHeuristic)
		for s, turn := j.start, 0; turn < 6 && !j.IsGoal(s); turn++ {
			p, steps := j.puzzle(s), j.Successors(s, nil)
			var want, got []string
			everyTurn(t, p, nil, func(next rules.Puzzle) { want = append(want, fmt.Sprint(next.Tokens())) })
			for _, step := range steps {
				got = append(got, fmt.Sprint(j.puzzle(step.State).Tokens()))
			}
			step := steps[random.IntN(len(steps))]
			for _, actions := range [][]rules.Action{j.actions(s, step.Action), j.between(s, step.State)} {
				if next, err := p.Next(actions); err != nil || !slices.Equal(next.Tokens(), j.puzzle(step.State).Tokens()) {
					t.Fatalf("%v does not lead from %v to %v: %v", actions, p.Tokens(), j.puzzle(step.State).Tokens(), err)
				}
			}
			if s = step.State; !slices.Equal(got, want) {
				t.Fatalf("from %v the search has %v and the rules %v", p.Tokens(), got, want)
			}
		}
	}
}

// trueTurns returns the fewest turns from every position that can be reached and won.
func trueTurns(j *jointProblem) map[packed]int {
	parents, turns := map[packed][]packed{j.start: nil}, map[packed]int{}
	var won []packed
	for queue := []packed{j.start}; len(queue) > 0; queue = queue[1:] {
		if j.IsGoal(queue[0]) {
			won, turns[queue[0]] = append(won, queue[0]), 0
			continue
		}
		for _, step := range j.Successors(queue[0], nil) {
			if _, seen := parents[step.State]; !seen {
				queue = append(queue, step.State)
			}
			parents[step.State] = append(parents[step.State], queue[0])
		}
	}
	for ; len(won) > 0; won = won[1:] {
		for _, parent := range parents[won[0]] {
			if _, known := turns[parent]; !known {
				won, turns[parent] = append(won, parent), turns[won[0]]+1
			}
		}
	}
	return turns
}

func TestBoundsHoldInEveryPosition(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(3, 4)), 0
	for i := range 16 {
		size := [][3]int{{2, 4, 25}, {3, 3, 42}, {3, 2, 38}, {4, 2, 49}}[i%4]
		j := newJointProblem(parse(t, rules.RandomBoard(size[0], size[1], size[2], random)), friendlyTours)
		truth := trueTurns(j)
		for s, turns := range truth {
			if checked++; j.Estimate(s) > float64(turns) || fewestTurns(j.puzzle(s)) > turns {
				t.Fatalf("%v is won in %d turns, but the bounds are %v and %d", j.puzzle(s).Tokens(), turns, j.Estimate(s), fewestTurns(j.puzzle(s)))
			}
			steps, _ := j.SuccessorsWithin(s, float64(turns), nil)
			if turns > 0 && !slices.ContainsFunc(steps, func(step search.Step[packed]) bool {
				after, winnable := truth[step.State]
				return winnable && after == turns-1
			}) {
				t.Fatalf("a partial expansion of %v leaves out every best move", j.puzzle(s).Tokens())
			}
		}
	}
	if checked < 100_000 {
		t.Errorf("only %d positions were checked", checked)
	}
}

func parse(t *testing.T, text string) rules.Puzzle {
	t.Helper()
	p, err := rules.ParseBoard("board", text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
