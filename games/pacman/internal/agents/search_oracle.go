package agents

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// OracleInfo describes the agent that NewOracle returns.
var OracleInfo = games.AgentInfo{
	Name: "oracle", Lens: lens.Search, Summary: "Is told how the ghosts move, and plays the best possible reply without Stop",
}

// bestReplyProblem is the search for the highest final score against ghosts whose every move is
// known. A turn costs what it takes off the position's BestFinalScore: 1, and more if it
// lets a scared ghost go or loses. So no cost is negative, and A* applies.
type bestReplyProblem struct {
	start     rules.State
	ghosts    rules.GhostPolicy
	evaluator evaluator
	made      int64
}

func (p *bestReplyProblem) Start() rules.State                  { return p.start }
func (p *bestReplyProblem) Key(s rules.State) rules.PositionKey { return s.Key(0, true) }
func (p *bestReplyProblem) IsGoal(s rules.State) bool           { return s.Over() }
func (p *bestReplyProblem) Bytes() int64 {
	return p.made*int64(len(p.start.GhostStates))*int64(unsafe.Sizeof(rules.GhostState{})) + int64(len(p.evaluator.sets))*int64(128+2*len(p.start.Items))
}

// Estimate is the way over the dots, but no more than losing would cost.
func (p *bestReplyProblem) Estimate(s rules.State) float64 {
	if s.Over() {
		return 0
	}
	var steps int32
	set := p.evaluator.set(s.Items)
	if p.evaluator.approximate {
		steps = p.evaluator.distances.nearestPlusTree(s.At, &set.dotSet)
	} else {
		steps = p.evaluator.shortestTour(s.At, set)
	}
	return float64(min(steps, rules.WinPoints-rules.LossPoints))
}

func (p *bestReplyProblem) Successors(s rules.State, into []search.Step[rules.State]) []search.Step[rules.State] {
	for move := range s.MovesWithoutStop().All() {
		next := s
		next.Apply(0, move)
		for i := 0; i < len(next.GhostStates) && !next.Over(); i++ {
			next.Apply(i+1, p.ghosts.Choose(next, i, nil))
		}
		p.made++
		into = append(into, search.Step[rules.State]{State: next, Action: int32(move), Cost: float64(s.BestFinalScore() - next.BestFinalScore())})
	}
	return into
}

// oracleAgent plans the whole game at its first turn.
type oracleAgent struct {
	ghosts rules.GhostPolicy
	plan   []search.Step[rules.State]
	done   int
}

var _ games.Searcher = (*oracleAgent)(nil)

// NewOracle returns the agent that knows the policy of the ghosts, which must not be random.
func NewOracle(ghosts rules.GhostPolicy) games.Agent { return &oracleAgent{ghosts: ghosts} }

// problem returns the problem to search from a position, or nil if the plan still holds there.
func (o *oracleAgent) problem(s rules.State) *bestReplyProblem {
	if o.done > 0 && o.plan[o.done-1].State.Key(0, true) == s.Key(0, true) {
		return nil
	}
	problem := &bestReplyProblem{start: s, ghosts: o.ghosts, evaluator: evaluator{distances: mazeDistances{maze: s.Maze()}}}
	problem.evaluator.begin(&s)
	return problem
}

func (o *oracleAgent) Problem(turn *games.Turn) games.Auditable {
	problem := o.problem(turn.View.(rules.State))
	if problem == nil {
		return nil
	}
	return searchagent.Problem(problem, bestReplyAdapter)
}

func (o *oracleAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(rules.State)
	if problem := o.problem(s); problem != nil {
		result := searchagent.Solve(ctx, turn, problem, search.Options{Algorithm: search.AStar, MaxBytes: 1 << 30}, bestReplyAdapter)
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		o.plan = result.Path
		o.done = 0
	}
	move := rules.Move(o.plan[o.done].Action)
	turn.Watch.Decide(func() lens.Verdict {
		v := lens.Verdict{Plan: []scene.Point{s.Pacman().Point()}, Sentence: fmt.Sprintf(
			"Pacman follows the plan, which ends with a score of %d: move %d of %d is %v.", o.plan[len(o.plan)-1].State.Points, o.done+1, len(o.plan), move)}
		for _, step := range o.plan[o.done:] {
			v.Plan = append(v.Plan, step.State.Pacman().Point())
		}
		return v
	})
	o.done++
	return move, nil
}

var bestReplyAdapter = lens.SearchAdapter[rules.State]{
	Heuristic: "told how the ghosts move",
	Action:    func(_ rules.State, action int32) string { return rules.Move(action).String() },
	Label: func(s rules.State) string {
		if s.Lost() {
			return s.Pacman().String() + " caught"
		}
		return StateLabel(s.Maze(), s.At, s.Items, s.DotsLeft)
	},
	Brief: func(s rules.State) string { return s.Pacman().String() },
	Scene: func(path []rules.State) scene.Scene {
		return TreeAdapter.Scene(xslices.Map(path, func(s rules.State) TreeNode { return TreeNode{State: s} }), nil)
	},
}
