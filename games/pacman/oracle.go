package pacman

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var oracleInfo = games.AgentInfo{
	Name: "oracle", Lens: lens.Search, Summary: "Is told how the ghosts move, and plays the best possible reply without Stop",
}

// reply is the search for the highest final score against ghosts whose every move is
// known. A turn costs what it takes off the position's prospect: 1, and more if it
// lets a scared ghost go or loses. So no cost is negative, and A* applies.
type reply struct {
	start  State
	ghosts policy
	judge  judge
	made   int64
}

func (r *reply) Start() State          { return r.start }
func (r *reply) Key(s State) situation { return s.situation(0, true) }
func (r *reply) IsGoal(s State) bool   { return s.over() }
func (r *reply) Bytes() int64 {
	return r.made*int64(len(r.start.ghosts))*int64(unsafe.Sizeof(ghost{})) + int64(len(r.judge.sets))*int64(128+2*len(r.start.items))
}

// Estimate is the way over the dots, but no more than losing would cost.
func (r *reply) Estimate(s State) float64 {
	if s.over() {
		return 0
	}
	var steps int32
	set := r.judge.set(s.items)
	if r.judge.rough {
		steps = r.judge.ruler.nearestPlusTree(s.pacman, &set.dotSet)
	} else {
		steps = r.judge.shortestTour(s.pacman, set)
	}
	return float64(min(steps, winPoints-lossPoints))
}

func (r *reply) Successors(s State, into []search.Step[State]) []search.Step[State] {
	for move := range s.onward().all() {
		next := s
		next.move(0, move)
		for i := 0; i < len(next.ghosts) && !next.over(); i++ {
			next.move(i+1, r.ghosts.choose(next, i, nil))
		}
		r.made++
		into = append(into, search.Step[State]{State: next, Action: int32(move), Cost: float64(s.prospect() - next.prospect())})
	}
	return into
}

// oracle plans the whole game at its first turn.
type oracle struct {
	ghosts policy
	plan   []search.Step[State]
	done   int
}

var _ games.Searcher = (*oracle)(nil)

// newOracle returns the agent that knows the policy of the ghosts, which must not be random.
func newOracle(ghosts policy) games.Agent { return &oracle{ghosts: ghosts} }

// problem returns the problem to search from a position, or nil if the plan still holds there.
func (o *oracle) problem(s State) *reply {
	if o.done > 0 && o.plan[o.done-1].State.situation(0, true) == s.situation(0, true) {
		return nil
	}
	problem := &reply{start: s, ghosts: o.ghosts, judge: judge{ruler: ruler{maze: s.maze}}}
	problem.judge.begin(&s)
	return problem
}

func (o *oracle) Problem(turn *games.Turn) games.Auditable {
	problem := o.problem(turn.View.(State))
	if problem == nil {
		return nil
	}
	return searchagent.Problem(problem, replyAdapter)
}

func (o *oracle) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(State)
	if problem := o.problem(s); problem != nil {
		result := searchagent.Solve(ctx, turn, problem, search.Options{Algorithm: search.AStar, MaxBytes: 1 << 30}, replyAdapter)
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		o.plan, o.done = result.Path, 0
	}
	move := Move(o.plan[o.done].Action)
	turn.Watch.Decide(func() lens.Verdict {
		v := lens.Verdict{Plan: []scene.Point{s.Pacman().point()}, Say: fmt.Sprintf(
			"Pacman follows the plan, which ends with a score of %d: move %d of %d is %v.", o.plan[len(o.plan)-1].State.score, o.done+1, len(o.plan), move)}
		for _, step := range o.plan[o.done:] {
			v.Plan = append(v.Plan, step.State.Pacman().point())
		}
		return v
	})
	o.done++
	return move, nil
}

var replyAdapter = lens.SearchAdapter[State]{
	Heuristic: "told how the ghosts move",
	Action:    func(_ State, action int32) string { return Move(action).String() },
	Label: func(s State) string {
		if s.lost {
			return s.Pacman().String() + " caught"
		}
		return s.maze.label(s.pacman, s.items, s.dots)
	},
	Scene: func(path []State) scene.Scene {
		plies := make([]ply, len(path))
		for i, s := range path {
			plies[i].State = s
		}
		return treeAdapter.Scene(plies, nil)
	},
}
