package agents

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

func newWorld(seed int64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// positions returns every position of an agent's game but the last. A nil agent is the champion.
func positions(t *testing.T, agent games.Agent, side int, seed int64) (states []*rules.State) {
	world := newWorld(seed)
	s, _ := rules.New(side, world)
	if agent == nil {
		agent = NewChampion(s.Board)
	}
	for !s.Over() {
		move, err := agent.Act(t.Context(), &games.Turn{View: s, MaxNodes: 200_000, Effort: &games.Effort{}})
		if err != nil {
			t.Fatal(err)
		}
		states = append(states, s.Clone())
		s.Step(move.(rules.Direction), world)
	}
	return states
}

func describe(s *rules.State) string { return fmt.Sprint(s.Head(), s.Body()) }

// fewestMoves is breadth-first search over whole snakes. It returns 0 if the food cannot be reached.
func fewestMoves(start *rules.State) int {
	seen := map[string]bool{}
	for moves, layer := 1, []*rules.State{start}; len(layer) > 0; moves++ {
		var next []*rules.State
		for _, s := range layer {
			for _, d := range snakegrid.Directions {
				moved := s.Clone()
				moved.Advance(d)
				if moved.Score() > start.Score() {
					return moves
				}
				if key := describe(moved); !moved.Dead && !seen[key] {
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
		for _, s := range positions(t, NewSearch(search.Options{Algorithm: search.AStar}, "head"), 6, seed) {
			want := fewestMoves(s)
			for _, options := range []search.Options{{Algorithm: search.BFS}, {Algorithm: search.AStar}} {
				for _, wholeBody := range []bool{false, true} {
					path := search.Solve(t.Context(), newRouteProblem(s, s.FoodSpot, options, wholeBody), options, nil).Path
					walker := s.Clone()
					for _, step := range path {
						walker.Advance(rules.Direction(step.Action))
					}
					if wholeBody && len(path) != want || len(path) > 0 && walker.Score() != s.Score()+1 {
						t.Fatalf("%v to %v: a route of %d ends in %v; the best has %d", describe(s), s.Food(), len(path), describe(walker), want)
					}
				}
			}
		}
	}
}

func TestTheTreeFollowsTheRules(t *testing.T) {
	random := newWorld(1)
	for _, root := range positions(t, nil, 6, 1) {
		f, s := &gameTree{root: root, opens: root.Openings(nil), spots: len(root.Cells)}, root.Clone()
		for l := (&treeState{head: s.HeadSpot(), food: s.FoodSpot}); f.ToMove(l) != adversarial.Nobody && l.moves < 30; {
			var got, want []int32
			steps := f.Successors(l, nil)
			for _, step := range steps {
				got = append(got, step.Action)
			}
			placing, step := l.food == rules.Nowhere, steps[random.IntN(len(steps))]
			for i := range int32(len(s.Cells)) {
				if placing && s.Free(rules.Spot(i)) || !placing && i <= int32(rules.Right) && s.Safe(rules.Direction(i)) {
					want = append(want, i)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v: the tree has %v, and the rules %v", describe(s), got, want)
			}
			if l = step.State; placing {
				s.FoodSpot = l.food
			} else {
				s.Advance(rules.Direction(step.Action))
			}
		}
	}
}

func TestTheBeliefIsTheProductOfTheReadings(t *testing.T) {
	noisy, world := rules.Sensor{Noise: 3}, newWorld(1)
	s, _ := rules.New(10, world)
	agent := newBeliefAgent(games.Seat{Agent: "bayes"}, s.Clone(), noisy)
	weights := make([]float64, 100)
	for score := -1; s.Score() < 10; {
		reading := noisy.Read(s.Distance(s.HeadSpot(), s.FoodSpot), world)
		total := 0.0
		for at, c := range s.Cells {
			if s.Score() != score {
				weights[at] = 1
			}
			throws := 0.0
			for dice := range 16 {
				if snakegrid.Manhattan(s.Head(), c)+dice/4-dice%4 == reading && s.Free(rules.Spot(at)) {
					throws++
				}
			}
			weights[at] *= throws
			total += weights[at]
		}
		view := rules.Sensed{Known: s.WithoutFood(), Reading: reading}
		move, err := agent.Act(t.Context(), &games.Turn{View: view, Effort: &games.Effort{}})
		if err != nil || view.Known.Food().X != -1 || s.Over() {
			t.Fatal(err, view.Known.Food(), s.Over())
		}
		for at, p := range agent.tracker.Beliefs()[0] {
			if math.Abs(p-weights[at]/total) > 1e-9 {
				t.Fatalf("frame %d: %v has %v, not %v", s.Frame(), s.Cells[at], p, weights[at]/total)
			}
		}
		score = s.Score()
		s.Step(move.(rules.Direction), world)
	}
}

// The champion cannot lose because, whatever an optimistic search has done, a careful one has a route.
func TestACarefulSearchAlwaysArrives(t *testing.T) {
	for seed := range int64(5) {
		states := positions(t, nil, 8, seed)
		r := newChampion(states[0].Board).router
		for _, s := range states {
			for _, food := range s.FreeSpots() {
				if s.FoodSpot = food; (s.Segments() > s.Length || s.Frame() == 0) && len(r.search(s, false, &games.Effort{})) == 0 {
					t.Fatalf("%v has no route to %v", describe(s), s.Food())
				}
			}
		}
	}
}

// cyclesOf lists the Hamiltonian cycles of the one-way traffic by brute force, each from cell 0.
func cyclesOf(st *oneWayGrid, path []rules.Spot) (cycles [][]rules.Spot) {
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
	st, random := newOneWayGrid(rules.NewBoard(6, 6)), newWorld(1)
	all := cyclesOf(st, []rules.Spot{0})
	if len(all) != 192 { // the spanning trees of a 3 by 3 grid
		t.Fatalf("there are %d cycles", len(all))
	}
	for range 300 {
		at, cycles, body := rules.Spot(random.IntN(36)), all, occupancy{cells: make([]int32, 36)}
		for range 35 {
			body.cells[at] = 1
			body.updatePosts(st)
			var onward [][]rules.Spot
			for _, n := range random.Perm(len(st.exits[at])) {
				e := st.exits[at][n]
				through := slices.DeleteFunc(slices.Clone(cycles), func(c []rules.Spot) bool { return c[(slices.Index(c, at)+1)%36] != e.to })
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
