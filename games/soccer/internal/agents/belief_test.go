package agents_test

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestParticlesFollowAHiddenBall(t *testing.T) {
	var byFilter, byLastSighting, hidden float64
	for seed := range uint64(6) {
		f := gametest.Prepare(t, soccer.Game{}, varied(int64(seed), "particle", agents.Striker))
		at, world := f.Rules.Start(agents.Seeded(seed)), agents.Seeded(seed)
		var teams [2]games.Agent
		for side, spec := range f.Setup.Agents {
			info, options, err := f.Info.Agent(spec)
			if err != nil {
				t.Fatal(err)
			}
			teams[side] = agents.New(games.Seat{Index: side, Agent: info.Name, Options: options, Random: agents.Seeded(seed)}, nil, "")
		}
		var seen rules.Vec
		for !at.Over() {
			actions := make([]games.Action, 2)
			for side, team := range teams {
				var err error
				if actions[side], err = team.Act(t.Context(), &games.Turn{View: at.View(side), MaxNodes: 1e6, Effort: &games.Effort{}}); err != nil {
					t.Fatal(err)
				}
			}
			v, guess := at.View(0).(rules.View), agents.Guess(teams[rules.Red])
			truth := rules.Vec(at.(games.Revealer).Truth()[0].Piece.At)
			if v.Hidden {
				byFilter, byLastSighting, hidden = byFilter+guess.At().Distance(truth), byLastSighting+seen.Distance(truth), hidden+1
			} else {
				seen = truth
			}
			if !v.Hidden && !guess.At().Within(agents.SightingSlack, truth) {
				t.Fatalf("cycle %d: the ball is seen at %v, and believed at %v", v.Cycle, truth, guess.At())
			}
			at.Play(actions, world)
		}
	}
	if hidden < 100 || byFilter > byLastSighting/3 {
		t.Errorf("over %v cycles the filter is %.0f off, and the last sighting %.0f", hidden, byFilter/hidden, byLastSighting/hidden)
	}
}
