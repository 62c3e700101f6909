package watched

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

const nim = `
def value(pile, mine, alpha, beta, depth):
    if pile == 0 or depth == 0:
        return 0 if pile else -1 if mine else 1
    best = -9 if mine else 9
    for take in ORDER:
        v = value(max(0, pile - take), not mine, alpha, beta, depth - 1)
        best = max(best, v) if mine else min(best, v)
        alpha, beta = (max(alpha, v), beta) if mine else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return best
print(value(11, True, -9, 9, 9))
`

func TestCorrectProgramsAreNotAccused(t *testing.T) {
	gametest.NeedPython(t)
	for name, c := range map[string]struct {
		source string
		kind   lens.Kind
	}{
		"a stop at a winning move": {strings.NewReplacer("ORDER", "(1, 2, 3)", "if alpha >= beta:", "if alpha >= beta or v == (1 if mine else -1):").Replace(nim), lens.Tree},
		"moves in the order of a shallow search": {
			strings.Replace(nim, "ORDER", "sorted((1, 2, 3), key=lambda take: value(max(0, pile - take), mine, -9, 9, 0))", 1), lens.Calls,
		},
		"greedy search beside A*": {aStar + strings.NewReplacer("astar", "greedy", "(cost + h(child), cost", "(h(child), cost").Replace(aStar), lens.Search},
		"a row that equals the depth": {`
from collections import deque
queue, seen = deque([(0, 0)]), {(0, 0)}
while queue:
    row, column = queue.popleft()
    for step in -1, 0, 1:
        cell = (row + 1, (column + step) % 4)
        if row < 5 and cell not in seen:
            seen.add(cell)
            queue.append(cell)
`, lens.Search},
	} {
		got := watchSource(t, &lens.Watch{}, c.source)
		if got.Recording().Lens() != c.kind {
			t.Errorf("%s is shown as %s. %s", name, got.Recording().Lens(), got.failure)
		}
		for _, r := range got.Recordings() {
			if found := r.Observation().Anomalies; found != nil {
				t.Errorf("%s: %+v", name, found[0])
			}
		}
		if steps := stepsOf(got.Recording()); strings.HasPrefix(name, "a row") && steps[1].fields["state"] != "(1, 3)" {
			t.Errorf("the second state is %v", steps[1].fields["state"])
		}
	}
}

func TestAReturnInsideTheLoopIsACutWithoutReason(t *testing.T) {
	gametest.NeedPython(t)
	source := strings.Replace(alphaBeta, "        alpha = max(alpha, v)\n    return v", "        alpha = max(alpha, v)\n        return v", 1)
	if found := mistakesOf(watchSource(t, &lens.Watch{}, source).Recording()); found == nil || found[0].Kind != lens.WrongCut || found[0].Where.Line != 14 {
		t.Errorf("got %+v", found)
	}
}

func TestARecursionErrorIsAllTheProgramsOwn(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, lines := range []int{0, lens.DefaultLines} {
			output := watchSource(t, &lens.Watch{Lines: lines}, "def f(path):\n    return f([len(path)])\nf([])\n").output
			if strings.Contains(output, "frontier_watch") || strings.Count(output, "Traceback") != 1 || strings.Contains(output, "repr") {
				t.Error(output)
			}
		}
	})
}
