package agents

import (
	"context"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// StyleNames are the styles that the reader knows.
var StyleNames = styleNames[:numStyles]

// TrackStyle returns a function that is given each turn, and returns the belief in each of a side's styles.
func TrackStyle(side rules.Side) func(context.Context, *games.Turn) []float64 {
	p := newStyleTracker(side, numStyles)
	return func(ctx context.Context, turn *games.Turn) []float64 {
		p.update(ctx, turn)
		return p.beliefs()
	}
}
