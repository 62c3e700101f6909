package snake

import (
	"context"
	"iter"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var (
	spotsOption = games.Option{
		Name: "spots", Type: games.Whole, Default: "4", Min: 1, Max: mostSide * mostSide, Choices: []string{"2", "4", "8", "3600"},
		Help: "how many of the free cells, evenly spread, are tried for the next food",
	}
	treeDefaults = treeagent.Defaults{InTurns: true, AlphaBeta: 3, Expectimax: 3, Evaluation: []games.Option{spotsOption}}
)

// The evaluation counts a step toward the food as 1.
const (
	mealValue  = 200 // more than the way to the next food, or the snake would put its meals off
	trapValue  = -1000
	deathValue = -2000
)

// line is a position of the game tree: what has happened since its root.
type line struct {
	before *line // the position before the latest move
	head   spot
	food   spot // nowhere while it waits to be placed
	moves  int32
	meals  int32
	fed    bool // the latest move was a meal
}

// forecast is the game of the snake, MAX, against whoever places the food.
type forecast struct {
	root  *State
	opens []int32 // as at the root
	spots int

	scout scout
	now   []int32 // opens, as in the line being valued
}

// shed returns how many segments the tail has given up in a line, by its next move.
func (l *line) shed() int32 { return l.moves + 1 - l.meals }

// blocks reports whether the body will lie on a cell at a line's next move, or with a
// lag of 1, whether it does now.
func (f *forecast) blocks(l *line, at spot, lag int32) bool {
	shed := l.shed() - lag
	for p := l; p.moves > 0; p = p.before {
		if p.head == at {
			return int32(f.root.size())+p.moves > shed
		}
	}
	return f.opens[at] > max(shed, 0)
}

// covered reports whether the body lies on a cell.
func (f *forecast) covered(l *line, at spot) bool {
	if l.fed {
		return f.blocks(l, at, 0) // the tail will stay
	}
	return f.blocks(l, at, 1)
}

func (f *forecast) won(l *line) bool { return f.root.size()+int(l.meals) > len(f.root.cells) }

func (f *forecast) stuck(l *line) bool {
	return !slices.ContainsFunc(f.root.next[l.head][:], func(to spot) bool { return to != nowhere && !f.blocks(l, to, 0) })
}

func (f *forecast) ToMove(l *line) adversarial.Player {
	switch {
	case f.won(l) || f.stuck(l):
		return adversarial.Nobody
	case l.food == nowhere:
		return adversarial.Min
	}
	return adversarial.Max
}

// Successors leaves out the moves that kill at once.
func (f *forecast) Successors(l *line, into []adversarial.Step[*line]) []adversarial.Step[*line] {
	if l.food == nowhere {
		return f.placements(l, into)
	}
	for d, to := range f.root.next[l.head] {
		if to == nowhere || f.blocks(l, to, 0) {
			continue
		}
		next := &line{before: l, head: to, food: l.food, moves: l.moves + 1, meals: l.meals, fed: to == l.food}
		if next.fed {
			next.food, next.meals = nowhere, l.meals+1
		}
		into = append(into, adversarial.Step[*line]{State: next, Action: int32(d)})
	}
	return into
}

func (f *forecast) placements(l *line, into []adversarial.Step[*line]) []adversarial.Step[*line] {
	var free []spot
	for at := range spot(len(f.root.cells)) {
		if !f.covered(l, at) {
			free = append(free, at)
		}
	}
	count := min(f.spots, len(free))
	for i := range count {
		next := *l
		next.food = free[i*(len(free)-1)/max(1, count-1)]
		into = append(into, adversarial.Step[*line]{State: &next, Action: int32(next.food)})
	}
	return into
}

// Value is the meals, less the steps to the food, less much more if the snake is shut
// in with too little room.
func (f *forecast) Value(l *line) float64 {
	s, value := f.root, float64(mealValue*l.meals)
	switch {
	case f.won(l):
		return value - deathValue
	case f.stuck(l):
		return deathValue + float64(l.moves)
	}
	f.now = append(f.now[:0], f.opens...)
	for p := l; p.moves > 0; p = p.before {
		f.now[p.head] = max(f.now[p.head], int32(s.size())+p.moves)
	}
	size := s.size() + int(l.meals)
	found := f.scout.explore(s.board, f.now, l.head, l.shed()-1, l.food, size)
	if !found.escapes && found.room < size {
		return trapValue + float64(min(found.room, -trapValue/2))
	}
	if l.food == nowhere {
		return value
	}
	if found.toFood < 0 { // it must wait for the body to pass
		found.toFood = mealValue / 2
	}
	return value - float64(min(found.toFood, mealValue-1))
}

// Key hashes all that has happened in the line.
func (f *forecast) Key(l *line) uint64 {
	hash := uint64(l.food+1)<<32 | uint64(l.meals)
	for ; l.moves > 0; l = l.before {
		hash = (hash ^ hash>>29 + uint64(l.head) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (f *forecast) adapter() lens.TreeAdapter[*line] {
	s := f.root
	return lens.TreeAdapter[*line]{
		Label: func(l *line) string {
			if l.food == nowhere {
				return "eats"
			}
			return ""
		},
		Action: func(from *line, action int32) string {
			if from.food == nowhere {
				return "food " + s.cells[action].String()
			}
			return Direction(action).String()
		},
		Mover: func(l *line) string {
			if l.food == nowhere {
				return "the food's placer"
			}
			return "the snake"
		},
		Scene: func(path []*line, _ iter.Seq2[*line, lens.TreeNode]) scene.Scene {
			last := path[len(path)-1]
			var walked []spot
			for l := last; l.moves > 0; l = l.before {
				walked = append(walked, l.head)
			}
			length := min(s.size(), s.length+len(walked)) + int(last.meals)
			if last.fed {
				length--
			}
			return s.drawAfter(walked, length, last.food)
		},
	}
}

// gambler searches the game tree afresh at every frame.
type gambler struct {
	method treeagent.Method
	spots  int
	scout  scout
}

func (g *gambler) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*State)
	if turn.Watch != nil {
		s = s.Clone() // the reel outlives the turn
	}
	f := &forecast{root: s, opens: s.openings(nil), spots: g.spots, scout: g.scout}
	r, err := treeagent.Decide(ctx, turn, f, &line{head: s.segment(0), food: s.food}, g.method, f.adapter())
	if g.scout = f.scout; r.Move.State == nil {
		return s.heading, err
	}
	return Direction(r.Move.Action), err
}
