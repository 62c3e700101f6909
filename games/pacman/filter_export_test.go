package pacman

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
)

// CheckFilterFunctions is the part of a filter's check that plays no game.
func CheckFilterFunctions(ctx context.Context, f *games.Fixture) []games.Finding {
	return newFilterExam(f, rand.New(rand.NewPCG(uint64(f.Setup.Seed), 0))).checkFunctions(ctx)
}

// CheckHunter is the rest of it.
func CheckHunter(ctx context.Context, f *games.Fixture) games.Finding {
	return checkHunter(ctx, f, "handout", false)
}
