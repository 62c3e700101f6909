package ropasci

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
)

// The words that begin the note of a program that has forfeited a game.
const (
	invalidAction = "gave an invalid action"
	overBudget    = "exceeded a resource limit"
)

// importRoom is what a Python process may hold beyond its memory budget before it is
// stopped from outside. The stand-in, which knows what the imports took, applies the budget itself.
const importRoom = 512 << 20

// portrait is a Duel in the protocol, as one side is shown it.
type portrait struct {
	Side   string            `json:"side"`
	Turns  int               `json:"turns"`
	Upper  [][3]any          `json:"upper"`
	Lower  [][3]any          `json:"lower"`
	Throws map[string]int    `json:"throws"`
	Last   map[string]Action `json:"last,omitempty"`
	Legal  []Action          `json:"legal"`
	Result string            `json:"result,omitempty"`
}

// entries returns each side's tokens as a board's file lists them.
func entries(tokens []Token) (upper, lower [][3]any) {
	lists := [2][][3]any{{}, {}}
	for _, t := range tokens {
		lists[t.Side] = append(lists[t.Side], [3]any{t.Symbol.String(), t.At.R, t.At.Q})
	}
	return lists[Upper], lists[Lower]
}

func (d Duel) portrait(side Side, withLegal bool) portrait {
	p := portrait{
		Side: side.String(), Turns: d.turns, Legal: []Action{}, Result: d.ending.String(),
		Throws: map[string]int{Upper.String(): d.Throws(Upper), Lower.String(): d.Throws(Lower)},
	}
	if p.Upper, p.Lower = entries(d.Tokens()); d.turns > 0 {
		p.Last = map[string]Action{Upper.String(): d.last[Upper], Lower.String(): d.last[Lower]}
	}
	if withLegal && p.Result == "" {
		p.Legal = append(p.Legal, d.Legal(side)...)
	}
	return p
}

// memoryOf returns a program's memory budget in bytes.
func memoryOf(g *games.Process) int64 { return int64(g.Options.Float(memoryBudget.Name) * (1 << 20)) }

// guestPlayer is a program in the two-player game.
type guestPlayer struct{ *external.Agent }

func newGuestPlayer(seat games.Seat) (games.Agent, error) {
	side, budget := Side(seat.Index), time.Duration(seat.Process.Options.Float(cpuBudget.Name)*float64(time.Second))
	if budget > 0 {
		seat.Process.ChargeCPU = true
	}
	memory := memoryOf(seat.Process)
	if memory > 0 && seat.Process.Path != "" {
		memory += importRoom
	}
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_player", Budget: budget, Memory: memory,
		// The legal actions are most of a view's cost, and a Player is not told them.
		View: func(turn *games.Turn) any { return turn.View.(Duel).portrait(side, seat.Process.Path == "") },
		Action: func(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
			var a Action
			if err := a.UnmarshalJSON(answer); err != nil {
				return nil, fmt.Errorf("%s: %w", invalidAction, err)
			}
			if b := turn.View.(Duel).check(side, a); b != nil {
				return nil, games.WithKind(games.Illegal, fmt.Errorf("%s, %v: %w", invalidAction, a, b))
			}
			return a, nil
		},
	})
	if err != nil {
		return nil, err
	}
	return guestPlayer{agent}, nil
}

// Act leaves a player that fails without an action, rather than quitting for it. The rules
// then score the game as lost, and blame Upper if both fail.
func (g guestPlayer) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	action, err := g.Agent.Act(ctx, turn)
	switch quit, failed := errors.AsType[*games.Quit](err); {
	case !failed || games.KindOf(err) == games.Unloaded:
		return action, err
	case quit.Outcome == games.Limit:
		return nil, games.WithKind(games.KindOf(err), fmt.Errorf("%s: %s", overBudget, quit.Reason))
	default:
		return nil, games.WithKind(games.KindOf(err), errors.New(quit.Reason))
	}
}

// saveLog writes a game as the course's referee logs it, and a puzzle as a solution.
func saveLog(r *games.Record, path string) (string, error) {
	if !isLog(string(input.Head(path))) {
		return "", input.At(path, 0, "this file is no log, so it is not replaced; name a new one, such as game.log")
	}
	var lines []string
	var solution [][]Action
	spaced := strings.NewReplacer(",", ", ")
	for step := 1; step <= r.Steps(); step++ {
		switch t := r.At(step).(type) {
		case *puzzleTable:
			solution = append(solution, t.played.Upper)
		case *duelTable:
			for side, a := range [...]Action{t.played.Upper, t.played.Lower} {
				if t.played.Forfeit == "" {
					lines = append(lines, fmt.Sprintf("turn %d: %v: %s", step, Side(side), spaced.Replace(a.String())))
				}
			}
		}
	}
	if t, isDuel := r.At(r.Steps()).(*duelTable); isDuel && t.Over() {
		lines = append(lines, cmp.Or(t.duel.ending.String(), forfeitText(r.Result())))
	}
	if err := atomicwriter.WriteFile(path, []byte(strings.Join(append(append(lines, writeSolution(solution)...), ""), "\n")), 0o644); err != nil {
		return "", fmt.Errorf("cannot write the log %s: %w", path, err)
	}
	return path, nil
}

// isLog reports whether a file that begins so is empty or a log, also one of a game forfeited in its first turn.
func isLog(head string) bool {
	head = strings.TrimSpace(strings.ToLower(head))
	return head == "" || strings.HasPrefix(head, "turn 1: ") || strings.HasPrefix(head, "error: ") && !strings.Contains(head, "\n")
}

// forfeitText returns what the course's referee says of the loser's offence.
func forfeitText(r games.Result) string {
	loser := r.Players[Upper]
	if loser.Outcome != games.Loss {
		loser = r.Players[Lower]
	}
	switch note, _, _ := strings.Cut(loser.Note, "\n"); {
	case strings.Contains(note, overBudget):
		return "error: resource limit exceeded!"
	case note == "" || strings.Contains(note, invalidAction):
		return "error: invalid action!"
	default:
		return "error: " + note
	}
}
