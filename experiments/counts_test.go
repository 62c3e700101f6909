package experiments_test

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
)

// walker goes along row 0 to (0,4). It searches the row breadth-first.
const walker = `
queue, seen = [0], {0}
while 4 not in seen:
    q = queue.pop(0)
    for to in (q - 1, q + 1):
        if to not in seen and abs(to) <= 4:
            seen.add(to)
            queue.append(to)
for q in range(4):
    print("Turn %d: SLIDE from (0,%d) to (0,%d)" % (q + 1, q, q + 1))
`

func TestASolverIsCountedOnlyForAReportThatShowsIt(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := experiments.Spec{
			Name: "own", Game: "ropasci", Agents: []string{write(t, "mine", "search.py", walker)},
			Layouts: []string{write(t, ".", "board.json", `{"upper": [["r",0,0]], "lower": [["s",0,4]], "block": []}`)},
		}
		for _, c := range []struct {
			measures string
			played   int
			counted  bool
		}{{"time memory", 1, false}, {"time", 0, false}, {"branching", 1, true}, {"expanded", 0, true}} {
			spec.Figures = []experiments.FigureSpec{{Measures: strings.Fields(c.measures)}}
			results, played := playPrograms(t, spec, "out", experiments.Settings{})
			p := results.Cells[0].Runs[0].Player()
			// It takes 0, -1, 1, -2, 2, -3 and 3, and adds every hex but the first.
			if played != c.played || (p.Expanded != nil) != c.counted || c.counted && (*p.Expanded != 7 || p.Generated != 8 || p.PeakFrontier != 2) {
				t.Errorf("for %s it played %d: %+v", c.measures, played, p)
			}
		}
	})
}
