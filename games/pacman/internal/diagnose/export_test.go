package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
)

// CheckFilterFunctions is the part of a filter's check that plays no game.
func CheckFilterFunctions(ctx context.Context, f *games.Fixture) []games.Finding {
	return newFilterDiagnosis(f, rand.New(rand.NewPCG(uint64(f.Setup.Seed), 0))).checkFunctions(ctx)
}

// CheckHunter is the rest of it.
func CheckHunter(ctx context.Context, f *games.Fixture) games.Finding {
	return checkHunter(ctx, f, "handout", false)
}

// LosesATieMaze reports whether an agent is caught in one of the mazes that test its ties.
func LosesATieMaze(ctx context.Context, f *games.Fixture) bool {
	x := trialRunner{given: f}
	defer x.close()
	return slices.ContainsFunc(tieMazes, func(inside string) bool {
		return x.try(ctx, task{maze: Bordered(inside), steps: treeSteps, nodes: treeNodes}).end == caught
	})
}
