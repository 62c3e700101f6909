package agents

import (
	"context"
	"iter"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// The tree agents' options.
var (
	SpotsOption = games.Option{
		Name: "spots", Type: games.Whole, Default: "4", Min: 1, Max: rules.MaxSide * rules.MaxSide, Choices: []string{"2", "4", "8", "3600"},
		Help: "how many of the free cells, evenly spread, are tried for the next food",
	}
	TreeDefaults = treeagent.Defaults{InTurns: true, AlphaBeta: 3, Expectimax: 3, Evaluation: []games.Option{SpotsOption}}
)

// The evaluation counts a step toward the food as 1.
const (
	mealValue  = 200 // more than the way to the next food, or the snake would put its meals off
	trapValue  = -1000
	deathValue = -2000
)

// treeState is a position of the game tree: what has happened since its root.
type treeState struct {
	before *treeState // the position before the latest move
	head   rules.Spot
	food   rules.Spot // nowhere while it waits to be placed
	moves  int32
	meals  int32
	fed    bool // the latest move was a meal
}

// gameTree is the game of the snake, MAX, against whoever places the food.
type gameTree struct {
	root  *rules.State
	opens []int32 // as at the root
	spots int

	flood floodFill
	now   []int32 // opens, as in the line being valued
}

// shed returns how many segments the tail has given up in a line, by its next move.
func (l *treeState) shed() int32 { return l.moves + 1 - l.meals }

// blocks reports whether the body will lie on a cell at a line's next move, or with a
// lag of 1, whether it does now.
func (f *gameTree) blocks(l *treeState, at rules.Spot, lag int32) bool {
	shed := l.shed() - lag
	for p := l; p.moves > 0; p = p.before {
		if p.head == at {
			return int32(f.root.Segments())+p.moves > shed
		}
	}
	return f.opens[at] > max(shed, 0)
}

// covered reports whether the body lies on a cell.
func (f *gameTree) covered(l *treeState, at rules.Spot) bool {
	if l.fed {
		return f.blocks(l, at, 0) // the tail will stay
	}
	return f.blocks(l, at, 1)
}

func (f *gameTree) won(l *treeState) bool { return f.root.Segments()+int(l.meals) > len(f.root.Cells) }

func (f *gameTree) stuck(l *treeState) bool {
	return !slices.ContainsFunc(f.root.Next[l.head][:], func(to rules.Spot) bool { return to != rules.Nowhere && !f.blocks(l, to, 0) })
}

func (f *gameTree) ToMove(l *treeState) adversarial.Player {
	switch {
	case f.won(l) || f.stuck(l):
		return adversarial.Nobody
	case l.food == rules.Nowhere:
		return adversarial.Min
	}
	return adversarial.Max
}

// Successors leaves out the moves that kill at once.
func (f *gameTree) Successors(l *treeState, into []adversarial.Step[*treeState]) []adversarial.Step[*treeState] {
	if l.food == rules.Nowhere {
		return f.placements(l, into)
	}
	for d, to := range f.root.Next[l.head] {
		if to == rules.Nowhere || f.blocks(l, to, 0) {
			continue
		}
		next := &treeState{before: l, head: to, food: l.food, moves: l.moves + 1, meals: l.meals, fed: to == l.food}
		if next.fed {
			next.food, next.meals = rules.Nowhere, l.meals+1
		}
		into = append(into, adversarial.Step[*treeState]{State: next, Action: int32(d)})
	}
	return into
}

func (f *gameTree) placements(l *treeState, into []adversarial.Step[*treeState]) []adversarial.Step[*treeState] {
	var free []rules.Spot
	for at := range rules.Spot(len(f.root.Cells)) {
		if !f.covered(l, at) {
			free = append(free, at)
		}
	}
	count := min(f.spots, len(free))
	for i := range count {
		next := *l
		next.food = free[i*(len(free)-1)/max(1, count-1)]
		into = append(into, adversarial.Step[*treeState]{State: &next, Action: int32(next.food)})
	}
	return into
}

// Value is the meals, less the steps to the food, less much more if the snake is shut
// in with too little room.
func (f *gameTree) Value(l *treeState) float64 {
	s, value := f.root, float64(mealValue*l.meals)
	switch {
	case f.won(l):
		return value - deathValue
	case f.stuck(l):
		return deathValue + float64(l.moves)
	}
	f.now = append(f.now[:0], f.opens...)
	for p := l; p.moves > 0; p = p.before {
		f.now[p.head] = max(f.now[p.head], int32(s.Segments())+p.moves)
	}
	size := s.Segments() + int(l.meals)
	found := f.flood.explore(s.Board, f.now, l.head, l.shed()-1, l.food, size)
	if !found.escapes && found.room < size {
		return trapValue + float64(min(found.room, -trapValue/2))
	}
	if l.food == rules.Nowhere {
		return value
	}
	if found.toFood < 0 { // it must wait for the body to pass
		found.toFood = mealValue / 2
	}
	return value - float64(min(found.toFood, mealValue-1))
}

// Key hashes all that has happened in the line.
func (f *gameTree) Key(l *treeState) uint64 {
	hash := uint64(l.food+1)<<32 | uint64(l.meals)
	for ; l.moves > 0; l = l.before {
		hash = (hash ^ hash>>29 + uint64(l.head) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (f *gameTree) adapter() lens.TreeAdapter[*treeState] {
	s := f.root
	return lens.TreeAdapter[*treeState]{
		Label: func(l *treeState) string {
			if l.food == rules.Nowhere {
				return "eats"
			}
			return ""
		},
		Action: func(from *treeState, action int32) string {
			if from.food == rules.Nowhere {
				return "food " + s.Cells[action].String()
			}
			return rules.Direction(action).String()
		},
		Mover: func(l *treeState) string {
			if l.food == rules.Nowhere {
				return "the food's placer"
			}
			return "the snake"
		},
		Scene: func(path []*treeState, _ iter.Seq2[*treeState, lens.TreeNode]) scene.Scene {
			last := path[len(path)-1]
			var walked []rules.Spot
			for l := last; l.moves > 0; l = l.before {
				walked = append(walked, l.head)
			}
			length := min(s.Segments(), s.Length+len(walked)) + int(last.meals)
			if last.fed {
				length--
			}
			return s.DrawAfter(walked, length, last.food)
		},
	}
}

// treeAgent searches the game tree afresh at every frame.
type treeAgent struct {
	method treeagent.Method
	spots  int
	flood  floodFill
}

// NewTree returns the agent that searches the game tree. Spots is a value of SpotsOption.
func NewTree(method treeagent.Method, spots int) games.Agent {
	return &loopGuard{Agent: &treeAgent{method: method, spots: spots}}
}

func (g *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*rules.State)
	if turn.Watch != nil {
		s = s.Clone() // the reel outlives the turn
	}
	f := &gameTree{root: s, opens: s.Openings(nil), spots: g.spots, flood: g.flood}
	r, err := treeagent.Decide(ctx, turn, f, &treeState{head: s.HeadSpot(), food: s.FoodSpot}, g.method, f.adapter())
	if g.flood = f.flood; r.Move.State == nil {
		return s.Heading(), err
	}
	return rules.Direction(r.Move.Action), err
}
