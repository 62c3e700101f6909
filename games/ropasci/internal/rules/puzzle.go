package rules

import (
	"fmt"
	"slices"
)

// Piece is an Upper token of the puzzle. Pieces sort by symbol, and then by cell.
type Piece uint8

// PieceOf returns the piece of a symbol on a cell.
func PieceOf(s Symbol, c Cell) Piece { return Piece(s)<<6 | Piece(c) }

// Symbol returns what the piece is.
func (p Piece) Symbol() Symbol { return Symbol(p >> 6) }

// Cell returns where the piece stands.
func (p Piece) Cell() Cell { return Cell(p & 63) }

// Puzzle is the single-player game after some turns. It is a value that never
// changes, and it is what an agent in that game gets as its view. The agent
// answers with an []Action that has one for each Upper token.
type Puzzle struct {
	Board *Board
	Upper []Piece // sorted
	Lower CellSet
	turns int
	Last  []Action
}

// Turns returns how many turns have been played.
func (p Puzzle) Turns() int { return p.turns }

// Won reports whether no Lower token is left.
func (p Puzzle) Won() bool { return p.Lower == 0 }

// Tokens returns Upper's tokens and then Lower's, each by symbol.
func (p Puzzle) Tokens() (tokens []Token) {
	for _, u := range p.Upper {
		tokens = append(tokens, Token{Upper, u.Symbol(), u.Cell().Hex()})
	}
	for symbol := range NumSymbols {
		for c := range (p.Lower & p.Board.Lower[symbol]).All {
			tokens = append(tokens, Token{Lower, symbol, c.Hex()})
		}
	}
	return tokens
}

// Blocks returns the hexes that cannot be entered.
func (p Puzzle) Blocks() (blocks []Hex) {
	for c := range p.Board.Blocks.All {
		blocks = append(blocks, c.Hex())
	}
	return blocks
}

// Legal returns the slides and swings of an Upper token on a hex, if one is there.
func (p Puzzle) Legal(from Hex) (actions []Action) {
	if friends := Occupied(p.Upper); from.OnBoard() && friends.Has(from.Cell()) {
		for to := range (Reach(from.Cell(), friends) &^ p.Board.Blocks).All {
			actions = append(actions, ActionOf(StepMove(from.Cell(), to)))
		}
	}
	return actions
}

// Occupied returns the cells on which some pieces stand.
func Occupied(pieces []Piece) (s CellSet) {
	for _, p := range pieces {
		s |= p.Cell().Set()
	}
	return s
}

// Prey returns the Lower tokens left that a symbol beats.
func (p Puzzle) Prey(s Symbol) CellSet { return p.Lower & p.Board.Lower[s.Prey()] }

// Next plays a turn, in which every Upper token acts. If that breaks a rule, the
// error is a *Violation.
func (p Puzzle) Next(actions []Action) (Puzzle, error) {
	if p.Won() {
		return p, violation("after-win", "no Lower token is left, so the puzzle is won and no turn may follow")
	}
	waiting, friends := slices.Clone(p.Upper), Occupied(p.Upper)
	moved := make([]Piece, 0, len(waiting))
	for i, a := range actions {
		at := slices.IndexFunc(waiting, func(u Piece) bool { return u.Cell().Hex() == a.From })
		var b *Violation
		switch {
		case at < 0 && a.From.OnBoard() && friends.Has(a.From.Cell()):
			b = violation("no-token", "every Upper token at %v has moved in this turn already", a.From)
		case at < 0:
			b = violation("no-token", "no Upper token stands at %v", a.From)
		default:
			b = checkStep(a, waiting[at].Symbol().Name(), friends, p.Board.Blocks)
		}
		if b != nil {
			b.Action = i
			return p, b
		}
		moved = append(moved, PieceOf(waiting[at].Symbol(), a.To.Cell()))
		waiting = slices.Delete(waiting, at, at+1)
	}
	if len(waiting) > 0 {
		return p, violation("unmoved", "the %s at %v does not move, and every Upper token must in every turn", waiting[0].Symbol().Name(), waiting[0].Cell().Hex())
	}
	next := p.AfterMoves(moved)
	next.Last = slices.Clone(actions)
	return next, nil
}

// AfterMoves returns the puzzle once the Upper tokens have moved to these places and the
// battles are fought. It takes over the list.
func (p Puzzle) AfterMoves(moved []Piece) Puzzle {
	var at, present [NumSymbols]CellSet
	for _, u := range moved {
		at[u.Symbol()] |= u.Cell().Set()
	}
	for s := range NumSymbols {
		present[s] = at[s] | p.Lower&p.Board.Lower[s]
	}
	next := Puzzle{Board: p.Board, Lower: p.Lower, turns: p.turns + 1}
	for s := range NumSymbols {
		next.Lower &^= p.Prey(s) & at[s]
	}
	next.Upper = slices.DeleteFunc(moved, func(u Piece) bool { return present[u.Symbol().Predator()].Has(u.Cell()) })
	slices.Sort(next.Upper)
	return next
}

// WhyUnwinnable says why the puzzle plainly cannot be won, or returns "".
func (p Puzzle) WhyUnwinnable() string {
	for symbol := range NumSymbols {
		for target := range p.Prey(symbol).All {
			hunted, reached := false, false
			for _, u := range p.Upper {
				if u.Symbol() == symbol {
					hunted = true
					reached = reached || p.Board.Steps[target][u.Cell()] != Unreachable
				}
			}
			if !hunted {
				return fmt.Sprintf("Upper has no %s to beat the %s at %v", symbol.Name(), symbol.Prey().Name(), target.Hex())
			} else if !reached {
				return fmt.Sprintf("blocks keep every Upper %s from the %s at %v", symbol.Name(), symbol.Prey().Name(), target.Hex())
			}
		}
	}
	for _, u := range p.Upper {
		if Neighbours[u.Cell()]&^p.Board.Blocks == 0 && !p.Won() {
			return fmt.Sprintf("the %s at %v is walled in, and every Upper token must move in every turn", u.Symbol().Name(), u.Cell().Hex())
		}
	}
	return ""
}
