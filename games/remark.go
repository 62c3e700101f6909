package games

import "errors"

// Remark is something that the referee has to say of one seat in one step.
// Programs go by its Seat and Kind. Its Text is only for people.
type Remark struct {
	Seat int
	Kind RemarkKind
	Text string // what happened
	// Detail holds lines to be shown as they are, such as a traceback.
	Detail string
	// AfterGame says that it happened when the agent was shown the last position.
	AfterGame bool
	// Quiet says that the game is set not to show or record it. A check still counts it.
	Quiet bool
}

// blamed returns the seat at fault, or nobody.
func (r Remark) blamed() int {
	if r.Kind == Notice {
		return nobody
	}
	return r.Seat
}

// RemarkKind says what a [Remark] is about.
type RemarkKind string

// The kinds of remark. All but Notice are the seat's fault.
const (
	Notice     RemarkKind = "notice"      // worth knowing, such as a filter that had to start again
	Illegal    RemarkKind = "illegal"     // the rules refuse the action
	Junk       RemarkKind = "junk"        // the answer is no action of this game
	Crashed    RemarkKind = "crashed"     // the agent raised an error, ended or broke the protocol
	Late       RemarkKind = "late"        // it gave no answer in time
	OverBudget RemarkKind = "over-budget" // it used up its nodes or its memory
	GaveUp     RemarkKind = "gave-up"     // it says that it cannot win
	Unloaded   RemarkKind = "unloaded"    // it never got as far as a decision
)

// Remarks returns a list of one remark, for [State.Play].
func Remarks(seat int, kind RemarkKind, text string) []Remark {
	return []Remark{{Seat: seat, Kind: kind, Text: text}}
}

// KindOf returns the kind of an error from [Agent.Act]. An error says so by a method
// RemarkKind. A [Quit] with no such cause goes by its outcome, and any other error is Junk.
func KindOf(err error) RemarkKind {
	if kinded, ok := errors.AsType[KindedError](err); ok {
		return kinded.RemarkKind()
	}
	quit, ok := errors.AsType[*Quit](err)
	switch {
	case !ok:
		return Junk
	case quit.Outcome == Limit:
		return OverBudget
	case quit.Outcome == Loss:
		return GaveUp
	}
	return Crashed
}

// WithKind returns an error that reads as err and is of the given kind.
func WithKind(kind RemarkKind, err error) error { return &withKind{err, kind} }

type withKind struct {
	error
	kind RemarkKind
}

func (e *withKind) Unwrap() error          { return e.error }
func (e *withKind) RemarkKind() RemarkKind { return e.kind }
