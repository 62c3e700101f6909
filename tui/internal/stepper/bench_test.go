package stepper

import (
	"runtime"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// otherShape steps in the panel's other shape: the search tree, or the outline. A pair's third key is pressed before it.
var otherShape = [][]string{{".", ",", "t"}, {"down", "up"}, {"left", "right"}}

// BenchmarkKeyToFrame times a key press and the frame that it leads to, at 140 by
// 40 in colour, a million expansions into a search. The budget is the 16 ms of one
// frame at 60 Hz, and 500 MB.
func BenchmarkKeyToFrame(b *testing.B) {
	for _, agent := range []string{"bfs", "astar:heuristic=farthest"} {
		b.Run(agent, func(b *testing.B) {
			setup := games.Setup{Layout: "arcade", Agents: []string{agent}, MaxNodes: 1_000_100}
			measureKeys(b, open(b, uitest.Colorful(), setup, 1_000_000), "step 1,000,000 /", otherShape...)
		})
	}
}

// BenchmarkTreeKeyToFrame does the same in a game tree of over a million nodes.
func BenchmarkTreeKeyToFrame(b *testing.B) {
	setup := games.Setup{Layout: "medium_adv", Agents: []string{"hminimax:depth=9,wait=0,prune=false,table=false,deepen=false"}, MaxNodes: 500_000}
	measureKeys(b, open(b, uitest.Colorful(), setup, 1_000_000), "step 1,000,000 /", otherShape...)
}

// BenchmarkProgramKeyToFrame does the same with the code pane, in the recordings of Python programs:
// at the last of 100,000 expansions, and at the end of all of noughts and crosses below one first move.
func BenchmarkProgramKeyToFrame(b *testing.B) {
	const flood = `import heapq
def flood():
    frontier, seen = [(0, (0, 0, 0))], {(0, 0, 0)}
    while len(seen) - len(frontier) < 100000:
        cost, (x, y, z) = heapq.heappop(frontier)
        print(x, y, z)
        for cell in (x + 1, y, z), (x, y + 1, z), (x, y, z + 1):
            if cell not in seen:
                seen.add(cell)
                heapq.heappush(frontier, (cost + 1, cell))
flood()
`
	ends := map[string]string{"search": "expanded 100,000", "tree": "leaves 27,732"}
	for name, fixture := range map[string]*games.Fixture{
		"search": livetest.Program(b, flood),
		"tree":   livetest.Program(b, livetest.Noughts, "XO.......", "X........", "best >= beta", "False", "best <= alpha", "False", "\nhighest(", "\nlowest("),
	} {
		b.Run(name, func(b *testing.B) {
			screen, _ := Open(fixture, Opening{End: true})
			d := uitest.Start(b, uitest.Colorful(), screen)
			measureKeys(b, d, ends[name], []string{"w", "w"}, []string{"home", "s"}, []string{"s", "S"})
		})
	}
}

func measureKeys(b *testing.B, d *uitest.Driver, arrived string, more ...[]string) {
	d.Resize(140, 40)
	d.See(arrived, "paused")
	for _, keys := range append([][]string{{"right", "left"}, {"down", "up"}, {"home", "end"}}, more...) {
		d.Press(keys[2:]...)
		b.Run(keys[0]+"-"+keys[1], func(b *testing.B) {
			var worst time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				d.Press(keys[i%2])
				d.App.View()
				worst = max(worst, time.Since(began))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.ReportMetric(float64(memory.Sys-memory.HeapReleased)/1e6, "MB")
		})
	}
}
