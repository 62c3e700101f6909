package rules

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Verb is the kind of an action, as the course spells it.
type Verb string

// The verbs.
const (
	Throw Verb = "THROW"
	Slide Verb = "SLIDE"
	Swing Verb = "SWING"
)

// Action is what one token does in a turn. As JSON it is the course's tuple:
// ["THROW","r",[4,0]] or ["SLIDE",[4,0],[3,0]].
type Action struct {
	Verb   Verb
	Symbol Symbol // of a throw
	From   Hex    // of a slide or a swing
	To     Hex
}

// String writes the action as a line of a solution has it, after the turn.
func (a Action) String() string {
	if a.Verb == Throw {
		return fmt.Sprintf("THROW symbol %v to %v", a.Symbol, a.To)
	}
	return fmt.Sprintf("%s from %v to %v", a.Verb, a.From, a.To)
}

// MarshalJSON writes the course's tuple.
func (a Action) MarshalJSON() ([]byte, error) {
	var source any = [2]int{a.From.R, a.From.Q}
	if a.Verb == Throw {
		source = a.Symbol.String()
	}
	return json.Marshal([]any{a.Verb, source, [2]int{a.To.R, a.To.Q}})
}

// UnmarshalJSON reads the course's tuple. It checks the form, and not the rules.
func (a *Action) UnmarshalJSON(data []byte) error {
	var parts []any
	if err := json.Unmarshal(data, &parts); err == nil && len(parts) == 3 {
		verb, _ := parts[0].(string)
		letter, _ := parts[1].(string)
		from, fromOK := hexOf(parts[1])
		to, toOK := hexOf(parts[2])
		symbol, symbolOK := SymbolOf(letter)
		switch v := Verb(verb); {
		case toOK && v == Throw && symbolOK:
			*a = Action{Verb: v, Symbol: symbol, To: to}
			return nil
		case toOK && (v == Slide || v == Swing) && fromOK:
			*a = Action{Verb: v, From: from, To: to}
			return nil
		}
	}
	return fmt.Errorf(`%.60s is no action; write ["THROW","r",[4,0]], ["SLIDE",[4,0],[3,0]] or the same with "SWING"`, data)
}

// SymbolOf reads "r", "p" or "s", and reports whether the letter is one of them.
func SymbolOf(letter string) (Symbol, bool) {
	i := strings.Index(symbolLetters, letter)
	return Symbol(max(i, 0)), i >= 0 && len(letter) == 1
}

// hexOf reads a decoded JSON list of two whole numbers.
func hexOf(value any) (Hex, bool) {
	pair, _ := value.([]any)
	if len(pair) != 2 {
		return Hex{}, false
	}
	r, rOK := whole(pair[0])
	q, qOK := whole(pair[1])
	return Hex{r, q}, rOK && qOK
}

func whole(value any) (int, bool) {
	const largest = 1 << 30
	n, isNumber := value.(float64)
	n = max(-largest, min(n, largest))
	return int(n), isNumber && n == float64(int(n))
}

// Move is an action in twelve bits: its target, and above that its source. The
// three numbers that are no cell stand for a throw of each symbol.
type Move = int32

// Pass is no move. The rules have none, but agents evaluate a move as if the other side stood still.
const Pass Move = -1

// StepMove packs a slide or a swing.
func StepMove(from, to Cell) Move { return Move(from)<<6 | Move(to) }

// ThrowMove packs a throw.
func ThrowMove(s Symbol, to Cell) Move { return StepMove(NumCells+Cell(s), to) }

// MoveEnds returns the source and the target of a move.
func MoveEnds(m Move) (from, to Cell) { return Cell(m>>6) & 63, Cell(m) & 63 }

// ThrownSymbol returns the symbol that a move's source stands for, and whether the move is a throw.
func ThrownSymbol(from Cell) (Symbol, bool) { return Symbol(from - NumCells), from >= NumCells }

// ActionOf unpacks a move.
func ActionOf(m Move) Action {
	from, to := MoveEnds(m)
	if symbol, isThrow := ThrownSymbol(from); isThrow {
		return Action{Verb: Throw, Symbol: symbol, To: to.Hex()}
	}
	if Neighbours[from].Has(to) {
		return Action{Verb: Slide, From: from.Hex(), To: to.Hex()}
	}
	return Action{Verb: Swing, From: from.Hex(), To: to.Hex()}
}

// Move packs an action that is legal.
func (a Action) Move() Move {
	if a.Verb == Throw {
		return ThrowMove(a.Symbol, a.To.Cell())
	}
	return StepMove(a.From.Cell(), a.To.Cell())
}

// Violation is a broken rule.
type Violation struct {
	// Rule names it: "syntax", "off-board", "no-token", "distance", "no-pivot",
	// "onto-block", "unmoved", "after-win", "not-won", "no-throw", "throw-zone" or "game-over".
	Rule string
	// Action is the index of the action that breaks it, or -1 if no one action does.
	Action int
	Why    string
}

func (b *Violation) Error() string { return b.Why }

func violation(rule, format string, args ...any) *Violation {
	return &Violation{Rule: rule, Action: -1, Why: fmt.Sprintf(format, args...)}
}

// checkStep judges a slide or a swing of a token that is there, among its friends.
func checkStep(a Action, token string, friends, blocks CellSet) *Violation {
	refuse := func(rule, why string, args ...any) *Violation {
		return violation(rule, "the %s at %v cannot %s to %v: %s", token, a.From, strings.ToLower(string(a.Verb)), a.To, fmt.Sprintf(why, args...))
	}
	switch distance := a.From.Distance(a.To); {
	case a.Verb != Slide && a.Verb != Swing:
		return violation("syntax", "the %s at %v must SLIDE or SWING, not %q", token, a.From, a.Verb)
	case !a.To.OnBoard():
		return refuse("off-board", "that hex is off the board")
	case distance == 0:
		return refuse("distance", "a token may not stay where it is")
	case a.Verb == Slide && distance != 1:
		return refuse("distance", "that is %d hexes away, and a slide goes 1", distance)
	case a.Verb == Swing && distance != 2:
		return refuse("distance", "the distance is %d, and a swing goes exactly 2", distance)
	case blocks.Has(a.To.Cell()):
		return refuse("onto-block", "that hex is a block")
	case !Reach(a.From.Cell(), friends).Has(a.To.Cell()):
		return refuse("no-pivot", "before the turn, no token of its side stands next to both hexes")
	}
	return nil
}
