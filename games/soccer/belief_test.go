package soccer

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestParticlesFollowAHiddenBall(t *testing.T) {
	var byFilter, byLastSighting, hidden float64
	for seed := range uint64(6) {
		at, world := begin(t, varied(int64(seed), "particle", Striker)), seeded(seed)
		red, blue := seat(t, at, "particle", Red, seed).(*beliefAgent), seat(t, at, Striker, Blue, seed)
		var seen rules.Vec
		for !at.Over() {
			v, truth := at.view(Red), at.state.Ball.At()
			list := ask(t, red, v)
			if guess := red.guess(); v.Hidden {
				byFilter, byLastSighting, hidden = byFilter+guess.At().Distance(truth), byLastSighting+seen.Distance(truth), hidden+1
			} else if seen = truth; !guess.At().Within(sightingSlack, truth) {
				t.Fatalf("cycle %d: the ball is seen at %v, and believed at %v", v.Cycle, truth, guess.At())
			}
			at.Play([]games.Action{list, ask(t, blue, at.view(Blue))}, world)
		}
	}
	if hidden < 100 || byFilter > byLastSighting/3 {
		t.Errorf("over %v cycles the filter is %.0f off, and the last sighting %.0f", hidden, byFilter/hidden, byLastSighting/hidden)
	}
}
