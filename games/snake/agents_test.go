package snake

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// positions returns every position of an agent's game but the last.
func positions(t testing.TB, setup games.Setup) (states []*State) {
	record := recordOf(t, setup)
	for step := range record.Steps() {
		states = append(states, record.At(step).(*table).state)
	}
	return states
}

// fewestMoves is breadth-first search over whole snakes. It returns 0 if the food cannot be reached.
func fewestMoves(s *State) int {
	seen := map[string]bool{}
	for moves, layer := 1, []listSnake{asList(s)}; len(layer) > 0; moves++ {
		var next []listSnake
		for _, snake := range layer {
			for _, d := range snakegrid.Directions {
				moved, alive := snake.step(d, s.Food(), s.width)
				if alive && moved.cells[0] == s.Food() {
					return moves
				}
				if key := fmt.Sprint(moved); alive && !seen[key] {
					seen[key], next = true, append(next, moved)
				}
			}
		}
		layer = next
	}
	return 0
}

func TestRoutesAreSoundAndByTheWholeBodyShortest(t *testing.T) {
	for seed := range int64(4) {
		for _, s := range positions(t, sized("astar", 6, seed)) {
			want := fewestMoves(s)
			for _, options := range []search.Options{{Algorithm: search.BFS}, {Algorithm: search.AStar}} {
				for _, wholeBody := range []bool{false, true} {
					path := search.Solve(t.Context(), newRouteProblem(s, s.food, options, wholeBody), options, nil).Path
					walker := s.Clone()
					for _, step := range path {
						walker.advance(Direction(step.Action))
					}
					if wholeBody && len(path) != want || len(path) > 0 && walker.Score() != s.Score()+1 {
						t.Fatalf("%v to %v: a route of %d ends in %v; the best has %d", asList(s), s.Food(), len(path), asList(walker), want)
					}
				}
			}
		}
	}
}

