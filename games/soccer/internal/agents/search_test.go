package agents

import (
	"math"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts"
)

// example returns the config of a built-in layout.
func example(t *testing.T, name string) rules.Config {
	file, err := layouts.Shelf{Game: "soccer", Extension: ".yaml"}.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := rules.ParseConfig(file.Origin(), file.Text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// possessions returns positions from striker's own matches in which red owns the ball.
func possessions(count int) (found []rules.State) {
	r := rules.Engine{Chance: &rules.RandomChance{Random: seeded(7), Varied: true}}
	for s := rules.Start(); len(found) < count; {
		mirrored := s.Mirror()
		r.Play(&s, strikerStyle.decide(&s, nil), strikerStyle.decide(&mirrored, nil))
		if s.Ball.Owned && s.Ball.Side == rules.Red && s.Cycle%5 == 0 {
			found = append(found, s)
		}
	}
	return found
}

// intercepted reports whether an opponent who runs at top speed from the moment of a kick
// can be at the ball, as the rules move it, within some cycles.
func intercepted(s *rules.State, from rules.Vec, k kick, cycles int) bool {
	b := rules.Ball{X: from.X, Y: from.Y, Speed: k.power, Direction: k.by(0).Direction}
	for cycle := 1; cycle <= cycles; cycle++ {
		b.Roll()
		if _, scored := rules.Scores(b.At()); scored {
			break
		}
		for n, p := range s.Players[rules.Blue] {
			if p.At().Distance(b.At()) < rules.Reach(n)+rules.MaxSpeed*float64(cycle) {
				return true
			}
		}
	}
	return false
}

func TestPlansAreQuickestAndOutOfReach(t *testing.T) {
	plans, informed, blind := 0, 0, 0
	for _, s := range possessions(40) {
		a := &attackProblem{s, s.Ball.Number, 2}
		r := search.Solve(t.Context(), a, search.Options{Algorithm: search.AStar, MaxNodes: 300}, nil)
		if r.Status != search.Found {
			continue
		}
		// Places within a cell count as one, so two searches may keep different ones.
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
		if side, scored := rules.Scores(from.at); !scored || side != rules.Red {
			t.Errorf("cycle %d: the plan ends at %v", s.Cycle, from.at)
		}
	}
	if plans < 10 || informed >= blind {
		t.Errorf("%d plans, from %d expansions against uniform cost's %d", plans, informed, blind)
	}
}

func TestANodeIsDrawnWithItsCandidatePasses(t *testing.T) {
	c := example(t, "wall-pass")
	a := &attackProblem{*c.Start, 3, 2}
	steps := a.Successors(a.Start(), nil)
	pass := steps[slices.IndexFunc(steps, func(s search.Step[planState]) bool { return s.State.bounced })].State
	root, node := a.scene(&c, []planState{a.Start()}), a.scene(&c, []planState{a.Start(), pass})
	if !slices.ContainsFunc(root.Paths, func(p scene.Path) bool { return p.Role == scene.Pass && p.Points[len(p.Points)-1] == pass.at.Point() }) {
		t.Errorf("no line leads to %v: %v", pass.at, root.Paths)
	}
	if holder := rules.PitchPlayer(&node, rules.Red, pass.holder); !holder.Owner || !pass.at.Within(2, rules.Vec{X: holder.At.X, Y: holder.At.Y}) {
		t.Errorf("the ball is at %v, and its receiver is drawn as %+v", pass.at, holder)
	}
}
