package agents

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// longestRollout is the turns after which an attempt is given up.
const longestRollout = 1500

// improviser wins a puzzle of any size without search, and with no promise: every
// token heads for a prey and keeps out of harm's way, more erratically the longer
// nothing is captured.
type improviser struct {
	random *rand.Rand
	ways   map[way]*[64]uint8
	turns  int // played in all attempts
}

// way asks for the slides to a prey that avoid some deadly cells.
type way struct {
	target rules.Cell
	deadly rules.CellSet
}

// improvise returns the shortest win of many attempts, or nil if none won. It stops at one
// of the fewest turns that are possible. It goes on past soon only until it has a win.
func improvise(ctx, soon context.Context, p rules.Puzzle, fewest int) (best [][]rules.Action) {
	const turnsToImprove, turnsToWin = 60_000, 3_000_000
	im := improviser{random: rand.New(rand.NewPCG(1, 1)), ways: map[way]*[64]uint8{}}
	for limit := longestRollout; limit >= fewest && im.turns < turnsToWin && ctx.Err() == nil; {
		if plan := im.attempt(p, limit); plan != nil {
			best, limit = plan, len(plan)-1
		}
		if best != nil && (im.turns >= turnsToImprove || soon.Err() != nil) {
			break
		}
	}
	return best
}

// attempt returns a win in at most limit turns, or nil.
func (im *improviser) attempt(p rules.Puzzle, limit int) (plan [][]rules.Action) {
	const retries = 12
	for stalled, failures := 0, 0; !p.Won(); im.turns++ {
		if len(plan) == limit || failures > retries {
			return nil
		}
		actions, next := im.turn(p, 0.9+float64(stalled/16+failures)/2)
		if next.WhyUnwinnable() != "" {
			failures++
			continue
		}
		if stalled++; next.Lower != p.Lower {
			stalled = 0
		}
		p, plan, failures = next, append(plan, actions), 0
	}
	return plan
}

// turn picks a move for every token, the hunters first. Noise is how many steps of
// distance a whim may outweigh.
func (im *improviser) turn(p rules.Puzzle, noise float64) ([]rules.Action, rules.Puzzle) {
	const harm = 8 // in steps
	order := slices.Clone(p.Upper)
	im.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(a, b rules.Piece) int {
		return min(1, p.Prey(b.Symbol()).Size()) - min(1, p.Prey(a.Symbol()).Size())
	})
	var claimed rules.CellSet
	var landed [rules.NumSymbols]rules.CellSet
	friends, actions := rules.Occupied(p.Upper), make([]rules.Action, len(order))
	for i, u := range order {
		symbol := u.Symbol()
		deadly := p.Prey(symbol.Prey())
		steps := im.aim(p, u, deadly, &claimed)
		best, least := u.Cell(), 0.0
		for to := range (rules.Reach(u.Cell(), friends) &^ p.Board.Blocks).All {
			cost := noise * im.random.Float64()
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
		actions[i], order[i] = rules.ActionOf(rules.StepMove(u.Cell(), best)), rules.PieceOf(symbol, best)
	}
	return actions, p.Arrive(order)
}

// aim picks a near prey for a token, if it can one that no other has claimed, and
// returns the slides to it from each cell. It returns nil if there is no safe way to any.
func (im *improviser) aim(p rules.Puzzle, u rules.Piece, deadly rules.CellSet, claimed *rules.CellSet) (steps *[64]uint8) {
	var chosen rules.Cell
	least := 0.0
	for target := range p.Prey(u.Symbol()).All {
		to := im.ways[way{target, deadly}]
		if to == nil {
			if len(im.ways) > 1<<18 {
				clear(im.ways)
			}
			to = new(rules.SlidesFrom(target.Set(), rules.AllCells&^p.Board.Blocks&^deadly))
			im.ways[way{target, deadly}] = to
		}
		cost := float64(to[u.Cell()]) + 1.3*im.random.Float64()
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
	im := improviser{random: random, ways: map[way]*[64]uint8{}}
	for range 5 {
		if im.attempt(p, longestRollout) != nil {
			return true
		}
	}
	return false
}
