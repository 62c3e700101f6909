package soccer

import (
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/agents"
)

func TestFogKeepsTheBallSecret(t *testing.T) {
	setup := varied(1, agents.Striker, agents.Striker)
	setup.Options["fog"] = "true"
	at, world, hidden := begin(t, setup), seeded(1), 0
	agents := []games.Agent{seat(t, at, agents.Striker, Red, 1), seat(t, at, agents.Striker, Blue, 2)}
	for !at.Over() {
		actions := make([]games.Action, 2)
		for side, agent := range agents {
			v, ball := at.view(Side(side)), at.state.Ball.At()
			inSight := slices.ContainsFunc(at.state.Players[side][:], func(p Player) bool { return p.Ban == 0 && p.At().Distance(ball) < 100 })
			if v.Hidden != (!inSight && at.placedAt != v.Cycle) || v.Hidden && v.Ball != (Ball{}) {
				t.Fatalf("%v is shown %+v of %+v", Side(side), v, at.state)
			}
			if shown := guided(at, side); v.Hidden {
				if hidden++; len(shown.Pieces)+len(shown.Paths) > 0 || slices.ContainsFunc(shown.Field.Players, func(a scene.PitchPlayer) bool { return a.Owner }) {
					t.Fatalf("a person is shown the hidden ball in cycle %d", v.Cycle)
				}
			}
			actions[side] = ask(t, agent, v)
		}
		at.Play(actions, world)
	}
	if hidden < 50 {
		t.Errorf("the ball was hidden only %d times", hidden)
	}
}

// firstThoughts returns what a team thinks in the first cycle of its lens's example.
func firstThoughts(t *testing.T, team string) *lens.Watch {
	m, err := gametest.Prepare(t, Game{}, games.Setup{Agents: []string{team}, Example: true}).Start(games.Conduct{})
	watch := &lens.Watch{}
	if err == nil {
		err = m.Step(t.Context(), games.StepInput{Watch: watch})
	}
	if err != nil {
		t.Fatal(err)
	}
	return watch
}

func TestEachLensOpensOnAnExampleThatShowsIt(t *testing.T) {
	for team, want := range map[string][]string{
		"astar":     {"wall pass to 5", "shoot"},
		"alphabeta": {"dribble", "pass to 3", "press", "mark", "hold", "the grab", "the attack is over"},
		"particle":  {"not in sight", "Red plays for a ball at"},
	} {
		watch := firstThoughts(t, team)
		said := watch.Verdict().Sentence
		for position := range watch.Recording().Len() + 1 {
			said += watch.Recording().Line(position, true).Sentence
		}
		for _, words := range want {
			if !strings.Contains(said, words) {
				t.Errorf("%s never says %q", team, words)
			}
		}
	}
}

func guided(t *refereeState, side int) scene.Scene {
	board := t.Scene()
	t.rules.Controls(side).(*controls).Guide(t, &board, true)
	return board
}
