package soccer

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// possessions returns positions from striker's own matches in which red owns the ball.
func possessions(count int) (found []State) {
	r := referee{chance: &dice{random: seeded(7), varied: true}}
	for s := Start(); len(found) < count; {
		mirrored := s.Mirror()
		r.play(&s, strikerStyle.decide(&s, nil), strikerStyle.decide(&mirrored, nil))
		if s.Ball.Owned && s.Ball.Side == Red && s.Cycle%5 == 0 {
			found = append(found, s)
		}
	}
	return found
}

// intercepted reports whether an opponent who runs at top speed from the moment of a kick
// can be at the ball, as the rules move it, within some cycles.
func intercepted(s *State, from vec, k kick, cycles int) bool {
	b := Ball{X: from.x, Y: from.y, Speed: k.power, Direction: k.by(0).Direction}
	for cycle := 1; cycle <= cycles; cycle++ {
		b.roll()
		if _, scored := scores(b.at()); scored {
			break
		}
		for n, p := range s.Players[Blue] {
			if p.at().distance(b.at()) < reach(n)+maxSpeed*float64(cycle) {
				return true
			}
		}
	}
	return false
}

func TestPlansAreQuickestAndOutOfReach(t *testing.T) {
	plans, informed, blind := 0, 0, 0
	for _, s := range possessions(40) {
		a := &attack{s, s.Ball.Number, 2}
		r := search.Solve(t.Context(), a, search.Options{Algorithm: search.AStar, MaxNodes: 300}, nil)
		if r.Status != search.Found {
			continue
		}
		// Places within a grain count as one, so two searches may keep different ones.
		ucs := search.Solve(t.Context(), a, search.Options{Algorithm: search.UCS}, nil)
		if plans, informed, blind = plans+1, informed+r.Expanded, blind+ucs.Expanded; math.Abs(ucs.Cost-r.Cost) > 1 {
			t.Errorf("cycle %d: A* scores in %v cycles, and uniform cost in %v", s.Cycle, r.Cost, ucs.Cost)
		}
		from, left := a.Start(), r.Cost
		for _, step := range r.Path {
			if a.Estimate(from) > left {
				t.Errorf("cycle %d: the estimate is %v with %v cycles left", s.Cycle, a.Estimate(from), left)
			}
			if l := step.State; l.kick.power > 0 && intercepted(&s, from.at, l.kick, l.cycles) {
				t.Errorf("cycle %d: blue can stop the %s", s.Cycle, actionName(step.Action))
			}
			from, left = step.State, left-step.Cost
		}
		if side, scored := scores(from.at); !scored || side != Red {
			t.Errorf("cycle %d: the plan ends at %v", s.Cycle, from.at)
		}
	}
	if plans < 10 || informed >= blind {
		t.Errorf("%d plans, from %d expansions against uniform cost's %d", plans, informed, blind)
	}
}

// backUp is the value of a duel by the definition, and counts the chance nodes.
func backUp(p spell, turns int, average bool, chances *int) float64 {
	mover := duel{}.ToMove(p)
	if mover == adversarial.Nobody || mover == adversarial.Max && turns == 0 {
		return duel{}.Value(p)
	}
	if mover == adversarial.Max {
		turns--
	}
	var values []float64
	sum := 0.0
	for _, step := range (duel{}).Successors(p, nil) {
		values = append(values, backUp(step.State, turns, average, chances))
		sum += values[len(values)-1]
	}
	switch {
	case mover == adversarial.Max:
		return slices.Max(values)
	case mover == adversarial.Chance:
		*chances++
	case !average:
		return slices.Min(values)
	}
	return sum / float64(len(values))
}

func TestDuelsHaveTheValueOfTheDefinition(t *testing.T) {
	chances := 0
	for _, s := range possessions(40) {
		root := spell{State: s, holder: s.Ball.Number, began: s.Cycle}
		for _, average := range []bool{false, true} {
			r := adversarial.Search(t.Context(), duel{}, root, adversarial.Options{Depth: 2, InTurns: true, Prune: !average, Average: average}, nil)
			if want := backUp(root, 2, average, &chances); math.Abs(r.Value-want) > 1e-9 {
				t.Errorf("cycle %d, averaging %v: the value is %v, want %v", s.Cycle, average, r.Value, want)
			}
		}
	}
	if chances == 0 {
		t.Error("no grab was contested")
	}
}

func TestFogKeepsTheBallSecret(t *testing.T) {
	setup := varied(1, strikerTeam, strikerTeam)
	setup.Options["fog"] = "true"
	at, world, hidden := begin(t, setup), seeded(1), 0
	agents := []games.Agent{seat(t, at, strikerTeam, Red, 1), seat(t, at, strikerTeam, Blue, 2)}
	for !at.Over() {
		actions := make([]games.Action, 2)
		for side, agent := range agents {
			v, ball := at.view(Side(side)), at.state.Ball.at()
			inSight := slices.ContainsFunc(at.state.Players[side][:], func(p Player) bool { return p.Ban == 0 && p.at().distance(ball) < 100 })
			if v.Hidden != (!inSight && at.placedAt != v.Cycle) || v.Hidden && v.Ball != (Ball{}) {
				t.Fatalf("%v is shown %+v of %+v", Side(side), v, at.state)
			}
			if shown := guided(at, side); v.Hidden {
				if hidden++; len(shown.Pieces)+len(shown.Paths) > 0 || slices.ContainsFunc(shown.Field.Athletes, func(a scene.Athlete) bool { return a.Owner }) {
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

// firstThoughts returns what a team thinks in the first cycle of its lens's example.
func firstThoughts(t *testing.T, team string) *lens.Watch {
	m, err := gametest.Prepare(t, Game{}, games.Setup{Agents: []string{team}, Example: true}).Start(games.Conduct{})
	watch := &lens.Watch{}
	if err == nil {
		err = m.Step(t.Context(), games.Cue{Watch: watch})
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
		said := watch.Verdict().Say
		for position := range watch.Reel().Len() + 1 {
			said += watch.Reel().Line(position, true).Say
		}
		for _, words := range want {
			if !strings.Contains(said, words) {
				t.Errorf("%s never says %q", team, words)
			}
		}
	}
}

func TestANodeIsDrawnWithItsCandidatePasses(t *testing.T) {
	at := begin(t, games.Setup{Layout: "wall-pass"})
	a := &attack{at.state, 3, 2}
	steps := a.Successors(a.Start(), nil)
	pass := steps[slices.IndexFunc(steps, func(s search.Step[leg]) bool { return s.State.walled })].State
	root, node := a.scene(at.rules.stage(), []leg{a.Start()}), a.scene(at.rules.stage(), []leg{a.Start(), pass})
	if !slices.ContainsFunc(root.Paths, func(p scene.Path) bool { return p.Role == scene.Pass && p.Points[len(p.Points)-1] == pass.at.point() }) {
		t.Errorf("no line leads to %v: %v", pass.at, root.Paths)
	}
	if holder := athlete(&node, Red, pass.holder); !holder.Owner || !pass.at.within(2, vec{holder.At.X, holder.At.Y}) {
		t.Errorf("the ball is at %v, and its receiver is drawn as %+v", pass.at, holder)
	}
}

func guided(t *table, side int) scene.Scene {
	board := t.Scene()
	t.rules.Controls(side).(*controls).Guide(t, &board, true)
	return board
}
