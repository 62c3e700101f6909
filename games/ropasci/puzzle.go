package ropasci

import (
	"fmt"
	"slices"
)

// piece is an Upper token of the puzzle. Pieces sort by symbol, and then by cell.
type piece uint8

func pieceOf(s Symbol, c cell) piece { return piece(s)<<6 | piece(c) }
func (p piece) symbol() Symbol       { return Symbol(p >> 6) }
func (p piece) cell() cell           { return cell(p & 63) }

// Puzzle is the single-player game after some turns. It is a value that never
// changes, and it is what an agent in that game gets as its view. The agent
// answers with an []Action that has one for each Upper token.
type Puzzle struct {
	board *board
	upper []piece // sorted
	lower set
	turns int
	last  []Action
}

// Turns returns how many turns have been played.
func (p Puzzle) Turns() int { return p.turns }

// Won reports whether no Lower token is left.
func (p Puzzle) Won() bool { return p.lower == 0 }

// Tokens returns Upper's tokens and then Lower's, each by symbol.
func (p Puzzle) Tokens() (tokens []Token) {
	for _, u := range p.upper {
		tokens = append(tokens, Token{Upper, u.symbol(), u.cell().hex()})
	}
	for symbol := range symbols {
		for c := range (p.lower & p.board.lower[symbol]).all {
			tokens = append(tokens, Token{Lower, symbol, c.hex()})
		}
	}
	return tokens
}

// Blocks returns the hexes that cannot be entered.
func (p Puzzle) Blocks() (blocks []Hex) {
	for c := range p.board.blocks.all {
		blocks = append(blocks, c.hex())
	}
	return blocks
}

// Legal returns the slides and swings of an Upper token on a hex, if one is there.
func (p Puzzle) Legal(from Hex) (actions []Action) {
	if friends := occupied(p.upper); from.OnBoard() && friends.has(from.cell()) {
		for to := range (reach(from.cell(), friends) &^ p.board.blocks).all {
			actions = append(actions, actionOf(step(from.cell(), to)))
		}
	}
	return actions
}

func occupied(pieces []piece) (s set) {
	for _, p := range pieces {
		s |= p.cell().set()
	}
	return s
}

// prey returns the Lower tokens left that a symbol beats.
func (p Puzzle) prey(s Symbol) set { return p.lower & p.board.lower[s.prey()] }

// Next plays a turn, in which every Upper token acts. If that breaks a rule, the
// error is a *Breach.
func (p Puzzle) Next(actions []Action) (Puzzle, error) {
	if p.Won() {
		return p, breach("after-win", "no Lower token is left, so the puzzle is won and no turn may follow")
	}
	waiting, friends := slices.Clone(p.upper), occupied(p.upper)
	moved := make([]piece, 0, len(waiting))
	for i, a := range actions {
		at := slices.IndexFunc(waiting, func(u piece) bool { return u.cell().hex() == a.From })
		var b *Breach
		switch {
		case at < 0 && a.From.OnBoard() && friends.has(a.From.cell()):
			b = breach("no-token", "every Upper token at %v has moved in this turn already", a.From)
		case at < 0:
			b = breach("no-token", "no Upper token stands at %v", a.From)
		default:
			b = checkStep(a, waiting[at].symbol().name(), friends, p.board.blocks)
		}
		if b != nil {
			b.Action = i
			return p, b
		}
		moved = append(moved, pieceOf(waiting[at].symbol(), a.To.cell()))
		waiting = slices.Delete(waiting, at, at+1)
	}
	if len(waiting) > 0 {
		return p, breach("unmoved", "the %s at %v does not move, and every Upper token must in every turn", waiting[0].symbol().name(), waiting[0].cell().hex())
	}
	next := p.arrive(moved)
	next.last = slices.Clone(actions)
	return next, nil
}

// arrive returns the puzzle once the Upper tokens have moved to these places and the
// battles are fought. It takes over the list.
func (p Puzzle) arrive(moved []piece) Puzzle {
	var at, present [symbols]set
	for _, u := range moved {
		at[u.symbol()] |= u.cell().set()
	}
	for s := range symbols {
		present[s] = at[s] | p.lower&p.board.lower[s]
	}
	next := Puzzle{board: p.board, lower: p.lower, turns: p.turns + 1}
	for s := range symbols {
		next.lower &^= p.prey(s) & at[s]
	}
	next.upper = slices.DeleteFunc(moved, func(u piece) bool { return present[u.symbol().predator()].has(u.cell()) })
	slices.Sort(next.upper)
	return next
}

// hopeless says why the puzzle plainly cannot be won, or returns "".
func (p Puzzle) hopeless() string {
	for symbol := range symbols {
		for target := range p.prey(symbol).all {
			hunted, reached := false, false
			for _, u := range p.upper {
				if u.symbol() == symbol {
					hunted, reached = true, reached || p.board.steps[target][u.cell()] != unreachable
				}
			}
			if !hunted {
				return fmt.Sprintf("Upper has no %s to beat the %s at %v", symbol.name(), symbol.prey().name(), target.hex())
			} else if !reached {
				return fmt.Sprintf("blocks keep every Upper %s from the %s at %v", symbol.name(), symbol.prey().name(), target.hex())
			}
		}
	}
	for _, u := range p.upper {
		if near[u.cell()]&^p.board.blocks == 0 && !p.Won() {
			return fmt.Sprintf("the %s at %v is walled in, and every Upper token must move in every turn", u.symbol().name(), u.cell().hex())
		}
	}
	return ""
}
