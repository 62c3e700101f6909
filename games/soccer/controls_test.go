package soccer

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// person plays a match by keys against the idle team.
type person struct {
	t        *testing.T
	side     Side
	match    *games.Match
	controls *controls
}

func newPerson(t *testing.T, side Side, mates string) *person {
	agents := []string{agents.Idle, agents.Idle}
	agents[side] = games.Human
	f := gametest.Prepare(t, Game{}, games.Setup{Agents: agents, Options: map[string]string{"mates": mates}})
	m, err := f.Start(games.Conduct{})
	if err != nil {
		t.Fatal(err)
	}
	return &person{t, side, m, f.Rules.(*matchRules).Controls(int(side)).(*controls)}
}

// press presses keys, lets cycles pass, and returns the position.
func (p *person) press(cycles int, keys ...string) State {
	for _, key := range keys {
		p.controls.Press(p.match.State(), key)
	}
	for range cycles {
		if err := p.match.Step(p.t.Context(), games.StepInput{Input: map[int]games.Action{int(p.side): p.controls.Due(p.match.State())}}); err != nil {
			p.t.Fatal(err)
		}
	}
	return p.match.State().(*refereeState).state
}

func TestArrowsSteerAsOnScreenWhileMatesPlayOn(t *testing.T) {
	for _, side := range []Side{Red, Blue} {
		p, start := newPerson(t, side, agents.Striker), Start().Players[side]
		p.press(3, "right")
		p.press(2, "up", "left")
		team := p.press(4, "s").Players[side]
		if want := (Player{X: start[rules.KickOffPlayer].X + 30 - 14, Y: start[rules.KickOffPlayer].Y + 14}); team[rules.KickOffPlayer] != want || team[3] == start[3] {
			t.Errorf("%v: %v, want the last at %v and the others on the move", side, team, want)
		}
	}
}

func TestAPersonFetchesPassesAndScores(t *testing.T) {
	for _, side := range []Side{Red, Blue} {
		p := newPerson(t, side, agents.Idle)
		if s := p.press(25, "f"); !s.Ball.OwnedBy(side, rules.KickOffPlayer) {
			t.Fatalf("%v fetched %+v", side, s.Ball)
		}
		p.press(6, "p")
		if s := p.press(30, "n"); p.controls.player == rules.KickOffPlayer || !s.Ball.OwnedBy(side, p.controls.player) {
			t.Fatalf("%v steers %d after the pass, and the ball is %+v", side, p.controls.player, s.Ball)
		}
		for s := p.press(0, []string{"right", "left"}[side]); s.Ball.X*float64(side.Sign()) < 280 && s.Cycle < 200; {
			s = p.press(1)
		}
		if s := p.press(rules.MaxPower/rules.Friction, "x"); s.Score[side] != 1 {
			t.Errorf("%v's shot left %+v", side, s)
		}
	}
}
