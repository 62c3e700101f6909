package check_test

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
)

func ExampleRun() {
	for _, heuristic := range []string{"mst", "sum"} {
		report, _ := check.Run(context.Background(), pacman.Game{}, check.Request{Setup: games.Setup{Layout: "small"}, Heuristic: heuristic})
		fmt.Println(heuristic, "is sound:", report.Faults == 0)
	}
	// Output:
	// mst is sound: true
	// sum is sound: false
}
