package agents

import (
	"cmp"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// winValue is the value of a won game. An estimate lies strictly between -winValue and winValue.
const winValue = 100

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
	threatPoints = [rules.MaxThrows + 1]int{0, 10, 36, 50, 58, 62, 64, 66, 68, 70}
)

// evaluator says what positions are worth to a side.
type evaluator struct {
	win, draw float64
	estimate  func(p *rules.Position, side rules.Side) float64 // of an unfinished position
}

var (
	plainEvaluator = &evaluator{win: winValue, estimate: func(p *rules.Position, side rules.Side) float64 { return squash(pointsLead(p, side), evenPoints) }}
	// pointsEvaluator ranks positions as plainEvaluator does, in whole numbers that are easier
	// to read. That serves a search that compares values and never averages them.
	pointsEvaluator = &evaluator{win: 9999, estimate: func(p *rules.Position, side rules.Side) float64 { return float64(pointsLead(p, side)) }}
)

// squash turns a lead into a value, given the lead that is worth half a win.
func squash(lead, half int) float64 { return float64(winValue*lead) / float64(half+max(lead, -lead)) }

func pointsLead(p *rules.Position, side rules.Side) int {
	return sidePoints(p, side) - sidePoints(p, side.Other())
}

// sidePoints adds up the terms of the evaluation for one side.
func sidePoints(p *rules.Position, side rules.Side) int {
	side &= 1
	mine := &p.At[side]
	theirs := &p.At[side^1]
	left := int(p.ThrowsLeft[side])
	points := tokenPoints*p.TokenCount(side) + throwPoints*left
	threatened := p.Zone(side) & theirs[rules.AnySymbol]
	missing := 0
	for symbol := range rules.NumSymbols {
		hunters, prey := mine[symbol], theirs[symbol.Prey()&3]
		if hunters == 0 {
			missing++
			continue
		}
		for ; prey != 0; prey &= prey - 1 {
			target, nearest := prey.First(), uint8(2*rules.Radius)
			for h := hunters; h != 0; h &= h - 1 {
				d := rules.Distances[target][h.First()]
				nearest = min(nearest, d)
				if d == 1 || d == 2 && rules.Neighbours[target]&rules.Neighbours[h.First()]&mine[rules.AnySymbol] != 0 {
					threatened |= target.Set()
				}
			}
			points += pursuitPoints[nearest&15]
		}
	}
	points += threatPoints[threatened.Size()] - shortagePoints*max(0, missing-left)
	if p.Invincible(side) {
		points += invinciblePoints
	}
	return points
}

// candidates appends a side's moves that are worth looking at: every slide and swing
// but those onto a friend of another symbol, and the throws that have a purpose.
func candidates(p *rules.Position, side rules.Side, into []rules.Move) []rules.Move {
	mine, theirs := &p.At[side&1], &p.At[side&1^1]
	start := len(into)
	for from := range mine[rules.AnySymbol].All {
		rivals := mine[rules.AnySymbol] &^ mine[p.SymbolAt(side, from)&3]
		for to := range (rules.Reach(from, mine[rules.AnySymbol]) &^ rivals).All {
			into = append(into, rules.StepMove(from, to))
		}
	}
	if zone := p.Zone(side); zone != 0 {
		front := zone &^ rules.ThrowZones[side&1][min(rules.MaxThrows, p.ThrowsLeft[side&1]+1)]
		front = cmp.Or(front, zone)
		for symbol := range rules.NumSymbols {
			prey := theirs[symbol.Prey()&3]
			targets := zone & (prey | rules.Around(prey))
			for far := range (prey &^ zone).All {
				targets |= nearestOf(front, far).Set()
			}
			targets |= nearestOf(front&^mine[rules.AnySymbol], centre).Set() & zone
			for to := range (targets &^ (mine[rules.AnySymbol] &^ mine[symbol])).All {
				into = append(into, rules.ThrowMove(symbol, to))
			}
		}
	}
	if len(into) == start {
		return p.Moves(side, into)
	}
	return into
}

const centre rules.Cell = rules.NumCells / 2

// nearestOf returns the middle one of the cells that are nearest a target.
func nearestOf(among rules.CellSet, target rules.Cell) rules.Cell {
	var nearest rules.CellSet
	least := uint8(2*rules.Radius + 1)
	for c := range among.All {
		if d := rules.Distances[target][c]; d < least {
			nearest, least = c.Set(), d
		} else if d == least {
			nearest |= c.Set()
		}
	}
	for range nearest.Size() / 2 {
		nearest &= nearest - 1
	}
	return nearest.First()
}
