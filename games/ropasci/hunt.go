package ropasci

// Champion's two ways of judging. It would rather play on than draw: on guard unless it
// is behind at all, and in a hunt unless it is far behind.
var (
	guardedJudge = &judge{win: won, draw: -5, estimate: (*position).guardedValue}
	huntingJudge = &judge{win: won, draw: -30, estimate: (*position).huntingValue}
)

// chase holds, by the cells of a hunter and its prey, the turns to a capture if the prey
// flees as well as it can but the hunter foresees each move. This is the game of cops
// and robbers, which on this board one cop always wins.
var chase [64][64]uint8

func solveChase() (turns [64][64]uint8) {
	var caught [64]set // by the prey's cell, the hunters whose turns are known
	for prey := range everywhere.all {
		caught[prey] = prey.set()
	}
	for count, grown := uint8(1), true; grown; count++ {
		sooner := caught
		grown = false
		for prey := range everywhere.all {
			sure := everywhere
			for to := range (near[prey] | prey.set()).all {
				sure &= sooner[to] | around(sooner[to])
			}
			for hunter := range (sure &^ caught[prey]).all {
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
func soonest(hunters set, prey cell) int {
	turns := uint8(noChase)
	for ; hunters != 0; hunters &= hunters - 1 {
		turns = min(turns, chase[hunters.first()][prey&63])
	}
	return int(turns)
}

// threats returns the enemy tokens that a side could capture by a slide or a swing.
func (p *position) threats(side Side) (threatened set) {
	mine, theirs := &p.at[side&1], &p.at[side&1^1]
	for symbol := range symbols {
		prey := theirs[symbol.prey()&3]
		for h := mine[symbol]; h != 0 && prey != 0; h &= h - 1 {
			threatened |= reach(h.first(), mine[anySymbol]) & prey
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
var reservePoints = [throws + 1]int{0, 42, 79, 101, 123, 125, 127, 129, 131, 133}

// guardedValue estimates a position against an opponent that may do anything.
func (p *position) guardedValue(side Side) float64 {
	return squash(p.lead(side)+p.prospects(side)-p.prospects(side.other()), evenPoints)
}

func (p *position) prospects(side Side) int {
	side &= 1
	points := reservePoints[p.left[side]]
	for symbol := range symbols {
		for prey := p.at[side^1][symbol.prey()&3]; prey != 0; prey &= prey - 1 {
			turns := soonest(p.at[side][symbol], prey.first())
			if points += guardedChasePoints * max(0, longestChase+1-turns); turns == 1 {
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
var huntingReserve = [throws + 1]int{0, 70, 110, 130, 140, 150, 160, 170, 180, 190}

// huntingValue estimates a position against an opponent whose moves can be foreseen.
// Danger then counts for little, and one hunter is enough to corner a prey.
func (p *position) huntingValue(side Side) float64 {
	side &= 1
	other, left := side.other(), int(p.left[side])
	lead := tokenPoints*(p.tokens(side)+left-p.tokens(other)-int(p.left[other])) + huntingReserve[left]
	if left > 0 && p.left[other] == 0 { // a token is now more use than a throw
		lead -= huntingReserve[1] - 20
	}
	quarry, missing := noChase, 0
	for symbol := range symbols {
		hunters := p.at[side][symbol]
		if hunters == 0 {
			missing++
		}
		for prey := p.at[other][symbol.prey()&3]; prey != 0; prey &= prey - 1 {
			turns := soonest(hunters, prey.first())
			quarry, lead = min(quarry, turns), lead-turns
		}
	}
	if p.tokens(other) > 0 {
		lead -= quarryPoints * quarry
	}
	lead += [...]int{0, threatenPoints, forkPoints}[min(2, p.threats(side).size())]
	lead -= riskPoints*p.threats(other).size() + exposurePoints*max(0, (p.zone(other)&p.at[side][anySymbol]).size()-1)
	lead -= missingPoints*missing + 2*shortagePoints*max(0, missing-left)
	if p.invincible(side) {
		lead += invinciblePoints
	}
	if p.invincible(other) {
		lead -= 3 * invinciblePoints
	}
	return squash(lead, huntEvenPoints)
}
