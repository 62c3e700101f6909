package stepper

import (
	"runtime"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// BenchmarkKeyToFrame times a key press and the frame that it leads to, at 140 by
// 40 in colour, a million expansions into a search. The budget is the 16 ms of one
// frame at 60 Hz, and 500 MB.
func BenchmarkKeyToFrame(b *testing.B) {
	for _, agent := range []string{"bfs", "astar:heuristic=farthest"} {
		b.Run(agent, func(b *testing.B) {
			setup := games.Setup{Layout: "arcade", Agents: []string{agent}, MaxNodes: 1_000_100}
			measureKeys(b, open(b, uitest.Colorful(), setup, 1_000_000), "step 1,000,000 /")
		})
	}
}

// BenchmarkTreeKeyToFrame does the same in a game tree of over a million nodes.
func BenchmarkTreeKeyToFrame(b *testing.B) {
	setup := games.Setup{Layout: "medium_adv", Agents: []string{"hminimax:depth=9,wait=0,prune=false,table=false,deepen=false"}, MaxNodes: 500_000}
	measureKeys(b, open(b, uitest.Colorful(), setup, 1_000_000), "step 1,000,000 /")
}

func measureKeys(b *testing.B, d *uitest.Driver, arrived string) {
	d.Resize(140, 40)
	d.See(arrived, "paused")
	for _, keys := range [][]string{{"right", "left"}, {"down", "up"}, {"home", "end"}} {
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
