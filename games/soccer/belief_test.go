package soccer

import (
	"testing"

	"github.com/frontier/frontier/games"
)

func TestParticlesFollowAHiddenBall(t *testing.T) {
	var byFilter, byLastSighting, hidden float64
	for seed := range uint64(6) {
		at, world := begin(t, varied(int64(seed), "particle", strikerTeam)), seeded(seed)
		red, blue := seat(t, at, "particle", Red, seed).(*tracker), seat(t, at, strikerTeam, Blue, seed)
		var seen vec
		for !at.Over() {
			v, truth := at.view(Red), at.state.Ball.at()
			list := ask(t, red, v)
			if guess := red.guess(); v.Hidden {
				byFilter, byLastSighting, hidden = byFilter+guess.at().distance(truth), byLastSighting+seen.distance(truth), hidden+1
			} else if seen = truth; !guess.at().within(sightingSlack, truth) {
				t.Fatalf("cycle %d: the ball is seen at %v, and believed at %v", v.Cycle, truth, guess.at())
			}
			at.Play([]games.Action{list, ask(t, blue, at.view(Blue))}, world)
		}
	}
	if hidden < 100 || byFilter > byLastSighting/3 {
		t.Errorf("over %v cycles the filter is %.0f off, and the last sighting %.0f", hidden, byFilter/hidden, byLastSighting/hidden)
	}
}
