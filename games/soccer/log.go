package soccer

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/games"
)

// note is one line of a match's log.
type note struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// The kinds of note.
const (
	refusal  = "refusal"
	sendOff  = "ban"
	goalNews = "goal"
)

func (n note) sentence() string { return strings.ToUpper(n.Text[:1]) + n.Text[1:] + "." }

// refusedDecision is a part of a team's answer that is not played.
type refusedDecision struct {
	side Side
	kind games.RemarkKind
	text string
}

// noteMalformed notes the decisions that are dropped before the merge. Of a flood it
// names the first and counts the rest.
func noteMalformed(notes []refusedDecision, side Side, list []Decision) []refusedDecision {
	count := 0
	for i := range list {
		d := &list[i]
		if d.wellFormed() {
			continue
		}
		if count++; count > mostDecisions {
			continue
		}
		what := fmt.Sprintf("%v's decision %d", side, i+1)
		if d.Kind >= Move && d.Kind <= Kick && d.Player >= 0 && d.Player < teamSize {
			what = fmt.Sprintf("%v %d's %v", side, d.Player, d.Kind)
		}
		notes = append(notes, refusedDecision{side, games.Junk, what + " is refused: " + d.fault()})
	}
	if count > mostDecisions {
		notes = append(notes, refusedDecision{side, games.Junk, fmt.Sprintf("%d more of %v's decisions are refused as malformed", count-mostDecisions, side)})
	}
	return notes
}

// noteRefusals notes the decisions of the latest cycle that failed a check. It began at the given position.
func (r *referee) noteRefusals(notes []refusedDecision, lists [2][]Decision, before *State) []refusedDecision {
	for _, ruling := range r.rulings {
		if ruling.verdict >= isBanned {
			d := &lists[ruling.side][ruling.index]
			text := fmt.Sprintf("%v %d's %v is refused: %s", ruling.side, d.Player, d.Kind, ruling.verdict.reason(d))
			kind := games.Illegal
			if ruling.verdict == notOwner && before.Ball.ownedBy(ruling.side, d.Player) {
				kind = games.Notice // he had the ball when his team decided, and lost it before his kick's turn
			}
			notes = append(notes, refusedDecision{ruling.side, kind, text})
		}
	}
	return notes
}

func (v verdict) reason(d *Decision) string {
	switch v {
	case isBanned:
		return "he is banned"
	case badSpeed:
		return fmt.Sprintf("speed %g is not from 0 to %d", d.Speed, maxSpeed)
	case badDestination:
		return fmt.Sprintf("(%.6g,%.6g) is not inside the pitch", d.X, d.Y)
	case badPower:
		return fmt.Sprintf("power %g is not from 0 to %d", d.Power, maxPower)
	case badDirection:
		return fmt.Sprintf("%g is no direction", d.Direction)
	}
	return "he does not have the ball"
}

// noteEvents notes the goal and the bans of the cycle that led to a position.
func (r *referee) noteEvents(notes []note, after *State) []note {
	if r.scored {
		notes = append(notes, note{goalNews, fmt.Sprintf("goal for %v, %d–%d", r.scorer, after.Score[Red], after.Score[Blue])})
	}
	for _, b := range r.bans {
		why := "two at the ball"
		if b.counter == areaBan {
			why = "four in the penalty area"
		}
		notes = append(notes, note{sendOff, fmt.Sprintf("%v %d is banned for %d cycles: %s", b.side, b.number, Player{Ban: b.counter}.cyclesOut(), why)})
	}
	return notes
}
