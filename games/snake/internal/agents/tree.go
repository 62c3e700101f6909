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
	food   rules.Spot // Nowhere while it waits to be placed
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

// shed returns how many cells the tail will have left between the root and the next move.
func (l *treeState) shed() int32 { return l.moves + 1 - l.meals }

// blocks reports whether the body will lie on a cell at a line's next move, or with a
// lag of 1, whether it does now.
func (t *gameTree) blocks(l *treeState, at rules.Spot, lag int32) bool {
	shed := l.shed() - lag
	for p := l; p.moves > 0; p = p.before {
		if p.head == at {
			return int32(t.root.Segments())+p.moves > shed
		}
	}
	return t.opens[at] > max(shed, 0)
}

// covered reports whether the body lies on a cell.
func (t *gameTree) covered(l *treeState, at rules.Spot) bool {
	if l.fed {
		return t.blocks(l, at, 0) // the tail will stay
	}
	return t.blocks(l, at, 1)
}

func (t *gameTree) won(l *treeState) bool { return t.root.Segments()+int(l.meals) > len(t.root.Cells) }

func (t *gameTree) stuck(l *treeState) bool {
	return !slices.ContainsFunc(t.root.Next[l.head][:], func(to rules.Spot) bool { return to != rules.Nowhere && !t.blocks(l, to, 0) })
}

func (t *gameTree) ToMove(l *treeState) adversarial.Player {
	switch {
	case t.won(l) || t.stuck(l):
		return adversarial.Nobody
	case l.food == rules.Nowhere:
		return adversarial.Min
	}
	return adversarial.Max
}

// Successors leaves out the moves that kill at once.
func (t *gameTree) Successors(l *treeState, into []adversarial.Step[*treeState]) []adversarial.Step[*treeState] {
	if l.food == rules.Nowhere {
		return t.placements(l, into)
	}
	for d, to := range t.root.Next[l.head] {
		if to == rules.Nowhere || t.blocks(l, to, 0) {
			continue
		}
		next := &treeState{before: l, head: to, food: l.food, moves: l.moves + 1, meals: l.meals, fed: to == l.food}
		if next.fed {
			next.food = rules.Nowhere
			next.meals++
		}
		into = append(into, adversarial.Step[*treeState]{State: next, Action: int32(d)})
	}
	return into
}

func (t *gameTree) placements(l *treeState, into []adversarial.Step[*treeState]) []adversarial.Step[*treeState] {
	var free []rules.Spot
	for at := range rules.Spot(len(t.root.Cells)) {
		if !t.covered(l, at) {
			free = append(free, at)
		}
	}
	count := min(t.spots, len(free))
	for i := range count {
		next := *l
		next.food = free[i*(len(free)-1)/max(1, count-1)]
		into = append(into, adversarial.Step[*treeState]{State: &next, Action: int32(next.food)})
	}
	return into
}

// Value is the meals, less the steps to the food, less much more if the snake is shut
// in with too little room.
func (t *gameTree) Value(l *treeState) float64 {
	s := t.root
	value := float64(mealValue * l.meals)
	switch {
	case t.won(l):
		return value - deathValue
	case t.stuck(l):
		return deathValue + float64(l.moves)
	}
	t.now = append(t.now[:0], t.opens...)
	for p := l; p.moves > 0; p = p.before {
		t.now[p.head] = max(t.now[p.head], int32(s.Segments())+p.moves)
	}
	size := s.Segments() + int(l.meals)
	found := t.flood.explore(s.Board, t.now, l.head, l.shed()-1, l.food, size)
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
func (t *gameTree) Key(l *treeState) uint64 {
	hash := uint64(l.food+1)<<32 | uint64(l.meals)
	for ; l.moves > 0; l = l.before {
		hash = (hash ^ hash>>29 + uint64(l.head) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (t *gameTree) adapter() lens.TreeAdapter[*treeState] {
	s := t.root
	return lens.TreeAdapter[*treeState]{
		Label: func(l *treeState) string {
			if l.food == rules.Nowhere {
				return "→ eats"
			}
			return ""
		},
		Outcome: func(l *treeState) string {
			switch {
			case t.stuck(l) && !t.won(l):
				return "stuck"
			case l.food == rules.Nowhere:
				return "eats"
			}
			return ""
		},
		Lost:  func(l *treeState) bool { return !t.won(l) },
		Scale: "meal +200, less steps to food",
		Action: func(from *treeState, action int32) string {
			if from.food == rules.Nowhere {
				return "food " + s.Cells[action].String()
			}
			return rules.Direction(action).String()
		},
		Mover: func(l *treeState) string {
			if l.food == rules.Nowhere {
				return "the placer"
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

func (a *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*rules.State)
	if turn.Watch != nil {
		s = s.Clone() // the recording outlives the turn
	}
	t := &gameTree{root: s, opens: s.Openings(nil), spots: a.spots, flood: a.flood}
	r, err := treeagent.Decide(ctx, turn, t, &treeState{head: s.HeadSpot(), food: s.FoodSpot}, a.method, t.adapter())
	a.flood = t.flood
	if r.Move.State == nil {
		return s.Heading(), err
	}
	return rules.Direction(r.Move.Action), err
}
