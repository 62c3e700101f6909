package rules

import "slices"

// MaxThrows is how many tokens each side has to throw.
const MaxThrows = 9

// Position is a state of the two-player game, as the rule of repetition sees it.
// Equal states are equal values.
type Position struct {
	At [2][4]CellSet // by side and symbol; the last is all of the side's tokens
	// stacked lists each token that shares its hex with an earlier one of its side,
	// by code, the highest first.
	stacked    [2][MaxThrows - 1]uint8
	count      [2][NumSymbols]uint8
	ThrowsLeft [2]uint8 // throws
}

// AnySymbol is the index in Position.At of all of a side's tokens.
const AnySymbol = 3

func stackCode(c Cell) uint8 { return uint8(c) + 1 }

// TokenCount returns how many tokens a side has on the board.
func (p *Position) TokenCount(side Side) int {
	n := &p.count[side&1]
	return int(n[Rock] + n[Paper] + n[Scissors])
}

// SymbolAt returns the symbol of a side's tokens on a cell, where it has some.
func (p *Position) SymbolAt(side Side, c Cell) Symbol {
	at := &p.At[side&1]
	return Symbol(at[Paper]>>(c&63)&1 | at[Scissors]>>(c&63)&1<<1)
}

// height returns how many tokens a side has on a cell.
func (p *Position) height(side Side, c Cell) int {
	if !p.At[side][AnySymbol].Has(c) {
		return 0
	}
	n := 1
	for _, code := range p.stacked[side] {
		if code == stackCode(c) {
			n++
		}
	}
	return n
}

// take removes one token from a cell where the side has some.
func (p *Position) take(side Side, c Cell) Symbol {
	side &= 1
	symbol, stacked := p.SymbolAt(side, c), &p.stacked[side]
	p.count[side][symbol]--
	if stacked[0] != 0 {
		if i := slices.Index(stacked[:], stackCode(c)); i >= 0 {
			copy(stacked[i:], stacked[i+1:])
			stacked[len(stacked)-1] = 0
			return symbol
		}
	}
	p.At[side][symbol&3] &^= c.Set()
	p.At[side][AnySymbol] &^= c.Set()
	return symbol
}

// put adds a token to a cell that holds no other symbol.
func (p *Position) put(side Side, symbol Symbol, c Cell) {
	side &= 1
	p.count[side][symbol]++
	if p.At[side][AnySymbol].Has(c) {
		stacked := &p.stacked[side]
		i := slices.IndexFunc(stacked[:], func(code uint8) bool { return code < stackCode(c) })
		copy(stacked[i+1:], stacked[i:])
		stacked[i] = stackCode(c)
	}
	p.At[side][symbol&3] |= c.Set()
	p.At[side][AnySymbol] |= c.Set()
}

// lift takes up the token that a move is made with.
func (p *Position) lift(side Side, m Move) (Symbol, Cell) {
	from, to := MoveEnds(m)
	if symbol, isThrow := ThrownSymbol(from); isThrow {
		p.ThrowsLeft[side&1]--
		return symbol, to
	}
	return p.take(side, from), to
}

// land brings a token to a cell and fights the battle there. Present has a bit for
// the symbol of any other token that arrives in this turn, or stood there before it.
func (p *Position) land(side Side, symbol Symbol, c Cell, present uint8) {
	present |= 1<<symbol | p.present(c)
	if present&(present-1) != 0 {
		for s := range Side(2) {
			for p.At[s][AnySymbol].Has(c) && beaten(p.SymbolAt(s, c), present) {
				p.take(s, c)
			}
		}
	}
	if !beaten(symbol, present) {
		p.put(side, symbol, c)
	}
}

func beaten(s Symbol, present uint8) bool { return present>>s.Predator()&1 != 0 }

// present returns a bit for the symbol on a cell, if there is one.
func (p *Position) present(c Cell) uint8 {
	switch {
	case p.At[Upper][AnySymbol].Has(c):
		return 1 << p.SymbolAt(Upper, c)
	case p.At[Lower][AnySymbol].Has(c):
		return 1 << p.SymbolAt(Lower, c)
	}
	return 0
}

// Play makes a legal move of a side and one of its opponent, at once.
func (p *Position) Play(side Side, mine, theirs Move) {
	a, to := p.lift(side, mine)
	if theirs == Pass {
		p.land(side, a, to, 0)
		return
	}
	b, otherTo := p.lift(side.Other(), theirs)
	var present uint8
	if to == otherTo {
		present = 1<<a | 1<<b | p.present(to)
	}
	p.land(side, a, to, present)
	p.land(side.Other(), b, otherTo, present)
}

// Zone returns where a side may throw.
func (p *Position) Zone(side Side) CellSet { return ThrowZones[side&1][p.ThrowsLeft[side&1]] }

// Moves appends all of a side's legal moves: slides and swings, and then throws.
func (p *Position) Moves(side Side, into []Move) []Move {
	friends := p.At[side][AnySymbol]
	for from := range friends.All {
		for to := range Reach(from, friends).All {
			into = append(into, StepMove(from, to))
		}
	}
	for symbol := range NumSymbols {
		for to := range p.Zone(side).All {
			into = append(into, ThrowMove(symbol, to))
		}
	}
	return into
}

// Invincible reports whether a side has a token that can never be beaten by the other.
func (p *Position) Invincible(side Side) bool {
	mine, theirs := &p.count[side&1], &p.count[side&1^1]
	return p.ThrowsLeft[side&1^1] == 0 && (mine[Rock] > 0 && theirs[Paper] == 0 ||
		mine[Paper] > 0 && theirs[Scissors] == 0 || mine[Scissors] > 0 && theirs[Rock] == 0)
}

// Ending returns which of the first three endings the position is, if any.
func (p *Position) Ending() Ending {
	if p.ThrowsLeft[Upper] > 0 && p.ThrowsLeft[Lower] > 0 {
		return Ending{}
	}
	upper := p.TokenCount(Upper) + int(p.ThrowsLeft[Upper])
	lower := p.TokenCount(Lower) + int(p.ThrowsLeft[Lower])
	switch upperSafe, lowerSafe := p.Invincible(Upper), p.Invincible(Lower); {
	case upper == 0 && lower == 0:
		return Ending{Condition: 1, Drawn: true}
	case lower == 0:
		return Ending{Condition: 1, Winner: Upper}
	case upper == 0:
		return Ending{Condition: 1, Winner: Lower}
	case upperSafe && lowerSafe:
		return Ending{Condition: 2, Drawn: true}
	case upperSafe && lower == 1:
		return Ending{Condition: 3, Winner: Upper}
	case lowerSafe && upper == 1:
		return Ending{Condition: 3, Winner: Lower}
	}
	return Ending{}
}

// Tokens returns the tokens by hex, with Upper's first on each.
func (p *Position) Tokens() (tokens []Token) {
	for c := range (p.At[Upper][AnySymbol] | p.At[Lower][AnySymbol]).All {
		for side := range Side(2) {
			for range p.height(side, c) {
				tokens = append(tokens, Token{side, p.SymbolAt(side, c), c.Hex()})
			}
		}
	}
	return tokens
}
