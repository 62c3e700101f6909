package agents

import (
	"math"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// handWritten is the baseline: alpha-beta as one would write it for this one game,
// with the same rules and with the score as the estimate.
type handWritten struct{ expanded int }

func (h *handWritten) value(s rules.State, mover, turns int, alpha, beta float64) float64 {
	if s.Won() || s.Lost() || turns == 0 && mover == 0 {
		return float64(s.Score())
	}
	h.expanded++
	moves := s.LegalSet(mover)
	if mover == 0 {
		moves, turns = s.MovesWithoutStop(), turns-1
	}
	for move := range moves.All() {
		next := s
		next.Apply(mover, move)
		if v := h.value(next, (mover+1)%(len(s.GhostStates)+1), turns, alpha, beta); mover == 0 {
			alpha = max(alpha, v)
		} else {
			beta = min(beta, v)
		}
		if alpha >= beta {
			break
		}
	}
	if mover == 0 {
		return alpha
	}
	return beta
}

// BenchmarkAlphaBeta makes Pacman's first decision on medium_adv, twelve turns deep.
func BenchmarkAlphaBeta(b *testing.B) {
	const turns = 12
	start := StartOf(b, "medium_adv")
	var truth handWritten
	want := truth.value(start, 0, turns, math.Inf(-1), math.Inf(1))
	measure := func(name string, decide func() (value float64, expanded int)) {
		b.Run(name, func(b *testing.B) {
			value, expanded := 0.0, 0
			for b.Loop() {
				value, expanded = decide()
			}
			if value != want {
				b.Fatalf("the value is %v, and the baseline's %v", value, want)
			}
			b.ReportMetric(float64(expanded), "expanded")
			b.ReportMetric(float64(expanded*b.N)/b.Elapsed().Seconds(), "expansions/s")
		})
	}
	measure("baseline", func() (float64, int) {
		var h handWritten
		return h.value(start, 0, turns, math.Inf(-1), math.Inf(1)), h.expanded
	})
	generic := func(name string, o adversarial.Options) {
		o.Prune, o.Depth, o.InTurns = true, turns, true
		measure(name, func() (float64, int) {
			game := &GameTree{estimate: new(evaluator).evaluation("score")}
			r := adversarial.Search(b.Context(), game, TreeNode{State: start}, o, nil)
			return r.Value, r.Expanded
		})
	}
	generic("plain", adversarial.Options{})
	generic("table-and-order", adversarial.Options{Table: true, Order: true})
}
