package course

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// The words that begin the note of a program that has forfeited a game.
const (
	invalidAction = "gave an invalid action"
	overBudget    = "exceeded a resource limit"
)

// importRoom is what a Python process may hold beyond its memory budget before it is
// stopped from outside. The stand-in, which knows what the imports took, applies the budget itself.
const importRoom = 512 << 20

// stateJSON is a Duel in the protocol, as one side is shown it.
type stateJSON struct {
	Side   string                  `json:"side"`
	Turns  int                     `json:"turns"`
	Upper  [][3]any                `json:"upper"`
	Lower  [][3]any                `json:"lower"`
	Throws map[string]int          `json:"throws"`
	Last   map[string]rules.Action `json:"last,omitempty"`
	Legal  []rules.Action          `json:"legal"`
	Result string                  `json:"result,omitempty"`
}

// tokenLists returns each side's tokens as a board's file lists them.
func tokenLists(tokens []rules.Token) (upper, lower [][3]any) {
	lists := [2][][3]any{{}, {}}
	for _, t := range tokens {
		lists[t.Side] = append(lists[t.Side], [3]any{t.Symbol.String(), t.At.R, t.At.Q})
	}
	return lists[rules.Upper], lists[rules.Lower]
}

func newStateJSON(d rules.Duel, side rules.Side, withLegal bool) stateJSON {
	p := stateJSON{
		Side: side.String(), Turns: d.Turns(), Legal: []rules.Action{}, Result: d.Ending().String(),
		Throws: map[string]int{rules.Upper.String(): d.Throws(rules.Upper), rules.Lower.String(): d.Throws(rules.Lower)},
	}
	p.Upper, p.Lower = tokenLists(d.Tokens())
	if d.Turns() > 0 {
		p.Last = map[string]rules.Action{rules.Upper.String(): d.Last(rules.Upper), rules.Lower.String(): d.Last(rules.Lower)}
	}
	if withLegal && p.Result == "" {
		p.Legal = append(p.Legal, d.Legal(side)...)
	}
	return p
}

// memoryOf returns a program's memory budget in bytes.
func memoryOf(p *games.Process) int64 { return int64(p.Options.Float(memoryBudget.Name) * (1 << 20)) }

// hostedPlayer is a program in the two-player game.
type hostedPlayer struct{ *external.Agent }

var _ games.Finisher = hostedPlayer{}

// NewPlayer starts a seat's program in the two-player game.
func NewPlayer(seat games.Seat) (games.Agent, error) {
	side := rules.Side(seat.Index)
	budget := time.Duration(seat.Process.Options.Float(CPUBudget.Name) * float64(time.Second))
	seat.Process.ChargeCPU = seat.Process.ChargeCPU || budget > 0
	memory := memoryOf(seat.Process)
	if memory > 0 && seat.Process.Path != "" {
		memory += importRoom
	}
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_player", Budget: budget, Memory: memory,
		// The legal actions are most of a view's cost, and a Player is not told them.
		View: func(turn *games.Turn) any { return newStateJSON(turn.View.(rules.Duel), side, seat.Process.Path == "") },
		Action: func(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
			var a rules.Action
			if err := a.UnmarshalJSON(answer); err != nil {
				return nil, fmt.Errorf("%s: %w", invalidAction, err)
			}
			if b := turn.View.(rules.Duel).Check(side, a); b != nil {
				return nil, games.WithKind(games.Illegal, fmt.Errorf("%s, %v: %w", invalidAction, a, b))
			}
			return a, nil
		},
	})
	return hostedPlayer{agent}, err
}

// Act leaves a player that fails without an action, rather than quitting for it. The rules
// then score the game as lost, and blame Upper if both fail.
func (p hostedPlayer) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	action, err := p.Agent.Act(ctx, turn)
	switch quit, failed := errors.AsType[*games.Quit](err); {
	case !failed || games.KindOf(err) == games.Unloaded:
		return action, err
	case quit.Outcome == games.Limit:
		return nil, games.WithKind(games.KindOf(err), fmt.Errorf("%s: %s", overBudget, quit.Reason))
	default:
		return nil, games.WithKind(games.KindOf(err), errors.New(quit.Reason))
	}
}
