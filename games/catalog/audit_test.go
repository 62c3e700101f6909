package catalog_test

import (
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// An agent that is wrapped in another is easily left no games.Searcher.
func TestEveryGamesSearchCanBeAudited(t *testing.T) {
	for _, game := range catalog.All() {
		if _, err := game.Info().Lens(lens.Search); err != nil {
			continue
		}
		t.Run(game.Info().Name, func(t *testing.T) {
			fixture := gametest.Prepare(t, game, games.Setup{Agents: []string{"astar"}, Lens: lens.Search})
			audit := games.Audit{Seed: 1, TimeLimit: time.Minute}
			if err := fixture.Audit(t.Context(), &audit); err != nil || audit.States == 0 {
				t.Errorf("audited %d states: %v", audit.States, err)
			}
		})
	}
}
