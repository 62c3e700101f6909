package agents

import (
	"context"
	"fmt"
	"iter"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

var treeDefaults = treeagent.Defaults{InTurns: true, AlphaBeta: 2, Expectimax: 2}

// treeAgent is a team that searches the game tree of an attack whenever it can play the
// ball. Off the ball it plays as striker.
type treeAgent struct {
	teamAgent
	config *rules.Config
	method treeagent.Method
}

func (a *treeAgent) decide(ctx context.Context, turn *games.Turn, s *rules.State) ([]rules.Decision, error) {
	player := atBall(s)
	if player == Nobody {
		return offBall(turn, s), nil
	}
	root := treeState{State: *s, holder: player, rootCycle: s.Cycle}
	r, err := treeagent.Decide(ctx, turn, attackTree{}, root, a.method, a.adapter())
	if err != nil {
		return nil, err
	}
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Sentence: fmt.Sprintf("Red %d chooses to %s, which is worth %s.", player, root.actionName(r.Move.Action), text.Number(r.Value))}
	})
	return strikerStyle.orders(s, player, r.Move.State.kick, nil), nil
}

func (p treeState) actionName(action int32) string {
	switch {
	case p.phase == answering:
		return [...]string{pressing: "press", marking: "mark", holding: "hold"}[action]
	case p.phase == contesting:
		return [...]string{grabKept: "red grabs", grabLost: "blue grabs"}[action]
	case action >= passAction:
		return fmt.Sprintf("pass to %d", action-passAction)
	}
	return [...]string{shootAction: "shoot", dribbleAhead: "dribble", dribbleLeft: "dribble left", dribbleRight: "dribble right"}[action]
}

func (a *treeAgent) adapter() lens.TreeAdapter[treeState] {
	return lens.TreeAdapter[treeState]{
		Action: treeState.actionName, GameNoun: "the attack",
		Label: func(p treeState) string {
			if p.Cycle == p.rootCycle && p.phase == carrying {
				return "" // the root
			}
			return [...]string{
				carrying: fmt.Sprintf("→ red %d", p.holder), contesting: "→ tackle", ballLost: "→ lost", goalScored: "→ goal",
			}[p.phase]
		},
		Outcome: func(p treeState) string {
			return [...]string{contesting: "tackle", ballLost: "lost", goalScored: "goal"}[p.phase]
		},
		Scale: "goal 100, lost ball below 0",
		Mover: func(p treeState) string {
			return [...]string{carrying: fmt.Sprintf("red %d", p.holder), answering: "the defence", contesting: "the grab", goalScored: ""}[p.phase]
		},
		Scene: func(path []treeState, _ iter.Seq2[treeState, lens.TreeNode]) scene.Scene { return a.scene(path) },
	}
}

// scene shows a node's position, the ball's way there, and how the defence moved last.
func (a *treeAgent) scene(path []treeState) scene.Scene {
	last := &path[len(path)-1]
	out := a.config.Draw(&last.State)
	way := []rules.Vec{path[0].Ball.At()}
	var before *treeState // the latest position that the defence answered
	for i := range path[1:] {
		from, to := &path[i], &path[i+1]
		if from.phase == answering {
			f := from.kick.from(from.Ball.At())
			way = append(append(way, f.at[1:1+min(f.last, to.Cycle-from.Cycle)]...), to.Ball.At())
			before = from
		}
	}
	for n := 0; before != nil && n < rules.TeamSize; n++ {
		out.Paths = append(out.Paths, rules.Line(scene.Run, before.Players[rules.Blue][n].At(), last.Players[rules.Blue][n].At()))
	}
	switch last.phase {
	case carrying:
		for _, choice := range last.choices(nil) {
			out.Paths = append(out.Paths, choice.State.choicePath())
		}
	case answering:
		out.Paths = append(out.Paths, last.choicePath())
	}
	out.Paths = append(out.Paths, rules.Line(scene.Route, way...))
	out.Legend = []scene.Key{{Role: scene.Route, Text: "way here"}, {Role: scene.Pass, Text: "choice"}, {Role: scene.Run, Text: "blue's runs"}}
	return out
}

// choicePath draws the carrier's choice, as far as the first team-mate who can meet it.
func (p *treeState) choicePath() scene.Path {
	ball := p.Ball.At()
	if p.kick.power == 0 {
		return rules.Line(scene.Pass, ball, ball.Plus(p.kick.way.Times(2*dribbleCycles*stride)))
	}
	f := p.kick.from(ball)
	if f.goal == 0 {
		_, when := f.first(&p.Players[rules.Red], stride, 1)
		f.last = min(f.last, when)
	}
	return rules.Line(scene.Pass, f.at[:f.last+1]...)
}
