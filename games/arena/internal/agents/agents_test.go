package agents

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/layouts"
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func astar() games.Agent { return NewSearch(search.Options{Algorithm: search.AStar}, "portals") }

func parsed(t *testing.T, text string) *rules.Layout {
	t.Helper()
	layout, err := rules.ParseLayout("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// play plays some ticks on a layout or, for nil, the course's set-up. After each it shows see the position and the actions.
func play(t *testing.T, layout *rules.Layout, steps int, players []games.Agent, see func(*rules.State, []games.Action)) {
	t.Helper()
	world := newRandom(1)
	s := rules.Start(layout, len(players), world)
	for range steps {
		var actions []games.Action
		var moves []rules.Direction
		for seat, player := range players {
			action, err := player.Act(t.Context(), &games.Turn{View: rules.View{State: s, Seat: seat}, MaxNodes: 100_000, Effort: &games.Effort{}})
			if err != nil {
				t.Fatal(err)
			}
			move, _ := action.(rules.Direction)
			if a, isAimed := action.(rules.AimedMove); isAimed {
				move = a.Move
			}
			actions, moves = append(actions, action), append(moves, move)
		}
		s.Tick(moves, world)
		see(s, actions)
	}
}

func TestThePortalHeuristicNeverOverestimates(t *testing.T) {
	for seed := range uint64(100) {
		s, _ := rules.New(1, newRandom(seed))
		var steps [rules.CellCount]int16
		goal := s.Bonuses[rules.Apple].At
		(&occupancy{State: s}).stepsTo(goal, &steps) // as if nothing were in the way
		for at, r := rules.Spot(0), s.DistanceTo(goal); at < rules.CellCount; at++ {
			if got := r.From(at); got > int(steps[at]) {
				t.Fatalf("seed %d: %d steps from %v, not %d", seed, steps[at], at.Cell(), got)
			}
		}
	}
}

func TestAStarRoutesAreAsShortAsBreadthFirstOnes(t *testing.T) {
	var o occupancy
	var expanded [2]int
	rooms, err := layouts.Shelf{Game: "arena", Extension: ".lay"}.Find("rooms")
	if err != nil {
		t.Fatal(err)
	}
	play(t, parsed(t, rooms.Text), 150, []games.Agent{astar(), astar()}, func(position *rules.State, _ []games.Action) {
		o.load(position)
		problem := (&searchAgent{}).problem(&o, 0, rules.Cherry, 0b1111)
		blind := search.Solve(t.Context(), problem, search.Options{Algorithm: search.BFS}, nil)
		informed := search.Solve(t.Context(), problem, search.Options{Algorithm: search.AStar}, nil)
		if expanded[0], expanded[1] = expanded[0]+blind.Expanded, expanded[1]+informed.Expanded; len(blind.Path) != len(informed.Path) {
			t.Fatalf("timer %d: routes of %d and %d", o.Timer, len(blind.Path), len(informed.Path))
		}
	})
	if 2*expanded[1] > expanded[0] {
		t.Errorf("the expansions are %v", expanded)
	}
}

func TestTheTreeFollowsTheRules(t *testing.T) {
	random := newRandom(1)
	var d gameTree
	play(t, nil, rules.Ticks, []games.Agent{astar(), astar()}, func(position *rules.State, _ []games.Action) {
		s, b := position.Clone(), d.begin(position, 0)
		for d.ToMove(b) != adversarial.Nobody && b.ticks < maxDepth && b.taken == 0 { // a bonus that is taken falls by chance
			var moves []rules.Direction
			for range 2 {
				steps := d.Successors(b, nil)
				step := steps[random.IntN(len(steps))]
				b, moves = step.State, append(moves, rules.Direction(step.Action))
			}
			s.Tick(moves, random)
			for who, f := range b.sides {
				sn := &s.Snakes[who]
				if crashed := sn.Crashes > position.Snakes[who].Crashes; crashed != f.crashed || !crashed && b.taken == 0 && (sn.Head() != f.head || sn.Length != d.length(&b, who)) {
					t.Fatalf("timer %d: the tree has %+v, and the rules %+v", s.Timer, f, s.World().Snakes[who])
				}
			}
		}
	})
}

func TestReaderTellsWhatARivalIsAfter(t *testing.T) {
	options, err := games.CheckOptions("reader", BeliefOptions, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := newBeliefAgent(games.Seat{Agent: "bayes", Options: options}, 2)
	right, aim := 0, -1
	play(t, nil, rules.Ticks, []games.Agent{r, astar()}, func(_ *rules.State, actions []games.Action) {
		belief := r.tracker.Beliefs()[0] // which has seen the move before this one
		if slices.Index(belief, slices.Max(belief)) == aim {
			right++
		}
		aim = int(actions[1].(rules.AimedMove).Target)
	})
	if right < rules.Ticks*6/10 { // a guess would be right in a third
		t.Errorf("its likeliest target was the true one in %d ticks", right)
	}
}

func TestChampionTrustsOnlyCarefulRivals(t *testing.T) {
	c := newChampion()
	play(t, nil, 300, []games.Agent{c, astar(), NewRandom(newRandom(2))}, func(*rules.State, []games.Action) {})
	if got := c.opponents.reckless[1:3]; got[0] || !got[1] {
		t.Errorf("of astar and random it finds reckless: %v", got)
	}
}

func TestACrashJustBeforeTheEndIsAGreatPeril(t *testing.T) {
	var text strings.Builder
	for _, row := range append([]string{"", "....######", ">>>>@....#", "....######"}, make([]string, rules.Side-4)...) {
		text.WriteString(row + strings.Repeat(".", rules.Side-len(row)) + "\n")
	}
	s := rules.Start(parsed(t, text.String()), 2, newRandom(1))
	s.Snakes[0].Growth = 50
	for timer, doomed := range map[int]bool{4: false, 5: true} {
		c := newChampion()
		s.Timer = timer
		root := c.begin(s, 0)
		if c.explore(&root); c.trapRisk(&root, mine) > 0.5 != doomed {
			t.Errorf("with 4 cells ahead and %d ticks left, the peril is %v", timer, c.trapRisk(&root, mine))
		}
	}
}
