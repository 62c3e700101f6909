package ropasci

// won is the value of a won game. An estimate lies strictly between -won and won.
const won = 100

// The terms of the evaluation, in hundredths of a token.
const (
	tokenPoints      = 100
	throwPoints      = 118 // a throw cannot be captured, and may be any symbol
	shortagePoints   = 70  // for each symbol that a side lacks and has no throw for
	invinciblePoints = 90
	// evenPoints is the lead that is worth half a win.
	evenPoints = 300
)

var (
	// pursuitPoints is for an enemy token, by the distance of the nearest token that beats it.
	pursuitPoints = [16]int{1: 14, 2: 11, 3: 8, 4: 6, 5: 4, 6: 2, 7: 1}
	// threatPoints is by how many enemy tokens could be captured in the next turn.
	// Only one of them can flee.
	threatPoints = [throws + 1]int{0, 10, 36, 50, 58, 62, 64, 66, 68, 70}
)

// judge says what positions are worth to a side.
type judge struct {
	win, draw float64
	estimate  func(p *position, side Side) float64 // of an unfinished position
}

var (
	plainJudge = &judge{win: won, estimate: func(p *position, side Side) float64 { return squash(p.lead(side), evenPoints) }}
	// pointsJudge ranks positions as plainJudge does, in whole numbers that are easier
	// to read. That serves a search that compares values and never averages them.
	pointsJudge = &judge{win: 9999, estimate: func(p *position, side Side) float64 { return float64(p.lead(side)) }}
)

// squash turns a lead into a value, given the lead that is worth half a win.
func squash(lead, half int) float64 { return float64(won*lead) / float64(half+max(lead, -lead)) }

func (p *position) lead(side Side) int { return p.points(side) - p.points(side.other()) }

// points adds up what speaks for one side.
func (p *position) points(side Side) int {
	side &= 1
	mine, theirs, left := &p.at[side], &p.at[side^1], int(p.left[side])
	points := tokenPoints*p.tokens(side) + throwPoints*left
	threatened, missing := p.zone(side)&theirs[anySymbol], 0
	for symbol := range symbols {
		hunters, prey := mine[symbol], theirs[symbol.prey()&3]
		if hunters == 0 {
			missing++
			continue
		}
		for ; prey != 0; prey &= prey - 1 {
			target, nearest := prey.first(), uint8(2*radius)
			for h := hunters; h != 0; h &= h - 1 {
				d := apart[target][h.first()]
				if nearest = min(nearest, d); d == 1 || d == 2 && near[target]&near[h.first()]&mine[anySymbol] != 0 {
					threatened |= target.set()
				}
			}
			points += pursuitPoints[nearest&15]
		}
	}
	points += threatPoints[threatened.size()] - shortagePoints*max(0, missing-left)
	if p.invincible(side) {
		points += invinciblePoints
	}
	return points
}

// candidates appends a side's moves that are worth looking at: every slide and swing
// but those onto a friend of another symbol, and the throws that have a purpose.
func (p *position) candidates(side Side, into []move) []move {
	mine, theirs := &p.at[side&1], &p.at[side&1^1]
	start := len(into)
	for from := range mine[anySymbol].all {
		rivals := mine[anySymbol] &^ mine[p.symbolAt(side, from)&3]
		for to := range (reach(from, mine[anySymbol]) &^ rivals).all {
			into = append(into, step(from, to))
		}
	}
	if zone := p.zone(side); zone != 0 {
		front := zone &^ zones[side&1][min(throws, p.left[side&1]+1)]
		if front == 0 {
			front = zone
		}
		for symbol := range symbols {
			prey := theirs[symbol.prey()&3]
			targets := zone & (prey | around(prey))
			for far := range (prey &^ zone).all {
				targets |= nearestOf(front, far).set()
			}
			targets |= nearestOf(front&^mine[anySymbol], centre).set() & zone
			for to := range (targets &^ (mine[anySymbol] &^ mine[symbol])).all {
				into = append(into, toss(symbol, to))
			}
		}
	}
	if len(into) == start {
		return p.moves(side, into)
	}
	return into
}

const centre cell = cells / 2

// nearestOf returns the middle one of the cells that are nearest a target.
func nearestOf(among set, target cell) cell {
	var nearest set
	least := uint8(2*radius + 1)
	for c := range among.all {
		if d := apart[target][c]; d < least {
			nearest, least = c.set(), d
		} else if d == least {
			nearest |= c.set()
		}
	}
	for range nearest.size() / 2 {
		nearest &= nearest - 1
	}
	return nearest.first()
}
