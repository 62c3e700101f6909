package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/frontier/frontier/experiments"
)

func Example() {
	catalog := new(race).catalog() // or games.Catalog of any games
	batch, err := experiments.Prepare(catalog, experiments.Spec{
		Game:         "race",
		Agents:       []string{"walk", "leap"},
		AgentOptions: map[string][]string{"stride": {"3", "6"}},
		Seeds:        []int64{1, 2, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	dir, _ := os.MkdirTemp("", "results")
	defer func() { _ = os.RemoveAll(dir) }()

	results, err := batch.Run(context.Background(), dir, experiments.Settings{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, cell := range results.Cells {
		score := cell.Estimate(func(r *experiments.Run) (float64, bool) { return r.Players[0].Score, true })
		fmt.Println(cell.Agent, "scored", score.Mean, "over", score.N, "seeds")
	}
	// Output:
	// walk scored 94 over 3 seeds
	// leap:stride=3 scored 98 over 3 seeds
	// leap:stride=6 scored 99 over 3 seeds
}
