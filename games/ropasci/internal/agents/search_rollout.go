package agents

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// longestRollout is the turns after which an attempt is given up.
const longestRollout = 1500

// rollout plays a puzzle of any size by a noisy greedy policy, which may fail to win. Every
// token heads for a prey and avoids being captured. The noise grows while nothing is captured.
type rollout struct {
	random *rand.Rand
	routes map[routeKey]*[64]uint8
	turns  int // played in all attempts
}

// routeKey identifies a table of distances to a prey, by routes that avoid some deadly cells.
type routeKey struct {
	target rules.Cell
	deadly rules.CellSet
}

// bestRollout returns the shortest win of many attempts, or nil if none won. It stops at one
// of the fewest turns that are possible. Once soon is done, it stops at its first win.
func bestRollout(ctx, soon context.Context, p rules.Puzzle, fewest int) (best [][]rules.Action) {
	const turnsToImprove, turnsToWin = 60_000, 3_000_000
	r := rollout{random: rand.New(rand.NewPCG(1, 1)), routes: map[routeKey]*[64]uint8{}}
	for limit := longestRollout; limit >= fewest && r.turns < turnsToWin && ctx.Err() == nil; {
		if plan := r.attempt(p, limit); plan != nil {
			best, limit = plan, len(plan)-1
		}
		if best != nil && (r.turns >= turnsToImprove || soon.Err() != nil) {
			break
		}
	}
	return best
}

// attempt returns a win in at most limit turns, or nil.
func (r *rollout) attempt(p rules.Puzzle, limit int) (plan [][]rules.Action) {
	const retries = 12
	for stalled, failures := 0, 0; !p.Won(); r.turns++ {
		if len(plan) == limit || failures > retries {
			return nil
		}
		actions, next := r.turn(p, 0.9+float64(stalled/16+failures)/2)
		if next.WhyUnwinnable() != "" {
			failures++
			continue
		}
		stalled++
		if next.Lower != p.Lower {
			stalled = 0
		}
		p = next
		plan = append(plan, actions)
		failures = 0
	}
	return plan
}

// turn picks a move for every token, the hunters first. Noise is how many steps of
// distance the random term may outweigh.
func (r *rollout) turn(p rules.Puzzle, noise float64) ([]rules.Action, rules.Puzzle) {
	const harm = 8 // in steps
	order := slices.Clone(p.Upper)
	r.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(a, b rules.Piece) int {
		return min(1, p.Prey(b.Symbol()).Size()) - min(1, p.Prey(a.Symbol()).Size())
	})
	var claimed rules.CellSet
	var landed [rules.NumSymbols]rules.CellSet
	friends := rules.Occupied(p.Upper)
	actions := make([]rules.Action, len(order))
	for i, u := range order {
		symbol := u.Symbol()
		deadly := p.Prey(symbol.Prey())
		steps := r.aim(p, u, deadly, &claimed)
		best, least := u.Cell(), 0.0
		for to := range (rules.Reach(u.Cell(), friends) &^ p.Board.Blocks).All {
			cost := noise * r.random.Float64()
			if steps != nil {
				cost += float64(min(steps[to], rules.NumCells))
			}
			if (deadly | landed[symbol.Predator()]).Has(to) {
				cost += harm
			}
			if landed[symbol.Prey()].Has(to) {
				cost += 2 * harm
			}
			if best == u.Cell() || cost < least {
				best, least = to, cost
			}
		}
		landed[symbol] |= best.Set()
		actions[i] = rules.ActionOf(rules.StepMove(u.Cell(), best))
		order[i] = rules.PieceOf(symbol, best)
	}
	return actions, p.AfterMoves(order)
}

// aim picks a near prey for a token, if it can one that no other has claimed, and
// returns the slides to it from each cell. It returns nil if there is no safe way to any.
func (r *rollout) aim(p rules.Puzzle, u rules.Piece, deadly rules.CellSet, claimed *rules.CellSet) (steps *[64]uint8) {
	var chosen rules.Cell
	least := 0.0
	for target := range p.Prey(u.Symbol()).All {
		to := r.routes[routeKey{target, deadly}]
		if to == nil {
			if len(r.routes) > 1<<18 {
				clear(r.routes)
			}
			to = new(rules.SlidesFrom(target.Set(), rules.AllCells&^p.Board.Blocks&^deadly))
			r.routes[routeKey{target, deadly}] = to
		}
		cost := float64(to[u.Cell()]) + 1.3*r.random.Float64()
		if claimed.Has(target) {
			cost += 4
		}
		if to[u.Cell()] != rules.Unreachable && (steps == nil || cost < least) {
			steps, chosen, least = to, target, cost
		}
	}
	if steps != nil {
		*claimed |= chosen.Set()
	}
	return steps
}

// WinsByRollout reports whether one of a few attempts wins a puzzle.
func WinsByRollout(p rules.Puzzle, random *rand.Rand) bool {
	r := rollout{random: random, routes: map[routeKey]*[64]uint8{}}
	for range 5 {
		if r.attempt(p, longestRollout) != nil {
			return true
		}
	}
	return false
}
