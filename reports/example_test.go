package reports_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/frontier/frontier/reports"
)

func ExampleFigures() {
	// Results come from experiments.Batch.Run or experiments.Load.
	results := resultsOf(cell("small", "bfs", won(500, 0.004, 1200)), cell("small", "astar", won(500, 0.001, 40)))
	for _, figure := range reports.Figures(results) {
		fmt.Printf("%s: %s\n", figure.Y, figure.Caption)
	}
	// Output:
	// Final score (points): bfs and astar each scored 500.
	// Computation time (ms): astar took the least time (1 ms); bfs took 4 times as long (4 ms).
	// Expanded nodes (count): astar expanded the fewest nodes (40); bfs expanded 30 times as many (1,200).
}

func ExampleWrite() {
	results := resultsOf(cell("small", "bfs", won(500, 0.004, 1200)))
	if err := reports.Write(context.Background(), os.Stdout, results, reports.Options{Format: reports.CSV}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// game,layout,agent,seed,outcome,score,seconds,expanded,steps,generated,peak_frontier,depth,faults,repeats,layout_source,note,command
	// race,small,bfs,1,win,500,0.004,1200,0,,,,0,1,built-in,,
}
