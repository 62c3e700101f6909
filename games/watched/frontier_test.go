package watched

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// randomSearch searches a random graph. After each turn it prints what a copy of its frontier gives up, in order.
const randomSearch = `
import bisect, copy, heapq, queue, random, sys
from collections import deque
random.seed(int(sys.argv[1]))
edges = {n: [(random.randrange(3000), random.randint(1, 9)) for _ in range(4)] for n in range(3000)}
def report(left):
    names = []
    while len(left) and len(names) < 6:
        names.append(TAKE_COPY[-1])
    print(len(names) + len(left), *names)
def search():
    frontier = MAKE
    best = {0: 0}
    for turn in range(300):
        cost, count, name = TAKE
        for other, step in edges[int(name[1:])]:
            if other not in best:
                best[other] = cost + step
                entry = (cost + step, len(best), "n%d" % other)
                ADD
        globals()["rep" + "ort"](copy.copy(COPIED))
search()
`

func TestTheFrontierIsTheRealOneInItsRealOrder(t *testing.T) {
	const start = `(0, 0, "n0")`
	containers := map[string]struct {
		make, take, add string
		order           lens.Order
	}{
		"heap":           {"[" + start + "]", "heapq.heappop(frontier)", "heapq.heappush(frontier, entry)", lens.Priority},
		"deque":          {"deque([" + start + "])", "frontier.popleft()", "frontier.append(entry)", lens.Queue},
		"deque in front": {"deque([" + start + "])", "frontier.popleft()", "frontier.appendleft(entry)", lens.Stack},
		"list as queue":  {"[" + start + "]", "frontier.pop()", "frontier.insert(0, entry)", lens.Queue},
		"list as stack":  {"[" + start + "]", "frontier.pop()", "frontier.append(entry)", lens.Stack},
		"sorted list":    {"[" + start + "]", "frontier.pop(0)", "bisect.insort(frontier, entry)", lens.Priority},
	}
	gametest.EachPython(t, func(t *testing.T) {
		for name, c := range containers {
			source := strings.NewReplacer("TAKE_COPY", strings.ReplaceAll(c.take, "frontier", "left"), "MAKE", c.make, "TAKE", c.take, "ADD", c.add, "COPIED", "frontier").Replace(randomSearch)
			for seed := range 2 {
				got := watchSource(t, &lens.Watch{}, source, fmt.Sprint(seed))
				recording, isSearch := got.Recording().(*lens.SearchRecording)
				if !isSearch {
					t.Fatalf("%s is shown as %s. %s", name, got.Recording().Lens(), got.failure)
				}
				for i, want := range strings.Split(strings.TrimSpace(got.output), "\n") {
					v := recording.View(lens.SearchQuery{Position: recording.End(i + 1), Rows: 6, Selected: -1})
					shown := fmt.Sprint(v.Waiting)
					for _, row := range v.Frontier {
						shown += " " + row.Label
					}
					if shown != strings.TrimSpace(want) || v.Order != c.order {
						t.Fatalf("%s, seed %d, step %d: the %q frontier is %s, want %s", name, seed, i+1, v.Order, shown, want)
					}
				}
			}
		}
	})
}

const aStar = `
import heapq
def h(cell):
    return abs(cell[0] - 6) + abs(cell[1] - 6)
def astar():
    frontier = [(12, 0, (0, 0))]
    closed = set()
    while frontier:
        f, g, cell = heapq.heappop(frontier)
        if cell == (6, 6):
            return g
        if cell in closed:
            continue
        closed.add(cell)
        for dx, dy in (0, -1), (-1, 0), (1, 0), (0, 1):
            child = (cell[0] + dx, cell[1] + dy)
            if 0 <= min(child) and max(child) < 7:
                cost = g + 1 + child[0] * child[1] % 3
                heapq.heappush(frontier, (cost + h(child), cost, child))
print(astar())
`

