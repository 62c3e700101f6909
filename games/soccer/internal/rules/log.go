package rules

import (
	"fmt"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// Note is one line of a match's log.
type Note struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// The kinds of note.
const (
	RefusalNote = "refusal"
	BanNote     = "ban"
	GoalNote    = "goal"
)

// Sentence returns the note with a capital and a full stop.
func (n Note) Sentence() string { return text.Capital(n.Text) + "." }

// RefusedDecision is a part of a team's answer that is not played.
type RefusedDecision struct {
	Side Side
	Kind games.RemarkKind
	Text string
}

// NoteMalformed notes the decisions that are dropped before the merge. If there are very
// many, it names the first of them and counts the rest.
func NoteMalformed(notes []RefusedDecision, side Side, list []Decision) []RefusedDecision {
	count := 0
	for i := range list {
		d := &list[i]
		if d.WellFormed() {
			continue
		}
		count++
		if count > mostDecisions {
			continue
		}
		what := fmt.Sprintf("%v's decision %d", side, i+1)
		if d.Kind >= Move && d.Kind <= Kick && d.Player >= 0 && d.Player < TeamSize {
			what = fmt.Sprintf("%v %d's %v", side, d.Player, d.Kind)
		}
		notes = append(notes, RefusedDecision{side, games.Junk, what + " is refused: " + d.Fault()})
	}
	if count > mostDecisions {
		notes = append(notes, RefusedDecision{side, games.Junk, fmt.Sprintf("%d more of %v's decisions are refused as malformed", count-mostDecisions, side)})
	}
	return notes
}

// NoteRefusals notes the decisions of the latest cycle that failed a check. It began at the given position.
func (e *Engine) NoteRefusals(notes []RefusedDecision, lists [2][]Decision, before *State) []RefusedDecision {
	// A team cannot foresee a toss, or the other team's grab. So a player may kick
	// if he had the ball when his team decided, or has grabbed at it within reach.
	var mayKick [2][TeamSize]bool
	if before.Ball.Owned {
		mayKick[before.Ball.Side][before.Ball.Number] = true
	}
	for _, ruling := range e.Rulings {
		d := &lists[ruling.Side][ruling.Index]
		if d.Kind == Grab && ruling.Verdict != OutOfReach {
			mayKick[ruling.Side][d.Player] = true
		}
		if ruling.Verdict >= IsBanned {
			text := fmt.Sprintf("%v %d's %v is refused: %s", ruling.Side, d.Player, d.Kind, ruling.Verdict.reason(d))
			kind := games.Illegal
			if ruling.Verdict == NotOwner && mayKick[ruling.Side][d.Player] {
				kind = games.Notice
			}
			notes = append(notes, RefusedDecision{ruling.Side, kind, text})
		}
	}
	return notes
}

func (v Verdict) reason(d *Decision) string {
	switch v {
	case IsBanned:
		return "he is banned"
	case BadSpeed:
		return fmt.Sprintf("speed %g is not from 0 to %d", d.Speed, MaxSpeed)
	case BadDestination:
		return fmt.Sprintf("(%.6g,%.6g) is not inside the pitch", d.X, d.Y)
	case BadPower:
		return fmt.Sprintf("power %g is not from 0 to %d", d.Power, MaxPower)
	case BadDirection:
		return fmt.Sprintf("%g is no direction", d.Direction)
	}
	return "he does not have the ball"
}

// NoteEvents notes the goal and the bans of the cycle that led to a position.
func (e *Engine) NoteEvents(notes []Note, after *State) []Note {
	if e.Scored {
		notes = append(notes, Note{GoalNote, fmt.Sprintf("goal for %v, %d–%d", e.Scorer, after.Score[Red], after.Score[Blue])})
	}
	for _, b := range e.Bans {
		why := "two at the ball"
		if b.Counter == AreaBan {
			why = "four in the penalty area"
		}
		notes = append(notes, Note{BanNote, fmt.Sprintf("%v %d is banned for %d cycles: %s", b.Side, b.Number, Player{Ban: b.Counter}.CyclesOut(), why)})
	}
	return notes
}
