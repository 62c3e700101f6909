package adversarial

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/trace"
)

// position is a node of a game written out in full. Positions may be shared.
type position struct {
	player Player
	value  float64
	moves  []*position
}

type written struct{}

func (written) ToMove(p *position) Player { return p.player }
func (written) Value(p *position) float64 { return p.value }
func (written) Key(p *position) *position { return p }

func (written) Successors(p *position, into []Step[*position]) []Step[*position] {
	for i, next := range p.moves {
		into = append(into, Step[*position]{State: next, Action: int32(i), Probability: 1 / float64(len(p.moves))})
	}
	return into
}

// truth is the definition of the value, cut off at a depth if that is not negative.
func (p *position) truth(depth int, average bool) float64 {
	if p.player == Nobody || depth == 0 {
		return p.value
	}
	values, mean := make([]float64, len(p.moves)), 0.0
	for i, next := range p.moves {
		values[i] = next.truth(depth-1, average)
		mean += values[i] / float64(len(p.moves))
	}
	switch {
	case p.player == Max:
		return slices.Max(values)
	case p.player == Min && !average:
		return slices.Min(values)
	}
	return mean
}

// randomGame has many ties and transpositions, and players in any order.
func randomGame(random *rand.Rand, players int) *position {
	var all []*position
	for i := range 25 {
		p := &position{player: Nobody, value: float64(random.IntN(9))}
		if i >= 6 {
			p.player = Player(random.IntN(players))
			for range 1 + random.IntN(3) {
				p.moves = append(p.moves, all[i-1-random.IntN(6)])
			}
		}
		all = append(all, p)
	}
	all[24].player = Max
	return all[24]
}

func uniformTree(random *rand.Rand, branching, depth int, player Player) *position {
	if depth == 0 {
		return &position{player: Nobody, value: random.Float64()}
	}
	p := &position{player: player}
	for range branching {
		p.moves = append(p.moves, uniformTree(random, branching, depth-1, 1-player))
	}
	return p
}

func TestNoSwitchChangesTheValue(t *testing.T) {
	for seed := range uint64(150) {
		root := randomGame(rand.New(rand.NewPCG(seed, 0)), 2+int(seed%2))
		for switches := range 64 {
			on := func(bit int) bool { return switches>>bit&1 != 0 }
			o := Options{Prune: on(0), StrictCuts: on(1), Deepen: on(2), Order: on(3), Table: on(4), Average: on(5), Depth: int(seed % 7)}
			depth := o.Depth
			if depth == 0 {
				depth = -1
			}
			r, want := Search(t.Context(), written{}, root, o, nil), root.truth(depth, o.Average)
			if move := r.Move.State.truth(depth-1, o.Average); math.Abs(r.Value-want) > 1e-9 || math.Abs(move-want) > 1e-9 {
				t.Fatalf("seed %d, %+v: value %v by a move worth %v, want %v", seed, o, r.Value, move, want)
			}
		}
	}
}

func TestWhatTheObserverHearsIsTrue(t *testing.T) {
	for seed := range uint64(300) {
		root := randomGame(rand.New(rand.NewPCG(seed, 1)), 2)
		o := Options{Prune: true, StrictCuts: seed&1 != 0, Order: seed&2 != 0, Table: seed&4 != 0}
		var nodes []*position
		counts := map[trace.Kind]int{}
		r := Search(t.Context(), written{}, root, o, func(e trace.Event, p *position) {
			switch counts[e.Kind]++; e.Kind {
			case trace.Child:
				nodes = append(nodes, p)
			case trace.Return, trace.Hit, trace.Backup:
				want := nodes[e.Node].truth(-1, false)
				if e.Why == trace.Plain && e.A != want || e.Why == trace.AtMost && want > e.A || e.Why == trace.AtLeast && want < e.A {
					t.Fatalf("seed %d: %+v, but the node is worth %v", seed, e, want)
				}
			}
		})
		heard := [...]int{counts[trace.Expand], counts[trace.Child] - 1, counts[trace.Leaf], counts[trace.Cut], counts[trace.Hit]}
		if plain := Search(t.Context(), written{}, root, o, nil); !reflect.DeepEqual(r, plain) || heard != [...]int{r.Expanded, r.Generated, r.Leaves, r.Cuts, r.Hits} {
			t.Fatalf("seed %d: heard %v of %+v; unobserved %+v", seed, heard, r, plain)
		}
	}
}