const alphaBeta = `
import random
random.seed(3)
def grow(depth):
    return [grow(depth - 1) for _ in range(3)] if depth else random.randint(-50, 50)
def highest(node, alpha, beta):
    if not isinstance(node, list):
        return node
    v = -999
    for child in node:
        v = max(v, lowest(child, alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v
def lowest(node, alpha, beta):
    if not isinstance(node, list):
        return node
    v = 999
    for child in node:
        v = min(v, highest(child, alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v
print(highest(grow(5), -999, 999))
`

func TestWhatDoesNotAddUpIsPointedAtWithItsLine(t *testing.T) {
	gametest.NeedPython(t)
	for _, c := range []struct {
		source, right, wrong string
		kind                 lens.AnomalyKind
		line                 int
	}{
		{aStar, "", "", "", 0},
		{aStar, "heapq.heappush(frontier, (", "frontier.append((", lens.OutOfOrder, 8},
		{aStar, "(cost + h(child), cost", "(h(child), cost", lens.IgnoresCost, 18},
		{aStar, "if cell in closed:", "if cell in closed and g > 12:", lens.ExpandedAgain, 8},
		{alphaBeta, "", "", "", 0},
		{alphaBeta, "if v <= alpha:", "if v <= beta:", lens.WrongCut, 22},
		{alphaBeta, "v = -999", "v = 0", lens.WrongValue, 14},
		{alphaBeta, "beta = min(beta, v)", "alpha = max(alpha, v)", lens.WrongBounds, 20},
	} {
		recording := watchSource(t, &lens.Watch{}, strings.Replace(c.source, c.right, c.wrong, 1)).Recording()
		if recording.Lens() == lens.Calls {
			t.Errorf("with %q, only the calls are shown", c.wrong)
			continue
		}
		found := recording.Observation().Anomalies
		pointed := false
		for _, a := range found {
			pointed = pointed || a.Kind == c.kind && a.Where.Line == c.line
		}
		if c.kind == "" && found != nil || c.kind != "" && !pointed {
			t.Errorf("with %q, want %q at line %d, got %+v", c.wrong, c.kind, c.line, found[:min(3, len(found))])
		}
	}
}

func TestGAndHAreTheProgramsOwn(t *testing.T) {
	gametest.NeedPython(t)
	for _, s := range stepsOf(watchSource(t, &lens.Watch{}, aStar).Recording()) {
		var x, y float64
		if _, err := fmt.Sscanf(s.fields["state"].(string), "(%v, %v)", &x, &y); err != nil || s.fields["h"] != 12-x-y {
			t.Fatalf("%+v", s.fields)
		}
	}
}

func TestWatchChoosesAmongSeveralSearches(t *testing.T) {
	gametest.NeedPython(t)
	for wanted, kind := range map[string]lens.Kind{"": lens.Tree, "astar": lens.Search, "frontier": lens.Search, "lowest": lens.Tree, "grow": lens.Calls, "calls": lens.Calls} {
		got := watchSource(t, &lens.Watch{Wanted: wanted}, aStar+alphaBeta)
		if got.Recording().Lens() != kind || len(got.Recordings()) != 3 {
			t.Errorf("%q shows %s, one of %d", wanted, got.Recording().Observation().Name, len(got.Recordings()))
		}
	}
}

func TestARootThatGivesNoValueHasOneDerived(t *testing.T) {
	gametest.NeedPython(t)
	const game = `
def value(node, high, top=False):
    if not isinstance(node, list):
        return node
    values = [value(child, not high) for child in node]
    if top:
        return "move %d" % values.index(max(values))
    return max(values) if high else min(values)
def score(child):
    return value(child, False)
tree = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], [8, 2]]]
`
	for _, root := range []string{"value(tree, True, True)", "max(tree, key=score)", "max(map(score, tree))"} {
		steps := stepsOf(watchSource(t, &lens.Watch{}, game+"print("+root+")").Recording())
		if last := steps[len(steps)-1]; last.Kind != "decide" || last.fields["value"] != 7.0 || last.fields["derived"] != true || countKinds(steps)["leaf"] != 12 {
			t.Errorf("%s ends with %+v", root, last.Line)
		}
	}
}
