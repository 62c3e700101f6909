package soccer

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// Touches are worked out from positions. The engine's rulings say who really had them.
func TestMomentsAgreeWithTheEnginesRulings(t *testing.T) {
	kicks, found := 0, 0
	for seed, teams := range [][]string{{"chaser", "striker"}, {"striker", "chaser"}, {"random", "chaser"}, {"striker", "striker"}, {"chaser", "chaser"}, {"random", "random"}} {
		fixture, err := games.Prepare(Game{}, games.Setup{Agents: teams, Seed: int64(seed), Options: map[string]string{"starts": "varied"}})
		if err != nil {
			t.Fatal(err)
		}
		match, _ := fixture.Start(games.Conduct{Record: true})
		ref := match.State().(*refereeState)
		lastToPlay := []int{-1} // by step: the seat that had played the ball last
		var bans [2]int
		for step := 1; !match.Over(); step++ {
			before := ref.state
			_ = match.Step(t.Context(), games.StepInput{})
			side, number, kicked := lastToPlay[step-1], -1, false
			if before.Ball.Owned {
				side, number = int(before.Ball.Side), before.Ball.Number
			}
			for _, r := range ref.engine.Rulings {
				d := ref.decisions[r.Side][r.Index]
				if d.Kind != Move && (r.Verdict == rules.Done || r.Verdict == rules.ContestWon) {
					side, number, kicked = int(r.Side), d.Player, d.Kind == Kick
				}
			}
			lastToPlay = append(lastToPlay, side)
			for _, ban := range ref.engine.Bans {
				bans[ban.Side]++
			}
			got, known := findTouch(step, &before, &ref.state)
			if known && (int(got.side) != side || got.number >= 0 && got.number != number || got.kicked != kicked) {
				t.Fatalf("%v, cycle %d: %+v, but it was side %d, number %d, kicked %v", teams, step, got, side, number, kicked)
			}
			if kicked {
				kicks++
			}
			if kicked && known {
				found++
			}
		}
		moments, _ := match.Record().Moments(t.Context())
		var goals [2]int
		for _, m := range moments {
			switch m.Kind {
			case goalMoment:
				goals[m.Seat]++
			case banMoment:
				bans[m.Seat]--
			case shotMoment, lostBallMoment:
				if (lastToPlay[m.Step] == m.Seat) != (m.Kind == shotMoment) {
					t.Errorf("%v: %+v, but seat %d played the ball", teams, m, lastToPlay[m.Step])
				}
			}
		}
		if goals != ref.state.Score || bans != [2]int{} {
			t.Errorf("%v: the moments have the goals %v of %v, and lack the bans %v", teams, goals, ref.state.Score, bans)
		}
	}
	t.Logf("%d of %d kicks are traced to a side", found, kicks)
	if 2*found < kicks || kicks < 100 {
		t.Errorf("only %d of %d kicks are traced to a side", found, kicks)
	}
}
