package soccer

import (
	"math"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
)

// example returns the config of a built-in layout.
func example(t *testing.T, name string) config {
	file, err := layouts.Shelf{Game: "soccer", Extension: ".yaml"}.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := parseConfig(file.Origin(), file.Text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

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

func TestANodeIsDrawnWithItsCandidatePasses(t *testing.T) {
	c := example(t, "wall-pass")
	a := &attack{*c.start, 3, 2}
	steps := a.Successors(a.Start(), nil)
	pass := steps[slices.IndexFunc(steps, func(s search.Step[leg]) bool { return s.State.walled })].State
	root, node := a.scene(stage{&c}, []leg{a.Start()}), a.scene(stage{&c}, []leg{a.Start(), pass})
	if !slices.ContainsFunc(root.Paths, func(p scene.Path) bool { return p.Role == scene.Pass && p.Points[len(p.Points)-1] == pass.at.point() }) {
		t.Errorf("no line leads to %v: %v", pass.at, root.Paths)
	}
	if holder := athlete(&node, Red, pass.holder); !holder.Owner || !pass.at.within(2, vec{holder.At.X, holder.At.Y}) {
		t.Errorf("the ball is at %v, and its receiver is drawn as %+v", pass.at, holder)
	}
}
