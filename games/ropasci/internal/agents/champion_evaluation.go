package agents

import "github.com/frontier/frontier/games/ropasci/internal/rules"

// Champion's two evaluators. It would rather play on than draw: on guard unless it
// is behind at all, and in a hunt unless it is far behind.
var (
	guardedEvaluator = &evaluator{win: winValue, draw: -5, estimate: guardedValue}
	huntingEvaluator = &evaluator{win: winValue, draw: -30, estimate: huntingValue}
)

// chase holds, by the cells of a hunter and its prey, the turns to a capture if the prey
// flees as well as it can but the hunter foresees each move. This is the game of cops
// and robbers, which on this board one cop always wins.
var chase = solveChase()

func solveChase() (turns [64][64]uint8) {
	var caught [64]rules.CellSet // by the prey's cell, the hunters whose turns are known
	for prey := range rules.AllCells.All {
		caught[prey] = prey.Set()
	}
	for count, grown := uint8(1), true; grown; count++ {
		sooner := caught
		grown = false
		for prey := range rules.AllCells.All {
			sure := rules.AllCells
			for to := range (rules.Neighbours[prey] | prey.Set()).All {
				sure &= sooner[to] | rules.Around(sooner[to])
			}
			for hunter := range (sure &^ caught[prey]).All {
				turns[hunter][prey], grown = count, true
			}
			caught[prey] |= sure
		}
	}
	return turns
}

const (
	longestChase = 11
	noChase      = 16 // stands for the length of a chase without a hunter
)

// soonest returns the turns of the shortest chase of a prey.
func soonest(hunters rules.CellSet, prey rules.Cell) int {
	turns := uint8(noChase)
	for ; hunters != 0; hunters &= hunters - 1 {
		turns = min(turns, chase[hunters.First()][prey&63])
	}
	return int(turns)
}

// threats returns the enemy tokens that a side could capture by a slide or a swing.
func threats(p *rules.Position, side rules.Side) (threatened rules.CellSet) {
	mine, theirs := &p.At[side&1], &p.At[side&1^1]
	for symbol := range rules.NumSymbols {
		prey := theirs[symbol.Prey()&3]
		for h := mine[symbol]; h != 0 && prey != 0; h &= h - 1 {
			threatened |= rules.Reach(h.First(), mine[rules.AnySymbol]) & prey
		}
	}
	return threatened
}

// The terms that champion adds on guard, in hundredths of a token.
const (
	guardedChasePoints = 2  // for each turn by which a chase is shorter than the longest
	cornerPoints       = 18 // for a prey that has no safe move
)

// reservePoints is by the throws left. The last ones reach furthest, and keep the
// opponent from being invincible.
var reservePoints = [rules.MaxThrows + 1]int{0, 42, 79, 101, 123, 125, 127, 129, 131, 133}

// guardedValue estimates a position against an opponent that may do anything.
func guardedValue(p *rules.Position, side rules.Side) float64 {
	return squash(pointsLead(p, side)+prospects(p, side)-prospects(p, side.Other()), evenPoints)
}

func prospects(p *rules.Position, side rules.Side) int {
	side &= 1
	points := reservePoints[p.ThrowsLeft[side]]
	for symbol := range rules.NumSymbols {
		for prey := p.At[side^1][symbol.Prey()&3]; prey != 0; prey &= prey - 1 {
			turns := soonest(p.At[side][symbol], prey.First())
			points += guardedChasePoints * max(0, longestChase+1-turns)
			if turns == 1 {
				points += cornerPoints
			}
		}
	}
	return points
}

// The terms of a hunt, in hundredths of a token.
const (
	quarryPoints   = 4  // against each turn of the shortest chase; any other turn costs 1
	threatenPoints = 6  // for one token that could be captured
	forkPoints     = 82 // for two, of which only one can flee
	riskPoints     = 15 // against each own token that could be captured
	exposurePoints = 3  // against each own token but one in the opponent's throw zone
	missingPoints  = 60 // against each symbol that is not on the board
	// huntEvenPoints is so high that the value is nearly the lead.
	huntEvenPoints = 900
)

// huntingReserve is by the throws left.
var huntingReserve = [rules.MaxThrows + 1]int{0, 70, 110, 130, 140, 150, 160, 170, 180, 190}

// huntingValue estimates a position against an opponent whose moves can be foreseen.
// Danger then counts for little, and one hunter is enough to corner a prey.
func huntingValue(p *rules.Position, side rules.Side) float64 {
	side &= 1
	other, left := side.Other(), int(p.ThrowsLeft[side])
	lead := tokenPoints*(p.TokenCount(side)+left-p.TokenCount(other)-int(p.ThrowsLeft[other])) + huntingReserve[left]
	if left > 0 && p.ThrowsLeft[other] == 0 { // a token is now more use than a throw
		lead -= huntingReserve[1] - 20
	}
	quarry, missing := noChase, 0
	for symbol := range rules.NumSymbols {
		hunters := p.At[side][symbol]
		if hunters == 0 {
			missing++
		}
		for prey := p.At[other][symbol.Prey()&3]; prey != 0; prey &= prey - 1 {
			turns := soonest(hunters, prey.First())
			quarry, lead = min(quarry, turns), lead-turns
		}
	}
	if p.TokenCount(other) > 0 {
		lead -= quarryPoints * quarry
	}
	lead += [...]int{0, threatenPoints, forkPoints}[min(2, threats(p, side).Size())]
	lead -= riskPoints*threats(p, other).Size() + exposurePoints*max(0, (p.Zone(other)&p.At[side][rules.AnySymbol]).Size()-1)
	lead -= missingPoints*missing + 2*shortagePoints*max(0, missing-left)
	if p.Invincible(side) {
		lead += invinciblePoints
	}
	if p.Invincible(other) {
		lead -= 3 * invinciblePoints
	}
	return squash(lead, huntEvenPoints)
}