func TestPerfectOrderingReadsTheLeavesOfKnuthAndMoore(t *testing.T) {
	var foretell func(p *position)
	foretell = func(p *position) {
		p.value = p.truth(-1, false)
		for _, next := range p.moves {
			foretell(next)
		}
	}
	for b := 2; b <= 5; b++ {
		for d := 1; d <= 6; d++ {
			root := uniformTree(rand.New(rand.NewPCG(uint64(b), uint64(d))), b, d, Max)
			foretell(root) // an evaluation that is never wrong orders perfectly
			power := func(n int) int { return int(math.Pow(float64(b), float64(n))) }
			pruned, full := Search(t.Context(), written{}, root, Options{Prune: true, Order: true}, nil), Search(t.Context(), written{}, root, Options{}, nil)
			if want := power((d+1)/2) + power(d/2) - 1; pruned.Leaves != want || full.Leaves != power(d) || pruned.Value != full.Value {
				t.Errorf("branching %d, depth %d: %d leaves of %d, want %d", b, d, pruned.Leaves, full.Leaves, want)
			}
		}
	}
}

func leaves(player Player, values ...float64) *position {
	p := &position{player: player}
	for _, v := range values {
		p.moves = append(p.moves, &position{player: Nobody, value: v})
	}
	return p
}

func TestCuttingOnEquality(t *testing.T) {
	root := &position{moves: []*position{leaves(Min, 3, 5), leaves(Min, 3, 9)}}
	if on, off := Search(t.Context(), written{}, root, Options{Prune: true}, nil), Search(t.Context(), written{}, root, Options{Prune: true, StrictCuts: true}, nil); on.Leaves != 3 || off.Leaves != 4 {
		t.Errorf("%d leaves with it and %d without, want 3 and 4", on.Leaves, off.Leaves)
	}
}

func TestMCTSConvergesToTheMinimaxChoice(t *testing.T) {
	regret := func(playouts int) (total float64, wrong int) {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 2))
			root := uniformTree(random, 3, 3, Max)
			if seed%2 == 0 {
				root.moves[1].player = Chance
			}
			r := MCTS(t.Context(), written{}, root, MCTSOptions{Playouts: playouts, Exploration: math.Sqrt2, Horizon: -1, Random: random}, nil)
			lost := root.truth(-1, false) - r.Move.State.truth(-1, false)
			if total += lost; lost > 0.01 {
				wrong++
			}
		}
		return total, wrong
	}
	early, _ := regret(30)
	if late, wrong := regret(50_000); wrong > 0 || late > early/20 {
		t.Errorf("the regret falls from %v to %v, with %d wrong choices", early, late, wrong)
	}
}

func TestBudgets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	root := uniformTree(random, 3, 6, Max)
	if r := Search(t.Context(), written{}, root, Options{MaxNodes: 20}, nil); r.Status != OutOfNodes || r.Expanded != 20 {
		t.Errorf("with no round finished: %+v", r)
	}
	if r := Search(t.Context(), written{}, root, Options{MaxNodes: 20, Deepen: true, Depth: 6}, nil); r.Status != Decided || r.Move.State == nil || r.Expanded != 20 {
		t.Errorf("with rounds finished: %+v", r)
	}
	o := MCTSOptions{Playouts: 1000, Horizon: -1, Random: random, MaxNodes: 20}
	if r := MCTS(t.Context(), written{}, root, o, nil); r.Status != Decided || r.Expanded != 20 {
		t.Errorf("with play-outs finished: %+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if a, b := Search(ctx, written{}, root, Options{}, nil), MCTS(ctx, written{}, root, o, nil); a.Status != Cancelled || b.Status != Cancelled {
		t.Errorf("cancelled: %+v, %+v", a, b)
	}
}

func ExampleSearch() {
	root := &position{player: Max, moves: []*position{leaves(Min, 3, 12, 8), leaves(Min, 2, 4, 6), leaves(Min, 14, 5, 2)}}
	r := Search(context.Background(), written{}, root, Options{Prune: true}, nil)
	fmt.Printf("move %d is worth %v, from %d leaves\n", r.Move.Action, r.Value, r.Leaves)
	// Output: move 0 is worth 3, from 7 leaves
}

func TestRoundsCanSwitchToExpectimax(t *testing.T) {
	certain, chancy := leaves(Min, -1), leaves(Min, 10, -2, 10)
	playOn := func(root *position, o Options) Result[*position] {
		rounds := NewRounds(t.Context(), written{}, root, o, nil)
		for rounds.Next() {
			if rounds.Value() < 0 {
				rounds.SwitchToExpectimax()
			}
		}
		return rounds.Finish()
	}
	for _, o := range []Options{{Depth: 2}, {Depth: 5, Prune: true, Deepen: true, Order: true, Table: true}} {
		root := &position{player: Max, moves: []*position{certain, chancy}}
		if r := Search(t.Context(), written{}, root, o, nil); r.Move.State != certain {
			t.Errorf("%+v: minimax should lose least, but has %+v", o, r)
		}
		if r := playOn(root, o); r.Move.State != chancy || math.Abs(r.Value-6) > 1e-9 {
			t.Errorf("%+v: %+v", o, r)
		}
		root.moves = append(root.moves, leaves(Min, 0))
		if r := playOn(root, o); r.Move.Action != 2 {
			t.Errorf("%+v: a safe move is passed over for %+v", o, r)
		}
	}
}
