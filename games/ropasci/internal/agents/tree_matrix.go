package agents

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

var matrixOptions = []games.Option{
	{Name: "depth", Type: games.Whole, Default: "2", Min: 1, Max: 10, Choices: []string{"1", "2", "3"}, Help: "how many turns to look ahead"},
	{Name: "width", Type: games.Whole, Default: "12", Max: 1000, Choices: []string{"0", "6", "12", "24"}, Help: "how many moves of each side are searched beyond one turn; 0 is all"},
}

// matrixAgent solves each turn as a matrix game, and draws its move from the equilibrium.
type matrixAgent struct {
	player
	options adversarial.MatrixOptions
}

func newMatrixAgent(p player, v games.Values) *matrixAgent {
	return &matrixAgent{p, adversarial.MatrixOptions{Depth: v.Int("depth"), Width: v.Int("width")}}
}

func (m *matrixAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	chosen, err := solveMatrix(ctx, turn, newLookahead(turn.View.(rules.Duel), m.side, m.random), m.options, fmt.Sprintf("Equilibrium, depth %d", m.options.Depth))
	return rules.ActionOf(chosen), err
}

const matrixConventions = "positions solved as matrix games"

// solveMatrix searches within a turn's budget, records the search if the turn is watched, adds
// it to the turn's effort, and draws a move.
func solveMatrix(ctx context.Context, turn *games.Turn, l *lookahead, o adversarial.MatrixOptions, title string) (rules.Move, error) {
	o.MaxNodes = turn.MaxNodes
	thinking, cancel := searchagent.WithPartOfTime(ctx, 0.8) // the last finished round is then played in time
	defer cancel()
	recording := lens.WatchMatrix(turn.Watch, title, matrixConventions, l.matrixAdapter())
	recording.SetForecast(o.Forecast)
	r := adversarial.Equilibrium(thinking, l, l.start(), o, recording.Observer())
	e := turn.Effort
	e.Expanded += int64(r.Expanded)
	e.Generated += int64(r.Generated)
	e.Depth = max(e.Depth, int64(r.Depth))
	e.Conventions = matrixConventions
	chosen := r.Max.Draw(l.random.Float64())
	recording.Decide(chosen)
	return chosen, ctx.Err()
}

func (l *lookahead) matrixAdapter() lens.MatrixAdapter {
	return lens.MatrixAdapter{
		Players: [2]string{l.side.Name(), l.side.Other().Name()},
		Scale:   fmt.Sprintf("%g is a win, less is an estimate of the lead", l.evaluator.win),
		Action:  func(p adversarial.Player, m rules.Move) string { return l.root.Label(l.side^rules.Side(p), m) },
		Scene: func(mine, theirs rules.Move) scene.Scene {
			s := l.root.Scene() // the tokens stand where the moves' names say
			for _, m := range []rules.Move{mine, theirs} {
				if m != rules.Pass {
					rules.DrawPlan(&s, rules.ActionOf(m))
				}
			}
			return s
		},
	}
}
