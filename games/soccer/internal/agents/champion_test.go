package agents

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestChampionKeepsToItsBudget(t *testing.T) {
	s := *example(t, "break").Start
	for _, budget := range []int{1, 310, 600} {
		turn := games.Turn{MaxNodes: budget, Effort: &games.Effort{}}
		list, _ := newChampion(seeded(1)).decide(t.Context(), &turn, &s)
		if spent := int(turn.Effort.Expanded); spent > budget || (spent == 0) != (budget == 1) || len(list) < rules.TeamSize {
			t.Errorf("a budget of %d: %d cycles played for %v", budget, spent, list)
		}
	}
}
