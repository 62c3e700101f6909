package ropasci

import "slices"

// throws is how many tokens each side has to throw.
const throws = 9

// position is a state of the two-player game, as the rule of repetition sees it.
// Equal states are equal values.
type position struct {
	at [2][4]set // by side and symbol; the last is all of the side's tokens
	// stacked lists each token that shares its hex with an earlier one of its side,
	// by code, the highest first.
	stacked [2][throws - 1]uint8
	count   [2][symbols]uint8
	left    [2]uint8 // throws
}

const anySymbol = 3

func emptyBoard() position { return position{left: [2]uint8{throws, throws}} }

func stackCode(c cell) uint8 { return uint8(c) + 1 }

func (p *position) tokens(side Side) int {
	n := &p.count[side&1]
	return int(n[Rock] + n[Paper] + n[Scissors])
}

// symbolAt returns the symbol of a side's tokens on a cell, where it has some.
func (p *position) symbolAt(side Side, c cell) Symbol {
	at := &p.at[side&1]
	return Symbol(at[Paper]>>(c&63)&1 | at[Scissors]>>(c&63)&1<<1)
}

// height returns how many tokens a side has on a cell.
func (p *position) height(side Side, c cell) int {
	if !p.at[side][anySymbol].has(c) {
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
func (p *position) take(side Side, c cell) Symbol {
	side &= 1
	symbol, stacked := p.symbolAt(side, c), &p.stacked[side]
	p.count[side][symbol]--
	if stacked[0] != 0 {
		if i := slices.Index(stacked[:], stackCode(c)); i >= 0 {
			copy(stacked[i:], stacked[i+1:])
			stacked[len(stacked)-1] = 0
			return symbol
		}
	}
	p.at[side][symbol&3] &^= c.set()
	p.at[side][anySymbol] &^= c.set()
	return symbol
}

// put adds a token to a cell that holds no other symbol.
func (p *position) put(side Side, symbol Symbol, c cell) {
	side &= 1
	p.count[side][symbol]++
	if p.at[side][anySymbol].has(c) {
		stacked := &p.stacked[side]
		i := slices.IndexFunc(stacked[:], func(code uint8) bool { return code < stackCode(c) })
		copy(stacked[i+1:], stacked[i:])
		stacked[i] = stackCode(c)
	}
	p.at[side][symbol&3] |= c.set()
	p.at[side][anySymbol] |= c.set()
}

// lift takes up the token that a move is made with.
func (p *position) lift(side Side, m move) (Symbol, cell) {
	from, to := ends(m)
	if symbol, isThrow := thrown(from); isThrow {
		p.left[side&1]--
		return symbol, to
	}
	return p.take(side, from), to
}

// land brings a token to a cell and fights the battle there. Present has a bit for
// the symbol of any other token that arrives in this turn, or stood there before it.
func (p *position) land(side Side, symbol Symbol, c cell, present uint8) {
	present |= 1<<symbol | p.present(c)
	if present&(present-1) != 0 {
		for s := range Side(2) {
			for p.at[s][anySymbol].has(c) && beaten(p.symbolAt(s, c), present) {
				p.take(s, c)
			}
		}
	}
	if !beaten(symbol, present) {
		p.put(side, symbol, c)
	}
}

func beaten(s Symbol, present uint8) bool { return present>>s.predator()&1 != 0 }

// present returns a bit for the symbol on a cell, if there is one.
func (p *position) present(c cell) uint8 {
	switch {
	case p.at[Upper][anySymbol].has(c):
		return 1 << p.symbolAt(Upper, c)
	case p.at[Lower][anySymbol].has(c):
		return 1 << p.symbolAt(Lower, c)
	}
	return 0
}

// play makes a legal move of a side and one of its opponent, at once.
func (p *position) play(side Side, mine, theirs move) {
	a, to := p.lift(side, mine)
	if theirs == pass {
		p.land(side, a, to, 0)
		return
	}
	b, otherTo := p.lift(side.other(), theirs)
	var present uint8
	if to == otherTo {
		present = 1<<a | 1<<b | p.present(to)
	}
	p.land(side, a, to, present)
	p.land(side.other(), b, otherTo, present)
}

// zone returns where a side may throw.
func (p *position) zone(side Side) set { return zones[side&1][p.left[side&1]] }

// moves appends all of a side's legal moves: slides and swings, and then throws.
func (p *position) moves(side Side, into []move) []move {
	friends := p.at[side][anySymbol]
	for from := range friends.all {
		for to := range reach(from, friends).all {
			into = append(into, step(from, to))
		}
	}
	for symbol := range symbols {
		for to := range p.zone(side).all {
			into = append(into, toss(symbol, to))
		}
	}
	return into
}

// invincible reports whether a side has a token that can never be beaten by the other.
func (p *position) invincible(side Side) bool {
	mine, theirs := &p.count[side&1], &p.count[side&1^1]
	return p.left[side&1^1] == 0 && (mine[Rock] > 0 && theirs[Paper] == 0 ||
		mine[Paper] > 0 && theirs[Scissors] == 0 || mine[Scissors] > 0 && theirs[Rock] == 0)
}

// ending returns which of the first three endings the position is, if any.
func (p *position) ending() Ending {
	if p.left[Upper] > 0 && p.left[Lower] > 0 {
		return Ending{}
	}
	upper, lower := p.tokens(Upper)+int(p.left[Upper]), p.tokens(Lower)+int(p.left[Lower])
	switch upperSafe, lowerSafe := p.invincible(Upper), p.invincible(Lower); {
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

// list returns the tokens by hex, with Upper's first on each.
func (p *position) list() (tokens []Token) {
	for c := range (p.at[Upper][anySymbol] | p.at[Lower][anySymbol]).all {
		for side := range Side(2) {
			for range p.height(side, c) {
				tokens = append(tokens, Token{side, p.symbolAt(side, c), c.hex()})
			}
		}
	}
	return tokens
}
