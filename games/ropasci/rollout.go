package ropasci

import (
	"context"
	"math/rand/v2"
	"slices"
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
	target cell
	deadly set
}

// improvise returns the shortest win of many attempts, or nil if none won. It stops at one
// of the fewest turns that are possible. It goes on past soon only until it has a win.
func improvise(ctx, soon context.Context, p Puzzle, fewest int) (best [][]Action) {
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
func (im *improviser) attempt(p Puzzle, limit int) (plan [][]Action) {
	const retries = 12
	for stalled, failures := 0, 0; !p.Won(); im.turns++ {
		if len(plan) == limit || failures > retries {
			return nil
		}
		actions, next := im.turn(p, 0.9+float64(stalled/16+failures)/2)
		if next.hopeless() != "" {
			failures++
			continue
		}
		if stalled++; next.lower != p.lower {
			stalled = 0
		}
		p, plan, failures = next, append(plan, actions), 0
	}
	return plan
}

// turn picks a move for every token, the hunters first. Noise is how many steps of
// distance a whim may outweigh.
func (im *improviser) turn(p Puzzle, noise float64) ([]Action, Puzzle) {
	const harm = 8 // in steps
	order := slices.Clone(p.upper)
	im.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(a, b piece) int { return min(1, p.prey(b.symbol()).size()) - min(1, p.prey(a.symbol()).size()) })
	var claimed set
	var landed [symbols]set
	friends, actions := occupied(p.upper), make([]Action, len(order))
	for i, u := range order {
		symbol := u.symbol()
		deadly := p.prey(symbol.prey())
		steps := im.aim(p, u, deadly, &claimed)
		best, least := u.cell(), 0.0
		for to := range (reach(u.cell(), friends) &^ p.board.blocks).all {
			cost := noise * im.random.Float64()
			if steps != nil {
				cost += float64(min(steps[to], cells))
			}
			if (deadly | landed[symbol.predator()]).has(to) {
				cost += harm
			}
			if landed[symbol.prey()].has(to) {
				cost += 2 * harm
			}
			if best == u.cell() || cost < least {
				best, least = to, cost
			}
		}
		landed[symbol] |= best.set()
		actions[i], order[i] = actionOf(step(u.cell(), best)), pieceOf(symbol, best)
	}
	return actions, p.arrive(order)
}

// aim picks a near prey for a token, if it can one that no other has claimed, and
// returns the slides to it from each cell. It returns nil if there is no safe way to any.
func (im *improviser) aim(p Puzzle, u piece, deadly set, claimed *set) (steps *[64]uint8) {
	var chosen cell
	least := 0.0
	for target := range p.prey(u.symbol()).all {
		to := im.ways[way{target, deadly}]
		if to == nil {
			if len(im.ways) > 1<<18 {
				clear(im.ways)
			}
			to = new(spread(target.set(), everywhere&^p.board.blocks&^deadly))
			im.ways[way{target, deadly}] = to
		}
		cost := float64(to[u.cell()]) + 1.3*im.random.Float64()
		if claimed.has(target) {
			cost += 4
		}
		if to[u.cell()] != unreachable && (steps == nil || cost < least) {
			steps, chosen, least = to, target, cost
		}
	}
	if steps != nil {
		*claimed |= chosen.set()
	}
	return steps
}