func TestTheTreeFollowsTheRules(t *testing.T) {
	random := seeded(1)
	for _, root := range positions(t, sized("champion", 6, 1)) {
		f, s := &forecast{root: root, opens: root.openings(nil), spots: len(root.cells)}, root.Clone()
		for l := (&line{head: s.segment(0), food: s.food}); f.ToMove(l) != adversarial.Nobody && l.moves < 30; {
			var got, want []int32
			steps := f.Successors(l, nil)
			for _, step := range steps {
				got = append(got, step.Action)
			}
			placing, step := l.food == nowhere, steps[random.IntN(len(steps))]
			for i := range int32(len(s.cells)) {
				if placing && s.free(spot(i)) || !placing && i <= int32(Right) && s.safe(Direction(i)) {
					want = append(want, i)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v: the tree has %v, and the rules %v", asList(s), got, want)
			}
			if l = step.State; placing {
				s.food = l.food
			} else {
				s.advance(Direction(step.Action))
			}
		}
	}
}

func TestTheBeliefIsTheProductOfTheReadings(t *testing.T) {
	fixture := gametest.Prepare(t, Game{}, sized("bayes", 10, 1))
	r, world := fixture.Rules.(*rules), seeded(1)
	game, agent := r.Start(world).(*table), newSeeker(r, games.Seat{Agent: "bayes"})
	weights := make([]float64, 100)
	for s := game.state; s.Score() < 10; {
		total := 0.0
		for at, c := range s.cells {
			if game.placed {
				weights[at] = 1
			}
			throws := 0.0
			for dice := range 16 {
				if snakegrid.Manhattan(s.Head(), c)+dice/4-dice%4 == game.reading && s.free(spot(at)) {
					throws++
				}
			}
			weights[at] *= throws
			total += weights[at]
		}
		view := game.View(0).(Sensed)
		move, err := agent.Act(t.Context(), &games.Turn{View: view, Effort: &games.Effort{}})
		if err != nil || view.Known.Food().X != -1 || s.Over() {
			t.Fatal(err, view.Known.Food(), s.Over())
		}
		for at, p := range agent.tracker.Beliefs()[0] {
			if math.Abs(p-weights[at]/total) > 1e-9 {
				t.Fatalf("frame %d: %v has %v, not %v", s.frame, s.cells[at], p, weights[at]/total)
			}
		}
		game.Play([]games.Action{move}, world)
	}
}

func TestChampionAndCycleFillEveryBoard(t *testing.T) {
	for side, seeds := range map[int]int64{6: 200, 8: 100, 12: 20, classicSide: 1} {
		frames := map[string]int{}
		for seed := range seeds {
			for _, agent := range []string{"cycle", "champion"} {
				setup := sized(agent, side, seed)
				setup.Options["food"] = foodOption.Choices[seed%2]
				r := gametest.Run(t, Game{}, setup)
				if p := r.Players[0]; p.Outcome != games.Win || int(p.Score) != side*side-3 {
					t.Fatalf("size %d, seed %d: %+v", side, seed, p)
				}
				frames[agent] += r.Steps
			}
		}
		if frames["champion"] >= frames["cycle"] || side == classicSide && frames["champion"] > 47_918 {
			t.Errorf("size %d: %v", side, frames)
		}
	}
}

// The champion cannot lose because, whatever a bold search has done, a careful one has a route.
func TestACarefulSearchAlwaysArrives(t *testing.T) {
	for seed := range int64(5) {
		states := positions(t, sized("champion", 8, seed))
		r := newChampion(states[0].board).router
		for _, s := range states {
			for _, food := range s.order[:s.vacant] {
				if s.food = food; (s.growing || s.frame == 0) && len(r.search(s, false, &games.Effort{})) == 0 {
					t.Fatalf("%v has no route to %v", asList(s), s.Food())
				}
			}
		}
	}
}

func TestChampionWinsFromEveryLayout(t *testing.T) {
	for _, layout := range (Game{}).Info().Layouts[1:] {
		for seed := range int64(5) {
			if p := gametest.Run(t, Game{}, games.Setup{Agents: []string{"champion"}, Layout: layout.Name, Seed: seed}).Players[0]; p.Outcome != games.Win {
				t.Errorf("%s, seed %d: %+v", layout.Name, seed, p)
			}
		}
	}
}

// cyclesOf lists the Hamiltonian cycles of the one-way traffic by brute force, each from cell 0.
func cyclesOf(st *streets, path []spot) (cycles [][]spot) {
	for _, e := range st.exits[path[len(path)-1]] {
		if e.to == 0 && len(path) == len(st.exits) {
			cycles = append(cycles, slices.Clone(path))
		} else if !slices.Contains(path, e.to) {
			cycles = append(cycles, cyclesOf(st, append(path, e.to))...)
		}
	}
	return cycles
}

func TestThePostsAllowExactlyTheMovesThatLieOnACycle(t *testing.T) {
	st, random := newStreets(newBoard(6, 6)), seeded(1)
	all := cyclesOf(st, []spot{0})
	if len(all) != 192 { // the spanning trees of a 3 by 3 grid
		t.Fatalf("there are %d cycles", len(all))
	}
	for range 300 {
		at, cycles, body := spot(random.IntN(36)), all, lease{cells: make([]int32, 36)}
		for range 35 {
			body.cells[at] = 1
			body.renew(st)
			var onward [][]spot
			for _, n := range random.Perm(len(st.exits[at])) {
				e := st.exits[at][n]
				through := slices.DeleteFunc(slices.Clone(cycles), func(c []spot) bool { return c[(slices.Index(c, at)+1)%36] != e.to })
				if allowed := body.cells[e.to] == 0 && body.allows(e, 0); allowed != (len(through) > 0) {
					t.Fatalf("%v, from %d to %d: allowed is %v, with %d cycles", body.cells, at, e.to, allowed, len(through))
				} else if allowed {
					onward = through
				}
			}
			at, cycles = onward[0][(slices.Index(onward[0], at)+1)%36], onward
		}
	}
}

func TestASearchPastItsBudgetEndsAsALimit(t *testing.T) {
	r := gametest.Run(t, Game{}, games.Setup{Agents: []string{"bfs"}, MaxNodes: 2, Seed: 1})
	if p := r.Players[0]; p.Outcome != games.Limit || r.Steps != 0 || p.Note != "no plan within the budget of 2 expansions; raise --max-nodes" {
		t.Errorf("after %d frames: %+v", r.Steps, p)
	}
}
